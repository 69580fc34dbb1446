import { catalog } from "gramfold:build";
import { useRef } from "preact/hooks";
import { drawing } from "../diagram/picture.ts";
import { busy, retryStopped, stopAll, stopped } from "../store/busy.ts";
import { sentence } from "../store/engine.ts";
import { chooseLearner } from "../store/learner.ts";
import { lacksTeacher } from "../store/request.ts";
import { candidate, learning, outcome, picked, progress, steps } from "../store/result.ts";
import { awaitingLink, draft, edit } from "../store/work.ts";
import { question } from "../teacher/answers.ts";
import { Explained } from "../terms/Term.tsx";
import { Button } from "../ui/Button.tsx";
import { capitalised } from "../ui/count.ts";
import "./input.css";

/** Each request to search longer multiplies the effort by this. */
const longer = 8;

/** The option that lengthens the learner's search, if it has one. */
function effortOption() {
  const { learner, source } = draft.value.work;
  const options = source
    ? []
    : catalog.learners.find(({ id }) => id === (picked.value?.learner ?? learner))?.options;
  return options?.find(({ name }) => name === "effort");
}

/** The effort to offer, if the last search gave up and can go further. */
function moreEffort(): number | undefined {
  const fault = learning.fault;
  const gaveUp = fault ? fault.kind === "budget" : outcome.value?.complete === false;
  const most = effortOption()?.max ?? 0;
  const now = Number(draft.value.work.settings?.effort ?? 1);
  return gaveUp && !learning.running && now < most ? Math.min(now * longer, most) : undefined;
}

/** `auto` has no options, so this turns to the learner that it chose. */
function searchLonger(effort: number): void {
  const { learner = "", settings } = picked.value ?? draft.value.work;
  chooseLearner(learner, { ...settings, effort: `${effort}` });
}

/** What a run that has ended can claim. */
function claim(complete: boolean | undefined, heldOut: string | undefined): string[] {
  const listed = draft.value.work.settings?.all === "true";
  if (steps.active.value) return ["This is a step of the run, not its result"];
  if (candidate.value > 0 && !listed) return ["A runner-up: it fits the sample, but the first scores better"];
  if (heldOut && complete) return [heldOut];
  if (outcome.value?.doubt?.memorised) return ["More pairs of one kind would help"];
  // A contest proves nothing, and any doubt of its winner stands with the runners-up.
  if (outcome.value?.candidates[0]?.learner && complete)
    return [outcome.value.doubt ? "More examples would help" : "The best fit that was found"];
  if (!effortOption()) return complete === false ? ["The search is incomplete"] : [];
  if (listed) return [complete ? "The list is complete" : "The list may lack some grammars"];
  return [complete ? "Proved best in the class searched" : "Fits the sample, but is not proved best"];
}

function searching(): string {
  if (draft.value.pinned) return "This is the model that the link holds; learning it again…";
  const text = progress.value?.text || "working";
  return learning.current ? `Showing the best so far; ${text}…` : `${capitalised(text)}…`;
}

function describe(): string {
  if (awaitingLink.value) return "Opening the link…";
  if (learning.running) return searching();
  if (busy.value) return drawing.running ? "Drawing…" : "Working…";
  if (stopped.value)
    return learning.fault && learning.current ? "Stopped, with the best result so far." : "Stopped.";
  if (lacksTeacher.value) return "Waiting for a teacher.";
  if (question.value) return "Waiting for your answer.";
  if ((learning.fault ?? outcome.value)?.question) return "The next question is at the last step.";
  if (learning.fault) return "No result.";
  if (draft.value.pinned) return "This is the model that the link holds.";
  const { complete, heldOut, notes = [] } = outcome.value ?? {};
  return [...claim(complete, heldOut), ...notes].map(sentence).join(" ") || "Up to date.";
}

/** How the run is going, and the way to end it. */
export function Status() {
  const { pinned, work } = draft.value;
  const effort = moreEffort();
  const done = learning.running ? progress.value?.done : 0;
  // A short word of progress does not shrink the bar, or the fields above would jump at each key.
  const bar = useRef<HTMLDivElement>(null);
  const minHeight = busy.value ? `${bar.current?.getBoundingClientRect().height ?? 0}px` : undefined;
  return (
    <div ref={bar} class="status" data-busy={busy.value} style={{ minHeight }}>
      <p class="hint">
        <Explained text={describe()} />
      </p>
      {stopped.value && <Button label="Run again" onClick={retryStopped} />}
      {learning.fault?.kind === "internal" && !stopped.value && !learning.running && (
        <Button label="Run again" onClick={() => learning.retry()} />
      )}
      {effort && <Button label="Search longer" onClick={() => searchLonger(effort)} />}
      {pinned && !work.source && (
        <Button label="Learn again" onClick={() => edit({ learner: work.learner })} />
      )}
      <Button label="Stop" icon="stop" disabled={!busy.value} onClick={stopAll} />
      {done ? <progress aria-label="Progress" value={done} /> : null}
    </div>
  );
}
