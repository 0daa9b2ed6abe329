// node race.mjs FILE RULES
// Prints the best time of each contender, in seconds. They take turns, so that noise falls on all alike.
// We apply the rules; the peer only parses and prints.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Normalizer, normalize } from "../../.build/js/package/index.js";

const [file, rules] = process.argv.slice(2);
const bytes = readFileSync(file);
const text = bytes.toString();
const normalizer = new Normalizer(rules);
assert.deepEqual(JSON.parse(normalize(text)), JSON.parse(text));

const contenders = {
  ourBytes: () => normalizer.run(bytes).json,
  theirBytes: () => Buffer.from(JSON.stringify(JSON.parse(bytes.toString()))),
  ourString: () => normalizer.run(text).json,
  theirString: () => JSON.stringify(JSON.parse(text)),
};

const best = {};
for (let round = 0; round < 40; round++) {
  for (const [name, run] of Object.entries(contenders)) {
    const start = performance.now();
    run();
    best[name] = Math.min(best[name] ?? Infinity, (performance.now() - start) / 1000);
  }
}
console.log(JSON.stringify(best));
