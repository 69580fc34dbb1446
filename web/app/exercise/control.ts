import type { ExerciseAnswer, Posed } from "../engine/messages.ts";
import type { Desk } from "./workbook.ts";

/** What the control of each kind of answer is given. */
export interface ControlProps {
  posed: Posed;
  desk: Desk;
  answer: ExerciseAnswer;
  onChange: (answer: ExerciseAnswer) => void;
  onSubmit: () => void;
}

export function same(x: ExerciseAnswer | undefined, y: ExerciseAnswer | undefined): boolean {
  const parts = (a?: ExerciseAnswer) =>
    JSON.stringify([a?.format, a?.text, a?.counter || "", a?.queries ?? []]);
  return parts(x) === parts(y);
}

export function isBlank({ text, counter = "" }: ExerciseAnswer): boolean {
  return (text + counter).trim() === "";
}
