import { computed, useSignalEffect } from "@preact/signals";
import { Editor } from "../editor/Editor.tsx";
import type { Mark } from "../editor/marks.ts";
import type { Verdict } from "../engine/messages.ts";
import { gallery } from "../gallery/entries.ts";
import { FaultNotice, faultMarks } from "../input/faults.tsx";
import { learning, sample } from "../store/result.ts";
import { draft, edit, identity } from "../store/work.ts";
import { Field } from "../ui/Field.tsx";
import { goToLine, line } from "./running.ts";
import { testing, tests, verdicts, withheld, wordFor } from "./verdicts.ts";

function markOf(verdict: Verdict): Mark {
  const { line, output, expectedOutput, surprise } = verdict;
  if (verdict.guess) return { line, kind: "unknown", note: wordFor(verdict) };
  if (output) {
    const wrong = expectedOutput && expectedOutput !== output;
    return { line, kind: wrong ? "reject" : "accept", note: `${wrong ? "but gives" : "→"} ${output}` };
  }
  const kind = verdict.accepted ? "accept" : "reject";
  const mislabelled = verdict.expected && verdict.expected !== kind && !verdict.undecided;
  const remarks = [mislabelled && "against its label", surprise && `${surprise.bits.toFixed(1)} bits`];
  return { line, kind, note: [wordFor(verdict), ...remarks].filter(Boolean).join(", ") };
}

const marks = computed(() => [
  ...faultMarks(testing.fault),
  ...(withheld.value ? [] : verdicts.value.map(markOf)),
]);

/** The draft that began as the opening page, if any has. */
let opening: number | undefined;

/** The opening page's test strings are not the user's. They go once the examples have none of their symbols. */
function dropOpeningTests(): void {
  if (draft.value.entry === gallery[0].id) opening = identity.peek();
  const [text, symbols] = [tests.value, learning.current && sample.value?.symbols];
  if (opening !== identity.peek() || !text || text !== gallery[0].state.tests || !symbols) return;
  if (!symbols.some((symbol) => text.includes(symbol))) edit({ tests: "" });
}

export function Tests() {
  useSignalEffect(dropOpeningTests);
  const all = verdicts.value;
  const accepted = all.filter((verdict) => verdict.accepted).length;
  const have = all.some((verdict) => verdict.output || verdict.guess) ? "with an output" : "in the language";
  return (
    <Field
      title="Test strings"
      hint={all.length > 1 && !withheld.value && `${accepted} of ${all.length} ${have}`}
    >
      <Editor
        label="Test strings"
        rows={3}
        example="Strings to try on the result"
        value={tests.value ?? ""}
        marks={marks.value}
        onChange={(text) => edit({ tests: text })}
        line={line.value}
        onLine={goToLine}
      />
      <FaultNotice fault={testing.fault} />
    </Field>
  );
}
