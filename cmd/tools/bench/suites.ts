// The samples of `bench meant`, read from a folder, and what it takes to get each right.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { heldOut, type Language, tuning } from "./formal.ts";
import { firstWords, gramfold, labelled, lines, save } from "./problem.ts";
import { Random, times } from "./random.ts";

export interface Suite {
  name: string;
  /** The CPU seconds that a sample should take at most. */
  goal: number;
  cases: Case[];
}

export interface Case {
  name: string;
  heldOut?: boolean;
  /** The lines to learn from. A file is read only when they are asked for. */
  sample(): string[];
  /** Judges the model in a file. */
  judge(model: string): Verdict;
}

export interface Verdict {
  met: boolean;
  /** The first wrong string, or a remark on a case that is met. */
  detail?: string;
}

const verdict = (fault: string | undefined): Verdict => ({ met: fault === undefined, detail: fault });
const fileLines = (path: string): string[] => readFileSync(path, "utf8").trim().split(/\r?\n/);
const answer = (member: boolean): string => (member ? "accept" : "reject");

/** The first input for which `gramfold test` does not print what is wanted, with what it prints. */
function firstFault(model: string, wanted: [input: string, output: string][]): string | undefined {
  const got = gramfold(["test", model, "--timeout=60s"], lines(wanted.map(([input]) => input)));
  const at = wanted.findIndex(([, output], i) => got[i] !== output);
  return at < 0 ? undefined : `${wanted[at]?.[0]}: ${got[at]}`;
}

/** A paragraph with a name, and rows `sample:`, `yes:` and `no:` whose items have two spaces between them. */
function typedCase(paragraph: string): Case[] {
  const [name = "", ...rows] = paragraph.split("\n").filter((row) => row && !row.startsWith("#"));
  const items = (key: string): string[] =>
    rows.flatMap((row) => (row.startsWith(`${key}: `) ? row.slice(key.length + 2).split("  ") : []));
  if (items("sample").length === 0) return [];
  if (items("yes").length === 0) throw new Error(`the sample ${name} has no row "yes:"`);
  const wanted = name.startsWith("pairs/")
    ? items("yes").map((pair) => pair.split(" -> ") as [string, string])
    : ["yes", "no"].flatMap((key) =>
        items(key).map((item): [string, string] => [item, answer(key === "yes")]),
      );
  return [{ name, sample: () => items("sample"), judge: (model) => verdict(firstFault(model, wanted)) }];
}

/** A suite for each file of typed samples in a folder. */
export function typedSuites(folder: string): Suite[] {
  const files = readdirSync(folder).filter(
    (file) => file.endsWith(".txt") && statSync(`${folder}/${file}`).isFile(),
  );
  return files.sort().map((name) => {
    const paragraphs = fileLines(`${folder}/${name}`).join("\n").split("\n\n");
    return { name, goal: 2, cases: paragraphs.flatMap(typedCase) };
  });
}

/** The word after one edit: a piece is dropped or doubled, a letter changed or added, or two are swapped. */
function nearMiss(random: Random, word: string, letters: string[]): string {
  const [i, j] = [random.below(word.length), random.below(word.length)];
  const [end, gap] = [i + 1 + random.below(3), random.below(word.length + 1)];
  return random.pick([
    word.slice(0, i) + word.slice(end),
    word.slice(0, end) + word.slice(i),
    word.slice(0, i) + random.pick(letters) + word.slice(i + 1),
    word.slice(0, gap) + random.pick(letters) + word.slice(gap),
    times(word.length, (k) => word[k === i ? j : k === j ? i : k]).join(""),
  ]);
}

/** Tests members of each length, to well beyond the sample's, their near misses, and the model's first members. */
function formalFault(
  model: string,
  language: Language,
  sample: string[],
  random: Random,
): string | undefined {
  const reach = 2 * Math.max(...sample.map((word) => word.length)) + 16;
  const letters = [...new Set(sample.join(""))];
  const members = times(2 * reach, (i) => language.draw(random, 1 + (i % reach)) ?? []).flat();
  const misses = members.flatMap((word) => times(6, () => nearMiss(random, word, letters)));
  const words = [...new Set([...members, ...misses])].filter(Boolean).sort((x, y) => x.length - y.length);
  const fault = firstFault(
    model,
    words.map((word) => [word, answer(language.has(word))]),
  );
  if (fault) return fault;
  const stranger = firstWords(model, 100, 1000).find((word) => !language.has(word));
  return stranger && `${stranger}: accept`;
}

function formalSuite(folder: string, seed: string): Suite {
  const data = `${folder}/Fleet/Models/FormalLanguageTheory-Complex/data`;
  const cases = Object.entries({ ...tuning, ...heldOut }).map(([name, language]): Case => {
    const sample = (): string[] =>
      fileLines(`${data}/${name}-100.txt`).flatMap((row) => {
        const [word = "", count] = row.split("\t");
        if (!language.has(word))
          throw new Error(`${name}-100.txt has ${word}, which is not in that language`);
        return times(Number(count), () => word);
      });
    const judge = (model: string): Verdict => {
      const fault = (reading: Language) =>
        formalFault(model, reading, sample(), new Random(`${seed}/${name}`));
      const drawn = fault(language);
      return drawn && language.named && !fault(language.named)
        ? { met: true, detail: "as named" }
        : verdict(drawn);
    };
    return { name, heldOut: name in heldOut, sample, judge };
  });
  return { name: "formal", goal: 2, cases: existsSync(data) ? cases : [] };
}

/**
 * The languages that AlphaRegex's problems describe, by number, without the empty word. The examples
 * of 18 and 24 contradict their descriptions.
 */
const described: Record<number, string> = {
  1: "0[01]*",
  2: "[01]*01",
  3: "[01]*0101[01]*",
  4: "1[01]*0",
  5: "[01]{2}0[01]*",
  6: "([01]{3})+",
  7: "(1|01*01*0)+",
  8: "(1|01*0)+",
  9: "[01]*1[01]{4}",
  10: "0(10)*1?|1(01)*0?",
  11: "(1|01)+",
  12: "0000*(11)*",
  13: "1+|1*01*(01*)?",
  14: "(0|1[01])([01]{2})*",
  15: "[01]{2,}",
  16: "1|[01]*(0|11)",
  17: "0+(10*)?|10+",
  19: "(0+|10?)(10?)*",
  20: "1([01]1)*[01]?",
  21: "(1|01)*00(1|10)*",
  22: "[01]*(0[01]|11)",
  23: "(1|01+01)+",
  25: "1|(0|10)+1?|(0|10)*11(0|01)*",
};

/** The strings that an example stands for, in which X is both symbols. */
function expanded(example: string): string[] {
  return example.includes("X") ? [..."01"].flatMap((bit) => expanded(example.replace("X", bit))) : [example];
}

/** A file has a description, `++` and the examples, and then `--` and the counter-examples. */
function alphaSample(path: string, expression: string): string[] {
  const rows = fileLines(path).map((row) => row.trim());
  const [plus, minus] = [rows.indexOf("++"), rows.indexOf("--")];
  const label = (examples: string[], member: boolean): string[] =>
    [...new Set(examples.filter(Boolean).flatMap(expanded))].map((word) => {
      if (new RegExp(`^(${expression})$`).test(word) === member) return labelled(word, member);
      throw new Error(`${path} and ${expression} disagree on ${word}`);
    });
  return [...label(rows.slice(plus + 1, minus), true), ...label(rows.slice(minus + 1), false)];
}

/** No example can be the empty word, so the model may have it or not. */
function alphaFault(model: string, expression: string): string | undefined {
  const hasEmpty = gramfold(["test", model], "ε\n")[0] === "accept";
  const target = save("target.re", hasEmpty ? `(${expression})?` : expression);
  const said = gramfold(["compare", model, target], "", [0, 1]);
  if (said[0]?.includes("agree")) return said[0].includes("exactly") ? undefined : said[0];
  return `${said.at(-1)}: ${gramfold(["test", model], said.at(-1))[0]}`;
}

function alphaSuite(folder: string): Suite {
  const data = `${folder}/AlphaRegexPublic/benchmarks`;
  const files = existsSync(data) ? readdirSync(data) : [];
  const cases = Object.entries(files.length > 0 ? described : {}).map(([number, expression]): Case => {
    const name = files.find((file) => file.startsWith(`no${number}_`));
    if (!name) throw new Error(`${data} lacks problem ${number}`);
    return {
      name,
      heldOut: Number(number) % 2 === 0,
      sample: () => alphaSample(`${data}/${name}`, expression),
      judge: (model) => verdict(alphaFault(model, expression)),
    };
  });
  return { name: "alpharegex", goal: 1, cases };
}

/** Each suite that a folder has data for. */
export function readSuites(folder: string, seed: string): Suite[] {
  const all = [...typedSuites(folder), formalSuite(folder, seed), alphaSuite(folder)];
  return all.filter((suite) => suite.cases.length > 0);
}
