// The problem that each learner is timed on.

import { abbadingo, blackBox, localLanguage, markovSource, reversibleLanguage } from "./automata.ts";
import { anbn, dyck, english, formulas, jsonTexts, mix, palindromes, textbook, wcw } from "./grammars.ts";
import { randomMealy } from "./machines.ts";
import { count, labelled, lines, type Problem } from "./problem.ts";
import type { Random } from "./random.ts";
import { inflection, transduction } from "./transducers.ts";

const taught = (problem: Problem): Problem => ({ ...problem, taught: true });

/** The peers' RPNI has the counter-examples in its tree. */
export const augmented = (problem: Problem): Problem => ({ ...problem, settings: { tree: "augmented" } });

function regular(random: Random, scale: number): Problem {
  const { title, target } = blackBox(random, 16, 2);
  return taught({ ...textbook(random, { name: title, target, longest: 12 }, 400 * scale), regular: true });
}

/** The empty word and a few short strings, of which about half are in a language. */
function few(random: Random, scale: number, name: string, expression: string): Problem {
  const member = new RegExp(`^(${expression})$`);
  const words = random.shuffled(
    Array.from({ length: 254 * scale }, (_, i) =>
      (i + 2).toString(2).slice(1).replaceAll("0", "a").replaceAll("1", "b"),
    ),
  );
  const some = (label: boolean): string[] =>
    words.filter((word) => member.test(word) === label).map((word) => labelled(word, label));
  const sample = lines([
    labelled("ε", member.test("")),
    ...some(true).slice(0, 15 * scale),
    ...some(false).slice(0, 15 * scale - 1),
  ]);
  return {
    title: `${name}, ${count(30 * scale)} labelled strings`,
    sample,
    target: { format: "re", text: expression },
    regular: true,
  };
}

/** A column of prices, with a comma after each thousand. */
function prices(random: Random, size: number): Problem {
  const price = (): string => {
    const whole = random.below(10 ** (1 + random.below(9))).toLocaleString("en-US");
    return `$${whole}.${random.below(10)}${random.below(10)}`;
  };
  return {
    title: `Prices, ${size.toLocaleString("en-US")} lines`,
    sample: lines(Array.from({ length: size }, price)),
    target: { format: "regexp", text: String.raw`\$\d{1,3}(,\d{3})*\.\d{2}` },
    regular: true,
  };
}

/** A scale multiplies the sample, or the target where there is no sample. */
export const problems: Record<string, (random: Random, scale: number) => Problem> = {
  auto: (random, scale) => abbadingo(random, 128, scale),
  flat: (random, scale) => textbook(random, dyck, 12 * scale),
  categorial: (random, scale) => textbook(random, dyck, 24 * scale),
  rigid: (random, scale) => english(random, 500, 20_000 * scale),
  bp: (random, scale) => ({ ...english(random, 10, 300 * scale, 3), settings: { k: "2" } }),
  "reversible-cg": (random, scale) => english(random, 100, 20_000 * scale),
  format: (random, scale) => prices(random, 100_000 * scale),
  counts: (random, scale) => textbook(random, wcw, 100 * scale),
  grammar: (random, scale) => textbook(random, palindromes, 100 * scale),
  substitutable: (random, scale) => textbook(random, formulas, 1000 * scale),
  probing: (random, scale) => taught(jsonTexts(random, 20 * scale)),
  regular,
  "even-linear": (random, scale) => taught(textbook(random, palindromes, 200 * scale)),
  congruential: (random, scale) => taught(textbook(random, dyck, 200 * scale)),
  dual: (random, scale) => taught(textbook(random, anbn, 6 * scale)),
  cbfg: (random, scale) => taught(textbook(random, dyck, 100 * scale)),
  lattice: (random, scale) => taught(textbook(random, mix, 30 * scale)),
  mcfg: (random, scale) => taught(textbook(random, wcw, 28 * scale)),
  fst: (random, scale) => transduction(random, { states: 4, symbols: "ab", complete: 8, size: 511 * scale }),
  ostia: (random, scale) =>
    transduction(random, { states: 20, symbols: "abcde", complete: 5, size: 10_000 * scale }),
  mealy: (random, scale) => randomMealy(random, 100, 10, 20_000 * scale),
  rewrite: (random, scale) => inflection(random, 10_000 * scale),
  reversible: (random, scale) => reversibleLanguage(random, 20, 20_000 * scale),
  testable: (random, scale) => localLanguage(random, 100_000 * scale),
  history: (random, scale) => localLanguage(random, 100_000 * scale),
  alergia: (random, scale) => markovSource(random, 50, 100_000 * scale),
  expression: (random, scale) =>
    few(random, scale, "The fourth letter from the end is a", "[ab]*a[ab][ab][ab]"),
  automaton: (random, scale) => few(random, scale, "Multiples of three in binary", "(a|b(ab*a)*b)*"),
  rpni: (random, scale) => augmented(abbadingo(random, 512, scale)),
  edsm: (random, scale) => abbadingo(random, 512, scale),
  lstar: (random, scale) => blackBox(random, 5000 * scale, 10),
  lsharp: (random, scale) => blackBox(random, 1000 * scale, 2),
};
