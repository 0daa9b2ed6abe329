/** The rules as a type, and as the text that the library reads. */

import { type Data, isData, kindOf, toBytes } from "./text.js";

/** A JSON Schema, with or without the `x-` extensions. */
export type Schema = boolean | object;

/** Every rule. Of each one's values, the default comes first. */
export interface Rules {
  $schema?: string;
  $comment?: string;

  // Generated from docs/rules.schema.json by `make catalogue`.
  /** How far the input may stray from JSON; `relaxed` reads comments and trailing commas. */
  syntax?: "strict" | "relaxed" | "json5" | "repair";
  /** Text that ends inside an array or object. */
  truncated?: "error" | "drop" | "keep" | "partial";
  /** Invalid UTF-8 and lone surrogates. */
  badText?: "error" | "replace";
  /** Bare `NaN`, `Infinity` and `-Infinity`. */
  nonFinite?: "error" | "null";
  /** U+0000, which PostgreSQL refuses. */
  nulCharacter?: "keep" | "replace";
  /** One key twice in an object. */
  duplicates?: "last" | "error" | "first" | "list";
  /** Use only this part of the input. */
  root?: string;
  /** Unwrap the typed values of that database's exports. */
  wrappers?: "keep" | "mongodb" | "dynamodb" | "firestore";
  /** Keys that hold this separator become nested objects. */
  nest?: string;
  /** The style of the output's keys. */
  keys?: "keep" | "camel" | "pascal" | "snake" | "kebab" | "constant" | "identifier";
  /** Objects whose own keys are data, such as `/rates`. */
  keepKeys?: readonly string[];
  /** Two different keys that become one. */
  collisions?: "error" | "first" | "last";
  /** Members of nested objects move up, their names joined by this separator. */
  flatten?: string;
  /** Rewrite dates as RFC 3339. */
  dates?: "keep" | "iso" | "utc";
  /** The zone of times that state none: `UTC`, `+03:00` or an IANA name. */
  zone?: string;
  /** Further spellings of dates, such as `%d.%m.%Y`. */
  dateFormats?: readonly string[];
  /** What `%b` and `%B` read beside English, from January on. */
  monthNames?: readonly (string | readonly string[])[];
  /** TZif files by the names of their zones, for a host that has no database. */
  zoneData?: Readonly<Record<string, string>>;
  /** Members whose numbers are times, such as `*_at`. */
  epochKeys?: readonly string[];
  /** The unit of a time that is a number. */
  epochUnit?: "auto" | "s" | "ms" | "us" | "ns" | "apple" | "ticks" | "excel";
  /** Encodings to undo in string values, in order and before `trim`. */
  decode?: readonly ("html" | "mojibake")[];
  /** Strip Unicode white space around string values. */
  trim?: boolean;
  /** String values that mean null after `trim`, such as `N/A`. */
  nulls?: readonly string[];
  /** Integer literals beyond 2^53 - 1 in size, which JavaScript would round. */
  bigIntegers?: "keep" | "string";
  /** Whether the report says if the output may hold a number that 64 bits cannot. */
  wideNumbers?: "keep" | "report";
  /** The shape of the output, in any draft from 4 to 2020-12, or OpenAPI's. */
  schema?: Schema;
  /** What a `$ref` may lead to. */
  documents?: Readonly<Record<string, Schema>>;
  /** The formats that are enforced; unless stated, those of dates, `uuid` and `uri`. */
  formats?: readonly string[];
  /** Whose spelling of keys and dates the schema describes. */
  schemaFor?: "output" | "input";
  /** Whether a missing property gets its default; unless stated, only from your own schema. */
  defaults?: "fill" | "ignore";
  /** Whether a failure lists every fault. */
  errors?: "first" | "all";
  /** Convert values to the type that is wanted, such as `"12"` to an integer. */
  coerce?: boolean;
  /** Drop and report the elements and map entries that do not fit. */
  lossy?: boolean;
  /** Members that the schema does not name. */
  unknown?: "keep" | "drop" | "report";
  /** The layout of the output. */
  output?: "compact" | "pretty" | "canonical";
  /** Which actions the report lists; it counts them all. */
  report?: "problems" | "all" | "audit";
  /** How a stream is cut into records. */
  records?: "lines" | "array" | "values" | "sse";
  /** A stream's records that fail. */
  badRecords?: "error" | "drop";
  /** How closely inferred rules describe their sample. */
  inference?: "exact" | "loose";
  /** The most that is nested, read or written, and listed. */
  limits?: { depth?: number; bytes?: number; report?: number };
  /** The format of the rules. */
  version?: 1;
  // End of the generated part.
}

/** Rules as an object, or the text of a rules file. */
export type RulesSource = Rules | Data;

export function rulesText(rules: RulesSource): Uint8Array {
  return toBytes(isData(rules) ? rules : JSON.stringify(rules, refuseWhatJSONLacks));
}

const JSON_KINDS = new Set(["Object", "Array", "String", "Number", "Boolean", "Null", "Undefined"]);

/** `JSON.stringify` would write a RegExp or a Map as `{}` and NaN as null, which are other rules. */
function refuseWhatJSONLacks(key: string, value: unknown): unknown {
  const kind = typeof value === "number" && !Number.isFinite(value) ? String(value) : kindOf(value);
  if (JSON_KINDS.has(kind)) return value;
  throw new TypeError(`expected JSON in the rules, found ${kind} at ${JSON.stringify(key)}`);
}
