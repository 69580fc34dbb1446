// The engine's Web Worker: a classic one, so that it can load Go's wasm_exec.js,
// which is served beside engine.wasm.

import { program as fetchProgram, type Parts } from "./download.ts";
import { type Program, run } from "./host.ts";
import type { Order, Report } from "./protocol.ts";

declare function importScripts(url: URL): void;

let program: Program | undefined;

function report(message: Report): void {
  postMessage(message);
}

async function start(parts: Parts, needsWhole: boolean): Promise<void> {
  // instantiateStreaming would refuse hosts that do not send application/wasm.
  const loading = fetchProgram(parts, needsWhole);
  importScripts(new URL("wasm_exec.js", parts.wasm));
  const { bytes, whole } = await loading;
  program = await run(bytes, report);
  report({ type: "ready", whole });
}

// A trap leaves Go in any state. The client must hear of it before anything else that Go says.
addEventListener("error", (event: ErrorEvent): void => {
  event.preventDefault();
  report({ type: "dead", body: event.message });
});

addEventListener("message", ({ data: order }: MessageEvent<Order>): void => {
  if (order.type === "start") {
    start(order.parts, order.whole).catch((error: unknown): void =>
      report({ type: "dead", body: String(error) }),
    );
  } else if (order.type === "call") {
    program?.call(order.id, order.operation, order.body);
  } else {
    program?.cancel(order.id);
  }
});
