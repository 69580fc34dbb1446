// A problem, and the grading of a model that is offered for it.

import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Source } from "../../../web/app/engine/messages.ts";

export interface Problem {
  title: string;
  sample?: string;
  /** The model behind the problem. */
  target?: Source;
  /** Whether the learner may query the target. */
  taught?: boolean;
  /** Whether a model can be proved equal to the target. */
  regular?: boolean;
  /** Held-out examples, labelled or paired. */
  test?: string;
  /** The learner's options. */
  settings?: Record<string, string>;
}

/** A path as the user means it, although build.sh has left their folder. */
export function fromCaller(path: string): string {
  return resolve(process.env.CALLER ?? "", path);
}

export const program = process.env.GRAMFOLD ? fromCaller(process.env.GRAMFOLD) : "build/bin/gramfold";
export const folder = "build/bench";

/** Writes a file that stays until the next run, and returns its path. */
export function save(name: string, text: string | Buffer): string {
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/${name}`, text);
  return `${folder}/${name}`;
}

export function saveTarget({ format, text }: Source): string {
  return format === "builtin" ? text : save(`target.${format}`, text);
}

function call(args: string[], input = ""): { status: number | null; stdout: string; stderr: string } {
  return spawnSync(program, args, { input, encoding: "utf8", maxBuffer: 1 << 28 });
}

/** The lines that a gramfold command prints. It must end with one of the statuses. */
export function gramfold(args: string[], input?: string, statuses = [0]): string[] {
  const { status, stdout, stderr } = call(args, input);
  if (!statuses.includes(status ?? -1)) throw new Error(`gramfold ${args.join(" ")}: ${stderr}`);
  return stdout.trimEnd().split("\n");
}

/** The first n members of a model, of those up to a length. */
export function firstWords(model: string, n: number, maxLength: number): string[] {
  const script = `"$0" words "$1" --max-length ${maxLength} --timeout 60s | head -n ${n}`;
  const { stdout, stderr } = spawnSync("sh", ["-c", script, program, model], { encoding: "utf8" });
  const words = stdout.split("\n").slice(0, -1);
  if (words.length < n && stderr) throw new Error(`gramfold words ${model}: ${stderr}`);
  return words;
}

/** The accuracy of the model in a file: "exact", a share of the test, or undefined if it cannot be told. */
export function grade({ target, regular, test }: Problem, model: string): string | undefined {
  const comparison = target && regular ? call(["compare", model, saveTarget(target)]).status : undefined;
  if (comparison === 0) return "exact";
  if (!test) return comparison === 1 ? "wrong" : undefined;
  const [, right, all] = /(\d+) of (\d+) \w+ agree/.exec(call(["test", model], test).stderr) ?? [];
  return all && `${Math.floor((1000 * Number(right)) / Number(all)) / 10}%`;
}

export function count(n: number): string {
  return n.toLocaleString("en");
}

export function lines(items: string[]): string {
  return `${items.join("\n")}\n`;
}

export function labelled(word: string, member: boolean): string {
  return `${member ? "+" : "-"} ${word}`;
}
