import type { Ref } from "preact";
import { useState } from "preact/hooks";
import type { Finding, Kind, Mark } from "../engine/messages.ts";
import { Run } from "../run/Run.tsx";
import { engine } from "../store/engine.ts";
import { useAnswer } from "../store/useTask.ts";
import { Icon } from "../ui/Icon.tsx";
import { Line } from "./Prose.tsx";
import "./feedback.css";

/** Whose model the wrong strings are wrong in. */
const subjects: Partial<Record<Kind, string>> = { teach: "The learner’s model", refute: "The hypothesis" };

export function subjectOf(kind: Kind, whose: string): string {
  return subjects[kind] ?? `${whose} model`;
}

/** The strings that are wrong in one direction, with the path or tree of the one chosen. */
function Wrong({ title, findings, model }: { title: string; findings: Finding[]; model?: string }) {
  const [chosen, choose] = useState<string | undefined>(undefined);
  const finding = findings.find(({ text }) => text === chosen) ?? findings[0];
  const ran = useAnswer(
    (signal) =>
      model && finding && !finding.report
        ? engine.call("run", { model, text: finding.text, line: 1 }, { signal })
        : undefined,
    [model, finding],
  );
  if (!finding) return null;
  const report = finding.report ?? (ran.current ? ran.value?.report : undefined);
  return (
    <section class="wrong" aria-label={title}>
      <h3>{title}</h3>
      <ul>
        {findings.map(({ text }) => (
          <li key={text}>
            <button type="button" aria-pressed={text === finding.text} onClick={() => choose(text)}>
              <code>{text}</code>
            </button>
          </li>
        ))}
      </ul>
      {report && <Run report={report} />}
    </section>
  );
}

interface Props {
  mark: Mark | undefined;
  kind: Kind;
  /** Gets the element that holds the score. */
  head?: Ref<HTMLDivElement>;
  /** Whose answer it is, for a reader who did not give it. */
  whose?: string;
}

/** The score of the submitted answer, and the reasons for it. */
export function Feedback({ mark, kind, head, whose = "Your" }: Props) {
  const subject = subjectOf(kind, whose);
  const right = mark?.score === 100;
  return (
    <section class="feedback" aria-label="Feedback" data-right={mark && right}>
      <div ref={head} class="feedback-head" role="status">
        {mark && (
          <>
            <p class="feedback-score">
              {right && <Icon name="check" />}
              {mark.unjudged ? (
                <span class="hint">No score</span>
              ) : (
                <>
                  <b>{mark.score}</b> <span class="hint">of 100</span>
                </>
              )}
            </p>
            <div>
              <p class="feedback-summary">
                <Line text={mark.summary} />
              </p>
              {mark.notes.map((note) => (
                <p key={note}>
                  <Line text={note} />
                </p>
              ))}
              {mark.reach && <p class="hint">{mark.reach}</p>}
            </div>
          </>
        )}
      </div>
      {!!mark?.findings.length && (
        <div class="feedback-strings">
          {[false, true].map((accepted) => (
            <Wrong
              key={accepted}
              title={`${subject} wrongly ${accepted ? "accepts" : "rejects"}`}
              findings={mark.findings.filter((finding) => finding.accepted === accepted)}
              model={mark.model}
            />
          ))}
        </div>
      )}
    </section>
  );
}
