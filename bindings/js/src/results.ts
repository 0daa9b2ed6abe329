/** What calls return, throw and warn. Later versions may add statuses, reasons and actions. */

import type { Rules } from "./rules.js";

/** Why a call or a value failed. The message's wording may change; the other fields may not. */
export interface Fault {
  /** "syntax", "encoding", "limit", "key", "value", "rules" or "memory". */
  readonly status: string;
  readonly reason: string;
  readonly message: string;
  /** The library's message without its place. */
  readonly detail?: string;
  /** If the message names a line, the message without that, but with its path. */
  readonly brief?: string;
  /** A JSON Pointer into the input, or into the rules if `status` is "rules". */
  readonly path?: string;
  /** Bytes of the input's UTF-8 form, from 0. */
  readonly offset?: number;
  /** From 1. */
  readonly line?: number;
  /** Code points, from 1. */
  readonly column?: number;
  /** In a stream, the record's number, from 0. */
  readonly record?: number;
  /** The rules that the message suggests. */
  readonly fix?: Rules;
  /** For a union that nothing fits, the fault of the branch that came closest. */
  readonly cause?: Fault;
  /** Under `errors: "all"`, every fault in the value. */
  readonly errors?: readonly Fault[];
}

/** Bad input, bad rules, or no memory. It has the fields of a `Fault`. */
export class PlainValueError extends Error implements Fault {
  declare readonly status: string;
  declare readonly reason: string;
  declare readonly detail?: string;
  declare readonly brief?: string;
  declare readonly path?: string;
  declare readonly offset?: number;
  declare readonly line?: number;
  declare readonly column?: number;
  declare readonly record?: number;
  declare readonly fix?: Rules;
  declare readonly cause?: Fault;
  declare readonly errors?: readonly Fault[];

  constructor({ message, ...fields }: Fault) {
    super(message);
    Object.assign(this, fields);
  }

  /** `JSON.stringify` would leave the message out. */
  toJSON(): Fault {
    return { ...this, message: this.message };
  }
}
PlainValueError.prototype.name = "PlainValueError";

/** One thing that was discarded or invented. */
export interface Entry {
  readonly action: string;
  readonly path: string;
  /** With `length`, the value's span in the input's UTF-8 form. */
  readonly offset: number;
  readonly length: number;
  readonly reason?: string;
  /** Where in the value the fault lay. */
  readonly at?: string;
  readonly message?: string;
  readonly record?: number;
  readonly line?: number;
  /** Under `errors: "all"`, every fault in the value. */
  readonly errors?: readonly Fault[];
}

/** What a call discarded or invented. */
export interface Report {
  /** How often each action was taken. It is complete, while `entries` stops at `limits.report`. */
  readonly counts: Readonly<Record<string, number>>;
  readonly entries: readonly Entry[];
  /** How many of the counted actions lost or invented data. */
  readonly problems: number;
  /** Only under the rule `wideNumbers`. */
  readonly wideNumbers?: boolean;
}

/** Clean JSON, and the report of what that took. */
export interface Result<Text> {
  readonly json: Text;
  readonly report: Report;
}

export interface Options {
  /** Called with each report that counts anything. Without it, problems are a warning on the console. */
  onReport?(report: Report): void;
}

/** Hands a report to the caller, or else warns of its problems. Says whether it warned. */
export function deliver(report: Report, { onReport }: Options): boolean {
  if (onReport) {
    if (Object.keys(report.counts).length > 0) onReport(report);
    return false;
  }
  if (report.problems === 0) return false;
  const counts = Object.entries(report.counts).map(([action, count]) => `${count} ${action}`);
  console.warn(`plainvalue: ${counts.join(", ")}; pass onReport, or call Normalizer.run, to get the report`);
  return true;
}
