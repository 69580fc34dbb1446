// The engine's Web Worker: a classic one, so that it can load Go's wasm_exec.js,
// which is served beside engine.wasm.

import { download } from "./download.ts";
import { type Program, run } from "./host.ts";
import type { Order, Report } from "./protocol.ts";

declare function importScripts(url: URL): void;

let program: Program | undefined;

function report(message: Report): void {
  postMessage(message);
}

async function start(wasm: string): Promise<void> {
  // instantiateStreaming would refuse hosts that do not send application/wasm.
  const loading = download(wasm);
  importScripts(new URL("wasm_exec.js", wasm));
  program = await run(await loading, report);
  report({ type: "ready" });
}

addEventListener("message", ({ data: order }: MessageEvent<Order>): void => {
  if (order.type === "start") {
    start(order.wasm).catch((error: unknown): void => report({ type: "dead", body: String(error) }));
  } else if (order.type === "call") {
    program?.call(order.id, order.operation, order.body);
  } else {
    program?.cancel(order.id);
  }
});
