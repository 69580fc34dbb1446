/** Runs every learner that suits the input, one at a time, so that each time is the learner's own. */

import { layout, type Picture } from "../diagram/picture.ts";
import { faultOf } from "../engine/client.ts";
import type { Dispute, Fault, LearnRequest, Recommendation, TrialResponse } from "../engine/messages.ts";
import { engine } from "../store/engine.ts";
import { sampleOptions } from "../store/learner.ts";
import { request } from "../store/request.ts";
import { picked } from "../store/result.ts";

export interface Trial extends Recommendation {
  /** Whether this very run is the page's. */
  inUse?: boolean;
  result?: TrialResponse;
  fault?: Fault;
  milliseconds?: number;
  picture?: Picture;
  /** Its answer on each string on which the results disagree. */
  answers?: { text: string; answer?: string; output?: string }[];
}

/** The learner in use runs with the page's own settings. It is the page's run if it also reads the sample alike. */
function trialOf(offered: Recommendation): Trial {
  const own = request.peek();
  const used = picked.peek() ?? { ...own, reader: undefined };
  if (offered.learner !== used.learner) return offered;
  const reader = { ...own.reader, ...used.reader };
  const inUse = Object.entries(offered.reader ?? {}).every(([name, value]) => reader[name] === value);
  return { ...offered, settings: used.settings, inUse };
}

export interface Comparison {
  trials: Trial[];
  /** Why each other learner does not suit. */
  unsuited: Record<string, string>;
  /** Absent until every trial has ended. */
  disputes?: Dispute[];
}

/** Reports the comparison each time that it grows. Pictures may come after the end. */
export async function runTrials(
  input: LearnRequest,
  signal: AbortSignal,
  report: (now: Comparison) => void,
): Promise<undefined> {
  const suit = await engine.call("suit", input, { signal });
  let now: Comparison = { trials: suit.trials.map(trialOf), unsuited: suit.unsuited };

  function update(change: Partial<Comparison>): void {
    now = { ...now, ...change };
    report(now);
  }

  function amend(learner: string, change: Partial<Trial>): void {
    update({
      trials: now.trials.map((trial) => (trial.learner === learner ? { ...trial, ...change } : trial)),
    });
  }

  async function attempt({ learner, settings, reader }: Recommendation): Promise<void> {
    const start = performance.now();
    const asked = {
      ...input,
      learner,
      settings: { ...settings, ...sampleOptions(learner) },
      reader: { ...input.reader, ...reader },
      draw: { stacked: true },
    };
    const answer = await engine.call("trial", asked, { signal }).catch(faultOf);
    const milliseconds = performance.now() - start;
    if ("message" in answer) return amend(learner, { fault: answer, milliseconds });
    amend(learner, { result: answer, milliseconds });
    const { figure, dot } = answer;
    if (!figure?.nodes || !dot) return;
    layout.draw(dot, signal).then(
      (svg) => amend(learner, { picture: { figure, svg } }),
      () => {}, // The card does without its thumbnail.
    );
  }

  report(now);
  for (const trial of now.trials) await attempt(trial);
  const found = now.trials.flatMap(({ learner, result }) => (result ? [{ learner, ...result }] : []));
  const { disputes } = await engine.call("dispute", { models: found.map(({ model }) => model) }, { signal });
  found.forEach(({ learner }, i) => {
    amend(learner, {
      answers: disputes.map((d) => ({ text: d.text, answer: d.answers[i], output: d.outputs[i] })),
    });
  });
  update({ disputes });
}
