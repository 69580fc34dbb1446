// Pairs, logs, traces, probabilities and a parser's grammar in the page, at a usual size and at ten times that.

import type { Browser, Page } from "@playwright/test";
import { gallery } from "../../../web/app/gallery/entries.ts";
import { watchAnswers } from "../../../web/e2e/answers.ts";
import type { Options } from "./options.ts";
import { distinct, Random, times } from "./random.ts";
import { copyOver, openEntry } from "./tab.ts";
import { ms, printHead, printRow } from "./table.ts";
import { total, trace } from "./trace.ts";

interface Feature {
  name: string;
  /** The gallery entry that it is pasted over, which has its learner and its teacher. */
  entry: string;
  usual: number;
  lines(random: Random, count: number): string[];
}

function stems(random: Random, count: number): string[] {
  const syllable = (): string => random.pick("bdgklmnprstv") + random.pick("aeiou");
  return distinct(count, () => times(2 + random.below(2), syllable).join("") + random.word("knrst", 0, 1));
}

/** A suffix with vowel harmony, which drops a last vowel and voices a last k. */
function inflect(stem: string, suffix: string): string {
  const vowel = /[ei][^aeiou]*$/.test(stem) ? "e" : "a";
  return stem.replace(/k$/, "g").replace(/[aeiou]$/, "") + suffix.replaceAll("A", vowel);
}

const cells = { "N;PL": "Ar", "N;DAT": "An", "N;ABL": "AdAn", "N;PL;DAT": "ArAn", "N;PL;ABL": "ArdAn" };

function table(random: Random, count: number): string[] {
  return stems(random, count).map((stem) => {
    const [tags, suffix] = random.pick(Object.entries(cells));
    return `${stem}\t${inflect(stem, suffix)}\t${tags}`;
  });
}

/** Walks through a process of 20 activities, each with three that may follow it. */
function walks(random: Random, count: number): string[][] {
  const next = times(20, (i) => [i + 1, i + 1 + random.below(4), Math.max(0, i - 2 + random.below(8))]);
  return times(count, () => {
    const walk: string[] = [];
    for (let at = 0; next[at]; at = next[at]?.[random.pick([0, 0, 0, 0, 1, 1, 2])] ?? 0)
      walk.push(`step_${at}`);
    return walk;
  });
}

function log(random: Random, count: number): string[] {
  const rows = walks(random, count).flatMap((walk, i) => walk.map((activity) => `c${i},${activity}`));
  return ["case,activity", ...rows];
}

/** Runs of a random Mealy machine of 10 states. */
function traces(random: Random, count: number): string[] {
  const inputs = ["open", "send", "ack", "reset", "close"];
  const arc = (input: string) => ({
    step: `${input}/${random.pick(["ok", "err", "wait"])}`,
    to: random.below(10),
  });
  const states = times(10, () => inputs.map(arc));
  return times(count, () => {
    let state = 0;
    return times(5 + random.below(11), () => {
      const { step, to } = random.pick(states[state] ?? []);
      state = to;
      return step;
    }).join(" ");
  });
}

function json(random: Random, depth: number): string {
  const name = (): string => `"${random.word("abcdefghij", 1, 6)}"`;
  const several = (item: () => string): string => times(random.below(4), item).join(",");
  const kind = depth === 3 ? random.below(2) : random.below(5);
  if (depth > 0 && kind === 0) return `[${several(() => json(random, depth - 1))}]`;
  if (depth > 0 && kind === 1) return `{${several(() => `${name()}:${json(random, depth - 1)}`)}}`;
  return random.pick([name(), `${random.below(1000)}`, "true", "false", "null"]);
}

const all: Feature[] = [
  {
    name: "pairs",
    entry: "figure-8",
    usual: 100,
    lines: (random, count) => stems(random, count).map((stem) => `${stem} -> ${inflect(stem, "Ar")}`),
  },
  { name: "forms", entry: "figure-8", usual: 1000, lines: table },
  { name: "log", entry: "figure-8", usual: 1000, lines: log },
  { name: "traces", entry: "figure-8", usual: 200, lines: traces },
  {
    name: "alergia",
    entry: "alergia",
    usual: 1000,
    lines: (random, count) => walks(random, count).map((walk) => walk.join(" ")),
  },
  {
    name: "probing",
    entry: "probing-json",
    usual: 10,
    lines: (random, count) => distinct(count, () => json(random, 3)),
  },
];

export async function features(browser: Browser, page: Page, { seed, only }: Options): Promise<void> {
  const first = ["First answer", "Its processor time", "Page", "Engine", "Graphviz"];
  printHead(["Pasted", "Size", ...first, "Last answer", "Its processor time", "Longest task"]);
  for (const { name, entry, usual, lines } of all) {
    if (only.length > 0 && !only.includes(name)) continue;
    for (const size of [usual, 10 * usual]) {
      await openEntry(page, gallery.find(({ id }) => id === entry)?.title ?? entry);
      await copyOver(page, lines(new Random(`${seed}/${name}`), size).join("\n"));
      const { result, spans, longestTask } = await trace(browser, page, () =>
        watchAnswers(page, () => page.keyboard.press("ControlOrMeta+v")),
      );
      const [span] = spans("shown");
      if (!span) throw new Error(`${name} gave no diagram at size ${size}`);
      const first = [result.first, total(span), span.page, span.engine, span.layout];
      const times = [...first, result.last, total(spans("ended")[0]), longestTask];
      printRow([name, size.toLocaleString("en"), ...times.map(ms)]);
    }
  }
}
