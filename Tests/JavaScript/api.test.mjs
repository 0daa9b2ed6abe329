// What the package adds to the library: kinds of input, warnings, streams, and the life of handles.

import assert from "node:assert/strict";
import { createReadStream, readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { infer, Normalizer, normalize, PlainValueError } from "../../.build/js/package/index.js";

const bytesOf = (text) => new TextEncoder().encode(text);

async function joined(outputs) {
  let text = "";
  for await (const output of outputs) text += Buffer.from(output);
  return text;
}

test("strings give strings, and every kind of bytes gives bytes", () => {
  assert.equal(normalize('{"A_b": "é😀"}', { keys: "camel" }), '{"aB":"é😀"}');
  const padded = bytesOf("xx[1, 2]xx");
  const kinds = [
    padded.subarray(2, 8),
    Buffer.from("[1, 2]"),
    new DataView(padded.buffer, 2, 6),
    padded.buffer.slice(2, 8),
    Buffer.from("[1, 2]", "utf16le"),
    runInNewContext("Uint8Array.of(91, 49, 44, 50, 93).buffer"),
  ];
  for (const data of kinds) assert.deepEqual(normalize(data), bytesOf("[1,2]"));
});

test("output is the caller's own, whatever is called next", () => {
  const normalizer = new Normalizer();
  const first = normalizer.run(bytesOf("[1]")).json;
  normalizer.run(bytesOf(`"${"x".repeat(20_000_000)}"`));
  assert.deepEqual(first, bytesOf("[1]"));
});

test("what is not JSON text is refused by its kind", () => {
  assert.throws(() => normalize({ a: 1 }), {
    name: "TypeError",
    message: /string or as bytes, found Object/,
  });
  assert.throws(() => new Normalizer().stream(new Response("1")), { message: /response\.body/ });
});

test("rules that JSON cannot hold are refused, not changed", () => {
  for (const schema of [{ pattern: /a/ }, { maximum: Number.NaN }, { enum: new Set([1]) }, { const: 1n }]) {
    assert.throws(() => normalize("1", { schema }), {
      name: "TypeError",
      message: /expected JSON in the rules/,
    });
  }
  assert.equal(normalize("[1]", { keys: undefined }), "[1]");
});

test("a lone surrogate in a string is an error or is reported, at its place", () => {
  assert.throws(() => normalize('["é😀\ud800"]'), { status: "encoding", offset: 8 });
  const { json, report } = new Normalizer({ badText: "replace" }).run(
    '["\udc00é\ud800", "\ufffd", "😀\udbff"]',
  );
  assert.match(json, /^\["\ufffd+é\ufffd+","\ufffd","😀\ufffd+"\]$/);
  assert.deepEqual(report.counts, { replaced: 2 });
  assert.throws(() => [...new Normalizer().stream(["1\n", '"\ud83d'])], { status: "encoding" });
});

test("an error has the library's fields, and its fix works", () => {
  const rules = { schema: { items: { type: "integer" } } };
  assert.throws(
    () => normalize('[1,\n "2"]', rules),
    (error) => {
      assert.ok(error instanceof PlainValueError && error.stack.startsWith("PlainValueError: /1: expected"));
      const { message, detail, ...fields } = JSON.parse(JSON.stringify(error));
      const place = { path: "/1", offset: 5, line: 2, column: 2 };
      assert.deepEqual(fields, { status: "value", reason: "type", ...place, fix: { coerce: true } });
      assert.equal(message, error.message);
      assert.equal(message, `/1: ${detail}`);
      return normalize('[1, "2"]', { ...rules, ...error.fix }) === "[1,2]";
    },
  );
});

test("an error has the cause of a union's failure, and every fault if asked", () => {
  const anyOf = [
    { type: "string" },
    { type: "object", properties: { n: { minimum: 1 } } },
    { required: ["a"], type: "object" },
  ];
  assert.throws(
    () => normalize('{"n": 0}', { schema: { anyOf } }),
    (error) => error.reason === "anyOf" && ["minimum", "required"].includes(error.cause.reason),
  );
  assert.throws(
    () => normalize("[1, 2]", { errors: "all", schema: { items: { type: "string" } } }),
    (error) => error.errors.map((each) => each.path).join() === "/0,/1",
  );
});

test("problems are a warning unless the caller takes the report", (context) => {
  const warn = context.mock.method(console, "warn", () => {});
  const repeated = '{"a":1,"a":2}\n';
  const reports = [];
  normalize(repeated, {}, { onReport: (report) => reports.push(report) });
  assert.deepEqual(reports, [new Normalizer().run(repeated).report]);
  assert.equal(reports[0].problems, 1);
  normalize('"1"', { coerce: true, schema: { type: "integer" } });
  assert.equal(warn.mock.callCount(), 0);
  normalize(repeated);
  assert.match(warn.mock.calls[0].arguments[0], /1 duplicate/);
  assert.equal([...new Normalizer().stream([repeated, repeated])].length, 2);
  assert.equal(warn.mock.callCount(), 2);
});

test("inferred rules clean their sample", () => {
  const sample = '{"tag1": "a", "tag2": "b", "tag3": ""}';
  assert.deepEqual(Object.values(JSON.parse(normalize(sample, infer(sample)))), [["a", "b"]]);
  assert.equal(infer(sample, { output: "pretty" }).output, "pretty");
});

test("a stream takes a file, a web stream, or one long text", async () => {
  const path = "Tests/Cases/keys.jsonl";
  const text = readFileSync(path, "utf8");
  const normalizer = new Normalizer({ root: "/name" });
  const names = text.replace(/.+/g, (line) => JSON.stringify(JSON.parse(line).name));
  assert.equal(await joined(normalizer.stream(createReadStream(path, { highWaterMark: 100 }))), names);
  assert.equal(await joined(normalizer.stream(new Blob([text]).stream())), names);
  assert.equal([...normalizer.stream(text.repeat(300))].join(""), names.repeat(300));
});

test("streams are apart from each other and from their Normalizer", () => {
  const normalizer = new Normalizer();
  const first = normalizer.stream(["1\n[", "2]"]);
  const second = normalizer.stream(["3\n[", "4]"]);
  assert.deepEqual([first.next().value, second.next().value], ["1\n", "3\n"]);
  assert.equal(normalizer.normalize(" 5 "), "5");
  normalizer.free();
  normalizer.free();
  assert.deepEqual([...first, ...second], ["[2]\n", "[4]\n"]);
  assert.throws(() => normalizer.run("1"), { name: "TypeError", message: /freed/ });
});

test("leaving a loop early cancels its web stream", async () => {
  let isCancelled = false;
  const endless = new ReadableStream({
    pull: (controller) => controller.enqueue("1\n"),
    cancel: () => {
      isCancelled = true;
    },
  });
  for await (const _ of new Normalizer().stream(endless)) break;
  assert.ok(isCancelled);
});

test("zones come from the folder that TZDIR names", (context) => {
  context.after(() => delete process.env.TZDIR);
  process.env.TZDIR = "/usr/share/zoneinfo/Europe";
  assert.equal(normalize('"2040-07-05 10:20"', { dates: "utc", zone: "Berlin" }), '"2040-07-05T08:20:00Z"');
});

test("places in a stream stay right past 4 GiB", () => {
  const line = Buffer.from(`"${"x".repeat(2 ** 20 - 3)}"\n`);
  const outputs = new Normalizer().stream([...Array(4100).fill(line), Buffer.from("[1, ?]")]);
  const place = { offset: 4100 * 2 ** 20 + 4, line: 4101, column: 5, record: 4100 };
  assert.throws(() => {
    for (const output of outputs) assert.equal(output.length, line.length);
  }, place);
});
