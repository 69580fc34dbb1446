/**
 * All that the lesson's views know of a set. The browser's workbook has the set and marks for itself;
 * a class's has only what its server sends. Each field may read a signal.
 */

import type { ExerciseAnswer, ExerciseQuery, Mark, Posed, Reply } from "../engine/messages.ts";

/** A line of the contents. */
export interface Entry {
  title: string;
  /** Whether the title has other letters when it is posed. */
  renamed?: boolean;
  /** Whether a lesson stands before it. */
  opens: boolean;
  /** Null if the answer could not be judged. */
  score?: number | null;
  /** Whether its answer has yet to reach a server. */
  waiting?: boolean;
}

export interface Workbook {
  readonly title: string;
  readonly entries: readonly Entry[];
  readonly score: number | null;
  /** The exercise on show, from 0. */
  readonly at: number;
  /** Changes when the exercise on show must be posed anew. */
  readonly edition: string;
  turn(at: number): void;
  pose(index: number, signal: AbortSignal): Promise<Posed>;
  /** `blank` is the answer before anything is written. */
  open(index: number, blank: ExerciseAnswer): Desk;
}

/** Where the last submission is, if it has to travel. */
export type Delivery = { state: "sending" | "received" } | { state: "waiting" | "refused"; why: string };

/** The work on one exercise. */
export interface Desk {
  /** What is in the answer's box. */
  readonly answer: ExerciseAnswer;
  /** Whether that differs from an answer that was submitted. */
  readonly changed: boolean;
  /** How many are on show. */
  readonly hints: number;
  readonly queries: readonly ExerciseQuery[];
  readonly mark: Mark | undefined;
  readonly marking: boolean;
  /** Why the answer was not marked. */
  readonly fault?: string;
  readonly delivery?: Delivery;
  /** If they are limited. */
  readonly attemptsLeft?: number;
  /** Whether nothing more may be submitted or asked. */
  readonly closed?: boolean;
  write(answer: ExerciseAnswer): void;
  showHints(count: number): void;
  /** Resolves when there is a mark, or none is coming soon. */
  submit(answer: ExerciseAnswer): Promise<void> | undefined;
  stop?(): void;
  /** Marks an answer without submitting it. */
  preview?(answer: ExerciseAnswer, signal: AbortSignal): Promise<Mark>;
  /** Adds a query to the log, and says whether it was new. It throws if the query cannot be read. */
  ask(query: ExerciseQuery): Promise<boolean>;
  /** One for each query. */
  replies(signal: AbortSignal): Reply[] | Promise<Reply[]>;
  /** Keeps the mark up to date, until the result is called. */
  watch?(): () => void;
}
