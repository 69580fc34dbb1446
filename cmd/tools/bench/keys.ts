// The time from a key to the diagram, on the gallery and on typed samples.

import type { Browser, Page } from "@playwright/test";
import { gallery } from "../../../web/app/gallery/entries.ts";
import type { Options } from "./options.ts";
import { typedSuites } from "./suites.ts";
import { openEntry, pasteExamples, settle } from "./tab.ts";
import { ms, percentile, printHead, printRow, verdict } from "./table.ts";
import { type Span, total, trace } from "./trace.ts";

const goalMs = 50;
/** How often a text's last symbol is deleted and typed again, after once to warm up. */
const rounds = 2;

/** What may follow a key: the diagram is known to fit the text, and it is replaced. */
const moments = { fits: "Diagram that fits", changed: "New diagram" } as const;
type Moment = keyof typeof moments;
type Delay = Span & { clock: number };
type Delays = Record<Moment, Delay[]>;

/** Runs in the page. Until it is told to end, it marks each key and the first of each moment after it. */
function markKeys(): { end(): void } {
  const picture = (): Element | null => document.querySelector(".canvas svg");
  const due = new Set<Moment>();
  let [old, pressed, wasStale] = [picture(), 0, false];
  const onKey = ({ timeStamp }: Event): void => {
    [old, pressed, wasStale] = [picture(), timeStamp, false];
    due.add("fits").add("changed");
    performance.mark("key");
  };
  const reach = (moment: Moment): unknown =>
    due.delete(moment) && performance.mark(moment, { detail: performance.now() - pressed });
  const observer = new MutationObserver(() => {
    const stale = document.querySelector<HTMLElement>(".figure")?.dataset.stale === "true";
    wasStale ||= stale;
    if (wasStale && !stale) reach("fits");
    if (picture() && picture() !== old) reach("changed");
  });
  performance.clearMarks();
  addEventListener("keydown", onKey, true);
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-stale"] });
  return {
    end(): void {
      removeEventListener("keydown", onKey, true);
      observer.disconnect();
    },
  };
}

/** Deletes and retypes the last letter or digit of the text on the page, or else its last symbol. */
async function retype(browser: Browser, page: Page, text: string): Promise<Delays> {
  const [, symbol = "", rest = ""] = /([a-z0-9])([^a-z0-9]*)$/i.exec(text) ?? /(.)$/.exec(text) ?? [];
  await page.getByRole("textbox", { name: /^(Examples|Model)$/ }).press("ControlOrMeta+End");
  for (const _ of rest) await page.keyboard.press("ArrowLeft");
  const type = async (times: number): Promise<void> => {
    for (let i = 0; i < 2 * times; i++) {
      await page.keyboard.press(i % 2 ? symbol : "Backspace");
      await settle(page, 2000);
    }
  };
  await type(1);
  const marking = await page.evaluateHandle(markKeys);
  const { spans } = await trace(browser, page, () => type(rounds));
  await marking.evaluate(({ end }) => end());
  const delays = async (moment: Moment): Promise<Delay[]> => {
    const clock = await page.evaluate(
      (name) => performance.getEntriesByName(name).map((mark): number => (mark as PerformanceMark).detail),
      moment,
    );
    return spans(moment).map((span, i) => ({ ...span, clock: clock[i] ?? Number.NaN }));
  };
  return { fits: await delays("fits"), changed: await delays("changed") };
}

interface Text {
  name: string;
  text: string;
  /** Puts it on the page. */
  open(): Promise<void>;
}

async function timeKeys(browser: Browser, page: Page, texts: Text[], only: string[]): Promise<void> {
  const all: Delays[] = [];
  printHead(["Text", "Fits, slowest", "New diagrams", "Slowest", "Its page", "Engine", "Graphviz"]);
  for (const { name, text, open } of texts) {
    if (only.length > 0 && !only.includes(name)) continue;
    await open();
    const { fits, changed } = await retype(browser, page, text);
    all.push({ fits, changed });
    const slowest = (delays: Delay[]): Delay | undefined => delays.toSorted((a, b) => b.clock - a.clock)[0];
    const last = slowest(changed);
    const times = [last?.clock, last?.page, last?.engine, last?.layout].map((time) => ms(time ?? Number.NaN));
    printRow([name, ms(slowest(fits)?.clock ?? Number.NaN), changed.length, ...times]);
  }
  printHead(["From a key to", "By", "Keys", "Median", "95th percentile", `Goal of ${goalMs} ms`]);
  const measures = { clock: ({ clock }: Delay): number => clock, processor: total };
  for (const moment of ["changed", "fits"] as const) {
    for (const [by, measure] of Object.entries(measures)) {
      const times = all.flatMap((delays) => delays[moment].map(measure));
      const [median, high] = [percentile(times, 0.5), percentile(times, 0.95)];
      printRow([moments[moment], by, times.length, ms(median), ms(high), verdict(high <= goalMs)]);
    }
  }
}

/** Types in each entry of the gallery that has a text. */
export function keys(browser: Browser, page: Page, { only }: Options): Promise<void> {
  const texts = gallery.flatMap(({ id, title, state }): Text[] => {
    const text = state.source?.text ?? state.examples;
    return text ? [{ name: id, text, open: () => openEntry(page, title) }] : [];
  });
  return timeKeys(browser, page, texts, only);
}

/** Types in each typed sample, under `auto`. */
export async function typing(browser: Browser, page: Page, { data, only }: Options): Promise<void> {
  const samples = data.flatMap((folder) => typedSuites(folder)).flatMap(({ cases }) => cases);
  if (samples.length === 0)
    return console.log("\nThe part typing needs --data, with a file of typed samples.");
  const texts = samples.map(({ name, sample }): Text => {
    const text = sample().join("\n");
    return { name, text, open: () => pasteExamples(page, text) };
  });
  await openEntry(page, gallery.find(({ state }) => state.learner === "auto")?.title ?? "");
  await timeKeys(browser, page, texts, only);
}
