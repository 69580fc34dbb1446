// Processor time from Chromium's trace, which other work on the machine does not inflate.

import type { Browser, Page } from "@playwright/test";

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds: the start, the length by the clock, and the thread's processor time. */
  ts: number;
  dur?: number;
  tdur?: number;
  args: { name?: string; data?: { url?: string; workerThreadId?: number } };
}

/** Milliseconds of processor time in the main thread, the engine's worker and Graphviz's. */
export interface Span {
  page: number;
  engine: number;
  layout: number;
}

export const total = (span?: Span): number => (span ? span.page + span.engine + span.layout : Number.NaN);

export interface Trace<T> {
  result: T;
  /** The main thread's longest task, in milliseconds. */
  longestTask: number;
  /** For each mark of that name, the time since the last mark "key". */
  spans(mark: string): Span[];
}

export async function trace<T>(browser: Browser, page: Page, work: () => Promise<T>): Promise<Trace<T>> {
  const categories = ["disabled-by-default-devtools.timeline", "blink.user_timing"];
  await browser.startTracing(page, { categories });
  const result = await work();
  const events: TraceEvent[] = JSON.parse((await browser.stopTracing()).toString()).traceEvents;
  events.sort((a, b) => a.ts - b.ts);
  const tasksOn = (threads: (number | undefined)[]): TraceEvent[] =>
    events.filter(({ name, tid }) => name === "RunTask" && threads.includes(tid));
  const worker = (script: RegExp): TraceEvent[] =>
    tasksOn(
      events.flatMap(({ args: { data } }) => (script.test(data?.url ?? "") && data?.workerThreadId) || []),
    );
  const main = tasksOn(events.filter(({ args }) => args.name === "CrRendererMain").map(({ tid }) => tid));
  const [engine, layout] = [worker(/engine[^/]*$/), worker(/layout[^/]*$/)];

  function spanTo({ ts: end }: TraceEvent): Span {
    const key = events.findLast(({ name, ts }) => name === "key" && ts < end)?.ts ?? 0;
    const start = main.findLast(({ ts }) => ts <= key)?.ts ?? key;
    // A task that goes on past the end counts in proportion.
    const used = (tasks: TraceEvent[]): number =>
      tasks
        .filter(({ ts }) => ts >= start && ts < end)
        .reduce((sum, { ts, dur = 0, tdur = 0 }) => sum + (tdur / 1000) * Math.min(1, (end - ts) / dur), 0);
    return { page: used(main), engine: used(engine), layout: used(layout) };
  }
  return {
    result,
    longestTask: main.reduce((most, { tdur = 0 }) => Math.max(most, tdur / 1000), 0),
    spans: (mark) => events.filter(({ name }) => name === mark).map(spanTo),
  };
}
