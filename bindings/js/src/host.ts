/** What the module needs from where it runs: its own bytes and, where there are files, time zones. */

interface Files {
  readFileSync(path: string | URL): Uint8Array;
}

interface Process {
  env: Record<string, string | undefined>;
  versions?: { node?: string };
}

const process = (globalThis as { process?: Process }).process;

// The name is in a variable, and the comments say the same, so that no bundler looks for this module.
const filesModule = "node:fs";
const files: Files | undefined = process?.versions?.node
  ? await import(/* webpackIgnore: true */ /* @vite-ignore */ filesModule)
  : undefined;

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
