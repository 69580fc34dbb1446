// The benchmarks behind the manual's figures: ./build.sh bench.

import { cpus } from "node:os";
import { anomalies } from "./anomalies.ts";
import { errors } from "./errors.ts";
import { experiment } from "./experiment.ts";
import { forms } from "./forms.ts";
import { learners } from "./learners.ts";
import { lecture, links } from "./links.ts";
import { machines } from "./machines.ts";
import { meant } from "./meant.ts";
import { type Options, readOptions, usage } from "./options.ts";
import { pageGoals } from "./page.ts";
import { parsers } from "./parsers.ts";
import { perplexities } from "./perplexity.ts";
import { plain } from "./plain.ts";
import { scaling } from "./scaling.ts";

/** The first word names one of these, or else a learner. */
const benchmarks = new Map<string, (options: Options) => void | Promise<void>>([
  ["scaling", scaling],
  ["plain", plain],
  ["page", pageGoals],
  ["links", links],
  ["lecture", lecture],
  ["meant", meant],
  ["forms", forms],
  ["traces", machines],
  ["anomalies", anomalies],
  ["errors", errors],
  ["perplexity", perplexities],
  ["parsers", parsers],
  ["experiment", experiment],
]);

try {
  const options = readOptions(process.argv.slice(2));
  if (options.help) {
    console.log(usage);
  } else {
    console.log(`${cpus().length} cores of ${cpus()[0]?.model}; seed ${options.seed}`);
    await (benchmarks.get(options.names[0] ?? "") ?? learners)(options);
  }
} catch (error) {
  console.error(`bench: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}
