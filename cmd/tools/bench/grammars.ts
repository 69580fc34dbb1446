// Problems for the learners of grammars: textbook languages, JSON, and a small English with a random lexicon.

import type { Source } from "../../../web/app/engine/messages.ts";
import { count, gramfold, labelled, lines, type Problem, saveTarget } from "./problem.ts";
import { distinct, type Random, times } from "./random.ts";

export interface Language {
  name: string;
  target: Source;
  /** Samples and tests are drawn from the members up to this length, or the least that has enough. */
  longest: number;
}

function cfg(name: string, text: string, longest: number): Language {
  return { name, target: { format: "cfg", text }, longest };
}

function builtin(name: string, text: string, longest: number): Language {
  return { name, target: { format: "builtin", text }, longest };
}

export const anbn = cfg("aⁿbⁿ", "S -> a S b | a b", 40);
export const dyck = cfg("Dyck", "S -> a S b | a b | S S", 16);
export const palindromes = cfg("palindromes", "S -> a S a | b S b | a a | b b | a | b", 18);
export const formulas = cfg("prefix formulas", "S -> c S S | n S | p | q", 8);
export const mix = builtin("MIX", "mix", 9);
export const wcw = builtin("wcw", "wcw", 15);

/** Labels members, and a near miss for each: two neighbours swapped, or one symbol dropped. */
function testAround(random: Random, target: Source, members: string[][], between = " "): string {
  const misses = members.map((word) => {
    const i = random.below(word.length - 1);
    const [a = "", b = ""] = word.slice(i);
    return a === b ? word.toSpliced(i, 1) : word.toSpliced(i, 2, b, a);
  });
  const words = [...members, ...misses].map((word) => word.join(between));
  const verdicts = gramfold(["test", saveTarget(target)], lines(words));
  return lines(words.map((word, i) => labelled(word, verdicts[i] === "accept")));
}

/** The sample is the shortest members, but for a last quarter drawn from the next `size`. */
export function textbook(random: Random, { name, target, longest }: Language, size: number): Problem {
  const first = size - Math.ceil(size / 4);
  let members: string[] = [];
  for (let length = longest; members.length <= first + size; length++) {
    members = gramfold(["words", saveTarget(target), `--max-length=${length}`]);
  }
  const sample = [...members.slice(0, first), ...random.shuffled(members.slice(first, first + size))];
  const held = random.shuffled(members.slice(first + size)).slice(0, 200);
  const test = testAround(
    random,
    target,
    held.map((word) => [...word]),
  );
  return { title: `${name}, ${count(size)} strings`, sample: lines(sample.slice(0, size)), target, test };
}

const json: Source = {
  format: "ebnf",
  text: `/* symbols: text */
value ::= object | array | string | number | "true" | "false" | "null"
object ::= "{" (string ":" value ("," string ":" value)*)? "}"
array ::= "[" (value ("," value)*)? "]"
string ::= '"' [a-zA-Z0-9]* '"'
number ::= "-"? ("0" | [1-9] [0-9]*) ("." [0-9]+)?`,
};

/** Random texts of a parser, which are too few to show its tokens. */
export function jsonTexts(random: Random, size: number): Problem {
  const drawn = gramfold([
    "generate",
    saveTarget(json),
    "-n",
    `${50 * size}`,
    `--seed=${random.below(1 << 30)}`,
  ]);
  const members = random.shuffled([...new Set(drawn)].filter((text) => text.length > 1));
  const held = members.slice(size, size + 200).map((text) => [...text]);
  return {
    title: `JSON, ${count(size)} texts`,
    sample: lines(members.slice(0, size)),
    target: json,
    test: `# read: labels=on\n${testAround(random, json, held, "")}`,
  };
}

const categories = { name: "T", noun: "N", the: "T/N", big: "N/N", runs: "T\\S", sees: "(T\\S)/T" };

/** FA structures over `each` words of each category. With `ambiguous`, that many nouns are verbs too. */
export function english(random: Random, each: number, size: number, ambiguous = 0): Problem {
  const spell = (kind: string, i: number): string =>
    `${kind === "runs" && i < ambiguous ? "noun" : kind}${i}`;
  const word = (kind: keyof typeof categories): string => spell(kind, random.below(each));
  const noun = (): string => (random.below(3) ? word("noun") : `FA(${word("big")}, ${noun()})`);
  const term = (): string => (random.below(3) ? `FA(${word("the")}, ${noun()})` : word("name"));
  const verb = (): string => (random.below(3) ? `FA(${word("sees")}, ${term()})` : word("runs"));
  const structures = distinct(size + 200, () => `BA(${term()}, ${verb()})`);
  const lexicon = Object.entries(categories).flatMap(([kind, category]) =>
    times(each, (i) => `${spell(kind, i)}: ${category}`),
  );
  const target = { format: "cg", text: lines(lexicon) };
  const held = structures.slice(size).map((structure) => structure.match(/[a-z]+\d+/g) ?? []);
  return {
    title: `${count(lexicon.length - ambiguous)} words, ${count(size)} structures`,
    sample: lines(structures.slice(0, size)),
    test: testAround(random, target, held),
  };
}
