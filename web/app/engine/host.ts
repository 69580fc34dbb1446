// Runs engine.wasm in the current thread. wasm/engine/main.go describes the
// other side. Go's wasm_exec.js must have been loaded.

import type { Report } from "./protocol.ts";

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

export interface Program {
  instance: WebAssembly.Instance;
  call(id: number, operation: string, body: string): void;
  cancel(id: number): void;
}

/** Starts the program. It reports "dead" if it ever ends, as it does when memory runs out. */
export async function run(wasm: BufferSource, report: (report: Report) => void): Promise<Program> {
  // Timers are clamped to 4 ms and more; a message comes back at once. But WebKit sends it by way of
  // the page's thread, which may be busy, so whichever comes first ends the pause.
  const paused: (() => void)[] = [];
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = (): void => paused.shift()?.();
  const host = {
    report: (type: "progress" | "response" | "fault", id: number, body: string): void =>
      report({ type, id, body }),
    pause: (resume: () => void): void => {
      let waiting = true;
      const end = (): void => {
        if (!waiting) return;
        waiting = false;
        clearTimeout(timer);
        resume();
      };
      const timer = setTimeout(end);
      paused.push(end);
      port2.postMessage(null);
    },
  };
  Object.assign(globalThis, { gramfoldHost: host });
  const go = new Go();
  const { instance } = await WebAssembly.instantiate(wasm, go.importObject);
  go.run(instance).then(
    (): void => report({ type: "dead", body: "it ran out of memory" }),
    (error: unknown): void => report({ type: "dead", body: String(error) }),
  );
  // Go has run main up to its first wait, and so has added its functions.
  return { ...(host as typeof host & Program), instance };
}
