// The command line of the benchmarks.

import { parseArgs } from "node:util";
import type { Peer } from "./native.ts";
import { fromCaller } from "./problem.ts";

export interface Options {
  /** The words that are not flags. */
  names: string[];
  seed: string;
  /** Multiplies the size of each learner's problem. */
  scale: number;
  peers: Peer[];
  browser: boolean;
  /** CPU seconds for one run. */
  limit: number;
  /** The folders of samples for the benchmarks that take them, and which of the samples to run. */
  data: string[];
  tuning: boolean;
  only: string[];
  help: boolean;
}

export const usage = `usage: ./build.sh bench [LEARNER...]  every learner, or those named, natively and in Chromium
       ./build.sh bench scaling       rpni and edsm on four sizes; redraws docs/performance.svg
       ./build.sh bench plain         the Go benchmarks against the tests' plain versions
       ./build.sh bench experiment    Tellier's experiment; redraws docs/experiment.svg
       ./build.sh bench links         reads of short links from gramfold serve, on loopback
       ./build.sh bench lecture       how long 300 students of a class wait for their marks
       ./build.sh bench page [PART]   the page's goals; the parts are keys, typing, answers, features,
                                      tasks and visit
       ./build.sh bench meant         whether auto finds what was meant, on the samples of --data
       ./build.sh bench errors [ROW]  how often --errors auto finds a random DFA despite wrong labels
       ./build.sh bench anomalies     how well auto tells normal cases from faulty ones, in the logs of --data
       ./build.sh bench forms         how many word forms auto gets right, on the tables of --data
       ./build.sh bench traces        how many traces auto gets right, on the machines of --data;
                                      those that --only names also get 200,000 traces
       ./build.sh bench perplexity    how well alergia predicts, on the PAutomaC problems of --data
       ./build.sh bench parsers       how well auto learns the input grammars of the programs of --data

  --seed TEXT           draws the problems (default 1)
  --scale N             makes each learner's problem N times as large, up to 10
  --peer NAME=COMMAND   also runs COMMAND on each problem; may be repeated
  --native              leaves Chromium out
  --limit SECONDS       stops a run after this much CPU time (default 60)
  --data FOLDER         holds the samples of a benchmark that takes them; may be repeated
  --tuning              leaves out the held-out samples
  --only NAME           runs one sample, group, set, language, size or problem; may be repeated

GRAMFOLD names a gramfold command to measure, and then nothing is built for a benchmark that needs no other.
docs/performance.md has the method, and what a peer's command is given.`;

function readPeer(text: string): Peer {
  const [, name, command] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!name || !command) throw new Error(`--peer takes NAME=COMMAND, not "${text}"`);
  return { name, command };
}

export function readOptions(args: string[]): Options {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      seed: { type: "string", default: "1" },
      scale: { type: "string", default: "1" },
      peer: { type: "string", multiple: true, default: [] },
      native: { type: "boolean", default: false },
      limit: { type: "string", default: "60" },
      data: { type: "string", multiple: true, default: [] },
      tuning: { type: "boolean", default: false },
      only: { type: "string", multiple: true, default: [] },
      help: { type: "boolean", short: "h", default: false },
    },
  });
  const { seed, peer, native, tuning, only, help } = values;
  const limit = Number(values.limit);
  if (!(Number.isInteger(limit) && limit > 0 && limit < 1e6))
    throw new Error(`--limit takes a whole number of seconds, not "${values.limit}"`);
  const scale = Number(values.scale);
  if (!(Number.isInteger(scale) && scale >= 1 && scale <= 10))
    throw new Error(`--scale takes a whole number from 1 to 10, not "${values.scale}"`);
  const data = values.data.map(fromCaller);
  return {
    names: positionals,
    seed,
    scale,
    peers: peer.map(readPeer),
    browser: !native,
    limit,
    data,
    tuning,
    only,
    help,
  };
}
