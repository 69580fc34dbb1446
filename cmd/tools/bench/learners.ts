// Every learner on its problem: natively, in Chromium and against the peers.

import { timeInBrowser } from "./browser.ts";
import { type Run, Timer } from "./native.ts";
import type { Options } from "./options.ts";
import { duration } from "./plot.ts";
import { count, gramfold, type Problem } from "./problem.ts";
import { problems } from "./problems.ts";
import { Random } from "./random.ts";
import { megabytes, printHead, printRow, ratio } from "./table.ts";

type Cells = (string | undefined)[];

const runHead = ["CPU", "Memory", "Accuracy", "Queries"];
const browserHead = ["Chromium: first", "warm", "of which view", "memory", "wasm/native"];

function runCells({ seconds, bytes, accuracy, failure, late, stats }: Run): Cells {
  const queries = stats.get("membership-queries");
  const time = `${late ? "over " : ""}${duration(seconds)}`;
  return [time, megabytes(bytes), failure ?? accuracy, queries && count(Number(queries))];
}

async function browserCells(learner: string, problem: Problem, native: Run, limit: number): Promise<Cells> {
  try {
    const { first, warm, view, bytes } = await timeInBrowser(learner, problem, limit);
    return [...[first, warm, view].map(duration), megabytes(bytes), ratio(warm - view, native.seconds)];
  } catch (error) {
    process.exitCode = 1;
    return [String(error).split("\n")[0]];
  }
}

function peerCells(peer: Run, ours: Run): Cells {
  if (ours.failure || (peer.failure && !peer.late)) return runCells(peer);
  const started = Number(peer.stats.get("seconds"));
  return [
    ...runCells(peer),
    `${peer.late ? "over " : ""}${ratio(peer.seconds, ours.seconds)}`,
    started ? `${duration(started)}, ${ratio(started, ours.seconds)}` : undefined,
    ratio(peer.bytes, ours.bytes),
  ];
}

function choose(names: string[]): string[] {
  const catalog = gramfold(["learners"]).flatMap((line) => /^[a-z][a-z-]*(?= )/.exec(line) ?? []);
  const unknown = names.find((name) => !catalog.includes(name));
  if (unknown) throw new Error(`there is no learner "${unknown}"; the learners are ${catalog.join(", ")}`);
  return names.length > 0 ? names : catalog;
}

export async function learners({ names, seed, scale, peers, browser, limit }: Options): Promise<void> {
  const chosen = choose(names);
  const timer = new Timer(limit);
  const peerRows: Cells[] = [];
  printHead(["Learner", "Problem", ...runHead, ...(browser ? browserHead : [])]);
  for (const learner of chosen) {
    const problem = problems[learner]?.(new Random(seed), scale);
    if (!problem) {
      printRow([`\`${learner}\``, "none: add one to cmd/tools/bench/problems.ts"]);
      process.exitCode = 1;
      continue;
    }
    const ours = timer.gramfold(learner, problem);
    if (ours.failure) process.exitCode = 1;
    const inBrowser = browser && !ours.failure ? await browserCells(learner, problem, ours, limit) : [];
    printRow([`\`${learner}\``, problem.title, ...runCells(ours), ...inBrowser]);
    for (const peer of peers) {
      const run = timer.peer(peer, learner, problem);
      if (run) peerRows.push([`\`${learner}\``, peer.name, ...peerCells(run, ours)]);
    }
  }
  if (peers.length === 0) return;
  printHead(["Learner", "Peer", ...runHead, "CPU ratio", "Once started", "Memory ratio"]);
  peerRows.forEach(printRow);
}
