// Takes the place of src/host.ts in the page, which holds the module's bytes itself and has no files.

import bytes from "./plainvalue.wasm";

export const moduleBytes = () => bytes;
export const environmentVariable = () => undefined;
export const fileBytes = () => undefined;
