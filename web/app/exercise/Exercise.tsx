import type { FunctionComponent } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { leaveWheel } from "../diagram/viewport.ts";
import type { Kind, Posed } from "../engine/messages.ts";
import { sentence } from "../store/engine.ts";
import { useAnswer } from "../store/useTask.ts";
import { Notice } from "../ui/Notice.tsx";
import { Build } from "./Build.tsx";
import { type ControlProps, isBlank } from "./control.ts";
import { Discover } from "./Discover.tsx";
import { Feedback } from "./Feedback.tsx";
import { Hints } from "./Hints.tsx";
import { Predict } from "./Predict.tsx";
import { Line, Prose } from "./Prose.tsx";
import { Refute } from "./Refute.tsx";
import { Submit } from "./Submit.tsx";
import { Teach } from "./Teach.tsx";
import type { Workbook } from "./workbook.ts";
import "./answers.css";

const controls: Record<Kind, FunctionComponent<ControlProps>> = {
  build: Build,
  teach: Teach,
  refute: Refute,
  predict: Predict,
  discover: Discover,
};

interface Props {
  book: Workbook;
  index: number;
}

function Terms({ posed: { alphabet, limits } }: { posed: Posed }) {
  if (alphabet.length + limits.length === 0) return null;
  return (
    <ul class="exercise-terms" aria-label="Terms">
      {alphabet.length > 0 && (
        <li>
          Symbols: <code>{alphabet.join(" ")}</code>
        </li>
      )}
      {limits.map((limit) => (
        <li key={limit}>{limit}</li>
      ))}
    </ul>
  );
}

function Work({ book, index, posed }: Props & { posed: Posed }) {
  const desk = useMemo(
    () => book.open(index, { format: posed.formats?.[0], text: "" }),
    [book, index, posed],
  );
  useEffect(() => desk.watch?.(), [desk]);
  const { answer } = desk;
  const barred = isBlank(answer) || !!desk.closed || desk.attemptsLeft === 0;
  const feedback = useRef<HTMLDivElement>(null);
  async function send(): Promise<void> {
    if (barred) return;
    await desk.submit(answer);
    requestAnimationFrame(() => feedback.current?.scrollIntoView({ block: "nearest" }));
  }
  const Control = controls[posed.kind];
  return (
    <>
      <Prose text={posed.prompt} />
      <Terms posed={posed} />
      <Hints hints={posed.hints} shown={desk.hints} onShow={desk.showHints} />
      <Control posed={posed} desk={desk} answer={answer} onChange={desk.write} onSubmit={send} />
      <Submit desk={desk} disabled={barred} onSubmit={send} />
      <Feedback head={feedback} mark={desk.mark} kind={posed.kind} />
    </>
  );
}

/** One exercise. All that it shows comes from the engine's `pose`, which leaves the target out. */
export function Exercise({ book, index }: Props) {
  const { value, fault, current } = useAnswer((signal) => book.pose(index, signal), [book, index]);
  const { length } = book.entries;
  const posed = current ? value : undefined;
  const place = length > 1 ? `Exercise ${index + 1} of ${length}` : "Exercise";
  return (
    <article class="exercise" tabIndex={-1} aria-label={place} onWheelCapture={leaveWheel}>
      {posed?.lesson && (
        <section class="exercise-lesson">
          <h2 class="caption">Lesson</h2>
          <Prose text={posed.lesson} />
        </section>
      )}
      {posed && (
        <header>
          <p class="caption">
            {place} · {posed.kind}
          </p>
          <h2 class={length === 1 && posed.title === book.title ? "unseen" : undefined}>
            <Line text={posed.title || place} />
          </h2>
        </header>
      )}
      {posed && <Work book={book} index={index} posed={posed} />}
      {fault && <Notice fault text={`This exercise cannot be shown: ${sentence(fault.message)}`} />}
      {!posed && !fault && <p class="aside exercise-wait">Opening the exercise…</p>}
    </article>
  );
}
