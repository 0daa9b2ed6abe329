/** The WebAssembly module. This is the only file that knows of addresses. */

import { environmentVariable, fileBytes, moduleBytes } from "./host.js";
import { type Fault, PlainValueError, type Report } from "./results.js";
import { decode, toBytes } from "./text.js";

/** The module has at most 2 GiB, so an address is never negative. */
type Address = number;
type Job = (pv: Address, input: Address, length: number, out: Address, outLength: Address) => number;

/** The functions of plainvalue.h that are used here, and the allocator. */
interface Exports {
  memory: WebAssembly.Memory;
  malloc(size: number): Address;
  free(address: Address): void;
  plainvalue_new(): Address;
  plainvalue_copy(pv: Address): Address;
  plainvalue_free(pv: Address): void;
  plainvalue_set_rules(pv: Address, rules: Address, length: number): number;
  plainvalue_normalize: Job;
  plainvalue_infer: Job;
  plainvalue_stream_feed: Job;
  plainvalue_stream_finish(pv: Address, out: Address, outLength: Address): number;
  plainvalue_error_json(pv: Address): Address;
  plainvalue_report_json(pv: Address): Address;
  plainvalue_problem_count(pv: Address): number;
  plainvalue_version(): Address;
}

let unread: Uint8Array | undefined;

/** The other side of host.c. */
const host = {
  readVariable(name: Address, to: Address, room: number): boolean {
    const value = toBytes(`${environmentVariable(textAt(name)) ?? ""}\0`);
    if (value.length <= room) memory().set(value, to);
    return value.length <= room;
  },
  openFile(path: Address): boolean {
    unread = fileBytes(textAt(path));
    return unread !== undefined;
  },
  readFile(to: Address, count: number): number {
    const part = unread?.subarray(0, count) ?? [];
    unread = unread?.subarray(count);
    memory().set(part, to);
    return part.length;
  },
  random: (): number => Math.random() * 2 ** 32,
};

const { instance } = await WebAssembly.instantiate(await moduleBytes(), { host });
const c = instance.exports as unknown as Exports;

let view = new Uint8Array();

/** Growing the memory empties every view of it, so ask again after each call. */
function memory(): Uint8Array {
  if (view.length === 0) view = new Uint8Array(c.memory.buffer);
  return view;
}

function textAt(address: Address): string {
  const bytes = memory();
  return decode(bytes.subarray(address, bytes.indexOf(0, address)));
}

function allocated(address: Address): Address {
  if (address === 0)
    throw new PlainValueError({ status: "memory", reason: "memory", message: "out of memory" });
  return address;
}

/** Lends `call` a copy of `input` in the module's memory. */
function withCopy(input: Uint8Array, call: (address: Address, length: number) => number): number {
  const address = allocated(input.length < 2 ** 31 ? c.malloc(input.length + 1) : 0);
  try {
    memory().set(input, address);
    return call(address, input.length);
  } finally {
    c.free(address);
  }
}

/** Where a call leaves the address and the length of its output. */
const out = allocated(c.malloc(8));
const outLength = out + 4;

/** Most reports are this static text, and parsing it would take longer than cleaning a small document. */
const emptyReport = c.plainvalue_report_json(0);

const unfreed = new FinalizationRegistry(c.plainvalue_free);

/** The library's version, such as "1.2.3". */
export const version = textAt(c.plainvalue_version());

/** What a call gave. `output` lies in the module's memory, so it must be copied before any other call. */
export interface Outcome {
  output: Uint8Array;
  failed: boolean;
}

/** A `plainvalue *`, which is freed by `free` or else when it is collected. */
export class Handle {
  #address: Address;

  private constructor(address: Address) {
    this.#address = allocated(address);
    unfreed.register(this, address, this);
  }

  static compile(rules: Uint8Array): Handle {
    const handle = new Handle(c.plainvalue_new());
    try {
      if (withCopy(rules, (text, length) => c.plainvalue_set_rules(handle.#pv, text, length)) !== 0) {
        throw new PlainValueError(handle.fault());
      }
      return handle;
    } catch (error) {
      handle.free();
      throw error;
    }
  }

  get #pv(): Address {
    if (this.#address === 0) throw new TypeError("this Normalizer has been freed");
    return this.#address;
  }

  copy(): Handle {
    return new Handle(c.plainvalue_copy(this.#pv));
  }

  free(): void {
    unfreed.unregister(this);
    c.plainvalue_free(this.#address);
    this.#address = 0;
  }

  call(job: "normalize" | "infer" | "stream_feed", input: Uint8Array): Outcome {
    const run = c[`plainvalue_${job}`];
    return outcome(withCopy(input, (text, length) => run(this.#pv, text, length, out, outLength)));
  }

  finishStream(): Outcome {
    return outcome(c.plainvalue_stream_finish(this.#pv, out, outLength));
  }

  fault(): Fault {
    return JSON.parse(textAt(c.plainvalue_error_json(this.#pv)));
  }

  report(): Report {
    const text = c.plainvalue_report_json(this.#pv);
    const fields = text === emptyReport ? { counts: {}, entries: [] } : JSON.parse(textAt(text));
    return { ...fields, problems: c.plainvalue_problem_count(this.#pv) };
  }
}

function outcome(status: number): Outcome {
  const [start = 0, length = 0] = new Uint32Array(c.memory.buffer, out, 2);
  return { output: memory().subarray(start, start + length), failed: status !== 0 };
}
