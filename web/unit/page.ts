// What the stores need of a browser, and the module "gramfold:build". The engine is the real one, in this thread.
// A test imports this file before any store.

import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { effect } from "@preact/signals";
import { Engine } from "../app/engine/client.ts";
import { run } from "../app/engine/host.ts";
import type { Order, Report } from "../app/engine/protocol.ts";
import { gallery } from "../app/gallery/entries.ts";

await import(pathToFileURL("build/wasm/wasm_exec.js").href);
let listener: LocalWorker | undefined;
const hear = (data: Report): void => queueMicrotask(() => listener?.onmessage?.({ data }));
const program = await run(await readFile("build/wasm/engine.wasm"), hear);

/** Only the newest one hears the program. */
class LocalWorker {
  onmessage?: (event: { data: Report }) => void;

  postMessage(order: Order): void {
    listener = this;
    setImmediate(() => {
      if (order.type === "start") hear({ type: "ready", whole: true });
      else if (order.type === "call") program.call(order.id, order.operation, order.body);
      else program.cancel(order.id);
    });
  }
}

Object.assign(globalThis, {
  Worker: LocalWorker,
  location: new URL("http://localhost/"),
  matchMedia: () => new EventTarget(),
});

const engine = new Engine({ worker: "", wasm: "" });
export const files = { engineWorker: "", engine: { wasm: "" } };
export const catalog = await engine.call("catalog", {});
export const opening = {
  learned: await engine.call("learn", { learner: "", examples: "", ...gallery[0].state }),
};

/** Resolves once a condition on signals holds. */
export async function until(condition: () => unknown): Promise<void> {
  let dispose: (() => void) | undefined;
  await new Promise<void>((resolve) => {
    dispose = effect(() => void (condition() && resolve()));
  });
  dispose?.();
}
