// How well `gramfold learn auto` and `gramfold test` tell the normal cases of public logs from faulty ones.

import { existsSync, readFileSync } from "node:fs";
import { Timer } from "./native.ts";
import type { Options } from "./options.ts";
import { duration } from "./plot.ts";
import { folder, gramfold, lines, program, save } from "./problem.ts";
import { Random, times } from "./random.ts";
import { printHead, printRow } from "./table.ts";

/** A case is its events, and the lines of the file that give them. */
interface Case {
  events: string[];
  rows: string[];
}

interface Log {
  file: string;
  /** The lines that come before the cases. */
  heading: string[];
  cases: Case[];
  /** How many cases to hold out. */
  sizes: number[];
  /** Real anomalies, if there are any. */
  anomalies?: string;
}

const draws = 10;

const linesOf = (path: string): string[] => readFileSync(path, "utf8").split(/\r?\n/).filter(Boolean);

function hdfs(path: string): Log {
  const cases = linesOf(path).map((row) => ({ events: row.trim().split(" "), rows: [row] }));
  const anomalies = path.replace(/train$/, "test_abnormal");
  return { file: "hdfs.txt", heading: [], cases, sizes: [1000], anomalies };
}

/** The file has no quoted cell, and the rows of a case are in the order of their times. */
function receipt(path: string): Log {
  const [heading = "", ...rows] = linesOf(path);
  const cell = (row: string, name: string): string => row.split(",")[heading.split(",").indexOf(name)] ?? "";
  const byName = new Map<string, Case>();
  for (const row of rows) {
    const name = cell(row, "case:concept:name");
    const own = byName.get(name) ?? { events: [], rows: [] };
    own.events.push(JSON.stringify(cell(row, "concept:name")));
    own.rows.push(row);
    byName.set(name, own);
  }
  const cases = [...byName.values()];
  const sizes = [0.2, 0.3].map((share) => Math.round(share * cases.length));
  return { file: "receipt.csv", heading: [heading], cases, sizes };
}

const sources: [string, (path: string) => Log][] = [
  ["logdeep/data/hdfs/hdfs_train", hdfs],
  ["pm4py/tests/input_data/receipt.csv", receipt],
];

/** Returns the events with two different ones swapped, at most `reach` apart. There may be no such pair. */
function swapped(random: Random, events: string[], reach: number): string[][] {
  const pairs = events.flatMap((event, i) =>
    events.flatMap((other, k) =>
      k > i && k - i <= reach && other !== event ? [{ i, k, event, other }] : [],
    ),
  );
  if (pairs.length === 0) return [];
  const { i, k, event, other } = random.pick(pairs);
  return [events.map((each, at) => (at === i ? other : at === k ? event : each))];
}

/** Learns without the first `size` of the cases. Returns the shares accepted, by column, and the CPU time. */
function attempt(timer: Timer, random: Random, log: Log, cases: Case[], size: number) {
  const model = `${folder}/model.json`;
  const sample = save(log.file, lines([...log.heading, ...cases.slice(size).flatMap((each) => each.rows)]));
  const run = timer.once([program, "learn", "auto", sample, "-o", model]);
  if (run.failure) throw new Error(`${log.file}: ${run.failure}`);
  const acceptedOf = (file: string): number => {
    const verdicts = gramfold(["test", model, file]);
    return verdicts.filter((verdict) => verdict === "accept").length / verdicts.length;
  };
  const accepted = (traces: string[][]): number =>
    acceptedOf(save("test.txt", lines(traces.map((events) => events.join(" ")))));
  const held = cases.slice(0, size).map((each) => each.events);
  const [, good, tried] = /^held out: (\d+) of (\d+)/m.exec(run.stderr) ?? [];
  const shares = [
    accepted(held),
    Number(good) / Number(tried),
    ...[Infinity, 1].map((reach) => accepted(held.flatMap((events) => swapped(random, events, reach)))),
    ...(log.anomalies ? [acceptedOf(log.anomalies)] : []),
  ];
  return { shares, seconds: run.seconds };
}

/** The mean of some shares, with their range if they differ. */
function summary(shares: number[]): string {
  const percent = (share: number): string => (100 * share).toFixed(1);
  const [least, most] = [percent(Math.min(...shares)), percent(Math.max(...shares))];
  const mean = percent(shares.reduce((sum, share) => sum + share) / shares.length);
  return least === most ? `${mean}%` : `${mean}% (${least} to ${most})`;
}

export function anomalies({ data, limit, seed }: Options): void {
  const logs = data.flatMap((within) =>
    sources.flatMap(([path, read]) => (existsSync(`${within}/${path}`) ? [read(`${within}/${path}`)] : [])),
  );
  if (logs.length === 0)
    throw new Error("anomalies needs --data FOLDER with a log; docs/performance.md says what goes in it");
  const timer = new Timer(limit);
  const columns = ["Accepted", "Estimate", "Any two swapped", "Neighbours swapped", "Anomalies"];
  printHead(["Log", "Held out", ...columns, "Most CPU"]);
  for (const log of logs) {
    for (const size of log.sizes) {
      const random = new Random(`${seed}/${log.file}/${size}`);
      const orders = {
        "at random": times(draws, () => random.shuffled(log.cases)),
        first: [log.cases],
        last: [log.cases.slice().reverse()],
      };
      for (const [name, each] of Object.entries(orders)) {
        const runs = each.map((cases) => attempt(timer, random, log, cases, size));
        const cells = columns.map((_, i) => {
          const shares = runs.flatMap((run) => run.shares[i] ?? []);
          return shares.length > 0 ? summary(shares) : undefined;
        });
        printRow([
          log.file,
          `${size} ${name}`,
          ...cells,
          duration(Math.max(...runs.map((run) => run.seconds))),
        ]);
      }
    }
  }
}
