import { useEffect } from "preact/hooks";
import { highlight } from "../diagram/light.ts";
import type { StepSummary } from "../engine/messages.ts";
import { sentence } from "../store/engine.ts";
import { needsTeacher } from "../store/request.ts";
import { steps } from "../store/result.ts";
import { teacher } from "../teacher/answers.ts";
import { Explained } from "../terms/Term.tsx";
import { Button } from "../ui/Button.tsx";
import { numeral } from "../ui/count.ts";
import { Icon } from "../ui/Icon.tsx";
import { Pairs } from "../ui/Pairs.tsx";
import { highlighter } from "./highlight.ts";
import { change, long, onKey, playing, skips, togglePlay, turnTo } from "./play.ts";
import "./steps.css";

/** Past this many, marks would overlap, so they are drawn as a band. */
const mostDots = 30;

/** A run with more steps than this to an example is counted in steps. */
const mostPerExample = 10;

/** The slider, over a mark for each step that says whether it agrees with the target. */
function Track({ list, index }: { list: StepSummary[]; index: number }) {
  return (
    <div class="track" data-dense={list.length > mostDots}>
      <div class="track-marks" aria-hidden="true">
        {list.map(({ agreement, changed }, i) => (
          <i key={i} data-agrees={agreement?.agrees} data-changed={skips.value && changed} />
        ))}
      </div>
      <input
        type="range"
        aria-label="Step"
        aria-valuetext={`Step ${index + 1} of ${list.length}`}
        aria-keyshortcuts=", . K"
        min={0}
        max={list.length - 1}
        value={index}
        onInput={(event) => turnTo(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

/** Goes to a change of the hypothesis. It is there before those are known, so that the slider does not move. */
function Skip({ direction }: { direction: -1 | 1 }) {
  if (!long.value) return null;
  return (
    <Button
      label={direction < 0 ? "Previous change" : "Next change"}
      icon={direction < 0 ? "back" : "forth"}
      bare
      disabled={!skips.value}
      onClick={() => turnTo(change(direction))}
    />
  );
}

/** Says why the list ends before the run does, if it does. A question speaks for itself. */
function Unlisted() {
  const { steps: list = [], more, interruption } = steps.listing.value ?? {};
  if (more)
    return <p class="hint">The run goes on, but only its first {numeral(list.length)} steps are listed.</p>;
  if (!interruption || interruption.question) return null;
  return <p class="hint">The steps break off here: {sentence(interruption.message)}</p>;
}

/** Goes through the steps of a run, and says what happened in the selected one. */
function Player() {
  useEffect(() => highlight(highlighter), []);
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  const [list, index] = [steps.list.value, steps.index.value];
  const step = list[index];
  const fault = steps.listing.fault;
  if (!step)
    return (
      <p class="steps-reason hint">
        {fault
          ? sentence(fault.message)
          : steps.listing.current
            ? "This run has no steps."
            : "Listing the steps…"}
      </p>
    );
  const { agreement, examples, reason } = step;
  const taken = list.at(-1)?.examples ?? 0;
  const total = list.length > mostPerExample * taken ? 0 : taken;
  return (
    <>
      <div class="steps-slider">
        <h2 class="caption">
          {total ? `Example ${examples}` : `Step ${index + 1}`}
          {steps.whole.value && ` of ${total || list.length}`}
        </h2>
        <Button
          label={playing.value ? "Pause" : "Play"}
          icon={playing.value ? "pause" : "play"}
          bare
          onClick={togglePlay}
        />
        <Skip direction={-1} />
        <Button label="Previous step" icon="previous" bare onClick={() => turnTo(index - 1)} />
        <Track list={list} index={index} />
        <Button label="Next step" icon="next" bare onClick={() => turnTo(index + 1)} />
        <Skip direction={1} />
      </div>
      <p class="steps-reason" aria-live="polite">
        <Explained text={reason} />
      </p>
      {index === list.length - 1 && <Unlisted />}
      <div class="steps-facts hint">
        {agreement && (
          <p data-agrees={agreement.agrees}>
            <Icon name={agreement.agrees ? "check" : "close"} />
            {agreement.text}
          </p>
        )}
        {!agreement && teacher.value?.target && (
          <p>{steps.listing.running ? "Comparing with the target…" : "Not compared with the target."}</p>
        )}
        <Pairs pairs={steps.showing.value?.facts} />
      </div>
    </>
  );
}

/** The steps, or the way in to them. It is one button either way, so that it keeps the focus. */
export function Steps() {
  const open = steps.open.value;
  if (!steps.offered.value || (needsTeacher.value && steps.index.value < 0)) return null;
  return (
    <section class={open ? "steps" : "steps-closed"} aria-label="Steps" data-current={steps.listing.current}>
      {!needsTeacher.value && (
        <div class="steps-door">
          <Button
            label={open ? "Close the steps" : "Step through"}
            icon={open ? "close" : "play"}
            tone="quiet"
            bare={open}
            onClick={() => steps.show(!open)}
          />
        </div>
      )}
      {open && <Player />}
    </section>
  );
}
