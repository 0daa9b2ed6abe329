/** Strings and bytes, to the UTF-8 that the library reads and back. */

/** JSON text. Bytes may be UTF-8, UTF-16 or UTF-32. */
export type Data = string | ArrayBuffer | ArrayBufferView;

/** A `Uint8Array`, spelled so that TypeScript 5.7 and later know that its buffer is not shared. */
type OwnBytes = ReturnType<Uint8Array["slice"]>;

/** Strings give strings, and bytes give bytes. */
export type Like<Input extends Data> = Input extends string ? string : OwnBytes;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function decode(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

export function isData(value: unknown): value is Data {
  // `instanceof` would miss a buffer from another realm, such as a frame or a test runner's sandbox.
  return typeof value === "string" || ArrayBuffer.isView(value) || kindOf(value) === "ArrayBuffer";
}

/** The name that JavaScript has for a value's built-in type: "Object", "Array", "Map", "Undefined". */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function toBytes(data: Data): Uint8Array {
  if (typeof data === "string") return encode(data);
  if (data instanceof Uint8Array) return data;
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (isData(data)) return new Uint8Array(data);
  throw new TypeError(`expected JSON text as a string or as bytes, found ${kindOf(data)}`);
}

/** A copy of `output`, of the same kind as `input`. */
export function like<Input extends Data>(input: Input, output: Uint8Array): Like<Input> {
  return (typeof input === "string" ? decode(output) : output.slice()) as Like<Input>;
}

/** `TextEncoder` replaces a lone surrogate in silence. Here it is spelled out, for `badText` to judge. */
function encode(text: string): Uint8Array {
  const bytes = encoder.encode(text);
  if ((text as string & { isWellFormed(): boolean }).isWellFormed()) return bytes;
  let index = 0;
  let offset = 0;
  for (const surrogate of text.matchAll(/\p{Surrogate}/gu)) {
    const unit = surrogate[0]?.charCodeAt(0) ?? 0;
    offset += encoder.encode(text.slice(index, surrogate.index)).length;
    bytes.set([0xed, 0x80 | ((unit >> 6) & 0x3f), 0x80 | (unit & 0x3f)], offset);
    index = surrogate.index ?? 0;
  }
  return bytes;
}

/** Encodes the chunks of a stream, which may be cut between the halves of a surrogate pair. */
export class ChunkEncoder {
  #heldHalf = "";

  /** The bytes to feed for `chunk`, in order. */
  *encode(chunk: Data): Generator<Uint8Array> {
    if (typeof chunk === "string") {
      const text = this.#heldHalf + chunk;
      this.#heldHalf = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
      yield encode(text.slice(0, text.length - this.#heldHalf.length));
    } else {
      yield* this.flush();
      yield toBytes(chunk);
    }
  }

  *flush(): Generator<Uint8Array> {
    const half = this.#heldHalf;
    this.#heldHalf = "";
    if (half) yield encode(half);
  }
}
