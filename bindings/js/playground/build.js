// node build.js SCRIPT RECIPES > page
// Puts the bundled script, the style and the samples into one file: a browser loads no module from a file: URL.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const [script, recipes] = process.argv.slice(2);

/** @param {string | URL} path */
function read(path) {
  return readFileSync(path, "utf8");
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

const parts = {
  STYLE: read(new URL("page.css", import.meta.url)),
  SAMPLES: Object.entries(SAMPLES).map(option).join(""),
  SCRIPT: read(script),
};

// The browser itself holds the page to its word: it may load nothing, and connect to nothing, outside itself.
parts.POLICY = [
  "default-src 'none'",
  `script-src ${allowed(parts.SCRIPT)} 'wasm-unsafe-eval'`,
  `style-src ${allowed(parts.STYLE)}`,
  "img-src data:",
  "form-action 'none'",
  "base-uri 'none'",
].join("; ");

process.stdout.write(
  read(new URL("page.html", import.meta.url)).replaceAll(/@(\w+)@/g, (_, name) => parts[name]),
);
