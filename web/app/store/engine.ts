import { files } from "gramfold:build";
import { Engine } from "../engine/client.ts";
import type { Parts } from "../engine/download.ts";

/** Takes addresses that are relative to the bundle. */
export function located({ wasm, rest }: Parts): Parts {
  return { wasm: new URL(wasm, import.meta.url).href, rest: rest && new URL(rest, import.meta.url).href };
}

export const engine = new Engine({
  worker: new URL(files.engineWorker, import.meta.url),
  ...located(files.engine),
});

/** The engine's messages start in lower case, and often with a name whose case matters. */
export function sentence(message: string): string {
  return /[.?!]$/.test(message) ? message : `${message}.`;
}
