/** Sums over the table of marks. */

import type { Cell, Row } from "../messages.ts";

/** The mean of the scores that there are. */
export function mean(scores: (number | null)[]): number | null {
  const given = scores.filter((score) => score !== null);
  if (given.length === 0) return null;
  const exact = given.reduce((sum, score) => sum + score) / given.length;
  // Only full marks all round make 100.
  return exact < 100 ? Math.min(Math.round(exact), 99) : 100;
}

/** The cells of a column that have an answer. */
export function answered(students: Row[], column: number): Cell[] {
  return students.flatMap(({ cells }) => cells[column] ?? []).filter(({ attempts }) => attempts > 0);
}

export type Grade = "right" | "part" | "wrong" | "pending" | "unjudged" | "blank";

export function gradeOf({ score, attempts, pending }: Cell): Grade {
  if (pending) return "pending";
  if (score === null) return attempts > 0 ? "unjudged" : "blank";
  if (score === 100) return "right";
  return score > 0 ? "part" : "wrong";
}

const signs: Partial<Record<Grade, [string, string]>> = {
  pending: ["…", "being marked"],
  unjudged: ["?", "no score"],
  blank: ["·", "no answer"],
};

/** What a cell shows, and what it says aloud. */
export function wordsOf(cell: Cell): [sign: string, words: string] {
  return signs[gradeOf(cell)] ?? [`${cell.score}`, `${cell.score}`];
}
