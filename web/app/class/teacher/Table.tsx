/** Students by exercises. */

import { type Signal, useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { Line } from "../../exercise/Prose.tsx";
import { count } from "../../ui/count.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { Marks, Row } from "../messages.ts";
import type { Classroom } from "./classroom.ts";
import { type Place, Script } from "./Script.tsx";
import { answered, gradeOf, mean, wordsOf } from "./scores.ts";
import "./table.css";

/** With more exercises than this, a column is headed by its number alone. */
const maxTitled = 8;
/** A class with more students than this gets a search box. */
const maxUnsearched = 10;

type Order = "name" | "score";

function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** Tab stops only at the name, from which all of a student's work can be reached. */
function Student({ row, open }: { row: Row; open: Signal<Place | undefined> }) {
  return useMemo(() => {
    const show = (column: number) => (open.value = { student: row.id, column });
    return (
      <tr>
        <th scope="row">
          <button
            type="button"
            onClick={() =>
              show(
                Math.max(
                  0,
                  row.cells.findIndex(({ attempts }) => attempts > 0),
                ),
              )
            }
          >
            <bdi>{row.name}</bdi>
          </button>
          {row.gradebook && <p class="marks-gradebook">Gradebook: {row.gradebook}</p>}
        </th>
        <td class="marks-total">{row.score ?? "–"}</td>
        {row.cells.map((cell, i) => {
          const [sign, words] = wordsOf(cell);
          const label = `Exercise ${i + 1}: ${words}${cell.attempts > 0 ? `, ${count(cell.attempts, "attempt")}` : ""}`;
          return (
            <td key={i}>
              <button
                type="button"
                class="grade"
                tabIndex={-1}
                data-grade={gradeOf(cell)}
                aria-label={label}
                title={label}
                onClick={() => show(i)}
              >
                {sign}
              </button>
            </td>
          );
        })}
      </tr>
    );
  }, [row]);
}

export function Table({ room, marks }: { room: Classroom; marks: Marks }) {
  const { students, exercises } = marks;
  const sought = useSignal("");
  const order = useSignal<Order>("name");
  const open = useSignal<Place | undefined>(undefined);
  const searchable = students.length > maxUnsearched || !!sought.value;
  const rows = students.filter(({ name }) => folded(name).includes(folded(sought.value.trim())));
  if (order.value === "score") rows.sort((a, b) => (a.score ?? -1) - (b.score ?? -1));
  const unsent = students.filter(({ gradebook }) => gradebook).length;
  const started = students.filter(({ cells }) => cells.some(({ attempts }) => attempts > 0));
  const titled = exercises.length <= maxTitled;

  const sorter = (by: Order, label: string) => (
    <th scope="col" class={`marks-${by}`} aria-sort={order.value === by ? "ascending" : undefined}>
      <button type="button" class="caption" onClick={() => (order.value = by)}>
        {label}
        <Icon name="down" />
      </button>
    </th>
  );
  return (
    <div class="marks">
      <div class="marks-tools">
        {searchable && (
          <input
            class="control"
            type="search"
            aria-label="Find a student"
            placeholder="Find a student"
            value={sought.value}
            onInput={(event) => (sought.value = event.currentTarget.value)}
          />
        )}
        <p class="hint">
          Scores are of 100. Choose one to see the answer. A mean is of those who have answered.
        </p>
        {unsent > 0 && <p class="marks-unsent">The gradebook lacks {count(unsent, "score")}.</p>}
      </div>
      <div class="marks-scroll">
        <table aria-label="Marks" data-titled={titled}>
          <thead>
            <tr>
              {sorter("name", "Student")}
              {sorter("score", "Score")}
              {exercises.map(({ slot, title }, i) => (
                <th key={slot} scope="col" title={title}>
                  <b>{i + 1}</b>{" "}
                  <span class={titled ? undefined : "unseen"}>
                    <Line text={title} />
                  </span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <Student key={row.id} row={row} open={open} />
            ))}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">Mean</th>
              <td class="marks-total">{mean(started.map(({ score }) => score)) ?? "–"}</td>
              {exercises.map(({ slot }, i) => (
                <td key={slot}>{mean(answered(students, i).map(({ score }) => score)) ?? "–"}</td>
              ))}
            </tr>
          </tfoot>
        </table>
      </div>
      {rows.length === 0 && (
        <p class="aside" role="status">
          No student has that in their name.
        </p>
      )}
      {open.value && (
        <Script room={room} marks={marks} rows={rows} place={open.value} onMove={(to) => (open.value = to)} />
      )}
    </div>
  );
}
