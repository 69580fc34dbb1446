// The page's side of the engine: typed calls to a worker that is replaced when
// it dies or stops listening. The engine keeps no state, so nothing is lost.
// On a first visit the worker has only the engine's first part, which dies where
// it lacks code. The whole engine then takes over its calls.

import type { Parts } from "./download.ts";
import type { Fault, Operations, Progress } from "./messages.ts";
import type { Order, Report } from "./protocol.ts";

/** Every rejection of {@link Engine.call} is one of these. */
export class EngineError extends Error {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(fault.message);
    this.fault = fault;
  }
}

export function faultOf(error: unknown): Fault {
  if (error instanceof EngineError) return error.fault;
  return { kind: "internal", message: error instanceof Error ? error.message : String(error) };
}

export interface CallOptions {
  /** Aborting rejects the call at once, with a fault of kind "cancelled". */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Where the bundle of worker.ts and the engine's parts are served. */
export interface EngineFiles extends Parts {
  worker: string | URL;
}

interface Call extends CallOptions {
  order: Order;
  resolve: (body: string) => void;
  reject: (error: EngineError) => void;
}

// A run checks for cancellation within milliseconds. One that has not ended after
// this long is in a loop with no budget check, and a restart (0.2 s) is cheaper.
// Or the machine is slow, and a new worker, whose code is cold, will be slower still.
// So each restart makes the next wait longer.
const unresponsiveMs = [1500, 8000, 30_000];

const cancelled: Fault = { kind: "cancelled", message: "stopped" };

export class Engine {
  readonly #files: EngineFiles;
  readonly #calls = new Map<number, Call>();
  /** Cancelled calls that the worker has yet to end. */
  readonly #ending = new Set<number>();
  #worker: Worker | undefined;
  #ready = false;
  /** Whether the worker has the whole engine, or has been told to fetch it. */
  #whole = false;
  /** The ids of the calls that were running when the first part died. */
  #suspects = "";
  #watchdog: ReturnType<typeof setTimeout> | undefined;
  #lastId = 0;
  #restarts = 0;

  /** Starts loading the engine. Calls may be made at once. */
  constructor(files: EngineFiles) {
    this.#files = files;
    this.#start();
  }

  async call<Name extends keyof Operations>(
    operation: Name,
    request: Operations[Name]["request"],
    options: CallOptions = {},
  ): Promise<Operations[Name]["response"]> {
    if (options.signal?.aborted) throw new EngineError(cancelled);
    const id = ++this.#lastId;
    const order: Order = { type: "call", id, operation, body: JSON.stringify(request) };
    const cancel = (): void => this.#cancel(id);
    options.signal?.addEventListener("abort", cancel);
    try {
      const body = await new Promise<string>((resolve, reject) => {
        this.#calls.set(id, { ...options, order, resolve, reject });
        if (this.#worker) this.#send(order);
        else this.#start();
      });
      return JSON.parse(body);
    } finally {
      options.signal?.removeEventListener("abort", cancel);
    }
  }

  #start(): void {
    const worker = new Worker(this.#files.worker);
    worker.onmessage = (event: MessageEvent<Report>): void => this.#receive(event.data);
    worker.onerror = (event: ErrorEvent): void => {
      event.preventDefault();
      this.#fail(event.message ?? "its script did not load");
    };
    this.#worker = worker;
    const { wasm, rest } = this.#files;
    const parts = { wasm: new URL(wasm, location.href).href, rest };
    worker.postMessage({ type: "start", parts, whole: this.#whole } satisfies Order);
  }

  /** Calls made before the worker is ready are sent when it is. */
  #send(order: Order): void {
    if (this.#ready) this.#worker?.postMessage(order);
  }

  #receive(report: Report): void {
    if (report.type === "ready") {
      this.#ready = true;
      this.#whole = report.whole;
      for (const call of this.#calls.values()) this.#send(call.order);
    } else if (report.type === "dead") {
      this.#died(report.body);
    } else if (report.type === "progress") {
      this.#calls.get(report.id)?.onProgress?.(JSON.parse(report.body));
    } else {
      const call = this.#take(report.id);
      if (report.type === "response") call?.resolve(report.body);
      else call?.reject(new EngineError(JSON.parse(report.body)));
      if (this.#ending.delete(report.id)) this.#watch();
    }
  }

  /** The first part gives way to the whole. If that cannot start, calls that may not need it go back to the first. */
  #died(cause: string): void {
    const running = [...this.#calls.keys(), ...this.#ending].join();
    const switches = this.#whole ? !this.#ready && running !== this.#suspects : !!this.#files.rest;
    if (!switches) {
      this.#fail(cause);
      return;
    }
    this.#whole = !this.#whole;
    this.#suspects = running;
    this.#stop();
    this.#start();
  }

  #take(id: number): Call | undefined {
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    return call;
  }

  #cancel(id: number): void {
    const call = this.#take(id);
    call?.reject(new EngineError(cancelled));
    if (!call || !this.#ready) return;
    this.#send({ type: "cancel", id });
    if (this.#ending.add(id).size === 1) this.#watch();
  }

  /** Restarts the time in which the worker must end a cancelled call, or be replaced. */
  #watch(): void {
    clearTimeout(this.#watchdog);
    if (this.#ending.size === 0) return;
    const patience = unresponsiveMs[this.#restarts] ?? unresponsiveMs.at(-1);
    this.#watchdog = setTimeout((): void => {
      this.#restarts++;
      this.#stop();
      this.#start();
    }, patience);
  }

  #stop(): void {
    if (this.#worker) {
      this.#worker.onmessage = null;
      this.#worker.onerror = null;
      this.#worker.terminate();
    }
    this.#worker = undefined;
    this.#ready = false;
    this.#ending.clear();
    this.#watch();
  }

  /** One of the open calls may be the cause, so none is tried again. The next call starts a new worker. */
  #fail(cause: string): void {
    const message = `the engine ${this.#ready ? "stopped" : "could not start"}: ${cause}`;
    this.#whole &&= this.#ready;
    this.#stop();
    for (const call of this.#calls.values()) call.reject(new EngineError({ kind: "internal", message }));
    this.#calls.clear();
  }
}
