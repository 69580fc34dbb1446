// The page's engine, in Node.

import { pathToFileURL } from "node:url";
import { run } from "../app/engine/host.ts";
import type { Report } from "../app/engine/protocol.ts";

export interface LocalEngine {
  instance: WebAssembly.Instance;
  /** One call at a time. It rejects with the text of a fault. */
  call<T>(operation: string, request: object): Promise<T>;
  cancel(): void;
}

export async function startEngine(wasm: BufferSource): Promise<LocalEngine> {
  await import(pathToFileURL("build/wasm/wasm_exec.js").href);
  let hear: (report: Report) => void;
  const program = await run(wasm, (report) => hear(report));
  return {
    instance: program.instance,
    call: (operation, request) =>
      new Promise((resolve, reject) => {
        hear = (report) => {
          if (report.type === "response") resolve(JSON.parse(report.body));
          else if (report.type !== "progress") reject(new Error(`${operation}: ${JSON.stringify(report)}`));
        };
        program.call(1, operation, JSON.stringify(request));
      }),
    cancel: () => program.cancel(1),
  };
}
