import { useMemo } from "preact/hooks";
import { Editor } from "../editor/Editor.tsx";
import type { Fault } from "../engine/messages.ts";
import { FaultNotice, faultMarks } from "../input/faults.tsx";
import { useAnswer } from "../store/useTask.ts";
import { Field } from "../ui/Field.tsx";
import { AsText } from "./AsText.tsx";
import { type ControlProps, isBlank } from "./control.ts";
import { Sketch } from "./Sketch.tsx";

/**
 * A sample, beside what the learner makes of it. That comes from the grader, so the two cannot differ.
 * A class has no preview, since a learner that has been taught would give the target away.
 */
export function Teach({ posed, desk, answer, onChange }: ControlProps) {
  const { text, counter = "" } = answer;
  const blank = isBlank(answer);
  const tried = useAnswer(
    (signal) => (blank ? undefined : desk.preview?.(answer, signal)),
    [desk, text, counter],
  );
  const submitted = desk.changed ? undefined : desk.mark;
  const mark = blank ? undefined : desk.preview ? tried.value : submitted;
  const { fault, exampleMarks, counterMarks } = useMemo(() => {
    const fault: Fault | undefined = mark?.error ? { ...mark.error, kind: "input" } : tried.fault;
    return {
      fault,
      exampleMarks: faultMarks(fault, "examples"),
      counterMarks: faultMarks(fault, "counter-examples"),
    };
  }, [mark, tried.fault]);
  const waiting = "Nothing yet";
  return (
    <div class={desk.preview && "model-editor"}>
      <div class="teach-texts">
        <Field title="Examples" hint="one a line">
          <Editor
            label="Examples"
            rows={5}
            example={posed.needs?.structures ? "Structures, such as FA(a, b)" : "Strings of the language"}
            value={text}
            marks={exampleMarks}
            onChange={(text) => onChange({ ...answer, text })}
          />
        </Field>
        {posed.needs?.counterExamples && (
          <Field title="Counter-examples">
            <Editor
              label="Counter-examples"
              rows={3}
              example="Strings to reject"
              value={counter}
              marks={counterMarks}
              onChange={(counter) => onChange({ ...answer, counter })}
            />
          </Field>
        )}
        {fault && <FaultNotice fault={{ ...fault, readings: undefined }} />}
      </div>
      {desk.preview && (
        <Field title="What the learner makes of them">
          <Sketch
            label="Picture of the learner’s model"
            model={mark?.model}
            stale={!tried.current}
            absent={mark && !fault ? mark.summary : waiting}
          />
          <AsText model={mark?.model} />
        </Field>
      )}
    </div>
  );
}
