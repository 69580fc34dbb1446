/** One student's work, an exercise at a time. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { LinkField } from "../../share/Ways.tsx";
import { sentence } from "../../store/engine.ts";
import { useAnswer } from "../../store/useTask.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Notice } from "../../ui/Notice.tsx";
import type { Joined, Marks, Row, Script as Sheets } from "../messages.ts";
import type { Classroom } from "./classroom.ts";
import { Guarded } from "./Guarded.tsx";
import { Sheet } from "./Sheet.tsx";
import { gradeOf, wordsOf } from "./scores.ts";
import "./script.css";

export interface Place {
  student: string;
  column: number;
}

function Admin({ room, row, linked }: { room: Classroom; row: Row; linked: boolean }) {
  const link = useSignal<string | undefined>(undefined);
  const path = ["students", row.id];
  return (
    <footer class="script-admin">
      {link.value && (
        <LinkField key={link.value} label="Private link" text={link.value} focused>
          Send it to this student alone: it opens their work. It is shown only this once.
        </LinkField>
      )}
      {linked && (
        <Guarded
          label="New private link"
          question="Make a new private link?"
          text={`It is for a student who has lost theirs. ${row.name} keeps all work, but the old link stops working on every device.`}
          consent="Replace the link"
          action={async () => (link.value = (await room.request<Joined>("POST", [...path, "key"])).url)}
        />
      )}
      <Guarded
        label="Delete this student"
        tone="danger"
        question="Delete this student?"
        text={`${row.name} and all of their answers will be gone for good.${linked ? "" : " A score that the gradebook has stays there."}`}
        consent="Delete for good"
        action={() => room.change("DELETE", path)}
      />
    </footer>
  );
}

interface Props {
  room: Classroom;
  marks: Marks;
  /** The students through whom one can step. */
  rows: Row[];
  place: Place;
  onMove: (to: Place | undefined) => void;
}

export function Script({ room, marks, rows, place: { student, column }, onMove }: Props) {
  const at = rows.findIndex(({ id }) => id === student);
  const row = rows[at];
  // A row is another object whenever a mark or a count in it has changed. A lost connection that is back asks anew too.
  const { value, fault } = useAnswer(
    async (signal) =>
      row && { student, ...(await room.request<Sheets>("GET", ["students", student], { signal })) },
    [row, !room.fault.value],
  );
  useEffect(() => {
    if (!row) onMove(undefined);
  }, [row]);
  if (!row) return null;

  const sheet =
    value?.student === student
      ? value.items.find(({ slot }) => slot === marks.exercises[column]?.slot)
      : undefined;
  const step = (by: number) => onMove({ student: rows.at((at + by) % rows.length)?.id ?? student, column });
  return (
    <Dialog title={row.name} class="script" onClose={() => onMove(undefined)}>
      <div class="script-head">
        <p>
          {row.score === null ? (
            "No score yet"
          ) : (
            <>
              <b>{row.score}</b> of 100 for the set
            </>
          )}
        </p>
        {rows.length > 1 && (
          <>
            <Button label="Previous student" icon="previous" bare onClick={() => step(-1)} />
            <span class="hint">
              {at + 1} of {rows.length}
            </span>
            <Button label="Next student" icon="next" bare onClick={() => step(1)} />
          </>
        )}
      </div>
      {row.gradebook && <Notice text={`The gradebook lacks this score. ${row.gradebook}`} />}
      {row.cells.length > 1 && (
        <ol class="script-choices" aria-label="Exercises">
          {row.cells.map((cell, i) => (
            <li key={i}>
              <button
                type="button"
                class="grade"
                data-grade={gradeOf(cell)}
                aria-current={i === column}
                aria-label={`Exercise ${i + 1}: ${wordsOf(cell)[1]}`}
                title={marks.exercises[i]?.title}
                onClick={() => onMove({ student, column: i })}
              >
                <small>{i + 1}</small> {wordsOf(cell)[0]}
              </button>
            </li>
          ))}
        </ol>
      )}
      {fault && <Notice fault text={`The work did not load: ${sentence(fault.message)}`} />}
      <div class="script-sheet">
        {sheet && <Sheet key={`${student} ${sheet.slot}`} sheet={sheet} number={column + 1} />}
      </div>
      <Admin key={student} room={room} row={row} linked={!!marks.url} />
    </Dialog>
  );
}
