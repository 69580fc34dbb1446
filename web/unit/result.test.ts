import "./page.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import { busy, retryStopped, stopAll } from "../app/store/busy.ts";
import { engine } from "../app/store/engine.ts";
import { fileString, filing, undoFiling } from "../app/store/filing.ts";
import { learning, model, outcome, outdated, steps } from "../app/store/result.ts";
import { upgradeDrafts } from "../app/store/upgrade.ts";
import { awaitingUpgrade, type Draft, draft, edit, open, restoring } from "../app/store/work.ts";
import { catalog, until } from "./page.ts";

restoring.value = false;

const labelled = { learner: "rpni", examples: "a\naaa", counterExamples: "aa" };
const settled = () => until(() => !busy.value);
const learned = async (examples: string) =>
  (await engine.call("learn", { ...labelled, examples })).candidates[0]?.model;

async function show(next: Draft): Promise<void> {
  open(next);
  await settled();
}

test("the model on show answers the last of several quick edits", async () => {
  open({ work: labelled });
  for (const examples of ["b", "bb", "ab"]) edit({ examples });
  assert.equal(outdated.value, true);
  await settled();
  assert.deepEqual([model.value, outdated.value], [await learned("ab"), false]);
});

test("a fault leaves the last model on show, out of date", async () => {
  await show({ work: labelled });
  edit({ examples: "aa" });
  await settled();
  assert.deepEqual([learning.fault?.kind, outdated.value], ["input", true]);
  assert.equal(model.value, await learned(labelled.examples));
});

test("a stopped run can be made again", async () => {
  open({ work: { ...labelled, examples: "ba" } });
  stopAll();
  assert.equal(learning.stopped, true);
  retryStopped();
  await settled();
  assert.equal(model.value, await learned("ba"));
});

test("a link's model gives way only to a run that has the same", async () => {
  const [same, other] = [await learned(labelled.examples), await learned("b")];
  await show({ work: labelled, pinned: { model: other ?? "" } });
  assert.deepEqual([model.value, draft.value.pinned?.model], [other, other]);
  await show({ work: labelled, pinned: { model: same ?? "" } });
  assert.deepEqual([model.value, draft.value.pinned], [same, undefined]);
});

test("the steps open at the first, and the last stands for the result", async () => {
  await show({ work: labelled });
  const result = model.value;
  assert.equal(steps.list.value.length, 0);
  steps.show(true);
  await settled();
  assert.deepEqual([steps.active.value, steps.index.value], [true, 0]);
  assert.notEqual(model.value, result);
  steps.go(steps.list.value.length + 5);
  await settled();
  assert.deepEqual([steps.active.value, draft.value.work.step, model.value], [false, undefined, result]);
  steps.show(false);
  assert.deepEqual([steps.open.value, steps.list.value], [false, []]);
});

const ambiguous = { learner: "flat", examples: "ab\naabb" };

test("a witness is filed in the sample, and that can be undone", async () => {
  await show({ work: ambiguous });
  const witness = outcome.value?.candidates[1]?.witness?.text;
  await fileString(witness ?? "", 1, false);
  assert.equal(filing.value?.message, `“${witness}” is now a counter-example.`);
  assert.equal(draft.value.work.counterExamples?.trim(), witness);
  undoFiling();
  assert.equal(draft.value.work.counterExamples, undefined);
});

test("a filing is dropped if the text or the draft changes meanwhile", async () => {
  for (const change of [() => edit({ examples: "typed" }), () => open({ work: ambiguous })]) {
    await show({ work: ambiguous });
    assert.ok(outcome.value?.candidates[1]?.witness);
    const filed = fileString("aab", 1, false);
    change();
    const after = draft.value;
    await filed;
    assert.equal(draft.value, after);
    assert.equal(filing.value, undefined);
  }
});

test("an edit that is made while a draft is upgraded is kept", async () => {
  upgradeDrafts();
  open({ work: labelled, version: 1 });
  edit({ examples: "b" });
  await until(() => !awaitingUpgrade.value);
  assert.deepEqual([draft.value.work.examples, draft.value.version], ["b", catalog.linkVersion]);
});
