import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Rewriting as Listing, View } from "../engine/messages.ts";
import { Spans } from "../statement/Spans.tsx";
import { Button } from "../ui/Button.tsx";
import { count, numeral } from "../ui/count.ts";
import "./rewriting.css";

/** This many rows lay out within a frame. */
const page = 50;
/** Fewer rows than this are read at a glance, and need no search. */
const searchable = 20;

interface PartProps<Row> {
  title: string;
  /** The heading of the first column, if that is not the title. */
  heading?: string;
  /** The heading of the last column, if that needs one. */
  aside?: string;
  rows: Row[];
  cells: (row: Row) => ComponentChildren;
}

function Part<Row>({ title, heading, aside, rows, cells }: PartProps<Row>) {
  const limit = useSignal(page);
  if (rows.length === 0) return null;
  return (
    <>
      <table class="rewriting" aria-label={title}>
        <thead>
          <tr>
            <th scope="col">{heading ?? title}</th>
            {aside ? <th scope="col">{aside}</th> : <td />}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, limit.value).map((row, i) => (
            <tr key={i}>{cells(row)}</tr>
          ))}
        </tbody>
      </table>
      {rows.length > limit.value && (
        <Button
          label={`Show more of the ${numeral(rows.length)} ${title.toLowerCase()}`}
          onClick={() => (limit.value += 2 * page)}
        />
      )}
    </>
  );
}

/** The parts of a listing that have every word of a search. */
function narrowed({ rules, classes, exceptions }: Listing, search: string): Listing {
  const words = search.split(/[\s;]+/);
  const has = (text: string) => words.every((word) => text.includes(word));
  return {
    rules: rules.filter(({ line }) => has(line.map(({ text }) => text).join(""))),
    classes: classes.filter(({ name, members }) => has(`${name} ${members}`)),
    exceptions: exceptions.filter(has),
  };
}

/** Rewrite rules in their order, each with how many examples it covers, and then the classes and the exceptions. */
export function Rewriting({ view: { rewriting } }: { view: View }) {
  const search = useSignal("");
  if (!rewriting) return null;
  const size = rewriting.rules.length + rewriting.exceptions.length;
  const { rules, classes, exceptions } = narrowed(rewriting, size > searchable ? search.value : "");
  const most = rewriting.rules.reduce((max, { covers }) => Math.max(max, covers), 0);
  return (
    <>
      {size > searchable && (
        <label class="rewriting-search">
          <input
            type="search"
            aria-label="Find a rule"
            placeholder="Find letters or tags"
            value={search.value}
            onInput={({ currentTarget }) => (search.value = currentTarget.value)}
          />
          <span class="hint" role="status">
            {count(rules.length, "rule")}, {count(exceptions.length, "exception")}
          </span>
        </label>
      )}
      <Part
        title="Rules"
        heading="The first that matches applies"
        aside={most > 0 ? "Examples" : undefined}
        rows={rules}
        cells={({ line, covers }) => (
          <>
            <td>
              <Spans line={line} />
            </td>
            <td class="covers" style={{ "--share": covers / Math.max(most, 1) }}>
              {most > 0 && numeral(covers)}
            </td>
          </>
        )}
      />
      <Part
        title="Classes"
        rows={classes}
        cells={({ name, members }) => (
          <td colSpan={2}>
            <code>
              <span class="as-class">{name}</span> <span class="as-sign">=</span> {members}
            </code>
          </td>
        )}
      />
      <Part
        title="Exceptions"
        rows={exceptions}
        cells={(pair) => (
          <td colSpan={2}>
            <code>{pair}</code>
          </td>
        )}
      />
      <p class="hint rewriting-key">
        <code>A → B / L _ R</code> writes B for A between L and R, and <code>#</code> is the edge of the word.
        The rest of the word is copied.
      </p>
    </>
  );
}
