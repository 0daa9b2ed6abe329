/** Records from chunks. One `Stream` does the work, for sources that wait and for those that do not. */

import type { Handle, Outcome } from "./library.js";
import { deliver, type Options, PlainValueError } from "./results.js";
import { ChunkEncoder, type Data, type Like, like } from "./text.js";

/** A longer chunk is fed in parts, since the module's memory never shrinks. */
const LONGEST_PART = 1 << 20;

class Stream<Chunk extends Data> {
  readonly #handle: Handle;
  readonly #options: Options;
  readonly #encoder = new ChunkEncoder();
  /** Empty, and of the last chunk's kind, which the output takes. */
  #kind: Data = new Uint8Array();
  #hasWarned = false;

  constructor(handle: Handle, options: Options) {
    this.#handle = handle;
    this.#options = options;
  }

  *feed(chunk: Chunk): Generator<Like<Chunk>> {
    this.#kind = typeof chunk === "string" ? "" : new Uint8Array();
    for (const bytes of this.#encoder.encode(chunk)) yield* this.#feedBytes(bytes);
  }

  *finish(): Generator<Like<Chunk>> {
    for (const bytes of this.#encoder.flush()) yield* this.#feedBytes(bytes);
    yield* this.#give(this.#handle.finishStream());
  }

  *#feedBytes(bytes: Uint8Array): Generator<Like<Chunk>> {
    for (let start = 0; start < bytes.length; start += LONGEST_PART) {
      yield* this.#give(this.#handle.call("stream_feed", bytes.subarray(start, start + LONGEST_PART)));
    }
  }

  /** The good records before a fault come before it is thrown. */
  *#give({ output, failed }: Outcome): Generator<Like<Chunk>> {
    const lines = like(this.#kind as Chunk, output);
    if (!this.#hasWarned) this.#hasWarned = deliver(this.#handle.report(), this.#options);
    if (lines.length > 0) yield lines;
    if (failed) throw new PlainValueError(this.#handle.fault());
  }
}

/** Frees `handle` when the loop over the result ends, however it ends. */
export function* streamNow<Chunk extends Data>(
  handle: Handle,
  chunks: Iterable<Chunk>,
  options: Options,
): Generator<Like<Chunk>, void> {
  try {
    const stream = new Stream<Chunk>(handle, options);
    for (const chunk of chunks) yield* stream.feed(chunk);
    yield* stream.finish();
  } finally {
    handle.free();
  }
}

/** The same for chunks that must be waited for. */
export async function* streamLater<Chunk extends Data>(
  handle: Handle,
  chunks: AsyncIterable<Chunk>,
  options: Options,
): AsyncGenerator<Like<Chunk>, void> {
  try {
    const stream = new Stream<Chunk>(handle, options);
    for await (const chunk of chunks) yield* stream.feed(chunk);
    yield* stream.finish();
  } finally {
    handle.free();
  }
}

/** What a `ReadableStream` offers in every browser; not all can loop over one. */
export interface Readable<Chunk> {
  getReader(): {
    read(): Promise<{ done: boolean; value?: Chunk }>;
    cancel(): Promise<void>;
  };
}

export async function* chunksOf<Chunk>(readable: Readable<Chunk>): AsyncGenerator<Chunk, void> {
  const reader = readable.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value as Chunk;
  } finally {
    await reader.cancel();
  }
}
