// How many unseen word forms `gramfold learn auto` and `gramfold test` get right, and at what cost.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { type Peer, type Run, Timer } from "./native.ts";
import type { Options } from "./options.ts";
import { duration } from "./plot.ts";
import { folder, lines, program, save } from "./problem.ts";
import { megabytes, printHead, printRow, ratio } from "./table.ts";

/** The languages that the learner was tuned on. */
const tuned = ["english", "french", "german", "russian", "spanish", "turkish"];
/** CoNLL-SIGMORPHON's names for the sizes of its training tables. */
const sizes = { low: "100 rows", medium: "1,000 rows", high: "10,000 rows" };

/** Rows to learn from, and rows whose second cell is to be predicted. */
interface Task {
  name: string;
  /** What is summed up together: a size of table, or a set of pairs. */
  set: string;
  read: () => { train: string[]; test: string[] };
}

interface Score {
  right: number;
  seconds: number;
  bytes: number;
  failure?: string;
}

const linesOf = (path: string): string[] => readFileSync(path, "utf8").split(/\r?\n/).filter(Boolean);

function tasksIn(data: string, tuning: boolean): Task[] {
  const within = existsSync(`${data}/all/task1`) ? `${data}/all/task1` : data;
  const files = readdirSync(within).sort();
  const named = (suffix: string): string[] =>
    files.filter((file) => file.endsWith(suffix)).map((file) => file.slice(0, -suffix.length));
  const rows = (file: string): string[] => linesOf(`${within}/${file}`);
  const tables = Object.entries(sizes).flatMap(([size, set]) =>
    named(`-train-${size}`)
      .filter((name) => !tuning || tuned.includes(name))
      .map((name) => ({
        name,
        set,
        read: () => ({ train: rows(`${name}-train-${size}`), test: rows(`${name}-dev`) }),
      })),
  );
  const pairs = named("_train.tsv").map((name) => {
    const read: Task["read"] = () => {
      const train = rows(`${name}_train.tsv`);
      if (!tuning) return { train, test: rows(`${name}_test.tsv`) };
      return { train: train.filter((_, i) => i % 8 !== 7), test: train.filter((_, i) => i % 8 === 7) };
    };
    return { name, set: `pairs: ${name}`, read };
  });
  return [...tables, ...pairs];
}

function choose({ data, tuning, only }: Options): Task[] {
  if (data.length === 0)
    throw new Error("forms needs --data FOLDER; docs/performance.md says what goes in it");
  let tasks = data.flatMap((each) => tasksIn(each, tuning));
  const sets = Object.entries(sizes).flatMap(([size, set]) => (only.includes(size) ? [set] : []));
  const names = only.filter((name) => !(name in sizes));
  const unknown = names.filter((name) => !tasks.some((task) => task.name === name));
  if (unknown.length > 0)
    throw new Error(`no ${tuning ? "tuning " : ""}table is named ${unknown.join(" or ")}`);
  if (names.length > 0) tasks = tasks.filter((task) => names.includes(task.name));
  if (sets.length > 0) tasks = tasks.filter((task) => sets.includes(task.set));
  if (tasks.length === 0)
    throw new Error(`there is no table in ${data.join(" or ")}; see docs/performance.md`);
  return tasks;
}

/** Grades what the last of some runs printed, a line for each row. */
function score(runs: (Run & { stdout: string })[], test: string[]): Score {
  const printed = runs.at(-1)?.stdout.split("\n") ?? [];
  const right = test.filter((row, i) => printed[i]?.normalize() === row.split("\t")[1]?.normalize());
  return {
    right: right.length / test.length,
    seconds: runs.reduce((sum, run) => sum + run.seconds, 0),
    bytes: Math.max(...runs.map((run) => run.bytes)),
    failure: runs.find((run) => run.failure)?.failure,
  };
}

/** Scores Gramfold, and then each peer. None of them sees the forms that it is to predict. */
function attempt(timer: Timer, task: Task, peers: Peer[]): Score[] {
  const { train, test } = task.read();
  const SAMPLE = save("sample.txt", lines(train));
  const TEST = save("test.txt", lines(test.map((row) => row.replace(/\t[^\t]*/, "\t").trimEnd())));
  const model = `${folder}/model.json`;
  const runs = [timer.once([program, "learn", "auto", SAMPLE, "-o", model])];
  if (!runs[0]?.failure) runs.push(timer.once([program, "test", model, TEST]));
  const others = peers.map(({ command }) =>
    timer.once(["sh", "-c", command], { LEARNER: "rewrite", SAMPLE, TEST }),
  );
  return [score(runs, test), ...others.map((run) => score([run], test))];
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const total = (scores: Score[], key: "right" | "seconds"): number =>
  scores.reduce((sum, each) => sum + each[key], 0);

export function forms(options: Options): void {
  const tasks = choose(options);
  const timer = new Timer(options.limit);
  const programs = ["Gramfold", ...options.peers.map((peer) => peer.name)];
  printHead(["Table", "From", ...programs.flatMap((name) => [name, "CPU", "Memory"])]);
  const results = tasks.map((task) => {
    const scores = attempt(timer, task, options.peers);
    const cells = scores.flatMap(({ right, seconds, bytes, failure }) => [
      failure ?? percent(right),
      duration(seconds),
      megabytes(bytes),
    ]);
    printRow([task.name, task.set, ...cells]);
    return { set: task.set, scores };
  });
  printHead(["From", "Program", "Runs", "Mean right", "Total CPU", "CPU ratio", "Most CPU", "Most memory"]);
  const groups = [...new Set(tasks.map((task) => task.set))].map((set) => [set]);
  if ([sizes.low, sizes.medium].every((set) => tasks.some((task) => task.set === set)))
    groups.push([sizes.low, sizes.medium]);
  for (const sets of groups) {
    const scoresOf = (i: number): Score[] =>
      results.flatMap((result) => (sets.includes(result.set) ? (result.scores[i] ?? []) : []));
    programs.forEach((name, i) => {
      const scores = scoresOf(i);
      printRow([
        sets.join(" and "),
        name,
        scores.length,
        percent(total(scores, "right") / scores.length),
        duration(total(scores, "seconds")),
        i > 0 ? ratio(total(scores, "seconds"), total(scoresOf(0), "seconds")) : undefined,
        duration(Math.max(...scores.map((each) => each.seconds))),
        megabytes(Math.max(...scores.map((each) => each.bytes))),
      ]);
    });
  }
}
