// transcript.c, which describes the format, for the WebAssembly module.

import { readFileSync, writeFileSync } from "node:fs";
import { Handle } from "../../.build/js/package/library.js";

const written = [];

function writeDown(output, fault, report) {
  written.push(Buffer.from(output), Buffer.from(`\0${JSON.stringify(fault)}\0${JSON.stringify(report)}\0`));
}

function note(handle, { output, failed }) {
  const copy = output.slice();
  const { problems: _, ...report } = handle.report();
  writeDown(copy, failed ? handle.fault() : null, report);
  return failed;
}

function run(call, chunk, rules, input) {
  let handle;
  try {
    handle = Handle.compile(rules);
  } catch (error) {
    if (!error.status) throw error;
    return writeDown("", error, { counts: {}, entries: [] });
  }
  if (call === "s") {
    let failed = false;
    for (let at = 0; at < input.length && !failed; at += chunk) {
      failed = note(handle, handle.call("stream_feed", input.subarray(at, at + chunk)));
    }
    if (!failed) note(handle, handle.finishStream());
  } else {
    note(handle, handle.call(call === "i" ? "infer" : "normalize", input));
  }
  handle.free();
}

const jobs = readFileSync(0);
try {
  for (let at = 0; at < jobs.length; ) {
    const rules = jobs.indexOf("\n", at) + 1;
    const [call, chunk, rulesLength, length] = jobs.toString("latin1", at, rules - 1).split(" ");
    const input = rules + Number(rulesLength);
    at = input + Number(length);
    run(call, Number(chunk), jobs.subarray(rules, input), jobs.subarray(input, at));
    written.push(Buffer.of(1));
  }
} finally {
  writeFileSync(1, Buffer.concat(written));
}
