// Whether `gramfold learn auto`, with no options, finds the language that a sample was meant to show.

import { Timer } from "./native.ts";
import type { Options } from "./options.ts";
import { duration } from "./plot.ts";
import { lines, program, save } from "./problem.ts";
import { type Case, readSuites, type Suite, type Verdict } from "./suites.ts";
import { printHead, printRow } from "./table.ts";

interface Outcome extends Verdict {
  name: string;
  seconds: number;
  learner?: string;
}

/** A case is also known by the start of its name, as `formats` or `no7`. */
const shortName = (name: string): string => /^[^/]+(?=\/)|^no\d+/.exec(name)?.[0] ?? name;

function choose({ data, seed, tuning, only }: Options): Suite[] {
  if (data.length === 0)
    throw new Error("meant needs --data FOLDER; docs/performance.md says what goes in it");
  const suites = data.flatMap((folder) => readSuites(folder, seed));
  if (suites.length === 0)
    throw new Error(`there is no sample in ${data.join(" or ")}; see docs/performance.md`);
  const unmatched = new Set(only);
  for (const suite of suites) {
    suite.cases = suite.cases.filter(({ name, heldOut }) => {
      if (tuning && heldOut) return false;
      const matches = only.filter((wanted) => [suite.name, name, shortName(name)].includes(wanted));
      for (const wanted of matches) unmatched.delete(wanted);
      return only.length === 0 || matches.length > 0;
    });
  }
  if (unmatched.size > 0)
    throw new Error(`no ${tuning ? "tuning " : ""}sample is named ${[...unmatched].join(" or ")}`);
  return suites.filter((suite) => suite.cases.length > 0);
}

function attempt(timer: Timer, { name, sample, judge }: Case): Outcome {
  const run = timer.once([program, "learn", "auto", save("sample.txt", lines(sample())), "--to=json"]);
  const outcome = { name, seconds: run.seconds, learner: /^auto chose ([a-z-]+)/m.exec(run.stderr)?.[1] };
  if (run.failure) return { ...outcome, met: false, detail: run.failure };
  try {
    return { ...outcome, ...judge(save("model.json", run.stdout)) };
  } catch (error) {
    return { ...outcome, met: false, detail: String(error).split("\n")[0] };
  }
}

function summary(name: string, outcomes: Outcome[], goal: number): (string | number)[] {
  const met = outcomes.filter((outcome) => outcome.met);
  const seconds = outcomes.map((outcome) => outcome.seconds).sort((x, y) => x - y);
  const inTime = met.filter((outcome) => outcome.seconds <= goal);
  const times = [seconds[seconds.length >> 1], seconds.at(-1)].map((time) => duration(time ?? 0));
  return [name, `${met.length} of ${outcomes.length}`, `${inTime.length} within ${duration(goal)}`, ...times];
}

export function meant(options: Options): void {
  const suites = choose(options);
  const timer = new Timer(options.limit);
  const summaries = suites.flatMap(({ name, goal, cases }) => {
    printHead([name, "Result", "CPU", "Learner", "First wrong string, and the model's answer"]);
    const outcomes = cases.map((each) => {
      const outcome = attempt(timer, each);
      const { met, seconds, learner, detail } = outcome;
      printRow([
        each.name,
        met ? "met" : "missed",
        duration(seconds),
        learner,
        detail?.replaceAll("|", "\\|"),
      ]);
      return outcome;
    });
    const groups = new Set(
      cases.filter((each) => each.name.includes("/")).map((each) => shortName(each.name)),
    );
    const inGroup = (group: string): Outcome[] =>
      outcomes.filter((outcome) => shortName(outcome.name) === group);
    return [
      summary(name, outcomes, goal),
      ...[...groups].map((group) => summary(`${name}: ${group}`, inGroup(group), goal)),
    ];
  });
  printHead(["Samples", "Met", "In time", "Median CPU", "Most CPU"]);
  summaries.forEach(printRow);
}
