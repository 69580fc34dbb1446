// Yang and Piantadosi's formal languages, under the names of their data files. None has the empty word.

import { type Random, times } from "./random.ts";

export interface Language {
  has(word: string): boolean;
  /** A random member of this length, if one is found. */
  draw(random: Random, length: number): string | undefined;
  /** The wider language that its authors name, where they draw from a part of it. */
  named?: Language;
}

/** The words that `spell` gives for counts of 1 or more. A greater count must give a longer word. */
function counted(spell: (...counts: number[]) => string): Language {
  let byLength: string[][] = [];
  const fill = (chosen: number[]): void => {
    for (let n = 1; ; n++) {
      const word = spell(...chosen, n, ...times(spell.length - chosen.length - 1, () => 1));
      if (word.length >= byLength.length) return;
      if (chosen.length + 1 < spell.length) fill([...chosen, n]);
      else byLength[word.length]?.push(word);
    }
  };
  const members = (length: number): string[] => {
    if (length >= byLength.length) {
      byLength = times(2 * length + 1, () => []);
      fill([]);
    }
    return byLength[length] ?? [];
  };
  return {
    has: (word) => members(word.length).includes(word),
    draw: (random, length) => (members(length).length > 0 ? random.pick(members(length)) : undefined),
  };
}

/** The words that pass a test. They are drawn from sequences of the pieces, cut to length. */
function tested(pieces: ArrayLike<string>, test: RegExp | ((word: string) => boolean)): Language {
  const has = (word: string): boolean =>
    word !== "" && (test instanceof RegExp ? test.test(word) : test(word));
  const draw = (random: Random, length: number): string | undefined => {
    for (let tries = 0; tries < 200; tries++) {
      const word = times(length, () => random.pick(pieces)).join("");
      if (has(word.slice(0, length))) return word.slice(0, length);
    }
    return undefined;
  };
  return { has, draw };
}

const sequences = (...pieces: string[]): Language => tested(pieces, new RegExp(`^(${pieces.join("|")})+$`));

/** The words that `spell` makes of any word of a and b, which it must start with. */
function copied(spell: (x: string) => string): Language {
  const parts = spell("a").length;
  return {
    has: (word) => /^[ab]+$/.test(word) && spell(word.slice(0, word.length / parts)) === word,
    draw: (random, length) =>
      length % parts ? undefined : spell(random.word("ab", length / parts, length / parts)),
  };
}

function either(x: Language, y: Language): Language {
  return {
    has: (word) => x.has(word) || y.has(word),
    draw: (random, length) => {
      const [first, second] = random.below(2) ? [x, y] : [y, x];
      return first.draw(random, length) ?? second.draw(random, length);
    },
  };
}

const run = (piece: string) => (n: number) => piece.repeat(n);
const [a, b, c, d, e] = [run("a"), run("b"), run("c"), run("d"), run("e")];
const [ab, ba, aba] = [run("ab"), run("ba"), run("aba")];
const count = (word: string, letter: string): number => word.split(letter).length - 1;
const reversed = (word: string): string => [...word].reverse().join("");
const swapped = (word: string): string => word.replace(/./g, (letter) => (letter === "a" ? "b" : "a"));
const fibonacci = (n: number): number => Math.round(((1 + Math.sqrt(5)) / 2) ** (n + 1) / Math.sqrt(5));
const overAB = (test: (word: string) => boolean): Language =>
  tested("ab", (w) => /^[ab]+$/.test(w) && test(w));

const equalCounts = (letters: string): Language =>
  tested(letters, (word) =>
    [...letters].every((letter) => count(word, letter) * letters.length === word.length),
  );

function balanced(word: string): boolean {
  return word.includes("()") ? balanced(word.replaceAll("()", "")) : word === "";
}

/** S → () | (S) | ()S: only an empty pair has another pair after it. */
const dyck: Language = {
  has: (word) => /^(\(|\(\))*\(\)+$/.test(word) && balanced(word),
  draw(random, length) {
    if (length % 2) return undefined;
    return times(length / 2 - 1, () => random.below(2)).reduce(
      (inner, nests) => (nests ? `(${inner})` : `()${inner}`),
      "()",
    );
  },
  named: tested("()", balanced),
};

/** The languages that the learners were developed on. */
export const tuning: Record<string, Language> = {
  An: counted(a),
  ABn: counted(ab),
  AAA: tested("a", /^a{1,3}$/),
  AnBm: counted((n, m) => a(n) + b(m)),
  GoldenMean: tested(["ab", "b"], /^(?!.*aa)[ab]+$/),
  ApBAp: counted((n, m) => `${a(n)}b${a(m)}`),
  CountAEven: overAB((word) => count(word, "a") % 2 === 0),
  AnUBn: either(counted(a), counted(b)),
  Saffran: sequences("tpr", "glb", "Bdk", "PDT"),
  Gomez2: tested(["a1d", "a2d", "b1e", "b2e"], /^(a[12]d|b[12]e)$/),
  AnBn: counted((n) => a(n) + b(n)),
  Dyck: dyck,
  AnB2n: counted((n) => a(n) + b(2 * n)),
  AnBmCn: counted((n, m) => a(n) + b(m) + c(n)),
  AnBmCnpm: counted((n, m) => a(n) + b(m) + c(n + m)),
  AnBk: counted((n, m) => a(n) + b(n + m)),
  XXR: copied((x) => x + reversed(x)),
  Bach2: equalCounts("ab"),
  AnBnCn: counted((n) => a(n) + b(n) + c(n)),
  AnBnp1Cnp2: counted((n) => a(n) + b(n + 1) + c(n + 2)),
  AnBmCnDm: counted((n, m) => a(n) + b(m) + c(n) + d(m)),
  XX: copied((x) => x + x),
};

export const heldOut: Record<string, Language> = {
  AB: sequences("a", "b"),
  AAAA: tested("a", /^a{1,4}$/),
  Even: sequences("aa", "b"),
  ApBApp: { ...counted((n, m, k) => a(n) + `b${a(m)}`.repeat(k)), named: tested(["a", "ba"], /^a+(ba+)+$/) },
  AsBAsp: { ...counted((n, m, k) => a(n - 1) + `b${a(m - 1)}`.repeat(k)), named: tested("ab", /^a*(ba*)+$/) },
  ABaaaAB: tested("ab", /^[ab]+aaa[ab]+$/),
  CountA2: overAB((word) => count(word, "a") >= 2),
  aABb: tested("ab", /^a[ab]+b$/),
  ABnUBAn: either(counted(ab), counted(ba)),
  Elman: sequences("baa", "dii", "guuu"),
  Gomez6: tested(
    [..."123456"].flatMap((x) => [`a${x}d`, `b${x}e`]),
    /^(a[1-6]d|b[1-6]e)$/,
  ),
  AnCBn: counted((n) => `${a(n)}c${b(n)}`),
  AnABn: counted((n) => a(n) + ab(n)),
  ABnABAn: counted((n) => ab(n) + aba(n)),
  AnBmA2n: counted((n, m) => a(n) + b(m) + a(2 * n)),
  AnBmCm: counted((n, m) => a(n) + b(m) + c(m)),
  AnBmCmAn: counted((n, m) => a(n) + b(m) + c(m) + a(n)),
  AnUAnBn: either(
    counted(a),
    counted((n) => a(n) + b(n)),
  ),
  XXRI: copied((x) => x + reversed(swapped(x))),
  Unequal: overAB((word) => count(word, "a") !== count(word, "b")),
  AnBnC2n: counted((n) => a(n) + b(n) + c(2 * n)),
  AnB2nC3n: counted((n) => a(n) + b(2 * n) + c(3 * n)),
  AnBnCnDn: counted((n) => a(n) + b(n) + c(n) + d(n)),
  AnBnCnDnEn: counted((n) => a(n) + b(n) + c(n) + d(n) + e(n)),
  AnBmAnBm: counted((n, m) => a(n) + b(m) + a(n) + b(m)),
  AnBmAnBmCCC: counted((n, m) => a(n) + b(m) + a(n) + b(m) + c(3)),
  AnBmCnm: counted((n, m) => a(n) + b(m) + c(n * m)),
  XXI: copied((x) => x + swapped(x)),
  XXX: copied((x) => x + x + x),
  Bach3: equalCounts("abc"),
  An2: counted((n) => a(n * n)),
  A2en: counted((n) => a(2 ** (n - 1))),
  Fibo: counted((n) => a(fibonacci(n))),
  Count: counted((n) => times(n, (i) => `a${b(i + 1)}`).join("")),
};
