/** What a browser keeps of a class. It is saved as JSON, so a field keeps its name and meaning. */

import type { ExerciseAnswer } from "../../engine/messages.ts";
import { readJSON, remove, write } from "../../store/storage.ts";
import type { Sketch, View } from "../messages.ts";
import { Locker } from "./locker.ts";

/** A student's key, and what the server last showed them. */
export interface Visit {
  key: string;
  view: View;
  /** Whether the view is the browser's copy, since the server did not answer. */
  stale?: boolean;
}

/** A submission that the server has not acknowledged. */
export interface Unsent {
  id: string;
  slot: number;
  /** The exercise's, which may be gone by the time it is refused. */
  title: string;
  answer: ExerciseAnswer;
  /** By this browser's clock, in milliseconds. */
  made: number;
  /** The server's reason. The answer is then kept for the student, and not sent again. */
  refusal?: string;
}

export function visitKey(id: string): string {
  return `gramfold:class:${id}`;
}

export function recall(id: string): Visit | undefined {
  return readJSON<Visit>(visitKey(id), "sessionStorage") ?? readJSON<Visit>(visitKey(id));
}

/** Reports whether it was kept. A course platform says who the student is, so its key goes with the tab. */
export function remember(id: string, visit: Visit): boolean {
  return write(visitKey(id), JSON.stringify(visit), visit.view.platform ? "sessionStorage" : "localStorage");
}

export function forget(id: string): void {
  remove(visitKey(id));
  remove(visitKey(id), "sessionStorage");
}

/** A student's work that the server lacks. It is filed under their id, since keys change and names repeat. */
export function lockersOf(id: string, { studentId }: View) {
  const prefix = `${visitKey(id)}:${studentId}:`;
  return {
    outbox: new Locker<Unsent>(`${prefix}answer:`),
    sketches: new Locker<Sketch>(`${prefix}sketch:`),
    /** The slot of the exercise on show. */
    bookmark: `${prefix}at`,
  };
}
