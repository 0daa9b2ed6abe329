/** What the module needs from where it runs: its own bytes and, where there are files, time zones. */

interface Files {
  readFileSync(path: string | URL): Uint8Array;
}

interface Process {
  env: Record<string, string | undefined>;
  getBuiltinModule?(name: "node:fs"): Files;
}

// Asking at run time leaves no import of a Node module for a bundler to stumble on.
const process = (globalThis as { process?: Process }).process;
const files = process?.getBuiltinModule?.("node:fs");

export async function moduleBytes(): Promise<BufferSource> {
  const url = new URL("./plainvalue.wasm", import.meta.url);
  if (files && url.protocol === "file:") return files.readFileSync(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`plainvalue could not load ${url}: status ${response.status}`);
  return response.arrayBuffer();
}

export function environmentVariable(name: string): string | undefined {
  return process?.env[name];
}

export function fileBytes(path: string): Uint8Array | undefined {
  try {
    return files?.readFileSync(path);
  } catch {
    // The core says that the zone is unknown, and names the ways out.
    return undefined;
  }
}
