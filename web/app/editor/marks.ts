import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

/** A remark on one line of an editor. */
export interface Mark {
  /** From 1. */
  line: number;
  kind: "fault" | "accept" | "reject" | "basis" | "overruled" | "unknown";
  /** A word or two, shown at the end of the line. It is no part of the text. */
  note?: string;
}

export const setMarks = StateEffect.define<readonly Mark[]>();

function decorate(doc: Text, marks: readonly Mark[]): DecorationSet {
  const ranges = marks
    .filter(({ line }) => line >= 1 && line <= doc.lines)
    .map(({ line, kind, note }) =>
      Decoration.line({ class: `mark-${kind}`, attributes: note ? { "data-note": note } : {} }).range(
        doc.line(line).from,
      ),
    );
  return Decoration.set(ranges, true);
}

/** Marks follow their lines through edits, until new ones are set. */
export const markField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    const fresh = effects.find((effect) => effect.is(setMarks));
    return fresh ? decorate(newDoc, fresh.value) : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
