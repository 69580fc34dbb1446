/** How the class did on each exercise, and on which strings it went wrong. */

import { kinds } from "../../author/kinds.ts";
import { Line } from "../../exercise/Prose.tsx";
import { Button } from "../../ui/Button.tsx";
import { count } from "../../ui/count.ts";
import type { Cell, Marks, Mistake } from "../messages.ts";
import { answered, type Grade, gradeOf } from "./scores.ts";
import "./exercises.css";

const shares: [Grade, string][] = [
  ["right", "right"],
  ["part", "partly right"],
  ["wrong", "wrong"],
  ["unjudged", "with no score"],
  ["pending", "being marked"],
];

function Spread({ cells, students }: { cells: Cell[]; students: number }) {
  const parts = shares
    .map(([grade, words]) => ({ grade, words, n: cells.filter((cell) => gradeOf(cell) === grade).length }))
    .filter(({ n }) => n > 0);
  return (
    <>
      <div class="summary-bar">
        {parts.map(({ grade, n }) => (
          <span key={grade} data-grade={grade} style={{ width: `${(100 * n) / students}%` }} />
        ))}
      </div>
      <p class="hint">
        {cells.length === 0
          ? "No answers yet"
          : `${cells.length} of ${students} answered: ${parts.map(({ n, words }) => `${n} ${words}`).join(", ")}`}
      </p>
    </>
  );
}

function Mistakes({ title, mistakes }: { title: string; mistakes: Mistake[] }) {
  if (mistakes.length === 0) return null;
  return (
    <div class="summary-mistakes">
      <h3 class="caption">{title}</h3>
      <ol aria-label={title}>
        {mistakes.map(({ text, variant, students }) => (
          <li key={`${variant} ${text}`}>
            <code>{text}</code>{" "}
            <span class="hint">
              {count(students, "student")}
              {variant ? `, variant ${variant}` : ""}
            </span>
          </li>
        ))}
      </ol>
    </div>
  );
}

export function Exercises({
  marks: { exercises, students },
  onMend,
}: {
  marks: Marks;
  onMend?: (at: number) => void;
}) {
  return (
    <ol class="summaries" aria-label="Exercises">
      {exercises.map(({ slot, kind, title, mistakes }, i) => (
        <li key={slot} class="summary">
          <header>
            <p class="caption">
              Exercise {i + 1} · {kinds[kind].title}
            </p>
            <h2>
              <Line text={title} />
            </h2>
            {onMend && (
              <Button label={`Mend exercise ${i + 1}`} icon="pencil" bare onClick={() => onMend(i)} />
            )}
          </header>
          <Spread cells={answered(students, i)} students={students.length} />
          <Mistakes title="Wrongly rejected" mistakes={mistakes.filter(({ accepted }) => !accepted)} />
          <Mistakes title="Wrongly accepted" mistakes={mistakes.filter(({ accepted }) => accepted)} />
        </li>
      ))}
    </ol>
  );
}
