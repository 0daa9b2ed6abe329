/** Messy JSON in, clean JSON out, by rules that are themselves JSON. */

import { Handle } from "./library.js";
import { deliver, type Options, PlainValueError, type Result } from "./results.js";
import { type Rules, type RulesSource, rulesText } from "./rules.js";
import { chunksOf, type Readable, streamLater, streamNow } from "./stream.js";
import { type Data, decode, isData, type Like, like, toBytes } from "./text.js";

export { version } from "./library.js";
export type { Entry, Fault, Options, Report, Result } from "./results.js";
export { PlainValueError } from "./results.js";
export type { Rules, RulesSource, Schema } from "./rules.js";
export type { Data, Like } from "./text.js";

/** Cleans JSON by one set of rules, which it compiles once. */
export class Normalizer {
  readonly #handle: Handle;

  constructor(rules: RulesSource = {}) {
    this.#handle = Handle.compile(rulesText(rules));
  }

  /** One clean document with its report. It never warns. */
  run<Input extends Data>(data: Input): Result<Like<Input>> {
    const json = like(data, this.#whole("normalize", data));
    return { json, report: this.#handle.report() };
  }

  /** One clean document. */
  normalize<Input extends Data>(data: Input, options: Options = {}): Like<Input> {
    const { json, report } = this.run(data);
    deliver(report, options);
    return json;
  }

  /**
   * Cleans records from chunks cut anywhere, in bounded memory, and yields JSON Lines, some whole lines
   * at a time. The good records before a fault are yielded before it is thrown.
   */
  stream<Whole extends Data>(source: Whole, options?: Options): Generator<Like<Whole>, void>;
  stream<Chunk extends Data>(source: Iterable<Chunk>, options?: Options): Generator<Like<Chunk>, void>;
  stream<Chunk extends Data>(source: Readable<Chunk>, options?: Options): AsyncGenerator<Like<Chunk>, void>;
  stream<Chunk extends Data>(
    source: AsyncIterable<Chunk>,
    options?: Options,
  ): AsyncGenerator<Like<Chunk>, void>;
  stream(source: unknown, options: Options = {}): unknown {
    const chunks = Object(isData(source) ? [source] : source);
    if (chunks.getReader) return streamLater(this.#handle.copy(), chunksOf<Data>(chunks), options);
    if (Symbol.asyncIterator in chunks) return streamLater(this.#handle.copy(), chunks, options);
    if (Symbol.iterator in chunks) return streamNow(this.#handle.copy(), chunks, options);
    throw new TypeError("expected JSON text, chunks of it, or a stream such as response.body");
  }

  /**
   * Rules for documents like this sample, starting from this Normalizer's. If those state `records`, the
   * sample is a whole stream of such records.
   */
  infer(sample: Data): Rules {
    return JSON.parse(this.inferText(sample));
  }

  /** The same as the text of a rules file, in which numbers keep their digits. */
  inferText(sample: Data): string {
    return decode(this.#whole("infer", sample));
  }

  /** Gives the memory back now, which the garbage collector would do later. Open streams go on. */
  free(): void {
    this.#handle.free();
  }

  #whole(job: "normalize" | "infer", data: Data): Uint8Array {
    const { output, failed } = this.#handle.call(job, toBytes(data));
    if (failed) throw new PlainValueError(this.#handle.fault());
    return output;
  }
}

function withNormalizer<Value>(rules: RulesSource, use: (normalizer: Normalizer) => Value): Value {
  const normalizer = new Normalizer(rules);
  try {
    return use(normalizer);
  } finally {
    normalizer.free();
  }
}

/** One clean document. For many, keep a `Normalizer`. */
export function normalize<Input extends Data>(
  data: Input,
  rules: RulesSource = {},
  options: Options = {},
): Like<Input> {
  return withNormalizer(rules, (normalizer) => normalizer.normalize(data, options));
}

/** Rules for documents like this sample, starting from `rules`. */
export function infer(sample: Data, rules: RulesSource = {}): Rules {
  return withNormalizer(rules, (normalizer) => normalizer.infer(sample));
}
