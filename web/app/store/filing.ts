/** Filing a string that the page asked about in the user's own text, and taking that back. */

import { computed } from "@preact/signals";
import { faultOf } from "../engine/client.ts";
import type { LinkState } from "../engine/messages.ts";
import { count } from "../ui/count.ts";
import { engine, sentence } from "./engine.ts";
import { request } from "./request.ts";
import { outcome, overruled, picked } from "./result.ts";
import { Task } from "./task.ts";
import { draft, edit, identity } from "./work.ts";

type Texts = Pick<LinkState, "examples" | "counterExamples">;

interface Filing {
  /** The texts as the filing left them. Its message is shown until they change. */
  after: Texts;
  before?: Texts;
  message?: string;
  failed?: boolean;
}

const last = new Task<Filing>();
identity.subscribe(() => {
  last.stop();
  last.forget();
});

function same(a: Texts, b: Texts): boolean {
  return a.examples === b.examples && a.counterExamples === b.counterExamples;
}

export const filing = computed(() =>
  last.value && same(last.value.after, draft.value.work) ? last.value : undefined,
);

function apply({ after, failed }: Filing): void {
  if (!failed) edit(after);
}

/**
 * Files a string that is written in the symbols of the candidate `holder`, which accepts it if any does. With an
 * output it is filed as a pair.
 */
export async function fileString(
  text: string,
  holder: number,
  positive: boolean,
  output?: string,
): Promise<void> {
  const model = outcome.value?.candidates[holder]?.model;
  if (!model) return;
  const { examples = "", counterExamples, reader } = draft.value.work;
  const learner = picked.value?.learner ?? draft.value.work.learner ?? "";
  const before = { examples, counterExamples };
  const asked = { ...before, reader, learner, model, text, positive, output };
  await last.run(async (signal) => {
    const answer = await engine.call("file", asked, { signal }).catch(faultOf);
    if (!same(before, draft.value.work)) return undefined;
    if ("message" in answer) return { after: before, message: sentence(answer.message), failed: true };
    const line = output ? `${text} → ${output}` : text;
    const message = `“${line}” is now ${positive || output ? "an example" : "a counter-example"}.`;
    return { after: answer, before, message };
  }, apply);
}

/** Takes the lines that the result overrules out of the texts. */
export async function removeOverruled(): Promise<void> {
  const run = request.value;
  const places = overruled.value.map(({ source, line }) => ({ source, line }));
  const before = { examples: run.examples, counterExamples: run.counterExamples };
  await last.run(async (signal) => {
    const answer = await engine.call("remove", { run, places }, { signal }).catch(faultOf);
    if (!same(before, draft.value.work)) return undefined;
    if ("message" in answer) return { after: before, message: sentence(answer.message), failed: true };
    return { after: answer, before, message: `Removed ${count(places.length, "line")}.` };
  }, apply);
}

export function undoFiling(): void {
  const before = filing.value?.before;
  if (before) last.run(() => ({ after: before }), apply);
}
