import { opening } from "gramfold:build";
import { computed } from "@preact/signals";
import type { TestResponse, Verdict } from "../engine/messages.ts";
import { gallery } from "../gallery/entries.ts";
import { pageTask } from "../store/busy.ts";
import { engine } from "../store/engine.ts";
import { request } from "../store/request.ts";
import { learning, memorised, model, outdated } from "../store/result.ts";
import { field } from "../store/work.ts";

export const tests = field("tests");
export const reader = field("reader");

/** Whether the page shows what the build worked out, before any engine has arrived. */
export const isOpening = computed(
  () =>
    tests.value === gallery[0].state.tests &&
    model.value === opening.learned.candidates[0]?.model &&
    !reader.value,
);

/** The examples, if the model has answers for those alone. */
export const known = computed(() =>
  memorised.value ? { examples: request.value.examples, reader: reader.value } : undefined,
);

export const testing = pageTask<TestResponse>((signal) => {
  const text = tests.value;
  if (!text || !model.value) return { verdicts: [] };
  if (isOpening.value) return opening.tested;
  return engine.call(
    "test",
    { model: model.value, text, reader: reader.value, known: known.value },
    { signal },
  );
});

export const verdicts = computed(() => (testing.fault ? [] : (testing.value?.verdicts ?? [])));

/** A model that an error has left out of date gives no verdict. */
export const withheld = computed(() => outdated.value && learning.fault !== undefined);

export function wordFor({
  accepted,
  undecided,
  guess,
}: Pick<Verdict, "accepted" | "undecided" | "guess">): string {
  if (guess) return "unknown";
  if (undecided) return "undecided";
  return accepted ? "accepted" : "rejected";
}
