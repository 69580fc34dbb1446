/** Where exercises come from: the page's work, the built-in course, or a file. */

import { faultOf } from "../engine/client.ts";
import type { Exercise, ExerciseSet, Source } from "../engine/messages.ts";
import { openCourse } from "../exercise/opened.ts";
import { importFile } from "../files/opening.ts";
import { learnerIdle } from "../share/link.ts";
import { engine } from "../store/engine.ts";
import { request } from "../store/request.ts";
import { candidate, learning, model, modelCurrent, outcome, picked, steps } from "../store/result.ts";
import { draft } from "../store/work.ts";
import { empty } from "./draft.ts";
import type { Kind } from "./kinds.ts";

/** A saved model in its own text form, which has only one reading. */
export async function textOf(saved: string): Promise<Source> {
  const { formats } = await engine.call("exports", { model: saved });
  const format = formats[0]?.name ?? "json";
  return { format, text: (await engine.call("export", { format, model: saved })).text };
}

/** The teacher's target, the typed model, or else the learner's result. */
async function pageTarget(): Promise<Source | undefined> {
  const { source, reader } = draft.value.work;
  const typed = source ?? request.value.teacher?.target;
  if (typed && !reader?.plus && !reader?.syntax) return typed;
  if (typed) return textOf((await engine.call("read", { source: typed, reader })).model);
  const result = steps.active.value ? outcome.value?.candidates[candidate.value]?.model : model.value;
  return result && learning.current ? textOf(result) : undefined;
}

/** An exercise has no options for reading a sample, so one that needs any is written out plainly. */
async function pageSample(): Promise<Pick<Exercise, "sample" | "counter">> {
  const { examples, counterExamples, reader = {} } = request.value;
  if (Object.keys(reader).every((option) => option === "plus" || option === "syntax"))
    return { sample: examples, counter: counterExamples };
  return { sample: (await engine.call("export", { format: "txt", sample: request.value })).text };
}

/** Fills in the parts of every kind, so that the author may try another. */
export async function fromPage(kind: Kind): Promise<Exercise> {
  await learnerIdle();
  const { learner, settings } = picked.value ?? request.value;
  const shown = modelCurrent.value ? model.value : undefined;
  return {
    kind,
    title: "",
    prompt: "",
    target: await pageTarget(),
    hypothesis: shown ? await textOf(shown) : undefined,
    learner,
    settings,
    ...(await pageSample()),
    step: steps.active.value ? steps.index.value + 1 : 2,
  };
}

export async function fromCourse(): Promise<ExerciseSet> {
  return (await openCourse()).state.exercise ?? empty;
}

export async function fromFile(file: File): Promise<ExerciseSet> {
  const { exercise } = await importFile(file).catch((error: unknown) => {
    const { line, message } = faultOf(error);
    throw new Error(`${file.name} did not open: ${line ? `line ${line}: ` : ""}${message}`);
  });
  if (!exercise) throw new Error(`${file.name} holds no exercises: open a sample or a model in the page`);
  return exercise;
}
