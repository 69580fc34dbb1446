// Problems drawn from random finite automata.

import type { Source } from "../../../web/app/engine/messages.ts";
import { count, labelled, lines, type Problem } from "./problem.ts";
import { distinct, type Random, times } from "./random.ts";

/** A DFA is a list of these. It starts at the first, and an arc of -1 rejects. */
interface State {
  arcs: number[];
  final: boolean;
}

const letters = "abcdefghij";

function accepts(dfa: State[], symbols: string, word: string): boolean {
  let state = dfa[0];
  for (const symbol of word) state = dfa[state?.arcs[symbols.indexOf(symbol)] ?? -1];
  return state?.final ?? false;
}

function att(dfa: State[], symbols: string): Source {
  const arcs = dfa.flatMap((state, from) =>
    state.arcs.flatMap((to, a) => (to < 0 ? [] : `${from}\t${to}\t${symbols[a]}\t${symbols[a]}`)),
  );
  return { format: "att", text: lines([...arcs, ...dfa.flatMap((state, q) => (state.final ? `${q}` : []))]) };
}

/** Draws the part of a random DFA of `size` states that its start reaches, in breadth-first order. */
function explore(random: Random, size: number, symbols: number): { dfa: State[]; depth: number } {
  const numbers = new Map([[0, 0]]);
  const depths = [0];
  const dfa: State[] = [];
  for (const depth of depths) {
    const arcs = times(symbols, () => {
      const drawn = random.below(size);
      if (!numbers.has(drawn)) numbers.set(drawn, depths.push(depth + 1) - 1);
      return numbers.get(drawn) as number;
    });
    dfa.push({ arcs, final: random.below(2) === 1 });
  }
  return { dfa, depth: depths.at(-1) ?? 0 };
}

/** Moore's refinement, written here so that no problem depends on the code that it measures. */
function isMinimal(dfa: State[]): boolean {
  let names = dfa.map((state) => `${state.final}`);
  for (let blocks = 0; ; ) {
    const numbers = new Map(names.map((name, q) => [name, q]));
    if (numbers.size === blocks) return blocks === dfa.length;
    blocks = numbers.size;
    const block = names.map((name) => numbers.get(name));
    names = dfa.map((state, q) => [q, ...state.arcs].map((to) => block[to]).join());
  }
}

function minimalDFA(random: Random, states: number, symbols: number, wantedDepth?: number): State[] {
  // A start reaches about four fifths of the states with two symbols, and nearly all with ten.
  const size = symbols === 2 ? Math.round(1.25 * states) : states;
  for (;;) {
    const { dfa, depth } = explore(random, size, symbols);
    if (dfa.length === states && depth === (wantedDepth ?? depth) && isMinimal(dfa)) return dfa;
  }
}

/** Abbadingo's sizes of sample for each size of target. */
export const abbadingoSizes = { 64: 4456, 128: 13_894, 256: 36_992, 512: 115_000 };

/** Abbadingo's recipe: a target of depth 2 log n - 2, and strings drawn evenly from all up to length 2 log n + 3. */
export function abbadingo(random: Random, states: keyof typeof abbadingoSizes, scale = 1): Problem {
  const [bits, size] = [Math.log2(states), abbadingoSizes[states] * scale];
  const dfa = minimalDFA(random, states, 2, 2 * bits - 2);
  const words = distinct(size + 1800, () => (1 + random.below(2 ** (2 * bits + 4) - 1)).toString(2).slice(1));
  const row = (word: string): string => [Number(accepts(dfa, "01", word)), word.length, ...word].join(" ");
  return {
    title: `${states} states, ${count(size)} labelled strings`,
    sample: lines([`${size} 2`, ...words.slice(0, size).map(row)]),
    test: lines(words.slice(size).map((word) => labelled(word, accepts(dfa, "01", word)))),
    target: att(dfa, "01"),
    regular: true,
  };
}

/** A random minimal DFA as the teacher. */
export function blackBox(random: Random, states: number, symbols: number): Problem & { target: Source } {
  const target = att(minimalDFA(random, states, symbols), letters);
  return { title: `${count(states)} states, ${symbols} symbols`, target, taught: true, regular: true };
}

/** How the strings of a noisy sample are drawn, and how many are mislabelled. */
export interface Noise {
  symbols: number;
  strings: number;
  share: number;
  /** Lengths are even from 0 to this, unless `even` makes all strings up to it equally likely. */
  longest: number;
  even?: boolean;
  repeats?: boolean;
  /** Each symbol permutes the states, as in parity, so that no suffix settles a label. */
  permutes?: boolean;
}

function permutationDFA(random: Random, states: number, symbols: number): State[] {
  for (;;) {
    const orders = times(symbols, () => random.shuffled(times(states, (q) => q)));
    const dfa = times(states, (q) => ({
      arcs: orders.map((order) => order[q] ?? -1),
      final: !random.below(2),
    }));
    if (isMinimal(dfa)) return dfa;
  }
}

/** Labelled strings of a random minimal DFA, of which exactly a share have the wrong label. */
export function mislabelled(random: Random, states: number, noise: Noise): Problem {
  const symbols = letters.slice(0, noise.symbols);
  const dfa = (noise.permutes ? permutationDFA : minimalDFA)(random, states, noise.symbols);
  const draw = (): string => {
    let length = noise.even ? noise.longest : random.below(noise.longest + 1);
    while (noise.even && length > 0 && random.below(noise.symbols) === 0) length--;
    return random.word(symbols, length, length);
  };
  const words = random.shuffled(noise.repeats ? times(noise.strings, draw) : distinct(noise.strings, draw));
  const wrong = Math.floor(noise.share * noise.strings);
  return {
    title: `${states} states`,
    sample: lines(words.map((word, i) => labelled(word || "ε", accepts(dfa, symbols, word) !== i < wrong))),
    target: att(dfa, symbols),
    regular: true,
  };
}

function members(random: Random, dfa: State[], symbols: string, size: number): Problem {
  const draw = (member: boolean) => (): string | undefined => {
    const word = random.word(symbols, 1, 20);
    return accepts(dfa, symbols, word) === member ? word : undefined;
  };
  const words = distinct(size + 500, draw(true));
  const test = [...words.slice(size), ...distinct(500, draw(false))];
  return {
    title: `${dfa.length} states, ${count(size)} strings`,
    sample: lines(words.slice(0, size)),
    test: lines(test.map((word) => labelled(word, accepts(dfa, symbols, word)))),
    target: att(dfa, symbols),
    regular: true,
  };
}

/** Members of a 0-reversible language: each symbol permutes the states, and one is final. */
export function reversibleLanguage(random: Random, states: number, size: number): Problem {
  const orders = times(4, () => random.shuffled(times(states, (q) => q)));
  const dfa = times(states, (q) => ({ arcs: orders.map((order) => order[q] ?? -1), final: q === 0 }));
  return members(random, dfa, letters.slice(0, orders.length), size);
}

/** Members of a 2-testable language: each symbol forbids one other after it. */
export function localLanguage(random: Random, size: number): Problem {
  const dfa = times(letters.length + 1, (q) => {
    const forbidden = random.below(letters.length);
    return { arcs: times(letters.length, (a) => (a === forbidden ? -1 : a + 1)), final: q > 0 };
  });
  return members(random, dfa, letters, size);
}

/** Walks in a random DFA. Each state reads up to four of ten symbols, and a final one may also end the walk. */
export function markovSource(random: Random, states: number, size: number): Problem {
  const full = minimalDFA(random, states, letters.length);
  const moves = full.map(({ final }) => [
    ...times(4, () => random.below(letters.length)),
    ...(final ? [-1] : []),
  ]);
  const dfa = full.map(({ arcs, final }, q) => ({
    arcs: arcs.map((to, a) => (moves[q]?.includes(a) ? to : -1)),
    final,
  }));
  const walk = (): string => {
    let word = "";
    // The limit only matters if some states lead to no end.
    for (let q = 0; word.length < 1000; ) {
      const a = random.pick(moves[q] as number[]);
      if (a < 0) break;
      [word, q] = [word + letters[a], dfa[q]?.arcs[a] as number];
    }
    return word || "ε";
  };
  return {
    title: `Random source of ${states} states, ${count(size)} strings`,
    sample: lines(times(size, walk)),
    target: att(dfa, letters),
    regular: true,
  };
}
