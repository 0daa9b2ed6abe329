// The module is given 32 MiB here, so that it soon runs out, and so that any leak makes it run out.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

setFlagsFromString("--wasm-max-mem-pages=512");
setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");
const { infer, Normalizer, normalize } = await import("../../.build/js/package/index.js");

const ones = (megabytes) => Buffer.from(`[${"1,".repeat(megabytes * 500_000)}1]`);
const megabyte = `"${"x".repeat(1_000_000)}"`;

test("out of memory is an error, after which the same Normalizer works", () => {
  const jobs = [
    [{}, ones(40)],
    [{}, ones(20)],
    [{ schema: { uniqueItems: true } }, ones(6)],
  ];
  for (const [rules, data] of jobs) {
    const normalizer = new Normalizer(rules);
    assert.throws(() => normalizer.run(data), { name: "PlainValueError", status: "memory" });
    assert.equal(normalizer.normalize("[1, 2]"), "[1,2]");
    normalizer.free();
  }
  assert.throws(() => [...new Normalizer().stream(ones(40))], { status: "memory" });
  assert.throws(() => new Normalizer(`{"schema": {"enum": ${ones(12)}}}`), { status: "memory" });
});

test("every way through a call frees its handle", async () => {
  const normalizer = new Normalizer();
  for (let round = 0; round < 50; round++) {
    assert.equal(normalize(megabyte), megabyte);
    assert.ok(infer(megabyte).schema);
    assert.throws(() => normalize(`${megabyte}]`), { status: "syntax" });
    assert.throws(() => new Normalizer(`{"keys": ${megabyte}}`), { status: "rules" });
    assert.throws(() => [...normalizer.stream([megabyte, "]"])], { status: "syntax" });
    for (const _ of normalizer.stream([`${megabyte}\n`, "1"])) break;
    for await (const _ of normalizer.stream(new Blob([`${megabyte}\n`, "1"]).stream())) break;
  }
});

test("the garbage collector frees the handles that were forgotten", async () => {
  for (let round = 0; round < 60; round++) {
    assert.equal(new Normalizer().normalize(megabyte), megabyte);
    new Normalizer().stream([`${megabyte}\n`]).next();
    collectGarbage();
    await setTimeout(1);
  }
});
