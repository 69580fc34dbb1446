/** Changing the learner. No way of doing so loses what was typed, or changes how the sample is read. */

import { catalog } from "gramfold:build";
import type { Option } from "../engine/messages.ts";
import { picked } from "./result.ts";
import { draft, edit } from "./work.ts";

type Settings = Record<string, string>;

function optionsOf(learner: string | undefined): Option[] {
  return catalog.learners.find(({ id }) => id === learner)?.options ?? [];
}

function only(settings: Settings | undefined, options: Option[]): Settings {
  return Object.fromEntries(
    Object.entries(settings ?? {}).filter(([key]) => options.some(({ name }) => name === key)),
  );
}

/**
 * The work's options that are about the sample, such as Known categories and Wrong labels: those that a learner
 * takes, or else all.
 */
export function sampleOptions(learner?: string): Settings {
  const options = learner ? optionsOf(learner) : catalog.learners.flatMap(({ id }) => optionsOf(id));
  const lasting = options.filter(({ type }) => type === "text" || type === "share");
  return only(draft.peek().work.settings, lasting);
}

/**
 * Turns to a learner, with the given settings, or `auto`'s for it, or else the numbers last typed for it:
 * k is one thing to `flat` and another to `testable`.
 * Options about the sample stay with the work, and so does the way `auto` read the sample.
 */
export function chooseLearner(learner: string, settings?: Settings, reader = picked.peek()?.reader): void {
  const { work, shelf } = draft.peek();
  const typed = optionsOf(work.learner).filter(({ type, name }) => type === "number" && name !== "effort");
  const numbers = { ...shelf?.numbers, [work.learner ?? ""]: only(work.settings, typed) };
  const pick = picked.peek();
  const usual = pick?.learner === learner ? pick.settings : numbers[learner];
  edit(
    {
      learner,
      settings: { ...(settings ?? usual), ...sampleOptions() },
      reader: reader ? { ...work.reader, ...reader } : work.reader,
    },
    { numbers },
  );
}
