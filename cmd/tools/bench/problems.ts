// The problem that each learner is timed on.

import { abbadingo, blackBox, localLanguage, markovSource, reversibleLanguage } from "./automata.ts";
import { anbn, dyck, english, formulas, jsonTexts, mix, palindromes, textbook, wcw } from "./grammars.ts";
import { randomMealy } from "./machines.ts";
import { labelled, lines, type Problem } from "./problem.ts";
import type { Random } from "./random.ts";
import { inflection, transduction } from "./transducers.ts";

const taught = (problem: Problem): Problem => ({ ...problem, taught: true });

/** The peers' RPNI has the counter-examples in its tree. */
export const augmented = (problem: Problem): Problem => ({ ...problem, settings: { tree: "augmented" } });

function regular(random: Random): Problem {
  const { title, target } = blackBox(random, 16, 2);
  return taught({ ...textbook(random, { name: title, target, longest: 12 }, 400), regular: true });
}

/** The empty word and a few short strings, of which about half are in a language. */
function few(random: Random, name: string, expression: string): Problem {
  const member = new RegExp(`^(${expression})$`);
  const words = random.shuffled(
    Array.from({ length: 254 }, (_, i) =>
      (i + 2).toString(2).slice(1).replaceAll("0", "a").replaceAll("1", "b"),
    ),
  );
  const some = (label: boolean): string[] =>
    words.filter((word) => member.test(word) === label).map((word) => labelled(word, label));
  const sample = lines([
    labelled("ε", member.test("")),
    ...some(true).slice(0, 15),
    ...some(false).slice(0, 14),
  ]);
  return {
    title: `${name}, 30 labelled strings`,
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

export const problems: Record<string, (random: Random) => Problem> = {
  auto: (random) => abbadingo(random, 128),
  flat: (random) => textbook(random, dyck, 12),
  categorial: (random) => textbook(random, dyck, 24),
  rigid: (random) => english(random, 500, 20_000),
  bp: (random) => ({ ...english(random, 10, 300, 3), settings: { k: "2" } }),
  "reversible-cg": (random) => english(random, 100, 20_000),
  format: (random) => prices(random, 100_000),
  counts: (random) => textbook(random, wcw, 100),
  grammar: (random) => textbook(random, palindromes, 100),
  substitutable: (random) => textbook(random, formulas, 1000),
  probing: (random) => taught(jsonTexts(random, 20)),
  regular,
  "even-linear": (random) => taught(textbook(random, palindromes, 200)),
  congruential: (random) => taught(textbook(random, dyck, 200)),
  dual: (random) => taught(textbook(random, anbn, 6)),
  cbfg: (random) => taught(textbook(random, dyck, 100)),
  lattice: (random) => taught(textbook(random, mix, 30)),
  mcfg: (random) => taught(textbook(random, wcw, 28)),
  fst: (random) => transduction(random, { states: 4, symbols: "ab", complete: 8, size: 511 }),
  ostia: (random) => transduction(random, { states: 20, symbols: "abcde", complete: 5, size: 10_000 }),
  mealy: (random) => randomMealy(random, 100, 10, 20_000),
  rewrite: (random) => inflection(random, 10_000),
  reversible: (random) => reversibleLanguage(random, 20, 20_000),
  testable: (random) => localLanguage(random, 100_000),
  history: (random) => localLanguage(random, 100_000),
  alergia: (random) => markovSource(random, 50, 100_000),
  expression: (random) => few(random, "The fourth letter from the end is a", "[ab]*a[ab][ab][ab]"),
  automaton: (random) => few(random, "Multiples of three in binary", "(a|b(ab*a)*b)*"),
  rpni: (random) => augmented(abbadingo(random, 512)),
  edsm: (random) => abbadingo(random, 512),
  lstar: (random) => blackBox(random, 5000, 10),
  lsharp: (random) => blackBox(random, 1000, 2),
};
