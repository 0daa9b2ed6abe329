// node build.js COMPILED WASM RECIPES > page
// Packs the playground into one file. A browser loads no module from a file: URL, so each goes in as a
// data: URL, and an import map gives it back its name.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";

const [compiled, wasm, recipes] = process.argv.slice(2);

/** @param {string | URL} path */
function read(path) {
  return readFileSync(path, "utf8");
}

/** @param {string} path */
function moduleURL(path) {
  const source = read(path)
    .replaceAll(/from "\.\/(\w+\.js)"/g, 'from "$1"')
    .replace("./plainvalue.wasm", () => `data:application/wasm;base64,${readFileSync(wasm, "base64")}`);
  return `data:text/javascript,${encodeURIComponent(source)}`;
}

/** Each is a recipe, by the start of its heading, so the manual's tests run it. */
const SAMPLES = {
  "Numbered keys": "Numbered keys",
  "A table": "A ledger",
  "A reply in tags": "A reply in tags",
};

/** @param {[string, string]} sample */
function option([title, heading]) {
  const attributes = ["input", "rules"].map((kind) => {
    const pattern = new RegExp(`^## ${heading}.*?^\`\`\`json ${kind}\\n(.*?)\\n\`\`\``, "ms");
    const block = pattern.exec(read(recipes));
    if (!block) throw new Error(`${recipes} has no ${kind} under "${heading}"`);
    return `data-${kind}="${block[1].replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"`;
  });
  return `<option ${attributes.join(" ")}>${title}</option>`;
}

/** @param {string} text */
function allowed(text) {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

const imports = {};
for (const folder of [`${compiled}/src`, `${compiled}/playground`]) {
  for (const name of readdirSync(folder).filter((each) => each.endsWith(".js"))) {
    imports[name === "index.js" ? "plainvalue" : name] = moduleURL(`${folder}/${name}`);
  }
}

const parts = {
  STYLE: read(new URL("page.css", import.meta.url)),
  SAMPLES: Object.entries(SAMPLES).map(option).join(""),
  MODULES: JSON.stringify({ imports }),
  START: 'import "page.js";',
};

// The browser itself holds the page to its word: it may load nothing, and connect to nothing, outside itself.
parts.POLICY = [
  "default-src 'none'",
  `script-src ${allowed(parts.MODULES)} ${allowed(parts.START)} data: 'wasm-unsafe-eval'`,
  `style-src ${allowed(parts.STYLE)}`,
  "connect-src data:",
  "img-src data:",
  "form-action 'none'",
  "base-uri 'none'",
].join("; ");

process.stdout.write(
  read(new URL("page.html", import.meta.url)).replaceAll(/@(\w+)@/g, (_, name) => parts[name]),
);
