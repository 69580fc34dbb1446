// The page's goals, measured on the built site in Chromium.

import { type Browser, chromium, type Page } from "@playwright/test";
import { gallery } from "../../../web/app/gallery/entries.ts";
import { type Answers, watchAnswers } from "../../../web/e2e/answers.ts";
import { launchOptions, serve } from "../../../web/e2e/site.ts";
import type { Options } from "./options.ts";
import { typedSuites } from "./suites.ts";
import { printHead, printRow } from "./table.ts";
import { trace } from "./trace.ts";
import { firstVisit } from "./visit.ts";

const goalMs = 50;
const answerGoalsMs = { first: 100, processor: 100, last: 2000 };
const goalBytes = 2e6;
/** How often an entry's last symbol is deleted and typed again, after once to warm up. */
const rounds = 2;

const binary = (n: number): string => n.toString(2).replaceAll("0", "a").replaceAll("1", "b");
const lines = (count: number, line: (i: number) => string): string =>
  Array.from({ length: count }, (_, i) => line(i + 1)).join("\n");

/** Inputs that strain the editor, the diagram and the tabs in turn. */
const largeInputs = [
  {
    name: "20,000 labelled lines",
    learner: "rpni",
    text: lines(20_000, (i) => `${i % 7 ? "-" : "+"} ${binary(i)}`),
  },
  { name: "a line of 100,000 symbols", learner: "testable", text: "abc".repeat(33_334) },
  { name: "a diagram of 60 states", learner: "reversible", text: "a".repeat(60) },
  { name: "a machine of 5,000 states", learner: "reversible", text: "a".repeat(5000) },
  { name: "a lexicon of 600 words", learner: "rigid", text: lines(300, (i) => `FA(verb${i}, noun${i})`) },
];

/** Waits until nothing runs. A search that is still going after `patience` milliseconds is stopped. */
async function settle(page: Page, patience: number): Promise<void> {
  await page.evaluate(async (patience) => {
    const stop = [...document.querySelectorAll("button")].find(
      ({ textContent }) => textContent?.trim() === "Stop",
    );
    const until = performance.now() + patience;
    do await new Promise((resolve) => setTimeout(resolve, 30));
    while (stop?.disabled === false && performance.now() < until);
    stop?.click();
  }, patience);
}

async function openEntry(page: Page, title: string): Promise<void> {
  await page.getByRole("button", { name: "Gallery" }).click();
  await page.locator("dialog").getByText(title, { exact: true }).click();
  await settle(page, 10_000);
}

/** Runs in the page. It marks each key, and the moment that a new diagram is in place after it. */
function markKeys(): void {
  let old: Element | null | undefined;
  const current = (): Element | null => document.querySelector(".canvas svg");
  const onKey = ({ timeStamp }: Event): void => {
    old = current();
    performance.mark("key", { detail: timeStamp });
  };
  addEventListener("keydown", onKey, true);
  new MutationObserver(() => {
    if (!old || !current() || current() === old) return;
    old = undefined;
    const pressed = (performance.getEntriesByName("key").at(-1) as PerformanceMark).detail;
    performance.mark("shown", { detail: performance.now() - pressed });
  }).observe(document.body, { subtree: true, childList: true });
}

interface Typing {
  title: string;
  clock: number[];
  processor: number[];
  longestTask: number;
}

/** Deletes and retypes the last symbol of an entry's text. A key that gives no new diagram is not counted. */
async function retype(browser: Browser, page: Page, title: string, text: string): Promise<Typing> {
  const [, symbol = "", rest = ""] = /([a-z0-9])([^a-z0-9]*)$/i.exec(text) ?? [];
  await openEntry(page, title);
  await page.getByRole("textbox", { name: /^(Examples|Model)$/ }).press("ControlOrMeta+End");
  for (const _ of rest) await page.keyboard.press("ArrowLeft");
  const type = async (times: number): Promise<void> => {
    for (let i = 0; i < 2 * times; i++) {
      await page.keyboard.press(i % 2 ? symbol : "Backspace");
      await settle(page, 2000);
    }
  };
  await type(1);
  await page.evaluate(() => performance.clearMarks());
  const { spans, longestTask } = await trace(browser, page, () => type(rounds));
  const clock = await page.evaluate(() =>
    performance.getEntriesByName("shown").map((mark): number => (mark as PerformanceMark).detail),
  );
  return { title, clock, processor: spans, longestTask };
}

async function paste(browser: Browser, page: Page, learner: string, text: string): Promise<number> {
  await openEntry(page, gallery[0].title);
  await page.getByRole("combobox", { name: "Learner" }).selectOption(learner);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.getByRole("textbox", { name: "Examples", exact: true }).press("ControlOrMeta+a");
  await settle(page, 2000);
  const { longestTask } = await trace(browser, page, async () => {
    await page.keyboard.press("ControlOrMeta+v");
    await settle(page, 20_000);
    const tabs = await page.$$(".details [role=tab]");
    for (const tab of tabs) {
      await tab.evaluate((element: HTMLElement) => element.click());
      await settle(page, 2000);
    }
  });
  return longestTask;
}

function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}

const ms = (value: number): string => (Number.isNaN(value) ? "–" : `${Math.round(value)} ms`);
const kilobytes = (bytes: number): string => `${Math.round(bytes / 1000).toLocaleString("en")} kB`;
const verdict = (met: boolean): string => (met ? "met" : "missed");

async function keys(browser: Browser, page: Page): Promise<void> {
  await page.evaluate(markKeys);
  const typings: Typing[] = [];
  printHead(["Entry", "New diagrams", "Slowest, clock", "Slowest, processor", "Longest task"]);
  for (const { title, state } of gallery) {
    const text = state.source?.text ?? state.examples ?? "";
    if (!/[a-z0-9]/i.test(text)) continue;
    const typing = await retype(browser, page, title, text);
    typings.push(typing);
    const { clock, processor, longestTask } = typing;
    printRow([title, clock.length, ...[percentile(clock, 1), percentile(processor, 1), longestTask].map(ms)]);
  }
  printHead(["Key to new diagram", "Keys", "Median", "95th percentile", `Goal of ${goalMs} ms`]);
  for (const measure of ["clock", "processor"] as const) {
    const times = typings.flatMap((typing) => typing[measure]);
    const high = percentile(times, 0.95);
    printRow([measure, times.length, ms(percentile(times, 0.5)), ms(high), verdict(high <= goalMs)]);
  }
}

async function tasks(browser: Browser, page: Page): Promise<void> {
  printHead(["Pasted, then each tab opened", "Longest task", `Goal of ${goalMs} ms`]);
  for (const { name, learner, text } of largeInputs) {
    const longest = await paste(browser, page, learner, text);
    printRow([name, ms(longest), verdict(longest <= goalMs)]);
  }
}

/** Pastes each typed sample over one that it has nothing in common with. Times are from the paste to a picture. */
async function answers(browser: Browser, page: Page, { data }: Options): Promise<void> {
  const suites = data.flatMap((folder) => typedSuites(folder));
  const samples = suites.flatMap(({ cases }) => cases);
  if (samples.length === 0)
    return console.log("\nThe part answers needs --data, with a file of typed samples.");
  const examples = page.getByRole("textbox", { name: "Examples", exact: true });
  const runs: (Answers & { processor: number })[] = [];
  await openEntry(page, gallery[0].title);
  printHead(["Sample", "First answer", "Its processor time", "Last answer", "Pictures"]);
  for (const { name, sample } of samples) {
    await examples.fill("~");
    await settle(page, 10_000);
    // Playwright's fill has the browser insert the lines one by one, which alone takes 50 ms for 20 of them.
    await page.evaluate((text) => navigator.clipboard.writeText(text), sample().join("\n"));
    await examples.press("ControlOrMeta+a");
    const { result, spans } = await trace(browser, page, () =>
      watchAnswers(page, () => page.keyboard.press("ControlOrMeta+v")),
    );
    const run = { ...result, processor: spans[0] ?? Number.NaN };
    runs.push(run);
    printRow([name, ms(run.first), ms(run.processor), ms(run.last), run.pictures]);
  }
  printHead(["Answer", "Median", "Slowest", "Within the goal"]);
  for (const which of ["first", "processor", "last"] as const) {
    const [times, goal] = [runs.map((run) => run[which]), answerGoalsMs[which]];
    const met = `${times.filter((time) => time <= goal).length} of ${times.length}, in ${ms(goal)}`;
    printRow([which, ms(percentile(times, 0.5)), ms(percentile(times, 1)), met]);
  }
}

async function visit(browser: Browser): Promise<void> {
  const { sent, drawnBeforeWasm } = await firstVisit(browser);
  printHead(["First visit", "Brotli"]);
  for (const [kind, bytes] of sent) printRow([kind, kilobytes(bytes)]);
  const total = [...sent.values()].reduce((sum, bytes) => sum + bytes, 0);
  printRow([`all; goal of ${kilobytes(goalBytes)} ${verdict(total <= goalBytes)}`, kilobytes(total)]);
  console.log(`\nFirst diagram before any wasm: ${verdict(drawnBeforeWasm)}`);
}

type Part = (browser: Browser, page: Page, options: Options) => Promise<void>;
const parts: Record<string, Part> = { keys, answers, tasks, visit };

export async function pageGoals(options: Options): Promise<void> {
  const asked = options.names.slice(1);
  const unknown = asked.find((name) => !Object.hasOwn(parts, name));
  if (unknown) throw new Error(`page has no part "${unknown}", only ${Object.keys(parts).join(", ")}`);
  const browser = await chromium.launch(launchOptions);
  const site = await serve();
  try {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, permissions });
    await page.goto(site.url);
    await page.waitForFunction(() => !!navigator.serviceWorker.controller);
    for (const name of asked.length ? asked : Object.keys(parts)) await parts[name]?.(browser, page, options);
  } finally {
    site.close();
    await browser.close();
  }
}
