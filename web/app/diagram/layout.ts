import type { Parts } from "../engine/download.ts";
import type { Order, Reply } from "./worker.ts";

/** Graphviz cannot be interrupted. Past this wait, it is quicker to start a new worker (120 ms). */
const timeoutMs = 120;

interface Job {
  dot?: string;
  signal?: AbortSignal;
  settle: (reply: Reply) => void;
}

/** Lays out graphs in a worker, in turn. A layout that is no longer wanted never holds up the next. */
export class Layout {
  readonly #script: URL;
  readonly #parts: Parts;
  #worker: Worker | undefined;
  #queue: Job[] = [];
  #active: Job | undefined;

  constructor(script: URL, parts: Parts) {
    this.#script = script;
    this.#parts = parts;
    this.#next();
  }

  /** Gives the SVG file. Once `signal` aborts, the promise may never settle. */
  draw(dot: string, signal: AbortSignal): Promise<string> {
    return new Promise((resolve, reject) => {
      const settle = (reply: Reply) => ("svg" in reply ? resolve(reply.svg) : reject(new Error(reply.error)));
      const job = { dot, signal, settle };
      signal.addEventListener("abort", () => setTimeout(() => this.#abandon(job), timeoutMs));
      // A search's result often has the picture of its best so far, which may be under way.
      if (this.#active?.dot === dot && this.#active.signal?.aborted) this.#active = job;
      else this.#queue.push(job);
      this.#next();
    });
  }

  #next(): void {
    if (this.#active) return;
    this.#queue = this.#queue.filter((job) => !job.signal?.aborted);
    // A new worker first loads Graphviz, as a job that nothing abandons.
    this.#active = this.#worker ? this.#queue.shift() : { settle: () => {} };
    if (!this.#active) return;
    this.#worker ??= this.#start();
    this.#worker.postMessage({ parts: this.#parts, dot: this.#active.dot } satisfies Order);
  }

  #start(): Worker {
    const worker = new Worker(this.#script);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.#worker) return;
      this.#active?.settle(data);
      this.#active = undefined;
      this.#next();
    };
    worker.onerror = () => {
      for (const job of [this.#active, ...this.#queue.splice(0)]) {
        job?.settle({ error: "Graphviz could not start" });
      }
      this.#stop();
    };
    return worker;
  }

  #abandon(job: Job): void {
    if (job !== this.#active) return;
    this.#stop();
    this.#next();
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#active = undefined;
  }
}
