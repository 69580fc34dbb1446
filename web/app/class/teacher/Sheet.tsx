/** A student's attempts at one exercise, each with its feedback. */

import { useSignal } from "@preact/signals";
import { leaveWheel } from "../../diagram/viewport.ts";
import type { ExerciseAnswer, Kind, Mark } from "../../engine/messages.ts";
import { isBlank } from "../../exercise/control.ts";
import { Said } from "../../exercise/Discover.tsx";
import { Feedback, subjectOf } from "../../exercise/Feedback.tsx";
import { Line, Prose } from "../../exercise/Prose.tsx";
import { Sketch } from "../../exercise/Sketch.tsx";
import { formatOf } from "../../model/formats.ts";
import { engine, sentence } from "../../store/engine.ts";
import { useAnswer } from "../../store/useTask.ts";
import { count } from "../../ui/count.ts";
import { Field } from "../../ui/Field.tsx";
import { Notice } from "../../ui/Notice.tsx";
import type { Sheet as Attempts } from "../messages.ts";
import { gradeOf, wordsOf } from "./scores.ts";
import { when } from "./when.ts";

function Text({ title, hint, text }: { title: string; hint?: string; text: string }) {
  return (
    <Field title={title} hint={hint}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it. */}
      <pre class="given" tabIndex={0}>
        {text.trimEnd() || " "}
      </pre>
    </Field>
  );
}

const whose = "The student’s";

function Answer({
  title,
  answer,
  kind,
  mark,
}: {
  title: string;
  answer: ExerciseAnswer;
  kind: Kind;
  mark?: Mark;
}) {
  const { format = "", text, counter } = answer;
  const subject = subjectOf(kind, whose);
  // A draft has no mark, and the server keeps a mark's model only for the latest attempt.
  const unread = !!format && !mark?.model;
  const read = useAnswer(
    (signal) => (unread ? engine.call("read", { source: { format, text } }, { signal }) : undefined),
    [unread, format, text],
  );
  const model = mark?.model ?? (unread && read.current ? read.value?.model : undefined);
  return (
    <div class="sheet-answer">
      <div>
        <Text title={title} hint={formatOf(format)?.title} text={text} />
        {counter && <Text title="Counter-examples" text={counter} />}
      </div>
      {model && (
        <Field title={subject}>
          <Sketch label={`Picture of ${subject.toLowerCase()}`} model={model} />
        </Field>
      )}
    </div>
  );
}

export function Sheet({ sheet, number }: { sheet: Attempts; number: number }) {
  const { kind, title, posed, fault, work, history } = sheet;
  /** The time of the attempt that was chosen. Until one is, the latest is on show. */
  const chosen = useSignal<string | undefined>(undefined);
  const attempt = history.find(({ received }) => received === chosen.value) ?? history.at(-1);
  // The server keeps only the latest attempts.
  const first = work.attempts - history.length + 1;
  return (
    <article class="sheet" onWheelCapture={leaveWheel}>
      <header>
        <p class="caption">
          Exercise {number} · {kind}
          {!!work.hints && ` · ${count(work.hints, "hint")} shown`}
        </p>
        <h3>
          <Line text={title} />
        </h3>
      </header>
      {fault && <Notice fault text={`This exercise cannot be posed: ${sentence(fault)}`} />}
      {posed && <Prose text={posed.prompt} />}
      {posed?.puzzle && <Prose text={posed.puzzle.question} />}
      {!!work.replies?.length && (
        <Field title="Questions">
          <ol class="replies" aria-label="Replies">
            {work.replies.map((reply, i) => (
              <Said key={i} query={work.queries?.[i]} reply={reply} />
            ))}
          </ol>
        </Field>
      )}
      {history.length > 1 && (
        <Field title="Attempts" hint="the last one counts">
          <ol class="script-choices" aria-label="Attempts">
            {history.map((each, i) => {
              const cell = {
                score: each.mark && !each.mark.unjudged ? each.mark.score : null,
                attempts: 1,
                pending: !each.mark && work.pending,
              };
              return (
                <li key={each.received}>
                  <button
                    type="button"
                    class="grade"
                    data-grade={gradeOf(cell)}
                    aria-current={each === attempt}
                    aria-label={`Attempt ${first + i}: ${wordsOf(cell)[1]}`}
                    onClick={() => (chosen.value = each.received)}
                  >
                    <small>{first + i}</small> {wordsOf(cell)[0]}
                  </button>
                </li>
              );
            })}
          </ol>
        </Field>
      )}
      {attempt && (
        <Answer
          title={`Answer, ${when(attempt.received)}`}
          answer={attempt.answer}
          kind={kind}
          mark={attempt.mark}
        />
      )}
      {attempt?.mark && <Feedback key={attempt.received} whose={whose} mark={attempt.mark} kind={kind} />}
      {attempt && !attempt.mark && (
        <p class="aside">{work.pending ? "It is being marked." : "It has no mark."}</p>
      )}
      {!attempt && <p class="aside">Nothing has been submitted.</p>}
      {!attempt && work.draft && !isBlank(work.draft) && (
        <Answer title="Draft" answer={work.draft} kind={kind} />
      )}
    </article>
  );
}
