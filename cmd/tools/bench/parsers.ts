// How well `gramfold learn auto --check` recovers a program's input grammar, and at what cost.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, resolve } from "node:path";
import { type Peer, type Run, Timer } from "./native.ts";
import type { Options } from "./options.ts";
import { duration } from "./plot.ts";
import { count, folder, program } from "./problem.ts";
import { printHead, printRow, ratio } from "./table.ts";

interface Task {
  name: string;
  seeds: string;
  test: string;
  check: string;
}

/** What a program spent on learning, as far as it is known. */
interface Cost {
  queries?: number;
  seconds?: number;
}

interface Score extends Cost {
  precision: number;
  recall: number;
  f1: number;
  failure?: string;
}

const draws = 500;
const generated = resolve(folder, "generated");
/** A check that takes longer has refused its input. */
const checkMilliseconds = 10_000;

/** A folder is a problem, or else holds some. */
function tasksIn(place: string): Task[] {
  const isProblem = (path: string): boolean => existsSync(`${path}/seeds`);
  const inside = (): string[] => readdirSync(place).map((name) => `${place}/${name}`);
  return (isProblem(place) ? [place] : inside().filter(isProblem).sort()).map((path) => ({
    name: basename(path),
    seeds: `${path}/seeds`,
    test: `${path}/test`,
    check: `${path}/check`,
  }));
}

/** The files of a folder but the hidden ones, in the order of their names. */
function filesIn(place: string): string[] {
  const names = readdirSync(place).filter((name) => !name.startsWith("."));
  return names.sort().map((name) => `${place}/${name}`);
}

function choose({ data, only }: Options): Task[] {
  if (data.length === 0)
    throw new Error("parsers needs --data FOLDER; docs/performance.md says what goes in it");
  const all = data.flatMap(tasksIn);
  if (all.length === 0)
    throw new Error(`there is no problem in ${data.join(" or ")}; see docs/performance.md`);
  const unknown = only.filter((name) => !all.some((task) => task.name === name));
  if (unknown.length > 0) throw new Error(`there is no problem ${unknown.join(" or ")}`);
  const tasks = all.filter(({ name }) => only.length === 0 || only.includes(name));
  for (const task of tasks) {
    const [first] = filesIn(task.test);
    if (!first) throw new Error(`${task.test} is empty`);
    if (!valid(task, first)) throw new Error(`${task.check} refuses ${first}, which should be valid`);
  }
  return tasks;
}

function valid({ check }: Task, file: string): boolean {
  const { status, signal, error } = spawnSync(check, [file], {
    stdio: "ignore",
    timeout: checkMilliseconds,
    killSignal: "SIGKILL",
  });
  if (error && !signal) throw new Error(`${check} did not run: ${error.message}`);
  return status === 0;
}

/** A failed run scores nothing, so that it counts against the means. */
function failed(failure: string, cost: Cost): Score {
  process.exitCode = 1;
  return { precision: 0, recall: 0, f1: 0, failure, ...cost };
}

/** Grades the generated files, and what was printed about the test: a verdict on each line. */
function grade(task: Task, printed: string, cost: Cost): Score {
  const verdicts = printed.match(/^(accept|reject)\b/gm) ?? [];
  if (verdicts.length !== filesIn(task.test).length) return failed("not a verdict for each test", cost);
  const distinct = [...new Map(filesIn(generated).map((file) => [readFileSync(file, "hex"), file])).values()];
  if (distinct.length === 0) return failed("generated nothing", cost);
  const precision = distinct.filter((file) => valid(task, file)).length / distinct.length;
  const recall = verdicts.filter((verdict) => verdict === "accept").length / verdicts.length;
  return { precision, recall, f1: (2 * precision * recall) / (precision + recall || 1), ...cost };
}

function emptyGenerated(): void {
  rmSync(generated, { recursive: true, force: true });
  mkdirSync(generated, { recursive: true });
}

const stat = ({ stats }: Run, key: string): number | undefined =>
  stats.has(key) ? Number(stats.get(key)) : undefined;

function attempt(timer: Timer, task: Task, seed: string): Score {
  const model = `${folder}/model.json`;
  const check = `'${task.check.replaceAll("'", "'\\''")}' {}`;
  const learning = timer.once([
    program,
    "learn",
    "auto",
    task.seeds,
    "--check",
    check,
    "--stats",
    "-o",
    model,
  ]);
  const cost = { queries: stat(learning, "membership-queries"), seconds: learning.own };
  if (learning.failure) return failed(learning.failure, cost);
  emptyGenerated();
  const drawing = timer.once([
    program,
    "generate",
    model,
    `-n=${draws}`,
    `--seed=${seed}`,
    "--folder",
    generated,
  ]);
  if (drawing.failure) return failed(`generate: ${drawing.failure}`, cost);
  const testing = timer.once([program, "test", model, task.test]);
  return testing.failure ? failed(`test: ${testing.failure}`, cost) : grade(task, testing.stdout, cost);
}

function attemptPeer(timer: Timer, task: Task, { command }: Peer): Score {
  emptyGenerated();
  const env = {
    SAMPLE: task.seeds,
    CHECK: task.check,
    TEST: task.test,
    GENERATED: generated,
    COUNT: `${draws}`,
  };
  const run = timer.once(["sh", "-c", command], env);
  const cost = { queries: stat(run, "membership-queries"), seconds: stat(run, "seconds") };
  return run.failure ? failed(run.failure, cost) : grade(task, run.stdout, cost);
}

function cells({ precision, recall, f1, queries, seconds, failure }: Score): (string | undefined)[] {
  return [
    ...(failure ? [failure, undefined, undefined] : [precision, recall, f1].map((share) => share.toFixed(3))),
    queries === undefined ? undefined : count(queries),
    seconds === undefined ? undefined : duration(seconds),
  ];
}

/** The means of the shares, and the totals of those costs that are known for every run. */
function summarise(scores: Score[]): Score {
  const total = (key: Exclude<keyof Score, "failure">): number =>
    scores.reduce((sum, score) => sum + (score[key] ?? Number.NaN), 0);
  return {
    precision: total("precision") / scores.length,
    recall: total("recall") / scores.length,
    f1: total("f1") / scores.length,
    queries: total("queries") || undefined,
    seconds: total("seconds") || undefined,
  };
}

export function parsers(options: Options): void {
  const tasks = choose(options);
  const timer = new Timer(options.limit);
  const programs = [
    { name: "Gramfold", run: (task: Task) => attempt(timer, task, options.seed) },
    ...options.peers.map((peer) => ({
      name: peer.name,
      run: (task: Task) => attemptPeer(timer, task, peer),
    })),
  ].map((each) => ({ ...each, scores: [] as Score[] }));
  printHead(["Problem", "Program", "Precision", "Recall", "F1", "Queries", "Own CPU"]);
  for (const task of tasks) {
    for (const { name, run, scores } of programs) {
      const score = run(task);
      scores.push(score);
      printRow([task.name, name, ...cells(score)]);
    }
  }
  const means = ["Mean precision", "Mean recall", "Mean F1"];
  printHead(["Program", "Runs", ...means, "Total queries", "Total own CPU", "Query ratio", "CPU ratio"]);
  const totals = programs.map(({ name, scores }) => ({ name, ...summarise(scores) }));
  totals.forEach((total, i) => {
    const ratios = (["queries", "seconds"] as const).map((key) => {
      const [theirs, ours] = [total[key], totals[0]?.[key]];
      return i > 0 && theirs && ours ? ratio(theirs, ours) : undefined;
    });
    printRow([total.name, tasks.length, ...cells(total), ...ratios]);
  });
}
