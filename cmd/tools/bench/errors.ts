// How often `learn auto --errors auto` finds a random DFA exactly, although some labels are wrong.

import { mislabelled, type Noise } from "./automata.ts";
import { Timer } from "./native.ts";
import type { Options } from "./options.ts";
import { grade, program, save } from "./problem.ts";
import { Random, times } from "./random.ts";
import { printHead, printRow } from "./table.ts";

interface Row {
  name: string;
  differs: string;
  noise?: Partial<Noise>;
  /** The states of each target. */
  sizes?: number[];
}

const usual: Noise = { symbols: 2, strings: 2000, share: 0.05, longest: 15 };
const usualSizes = times(40, (i) => 3 + (i % 8));

const rows: Row[] = [
  { name: "usual", differs: "Nothing" },
  { name: "three", differs: "3 symbols, up to length 10", noise: { symbols: 3, longest: 10 } },
  { name: "four", differs: "4 symbols, up to length 20", noise: { symbols: 4, longest: 20 } },
  { name: "repeats", differs: "Strings repeat", noise: { repeats: true } },
  { name: "even", differs: "All strings up to length 12 are as likely", noise: { even: true, longest: 12 } },
  { name: "parity", differs: "Each symbol permutes the states", noise: { permutes: true } },
  { name: "tenth", differs: "10% wrong", noise: { share: 0.1 } },
  { name: "clean", differs: "None wrong", noise: { share: 0 } },
  { name: "few", differs: "200 strings", noise: { strings: 200, longest: 10 } },
  {
    name: "typed",
    differs: "20 strings, 2 or 3 states",
    noise: { strings: 20, longest: 5 },
    sizes: times(40, (i) => 2 + (i % 2)),
  },
  { name: "thirty", differs: "30 states", sizes: times(10, () => 30) },
  {
    name: "many",
    differs: "100,000 strings, up to length 25",
    noise: { strings: 100_000, longest: 25 },
    sizes: [5, 10, 30],
  },
];

export function errors({ names, seed, limit }: Options): void {
  const timer = new Timer(limit);
  printHead(["Differs", "Exact", "Overrules some", "Median", "Slowest"]);
  for (const { name, differs, noise, sizes = usualSizes } of rows) {
    if (names.length > 1 && !names.includes(name)) continue;
    const runs = sizes.map((states, i) => {
      const problem = mislabelled(new Random(`${seed}/${name}/${i}`), states, { ...usual, ...noise });
      const sample = save("sample.txt", problem.sample ?? "");
      const run = timer.once([program, "learn", "auto", sample, "--errors=auto", "--to=json"]);
      return { ...run, exact: !run.failure && grade(problem, save("model.json", run.stdout)) === "exact" };
    });
    const seconds = runs.map((run) => run.seconds).sort((a, b) => a - b);
    printRow([
      differs,
      `${runs.filter((run) => run.exact).length} of ${runs.length}`,
      runs.filter((run) => run.stats.has("overruled")).length,
      ...[seconds[seconds.length >> 1], seconds.at(-1)].map((time) => `${time?.toFixed(2)} s`),
    ]);
  }
}
