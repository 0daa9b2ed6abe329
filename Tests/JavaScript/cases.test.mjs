// Tests/Cases, run through the package.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { Normalizer, normalize, PlainValueError } from "../../.build/js/package/index.js";

function* chunks(data, size) {
  for (let start = 0; start < data.length; start += size) yield data.slice(start, start + size);
}

/** A stream's outputs, counts and entries are added up over its calls. */
function outcome(rules, data, chunkSize) {
  const found = { output: "", counts: {}, entries: [] };
  const onReport = ({ counts, entries }) => {
    for (const [action, count] of Object.entries(counts))
      found.counts[action] = (found.counts[action] ?? 0) + count;
    found.entries.push(...entries);
  };
  try {
    const outputs = chunkSize
      ? new Normalizer(rules).stream(chunks(data, chunkSize), { onReport })
      : [normalize(data, rules, { onReport })];
    for (const output of outputs) found.output += Buffer.from(output);
  } catch (error) {
    if (!(error instanceof PlainValueError)) throw error;
    found.error = error;
  }
  return found;
}

function hasFields(found, wanted) {
  const fields = Object.keys(wanted).map((name) => [name, found?.[name] ?? null]);
  assert.deepEqual(Object.fromEntries(fields), wanted);
}

function eachHasFields(found, wanted) {
  assert.equal(found.length, wanted.length);
  for (const [index, fields] of wanted.entries()) hasFields(found[index], fields);
}

function check(wanted, found) {
  if (wanted.error) hasFields(found.error, wanted.error);
  else assert.ifError(found.error);
  if (wanted.mentions) assert.ok(found.error.message.includes(wanted.mentions), found.error.message);
  if (wanted.errors) eachHasFields(found.error.errors, wanted.errors);
  if ("output" in wanted) assert.equal(found.output, wanted.output);
  if (wanted.counts) assert.deepEqual(found.counts, wanted.counts);
  if (wanted.entries) eachHasFields(found.entries, wanted.entries);
  if (wanted.repairs) {
    const reasons = found.entries.map((entry) => entry.reason).filter((reason) => reason !== "non-finite");
    assert.deepEqual(new Set(reasons), new Set(wanted.repairs));
  }
}

for (const file of readdirSync("Tests/Cases").filter((name) => name.endsWith(".jsonl"))) {
  for (const line of readFileSync(`Tests/Cases/${file}`, "utf8").trimEnd().split("\n")) {
    const wanted = JSON.parse(line);
    test(`${file}: ${wanted.name}`, () => {
      // `JSON.parse` has rounded the numbers in `wanted.rules`.
      const rules = normalize(line, { root: "/rules" });
      const bytes = Buffer.from(wanted.inputHex ?? wanted.input, "inputHex" in wanted ? "hex" : "utf8");
      for (const data of "input" in wanted ? [bytes, wanted.input] : [bytes]) {
        if (!wanted.stream) check(wanted, outcome(rules, data));
        for (let size = 1; wanted.stream && size <= data.length + 1; size++)
          check(wanted, outcome(rules, data, size));
      }
    });
  }
}
