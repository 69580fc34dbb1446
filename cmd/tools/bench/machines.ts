// How many new traces `gramfold learn auto` gets wholly right, from random traces of known Mealy machines.

import { readdirSync } from "node:fs";
import { Timer } from "./native.ts";
import type { Options } from "./options.ts";
import { duration } from "./plot.ts";
import { count, folder, gramfold, lines, type Problem, program, save } from "./problem.ts";
import { Random, times } from "./random.ts";
import { megabytes, printHead, printRow } from "./table.ts";

const sizes = { few: 2000, many: 200_000, test: 5000 };
const draws = 5;

const inputsOf = (random: Random, symbols: string[], n: number): string[] =>
  times(n, () => times(5 + random.below(11), () => random.pick(symbols)).join(" "));

/** Pairs of 5 to 15 uniform inputs, and what the machine in a file writes for them. */
function tracesOf(random: Random, machine: string, symbols: string[], n: number): string {
  const inputs = inputsOf(random, symbols, n);
  const outputs = gramfold(["test", machine], lines(inputs));
  return lines(inputs.map((input, i) => `${input} -> ${outputs[i]}`));
}

/** A machine whose targets and outputs are uniform. */
export function randomMealy(random: Random, states: number, inputs: number, size: number): Problem {
  const symbols = times(inputs, (i) => `in${i}`);
  const arcs = times(states, (q) =>
    symbols.map((symbol) => `q${q} ${symbol}/out${random.below(3)} -> q${random.below(states)}`),
  );
  const machine = save("target.fst", lines(["mealy", "start q0", ...arcs.flat()]));
  return {
    title: `${states} states, ${inputs} inputs, ${count(size)} traces`,
    sample: tracesOf(random, machine, symbols, size),
    test: tracesOf(random, machine, symbols, sizes.test),
  };
}

function attempt(timer: Timer, random: Random, machine: string, size: number) {
  const symbols = gramfold(["words", machine, "--max-length", "1"])
    .slice(1)
    .map((pair) => pair.split(" -> ")[0] ?? "");
  const model = `${folder}/model.json`;
  const sample = save("sample.txt", tracesOf(random, machine, symbols, size));
  const run = timer.once([program, "learn", "auto", sample, "-o", model]);
  if (run.failure) throw new Error(`${machine}: ${run.failure}`);
  const inputs = lines(inputsOf(random, symbols, sizes.test));
  const [wanted = [], written = []] = [machine, model].map((each) => gramfold(["test", each], inputs));
  return { ...run, right: wanted.filter((output, i) => output === written[i]).length / sizes.test };
}

export function machines({ data, only, seed, limit }: Options): void {
  if (data.length === 0)
    throw new Error("traces needs --data FOLDER, with Mealy or Moore machines as .dot files");
  const timer = new Timer(limit);
  const percent = (share: number): string => `${(Math.floor(1000 * share) / 10).toFixed(1)}%`;
  const many = `${count(sizes.many)} traces`;
  printHead([
    "Machine",
    "States",
    "Mean right",
    "Least right",
    "Mean CPU",
    `Right from ${many}`,
    "CPU",
    "Memory",
  ]);
  for (const within of data) {
    for (const file of readdirSync(within).sort()) {
      if (!file.endsWith(".dot") || (only.length > 0 && !only.some((name) => file.startsWith(name))))
        continue;
      const [machine, random] = [`${within}/${file}`, new Random(`${seed}/${file}`)];
      const facts = new Map(gramfold(["info", machine]).map((line) => line.split(": ") as [string, string]));
      if (facts.get("kind") !== "mealy") continue;
      const runs = times(draws, () => attempt(timer, random, machine, sizes.few));
      const mean = (key: "right" | "seconds"): number => runs.reduce((sum, run) => sum + run[key], 0) / draws;
      const large = only.length > 0 ? attempt(timer, random, machine, sizes.many) : undefined;
      printRow([
        file.slice(0, -".dot".length),
        facts.get("states"),
        percent(mean("right")),
        percent(Math.min(...runs.map((run) => run.right))),
        duration(mean("seconds")),
        large && percent(large.right),
        large && duration(large.seconds),
        large && megabytes(large.bytes),
      ]);
    }
  }
}
