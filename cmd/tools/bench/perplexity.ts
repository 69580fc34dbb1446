// How near `gramfold learn alergia` and `gramfold test --scores` come to PAutomaC's true machines, and at what cost.

import { readdirSync, readFileSync } from "node:fs";
import { type Peer, type Run, Timer } from "./native.ts";
import type { Options } from "./options.ts";
import { duration } from "./plot.ts";
import { folder, program } from "./problem.ts";
import { megabytes, printHead, printRow, ratio } from "./table.ts";

interface Task {
  number: number;
  /** The path that each of its files begins with. */
  stem: string;
}

interface Score {
  /** How far the perplexity is over the true machine's, as a share of that. */
  excess: number;
  seconds: number;
  bytes: number;
  failure?: string;
}

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
const numbersIn = (text: string): number[] => text.trim().split(/\s+/).map(Number);

function choose({ data, tuning, only }: Options): Task[] {
  if (data.length === 0)
    throw new Error("perplexity needs --data FOLDER; docs/performance.md says what goes in it");
  const tasks = data
    .flatMap((each) =>
      readdirSync(each).flatMap((file) => {
        const [, number] = /^(\d+)\.pautomac\.train$/.exec(file) ?? [];
        return number ? [{ number: Number(number), stem: `${each}/${number}.pautomac` }] : [];
      }),
    )
    .filter(({ number }) => !tuning || number % 2 === 1)
    .sort((a, b) => a.number - b.number);
  if (tasks.length === 0)
    throw new Error(`there is no problem in ${data.join(" or ")}; see docs/performance.md`);
  const unknown = only.filter((name) => !tasks.some(({ number }) => `${number}` === name));
  if (unknown.length > 0)
    throw new Error(`there is no ${tuning ? "tuning " : ""}problem ${unknown.join(" or ")}`);
  return tasks.filter(({ number }) => only.length === 0 || only.includes(`${number}`));
}

/** The competition's score of base-2 logarithms, which are first scaled to add up to 1 over the test. */
function perplexity(truth: number[], logs: number[]): number {
  const most = Math.max(...logs);
  const scale = most + Math.log2(sum(logs.map((log) => 2 ** (log - most))));
  return 2 ** (sum(truth.map((p, i) => (p > 0 ? p * (scale - (logs[i] as number)) : 0))) / sum(truth));
}

/** Grades what the last of some runs printed, a line for each string. */
function score(runs: (Run & { stdout: string })[], truth: number[]): Score {
  const logs = numbersIn(runs.at(-1)?.stdout ?? "");
  const complete = logs.length === truth.length && logs.every(Number.isFinite);
  const failure =
    runs.find((run) => run.failure)?.failure ?? (complete ? undefined : "not a score for each string");
  if (failure) process.exitCode = 1;
  return {
    excess: failure ? Number.NaN : perplexity(truth, logs) / perplexity(truth, truth.map(Math.log2)) - 1,
    seconds: sum(runs.map((run) => run.seconds)),
    bytes: Math.max(...runs.map((run) => run.bytes)),
    failure,
  };
}

/** Scores Gramfold, and then each peer. */
function attempt(timer: Timer, { stem }: Task, peers: Peer[]): Score[] {
  const [SAMPLE, TEST, model] = [`${stem}.train`, `${stem}.test`, `${folder}/model.json`];
  const truth = numbersIn(readFileSync(`${stem}_solution.txt`, "utf8")).slice(1);
  const runs = [timer.once([program, "learn", "alergia", SAMPLE, "-o", model])];
  if (!runs[0]?.failure) runs.push(timer.once([program, "test", model, TEST, "--scores"]));
  const others = peers.map(({ command }) =>
    timer.once(["sh", "-c", command], { LEARNER: "alergia", SAMPLE, TEST }),
  );
  return [score(runs, truth), ...others.map((run) => score([run], truth))];
}

const percent = (share: number): string => (Number.isNaN(share) ? "–" : `${(100 * share).toFixed(2)}%`);

export function perplexities(options: Options): void {
  const tasks = choose(options);
  const timer = new Timer(options.limit);
  const programs = ["Gramfold", ...options.peers.map((peer) => peer.name)];
  printHead(["Problem", ...programs.flatMap((name) => [name, "CPU", "Memory"])]);
  const results = tasks.map((task) => {
    const scores = attempt(timer, task, options.peers);
    const cells = scores.flatMap(({ excess, seconds, bytes, failure }) => [
      failure ?? percent(excess),
      duration(seconds),
      megabytes(bytes),
    ]);
    printRow([task.number, ...cells]);
    return { parity: task.number % 2, scores };
  });
  printHead(["Problems", "Program", "Runs", "Mean excess", "Most", "Total CPU", "CPU ratio", "Most memory"]);
  for (const [parity, title] of ["Even", "Odd, tuned on"].entries()) {
    const scoresOf = (i: number): Score[] =>
      results.flatMap((result) => (result.parity === parity ? (result.scores[i] ?? []) : []));
    const seconds = (i: number): number => sum(scoresOf(i).map((each) => each.seconds));
    programs.forEach((name, i) => {
      const excesses = scoresOf(i).map((each) => each.excess);
      if (excesses.length === 0) return;
      printRow([
        title,
        name,
        excesses.length,
        percent(sum(excesses) / excesses.length),
        percent(Math.max(...excesses)),
        duration(seconds(i)),
        i > 0 ? ratio(seconds(i), seconds(0)) : undefined,
        megabytes(Math.max(...scoresOf(i).map((each) => each.bytes))),
      ]);
    });
  }
}
