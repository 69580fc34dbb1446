// The page's goals, measured on the built site in Chromium.

import { type Browser, chromium, type Page } from "@playwright/test";
import { gallery } from "../../../web/app/gallery/entries.ts";
import { type Answers, watchAnswers } from "../../../web/e2e/answers.ts";
import { launchOptions, serve } from "../../../web/e2e/site.ts";
import { features } from "./features.ts";
import { keys, typing } from "./keys.ts";
import type { Options } from "./options.ts";
import { typedSuites } from "./suites.ts";
import { copyOver, openEntry, pasteExamples, settle } from "./tab.ts";
import { ms, percentile, printHead, printRow, verdict } from "./table.ts";
import { total, trace } from "./trace.ts";
import { firstVisit } from "./visit.ts";

const goalMs = 50;
const answerGoalsMs = { first: 100, processor: 100, last: 2000 };
const goalBytes = 2e6;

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

async function paste(browser: Browser, page: Page, learner: string, text: string): Promise<number> {
  await openEntry(page, gallery[0].title);
  await page.getByRole("combobox", { name: "Learner" }).selectOption(learner);
  await copyOver(page, text);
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

const kilobytes = (bytes: number): string => `${Math.round(bytes / 1000).toLocaleString("en")} kB`;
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
  const runs: (Answers & { processor: number })[] = [];
  await openEntry(page, gallery[0].title);
  printHead(["Sample", "First answer", "Its processor time", "Last answer", "Pictures"]);
  for (const { name, sample } of samples) {
    await pasteExamples(page, "~");
    await copyOver(page, sample().join("\n"));
    const { result, spans } = await trace(browser, page, () =>
      watchAnswers(page, () => page.keyboard.press("ControlOrMeta+v")),
    );
    const run = { ...result, processor: total(spans("shown")[0]) };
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
  const { untilAnswer, untilOffline, drawnBeforeWasm } = await firstVisit(browser);
  printHead(["First visit, with Brotli", "Until a typed sample is answered", "Until it works offline"]);
  for (const [kind, bytes] of untilOffline)
    printRow([kind, kilobytes(untilAnswer.get(kind) ?? 0), kilobytes(bytes)]);
  const sum = (sent: Map<string, number>) => [...sent.values()].reduce((sum, bytes) => sum + bytes, 0);
  const goal = `goal of ${kilobytes(goalBytes)} ${verdict(sum(untilAnswer) <= goalBytes)}`;
  printRow([`all; ${goal}`, kilobytes(sum(untilAnswer)), kilobytes(sum(untilOffline))]);
  console.log(`\nFirst diagram before any wasm: ${verdict(drawnBeforeWasm)}`);
}

type Part = (browser: Browser, page: Page, options: Options) => Promise<void>;
const parts: Record<string, Part> = { keys, typing, answers, features, tasks, visit };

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
    // A visitor who comes back has the whole engine from the start.
    await page.reload();
    for (const name of asked.length ? asked : Object.keys(parts)) await parts[name]?.(browser, page, options);
  } finally {
    site.close();
    await browser.close();
  }
}
