// Generated from web/server/class/messages.go, where each field is described. Do not edit:
// run `go test ./web/server/class -run TypeScript -update`.

import type { ExerciseAnswer, ExerciseQuery, Kind, Mark, Posed, Reply } from "../engine/messages.ts";

export interface Attempt {
  received: string;
  answer: ExerciseAnswer;
  mark?: Mark;
}

export interface Cell {
  score: number | null;
  attempts: number;
  pending?: boolean;
}

export interface Column {
  slot: number;
  kind: Kind;
  title: string;
  mistakes: Mistake[];
}

export interface Created {
  id: string;
  url: string;
  teacher: string;
}

export interface Item {
  slot: number;
  kind: Kind;
  title: string;
  posed?: Posed;
  fault?: string;
  work: Work;
}

export interface Joined {
  key: string;
  url: string;
}

export interface Joining {
  name: string;
}

export interface Marks {
  title: string;
  attempts: number;
  locked: boolean;
  closed: boolean;
  url?: string;
  author: boolean;
  exercises: Column[];
  students: Row[];
}

export interface Mistake {
  text: string;
  accepted: boolean;
  variant?: number;
  students: number;
}

export interface Progress {
  work: Work;
  score: number | null;
}

export interface Question {
  query: ExerciseQuery;
}

export interface Row {
  id: string;
  name: string;
  score: number | null;
  cells: Cell[];
  gradebook?: string;
}

export interface Rules {
  attempts: number;
  locked: boolean;
  closed: boolean;
}

export interface Script {
  name: string;
  items: Sheet[];
}

export interface Sheet {
  slot: number;
  kind: Kind;
  title: string;
  posed?: Posed;
  fault?: string;
  work: Work;
  history: Attempt[];
}

export interface Sketch {
  draft?: ExerciseAnswer;
  hints?: number;
}

export interface Submission {
  id?: string;
  age?: number;
  answer: ExerciseAnswer;
}

export interface View {
  title: string;
  attempts: number;
  locked: boolean;
  closed: boolean;
  platform?: boolean;
  student?: string;
  studentId?: string;
  score: number | null;
  items: Item[];
}

export interface Work {
  draft?: ExerciseAnswer;
  hints?: number;
  attempts: number;
  answer?: ExerciseAnswer;
  mark?: Mark;
  pending?: boolean;
  queries?: ExerciseQuery[];
  replies?: Reply[];
}
