import { catalog } from "gramfold:build";
import { useLayoutEffect, useRef } from "preact/hooks";
import { size } from "../diagram/Caption.tsx";
import { mount } from "../diagram/mount.ts";
import type { Picture } from "../diagram/picture.ts";
import { sentence } from "../store/engine.ts";
import { sampleOptions } from "../store/learner.ts";
import { count } from "../ui/count.ts";
import { Icon } from "../ui/Icon.tsx";
import type { Trial } from "./run.ts";

/** As many as a card has room for. */
const mostRules = 6;
const mostAnswers = 8;

function Drawn({ picture }: { picture: Picture }) {
  const sheet = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!sheet.current) return undefined;
    return mount(sheet.current, { ...picture, svg: picture.svg.replaceAll('<g id="', '<g id="thumbnail-') });
  }, [picture]);
  return <div ref={sheet} class="canvas-sheet" />;
}

function Thumbnail({ result, fault, picture }: Trial) {
  if (picture) return <Drawn picture={picture} />;
  if (fault?.kind === "budget") return <p class="hint">Nothing in a short run. Choose it to run in full.</p>;
  if (fault) return <p class="hint">No result: {sentence(fault.message)}</p>;
  if (!result || result.figure?.nodes) return <p class="hint">{result ? "Drawing…" : "Learning…"}</p>;
  const rules = result.figure?.rules;
  if (!rules) return <p class="hint">Too large for a thumbnail.</p>;
  const lines = rules.slice(0, mostRules).map(({ left, rights }) => `${left} → ${rights.join(" | ")}`);
  return <pre>{[...lines, ...(rules.length > mostRules ? ["…"] : [])].join("\n")}</pre>;
}

function facts({ result, milliseconds }: Trial): string {
  if (milliseconds === undefined) return "";
  const { figure, large, cut } = result ?? {};
  const time =
    milliseconds < 1000 ? `${Math.ceil(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
  return [figure ? size(figure) : large && count(large.states, "state"), time, cut && "cut short"]
    .filter(Boolean)
    .join(" · ");
}

/** One learner's result. The whole card is the button that chooses it. */
export function Card({ trial, onChoose }: { trial: Trial; onChoose: () => void }) {
  const { inUse = false } = trial;
  const learner = catalog.learners.find(({ id }) => id === trial.learner);
  const settings = Object.entries(trial.settings ?? {})
    .filter(([name]) => !(name in sampleOptions(trial.learner)))
    .map((pair) => pair.join(" "));
  return (
    <li class="trial" aria-label={trial.learner} aria-current={inUse}>
      <h3>
        <button type="button" aria-label={`Choose ${trial.learner}`} onClick={onChoose}>
          {trial.learner}
        </button>
        <span class="hint">{[...settings, ...(inUse ? ["in use"] : [])].join(" · ")}</span>
      </h3>
      <p class="hint">{learner?.summary}</p>
      <div class="thumbnail">
        <Thumbnail {...trial} />
      </div>
      <p class="hint">{facts(trial)}</p>
      <ul class="answers">
        {trial.answers?.slice(0, mostAnswers).map(({ text, answer, output }) => (
          <li key={text} class={`answer-${answer}`}>
            <span role="img" aria-label={answer === "unknown" ? "undecided on" : `${answer}s`}>
              {answer === "unknown" ? "?" : <Icon name={answer === "accept" ? "check" : "close"} />}
            </span>
            <code>{output ? `${text} → ${output}` : text}</code>
          </li>
        ))}
      </ul>
    </li>
  );
}
