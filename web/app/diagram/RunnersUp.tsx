import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { fileString, filing, undoFiling } from "../store/filing.ts";
import { isAuto, needsTeacher } from "../store/request.ts";
import { candidate, learning, memorised, type Outcome, outcome } from "../store/result.ts";
import { edit, field } from "../store/work.ts";
import { Term } from "../terms/Term.tsx";
import { Button } from "../ui/Button.tsx";
import { Notice } from "../ui/Notice.tsx";
import "./runners.css";

const source = field("source");

/** The runners-up of an outcome. One answer settles all that share a question, so the first stands for them. */
function runnersOf({ candidates }: Outcome) {
  return candidates
    .flatMap(({ witness, statement }, index) => (witness ? [{ ...witness, statement, index }] : []))
    .filter(({ text }, at, all) => all.findIndex((other) => other.text === text) === at);
}

/** The last outcome of a run that ended. A first answer has no runners-up, and they would blink at each key. */
function useLastOutcome(): Outcome | undefined {
  const last = useRef(outcome.value);
  if (!learning.running) last.current = outcome.value;
  return last.current;
}

interface AskingProps {
  text: string;
  /** Of pairs: the outputs that yes and no give the text. */
  output?: string;
  instead?: string;
  onAnswer: (positive: boolean) => void;
  children: ComponentChildren;
}

/** A string to say yes or no to. */
function Asking({ text, output, instead, onAnswer, children }: AskingProps) {
  const shared = { bare: true, once: true, disabled: !learning.current || learning.running };
  return (
    <li>
      {children}
      <Button
        label={`Yes: add ${output ? `${text} → ${output}` : text} as an example`}
        icon="check"
        {...shared}
        onClick={() => onAnswer(true)}
      />
      <Button
        label={
          instead ? `No: add ${text} → ${instead} as an example` : `No: add ${text} as a counter-example`
        }
        icon="close"
        {...shared}
        onClick={() => onAnswer(false)}
      />
    </li>
  );
}

/** The models that nearly won, each with the question that would settle the matter, after any doubt of them all. */
export function RunnersUp() {
  const section = useRef<HTMLElement>(null);
  const last = useLastOutcome();
  const [runners, doubt] = [last ? runnersOf(last) : [], memorised.value ? undefined : last?.doubt];
  const { message, failed, before } = filing.value ?? {};
  const asks = runners.length > 0 || !!doubt;
  // Under `auto` they come and go as one types, so their row keeps its place.
  const expected = isAuto.value && !source.value && !needsTeacher.value && !last?.view?.traits.outputs;
  if (!asks && !message && !expected) return null;
  const question = last?.sample?.outputs ? "Is this the output?" : "Is the string in your language?";
  /** An answer replaces the buttons, so the focus waits on the section. */
  const keepingFocus = (action: () => void) => {
    section.current?.focus({ preventScroll: true });
    action();
  };
  const answer = (text: string, holder: number, output?: string, instead?: string) => (positive: boolean) =>
    keepingFocus(() => fileString(text, holder, positive, positive ? output : instead));
  return (
    <section ref={section} tabIndex={-1} class="runners" aria-label="Runners-up">
      <div class="runners-head">
        {doubt ? (
          <p class="doubt">{doubt.reason}</p>
        ) : (
          <>
            <h2 class="caption">
              <Term of="runner-up">Runners-up</Term>
            </h2>
            <p class="hint">{asks ? question : "None to show"}</p>
          </>
        )}
      </div>
      <ul class="fades">
        {doubt?.question && (
          <Asking text={doubt.question} onAnswer={answer(doubt.question, 0)}>
            <p class="runner">
              <span class="hint">Is this in your language?</span>
              <code>{doubt.question}</code>
            </p>
          </Asking>
        )}
        {runners.map(({ text, accepted, output, instead, statement, index }) => (
          <Asking
            key={index}
            text={text}
            output={output}
            instead={instead}
            onAnswer={answer(text, accepted ? index : 0, output, instead)}
          >
            <button
              type="button"
              class="runner"
              title={`Show ${statement ?? `number ${index + 1}`}`}
              aria-pressed={candidate.value === index}
              disabled={learning.running}
              onClick={() => edit({ candidate: candidate.value === index ? 0 : index })}
            >
              <span class="runner-statement">{statement ?? `#${index + 1}`}</span>{" "}
              {output ? (
                <span>
                  <code>
                    {text} → {output}
                  </code>{" "}
                  <span class="hint">and not</span> <code>{instead}</code>
                </span>
              ) : (
                <span>
                  <span class="hint">{accepted ? "accepts" : "rejects"}</span> <code>{text}</code>
                </span>
              )}
            </button>
          </Asking>
        ))}
      </ul>
      {message && (
        <Notice text={message} fault={failed}>
          {before && <Button label="Undo" tone="quiet" onClick={() => keepingFocus(undoFiling)} />}
        </Notice>
      )}
    </section>
  );
}
