// Times whole processes: the gramfold command, and peers.

import { execFileSync, spawnSync } from "node:child_process";
import { folder, grade, type Problem, program, save, saveTarget } from "./problem.ts";

export interface Peer {
  name: string;
  /** A shell command, which finds its work in $LEARNER, $SAMPLE and $TARGET. */
  command: string;
}

/** What measure/main.go reports. */
interface Usage {
  seconds: number;
  /** The seconds without those of its children. Only Linux tells. */
  own?: number;
  bytes: number;
  status: number;
  late: boolean;
}

export interface Run extends Usage {
  /** Why there is no result. */
  failure?: string;
  accuracy?: string;
  stderr: string;
  /** The "key: value" lines of standard error. */
  stats: Map<string, string>;
}

/** A peer's status for a learner that it does not have. */
const lacksLearner = 64;
/** A program runs again, up to this many times, until it has used this much CPU. */
const enough = { runs: 5, seconds: 1 };

export class Timer {
  readonly #measure = `${folder}/measure`;
  readonly #limit: number;

  /** A run is killed after `limit` seconds of CPU. */
  constructor(limit: number) {
    this.#limit = limit;
    execFileSync("go", ["build", "-tags=tools", "-o", this.#measure, "./cmd/tools/bench/measure"], {
      stdio: "inherit",
    });
  }

  gramfold(learner: string, problem: Problem): Run {
    const { sample, target, taught, settings = {} } = problem;
    const command = [program, "learn", learner];
    if (sample) command.push(save("sample.txt", sample));
    if (target && taught) command.push(`--target=${saveTarget(target)}`);
    for (const [name, value] of Object.entries(settings)) {
      command.push(`${name.length > 1 ? "--" : "-"}${name}=${value}`);
    }
    const run = this.#fastest(command);
    if (run.failure) return run;
    // --stats also compares the result with the target, which is no part of learning.
    const { stats, stdout } = this.once([...command, "--stats", "--to=json"]);
    return { ...run, stats, accuracy: grade(problem, save("model.json", stdout)) };
  }

  /** Returns undefined if the peer does not have the learner. */
  peer({ command }: Peer, learner: string, problem: Problem): Run | undefined {
    const { sample, target, taught } = problem;
    const input = sample ? save("sample.txt", sample) : "";
    const teacher = target && taught ? saveTarget(target) : "";
    const run = this.#fastest(["sh", "-c", command], { LEARNER: learner, SAMPLE: input, TARGET: teacher });
    if (run.status === lacksLearner) return undefined;
    if (run.failure) return run;
    return { ...run, accuracy: grade(problem, save(target ? "model.att" : "model.fst", run.stdout)) };
  }

  #fastest(command: string[], env: NodeJS.ProcessEnv = {}): Run & { stdout: string } {
    const runs = [];
    for (let spent = 0; runs.length < enough.runs && spent < enough.seconds; ) {
      const run = this.once(command, env);
      if (run.failure) return run;
      runs.push(run);
      spent += run.seconds;
    }
    return runs.sort((a, b) => a.seconds - b.seconds)[0] as Run & { stdout: string };
  }

  /** Runs a command one time. */
  once(command: string[], env: NodeJS.ProcessEnv = {}): Run & { stdout: string } {
    const { stdout, stderr, output } = spawnSync(this.#measure, [`${this.#limit}`, ...command], {
      env: { ...process.env, ...env },
      stdio: ["ignore", "pipe", "pipe", "pipe"],
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
    if (!output?.[3]) throw new Error(`${command.join(" ")} did not run: ${stderr}`);
    const usage: Usage = JSON.parse(output[3]);
    const stats = new Map<string, string>();
    for (const [, key = "", value = ""] of stderr.matchAll(/^([a-z-]+): (.*)$/gm)) stats.set(key, value);
    const run = { ...usage, stats, stdout, stderr };
    if (usage.late) return { ...run, failure: "stopped" };
    if (usage.status === 0) return run;
    return { ...run, failure: `status ${usage.status}: ${stderr.trim().split("\n").at(-1)}` };
  }
}
