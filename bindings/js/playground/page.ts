/** The playground. What a visitor types reaches the page only as text nodes, and is never sent anywhere. */

import {
  type Entry,
  type Fault,
  Normalizer,
  normalize,
  PlainValueError,
  type Report,
  type Rules,
  version,
} from "plainvalue";
import { Editor, type Span } from "./editor.js";

/** A line of the report, and the place that it is about. */
interface Finding {
  label: string;
  text: string;
  isError: boolean;
  editor: Editor;
  span(): Span | undefined;
}

/** These say how to read the input, so Infer keeps them. The other rules describe the previous input. */
const READING_RULES = ["syntax", "truncated", "badText", "nonFinite", "records"] as const;

function element<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

let pendingRun = 0;

function runSoon(): void {
  clearTimeout(pendingRun);
  pendingRun = setTimeout(run, 150);
}

const input = new Editor(element("input"), runSoon);
const rules = new Editor(element("rules"), runSoon);
const indents = element<HTMLInputElement>("indent");
const samples = element<HTMLSelectElement>("sample");

function rulesText(): string {
  return rules.text.trim() ? rules.text : "{}";
}

/** Rules may have comments, which `JSON.parse` cannot read. */
function statedRules(): Rules {
  try {
    return JSON.parse(normalize(rulesText(), { syntax: "relaxed" }, { onReport() {} })) ?? {};
  } catch {
    return {};
  }
}

/** Shows what `work` found, after its error if it fails. */
function attempt(
  rulesToUse: Rules | string,
  work: (normalizer: Normalizer, reports: Report[]) => void,
): void {
  const reports: Report[] = [];
  let normalizer: Normalizer | undefined;
  let faults: readonly Fault[] = [];
  element("output").replaceChildren();
  try {
    normalizer = new Normalizer(rulesToUse);
    work(normalizer, reports);
  } catch (error) {
    if (!(error instanceof PlainValueError)) throw error;
    faults = error.errors ?? [error];
  } finally {
    normalizer?.free();
  }
  showCounts(reports, faults.length > 0);
  showFindings([...faults.map(faultFinding), ...reports.flatMap((each) => each.entries).map(entryFinding)]);
}

/** The rules with `report: audit`. The library edits them, since `JSON.parse` would round their numbers. */
function auditingRules(): string {
  const report = { const: "audit", default: "audit", "x-on-invalid": "default" } as const;
  const editing: Rules = {
    syntax: "relaxed",
    limits: { depth: 100_000 },
    schema: { properties: { report } },
  };
  return normalize(rulesText(), editing, { onReport() {} });
}

/** What the rules expected and never met. It is a run of its own, as an audit lists every coercion too. */
function audit(isStream: boolean, reports: Report[]): void {
  const onReport = ({ counts: { unused }, entries }: Report) => {
    if (!unused) return;
    const found = entries.filter((entry) => entry.action === "unused");
    reports.push({ counts: { unused }, entries: found, problems: unused });
  };
  const normalizer = new Normalizer(auditingRules());
  try {
    if (isStream) Array.from(normalizer.stream(input.text, { onReport }));
    else normalizer.normalize(input.text, { onReport });
  } finally {
    normalizer.free();
  }
}

function run(): void {
  const { records, limits, report } = statedRules();
  attempt(rulesText(), (normalizer, reports) => {
    const options = { onReport: (report: Report) => reports.push(report) };
    if (records) {
      for (const lines of normalizer.stream(input.text, options)) element("output").append(lines);
    } else {
      const json = normalizer.normalize(input.text, options);
      const layout: Rules = { output: "pretty", limits: { depth: Math.max(limits?.depth ?? 0, 512) } };
      element("output").append(indents.checked ? normalize(json, layout) : json);
    }
    if (report !== "audit") audit(Boolean(records), reports);
  });
}

function showSample(): void {
  const sample = samples.selectedOptions[0]?.dataset;
  input.text = sample?.input ?? "";
  rules.text = sample?.rules ?? "";
  run();
}

function inferRules(): void {
  clearTimeout(pendingRun);
  const stated = statedRules();
  attempt(Object.fromEntries(READING_RULES.map((name) => [name, stated[name]])), (normalizer) => {
    rules.text = normalizer.inferText(input.text);
    queueMicrotask(run);
  });
}

/** An error says only where its value starts. Read from there, the value ends where the library objects. */
function valueLength(bytes: Uint8Array): number {
  try {
    normalize(bytes, { syntax: "json5", nonFinite: "null" }, { onReport() {} });
    return bytes.length;
  } catch (error) {
    return (error as Fault).offset ?? 0;
  }
}

function faultFinding({ status, message, offset, path }: Fault): Finding {
  const editor = status === "rules" ? rules : input;
  const isAboutValue = path !== undefined && ["key", "value", "rules"].includes(status);
  const length = () => (isAboutValue ? valueLength(editor.bytes.subarray(offset)) : 0);
  const span = () => (offset === undefined ? undefined : { offset, length: length() });
  return { label: `${status} error`, text: message, isError: true, editor, span };
}

/** The span of the value at a pointer into the rules: a schema that allows nothing fails just there. */
function spanInRules(root: string): Span | undefined {
  try {
    normalize(rulesText(), { syntax: "relaxed", root, schema: false });
  } catch (error) {
    const { reason, offset = 0 } = error as Fault;
    if (reason === "false") return { offset, length: valueLength(rules.bytes.subarray(offset)) };
  }
  return undefined;
}

function entryFinding(entry: Entry): Finding {
  const text = [entry.at ?? entry.path, entry.message ?? entry.reason].filter(Boolean).join(": ");
  const finding = { label: entry.action, text, isError: false };
  return entry.action === "unused"
    ? { ...finding, editor: rules, span: () => spanInRules(entry.path) }
    : { ...finding, editor: input, span: () => entry };
}

function showCounts(reports: Report[], failed: boolean): void {
  const totals = new Map<string, number>();
  for (const [action, count] of reports.flatMap((report) => Object.entries(report.counts))) {
    totals.set(action, (totals.get(action) ?? 0) + count);
  }
  const counts = [...totals].map(([action, count]) => `${count} ${action}`).join(", ");
  element("counts").textContent = counts || (failed ? "" : "nothing was discarded or invented");
}

function showFindings(findings: Finding[]): void {
  const items = findings.map((finding) => {
    const label = document.createElement("b");
    label.textContent = finding.label;
    const button = document.createElement("button");
    button.classList.toggle("error", finding.isError);
    button.append(label, " ", finding.text);
    button.addEventListener("click", () => select(finding, button)?.scrollIntoView({ block: "nearest" }));
    const item = document.createElement("li");
    item.append(button);
    return item;
  });
  element("findings").replaceChildren(...items);
  const mark = select(findings[0], items[0]?.firstElementChild);
  // Scrolling the text that is being typed would take the caret out of sight.
  if (!mark?.closest(":focus-within.editor")) mark?.scrollIntoView({ block: "nearest" });
}

/** Gives the mark, if the finding has a place. */
function select(finding: Finding | undefined, button: Element | null | undefined): HTMLElement | undefined {
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  button?.setAttribute("aria-current", "true");
  input.unmark();
  rules.unmark();
  const span = finding?.span();
  return span && finding?.editor.mark(span);
}

element("infer").addEventListener("click", inferRules);
indents.addEventListener("change", run);
samples.addEventListener("change", showSample);
element("version").textContent = version;
showSample();
