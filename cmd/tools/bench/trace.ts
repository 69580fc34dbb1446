// Processor time from Chromium's trace, which other work on the machine does not inflate.

import type { Browser, Page } from "@playwright/test";

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds: the start, and the thread's processor time. */
  ts: number;
  tdur?: number;
  args: { name?: string };
}

export interface Trace<T> {
  result: T;
  /** The main thread's longest task, in milliseconds. */
  longestTask: number;
  /** For each mark "shown", the milliseconds of the main thread and the workers since the mark "key". */
  spans: number[];
}

export async function trace<T>(browser: Browser, page: Page, work: () => Promise<T>): Promise<Trace<T>> {
  const categories = ["disabled-by-default-devtools.timeline", "blink.user_timing"];
  await browser.startTracing(page, { categories });
  const result = await work();
  const events: TraceEvent[] = JSON.parse((await browser.stopTracing()).toString()).traceEvents;
  events.sort((a, b) => a.ts - b.ts);
  const threadOf = ({ pid, tid }: TraceEvent): string => `${pid} ${tid}`;
  const tasksOn = (name: RegExp): TraceEvent[] => {
    const named = events.filter((event) => event.name === "thread_name" && name.test(event.args.name ?? ""));
    const threads = new Set(named.map(threadOf));
    return events.filter((event) => event.name === "RunTask" && threads.has(threadOf(event)));
  };
  const used = ({ tdur = 0 }: TraceEvent): number => tdur / 1000;
  const main = tasksOn(/^CrRendererMain$/);
  const all = tasksOn(/^(CrRendererMain|DedicatedWorker thread)$/);
  const spans = events
    .filter(({ name }) => name === "shown")
    .map((shown) => {
      const key = events.findLast(({ name, ts }) => name === "key" && ts < shown.ts)?.ts ?? 0;
      const start = main.findLast(({ ts }) => ts <= key)?.ts ?? key;
      return all.filter(({ ts }) => ts >= start && ts < shown.ts).reduce((sum, task) => sum + used(task), 0);
    });
  return { result, longestTask: main.reduce((most, task) => Math.max(most, used(task)), 0), spans };
}
