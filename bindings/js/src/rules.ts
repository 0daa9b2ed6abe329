/** The rules as a type, and as the text that the library reads. */

import { type Data, isData, kindOf, toBytes } from "./text.js";

/** A JSON Schema, with or without the `x-` extensions. */
export type Schema = boolean | object;

/** Every rule. Of each one's values, the default comes first. */
export interface Rules {
  /** The format of the rules. */
  version?: 1;
  $schema?: string;
  $comment?: string;

  /** How far the input may stray from JSON. */
  syntax?: "strict" | "relaxed" | "json5" | "repair";
  /** Text that ends inside an array or object. */
  truncated?: "error" | "drop" | "keep";
  /** Invalid UTF-8 and lone surrogates. */
  badText?: "error" | "replace";
  /** Bare NaN, Infinity and -Infinity. */
  nonFinite?: "error" | "null";
  /** U+0000, which PostgreSQL refuses. */
  nulCharacter?: "keep" | "replace";
  /** One key twice in an object. */
  duplicates?: "last" | "first" | "error";
  /** A JSON Pointer: use only this part of the input. */
  root?: string;
  /** Objects such as `{"$oid": …}` that stand for a plain value. */
  wrappers?: "keep" | "mongodb" | "dynamodb";

  /** The style of the output's keys. */
  keys?: "keep" | "camel" | "pascal" | "snake" | "kebab" | "constant" | "identifier";
  /** Patterns for objects whose own keys are data: `["/rates"]`. */
  keepKeys?: readonly string[];
  /** Two different keys that become one. */
  collisions?: "error" | "first" | "last";

  /** Rewrite dates as RFC 3339. */
  dates?: "keep" | "iso" | "utc";
  /** The zone of times that state none: "UTC", "+03:00" or an IANA name. */
  zone?: string;
  /** Further spellings of dates: `["%d.%m.%Y"]`. */
  dateFormats?: readonly string[];
  /** Twelve names, or twelve lists of names, that `%b` and `%B` read beside English. */
  monthNames?: readonly (string | readonly string[])[];
  /** TZif files in Base64, by name. A browser has no other zones. */
  zoneData?: Readonly<Record<string, string>>;
  /** Patterns for members whose numbers are times: `["*_at"]`. */
  epochKeys?: readonly string[];
  /** The unit of those numbers. */
  epochUnit?: "auto" | "s" | "ms" | "us" | "ns" | "apple" | "ticks" | "excel";

  /** Strip white space around string values. */
  trim?: boolean;
  /** String values that mean null: `["N/A"]`. */
  nulls?: readonly string[];
  /** Quote integers beyond 2^53 - 1, which `JSON.parse` would round. */
  bigIntegers?: "keep" | "string";
  /** Have the report say whether the output may hold a number that 64 bits cannot. */
  wideNumbers?: "keep" | "report";

  /** The shape of the output. */
  schema?: Schema;
  /** What a `$ref` may lead to, by URI. */
  documents?: Readonly<Record<string, Schema>>;
  /** The formats that are enforced. */
  formats?: readonly string[];
  /** Whose spelling the schema describes. */
  schemaFor?: "output" | "input";
  /** Missing properties that have a default. */
  defaults?: "fill" | "ignore";
  /** Whether a failure lists every fault. */
  errors?: "first" | "all";
  /** Convert values to the type that the schema wants. */
  coerce?: boolean;
  /** Drop and report list elements that fail the schema. */
  lossy?: boolean;
  /** Members that the schema does not name. */
  unknown?: "keep" | "drop" | "report";

  /** The layout; "canonical" is RFC 8785. */
  output?: "compact" | "pretty" | "canonical";
  /** Which actions the report lists. */
  report?: "problems" | "all";
  /** How a stream is cut into records. */
  records?: "lines" | "array" | "values" | "sse";
  /** A stream's records that fail. */
  badRecords?: "error" | "drop";
  /** "loose" suits a sample that is a small part of the data. */
  inference?: "exact" | "loose";
  /** Open containers; the size of one document or record; entries listed. */
  limits?: { depth?: number; bytes?: number; report?: number };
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
