// Problems drawn from random subsequential transducers, and from rules of word forms.

import { count, lines, type Problem } from "./problem.ts";
import { distinct, type Random, times } from "./random.ts";

interface State {
  arcs: Map<string, { to: number; output: string }>;
  last: string;
}

function translate(machine: State[], word: string): string {
  let [state, written] = [machine[0], ""];
  for (const symbol of word) {
    const arc = state?.arcs.get(symbol);
    written += arc?.output;
    state = machine[arc?.to ?? -1];
  }
  return written + state?.last;
}

function allWords(symbols: string, longest: number): string[] {
  const words = [""];
  for (const word of words) if (word.length < longest) words.push(...[...symbols].map((a) => word + a));
  return words;
}

/** The sample has every input up to length `complete`, and random longer ones up to its size. */
export function transduction(
  random: Random,
  { states, symbols, complete, size }: { states: number; symbols: string; complete: number; size: number },
): Problem {
  const output = (): string => random.word("vwxyz", 0, 2);
  const machine = times(states, () => ({
    arcs: new Map([...symbols].map((a) => [a, { to: random.below(states), output: output() }])),
    last: output(),
  }));
  const inputs = distinct(
    size + 1000,
    () => random.word(symbols, complete + 1, 15),
    allWords(symbols, complete),
  );
  const pair = (word: string, sign: string): string =>
    `${word || "ε"}${sign}${translate(machine, word) || "ε"}`;
  return {
    title: `${states} states, ${count(size)} pairs`,
    sample: lines(inputs.slice(0, size).map((word) => pair(word, "\t"))),
    test: lines(inputs.slice(size).map((word) => pair(word, " -> "))),
  };
}

/** Invented nouns, whose plural follows the last vowel and voices a k between vowels. */
export function inflection(random: Random, size: number): Problem {
  const consonant = (least: number): string => random.word("ptkbdmnslr", least, 1);
  const syllable = (): string => consonant(1) + random.word("aeiou", 1, 1);
  const nouns = distinct(size + 1000, () => times(2 + random.below(3), syllable).join("") + consonant(0));
  const pair = (noun: string): string => {
    const ending = /[ei][^aeiou]?$/.test(noun) ? "ler" : "lar";
    return `${noun} -> ${noun.replaceAll(/(?<=[aeiou])k(?=[aeiou])/g, "g")}${ending}`;
  };
  return {
    title: `Plurals with harmony and voicing, ${count(size)} pairs`,
    sample: lines(nouns.slice(0, size).map(pair)),
    test: lines(nouns.slice(size).map(pair)),
  };
}
