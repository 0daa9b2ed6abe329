// The tarball of `make npm`, installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

const header = readFileSync("include/plainvalue.h", "utf8");
const [, version] = /#define PLAINVALUE_VERSION "(.*)"/.exec(header);
const user = mkdtempSync(`${tmpdir()}/plainvalue-`);
after(() => rmSync(user, { recursive: true }));

execFileSync("make", ["-s", "npm", `DIST=${user}`]);
writeFileSync(`${user}/package.json`, '{"type": "module"}');
execFileSync("npm", ["install", "--offline", "--no-audit", `./plainvalue-${version}.tgz`], { cwd: user });

function printedBy(program) {
  writeFileSync(`${user}/example.js`, program);
  return execFileSync(process.execPath, ["example.js"], { cwd: user, encoding: "utf8" });
}

function typeErrorsIn(program) {
  writeFileSync(`${user}/typed.ts`, program);
  const flags = ["--strict", "--noEmit", "--target", "es2022", "--module", "node16"];
  const { status, stdout } = spawnSync("tsc", [...flags, "typed.ts"], { cwd: user, encoding: "utf8" });
  return { status, stdout };
}

test("it has the library's version and no dependency", () => {
  const manifest = JSON.parse(readFileSync(`${user}/node_modules/plainvalue/package.json`));
  assert.deepEqual([manifest.version, manifest.dependencies], [version, undefined]);
  assert.equal(printedBy('import { version } from "plainvalue"; console.log(version);'), `${version}\n`);
});

test("the module is under 520 KB gzipped, and exports only the API and its memory", () => {
  const bytes = readFileSync(`${user}/node_modules/plainvalue/plainvalue.wasm`);
  assert.ok(gzipSync(bytes).length < 520_000, `${gzipSync(bytes).length} bytes`);
  const names = WebAssembly.Module.exports(new WebAssembly.Module(bytes)).map(({ name }) => name);
  assert.deepEqual(names.filter((name) => !header.includes(`${name}(`) || name === "free").sort(), [
    "free",
    "malloc",
    "memory",
  ]);
});

test("the examples of the docs print what they show", () => {
  const page = readFileSync("docs/javascript.md", "utf8");
  const examples = [...page.matchAll(/^```js\n(.*?)^```\n```text\n(.*?)^```/gms)];
  assert.ok(examples.length > 0 && examples.length === page.split("```js\n").length - 1);
  for (const [, program, shown] of examples) assert.equal(printedBy(program), shown);
});

test("the types know the rules, and what each call gives", () => {
  const program = `
    import { infer, Normalizer, normalize, PlainValueError, type Rules } from "plainvalue";
    normalize("1", { truncated: "partial", decode: ["html"], limits: { depth: 9 }, trim: true });
    const text: string = normalize("1", infer("1"));
    const bytes: Uint8Array = new Normalizer("{}").run(new ArrayBuffer(1)).json;
    const lines: string[] = [...new Normalizer().stream(["1"]), ...new Normalizer().stream("1")];
    declare const body: ReadableStream<Uint8Array>;
    const later: AsyncIterable<Uint8Array> = new Normalizer().stream(body);
    declare const error: PlainValueError;
    const details: [Rules?, string?, number?] = [error.fix, error.cause?.path, error.errors?.[0].offset];
    // @ts-expect-error
    normalize("1", { keys: "camle" });
    // @ts-expect-error
    normalize("1", { kyes: "camel" });
    // @ts-expect-error
    normalize({ a: 1 });`;
  assert.deepEqual(typeErrorsIn(program), { status: 0, stdout: "" });
});
