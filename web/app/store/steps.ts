/** The steps of a run: their list, and the selected one. The engine runs again for each. */

import { batch, computed, type ReadonlySignal } from "@preact/signals";
import type { Candidate, StepResponse, StepsResponse } from "../engine/messages.ts";
import { pageTask } from "./busy.ts";
import { engine } from "./engine.ts";
import { lacksTeacher, needsTeacher, request } from "./request.ts";
import { pause, type Task } from "./task.ts";
import { awaitingLink, choose, edit, field } from "./work.ts";

const chosen = field("step");
const source = field("source");
const display = field("view");

/** Steps wait for this long a pause in the typing, unless one of them is wanted on show. */
const debounceMs = 200;

/** Follows a learner's run. Nothing starts until it has ended, so the result never waits for its steps. */
export function followSteps(
  learning: Pick<Task<unknown>, "running" | "fault" | "stopped">,
  /** The candidate whose steps are listed, if the run gave any. */
  shown: ReadonlySignal<Candidate | undefined>,
) {
  const of = computed(() => shown.value?.model);
  const by = computed(() => shown.value?.learner);
  /** Whether there is a run to step through. */
  const offered = computed(() => !source.value && !lacksTeacher.value);
  /** Closed steps cost nothing. With a teacher they are always open, since they show how each hypothesis compares. */
  const open = computed(
    () => offered.value && (needsTeacher.value || !!chosen.value || display.value?.steps === "open"),
  );
  /** Whether the model on show is the step's. An unfinished run has no other. */
  const active = computed(() => open.value && (!!chosen.value || !!learning.fault?.question));
  const ready = computed(() => open.value && !awaitingLink.value && !learning.running && !learning.stopped);

  const listing = pageTask<StepsResponse>((signal, report) => {
    if (!ready.value) return undefined;
    const asked = { run: request.value, of: of.value, by: by.value };
    return (active.peek() ? Promise.resolve() : pause(debounceMs, signal)).then(async () => {
      const plain = await engine.call("steps", asked, { signal });
      if (!asked.run.teacher?.target) return plain;
      report(plain);
      // Judging builds each hypothesis, which may end the run sooner.
      const judged = await engine.call("steps", { ...asked, judge: true }, { signal });
      return { ...plain, steps: plain.steps.map((step, i) => judged.steps[i] ?? step) };
    });
  });

  /** Whether the last run had no step to list. An earlier run's would mislead. */
  const unlisted = computed(() => !!listing.fault && !listing.current && !listing.stopped);
  const listed = computed(() => (unlisted.value ? undefined : listing.value));
  const list = computed(() => listed.value?.steps ?? []);
  /** Whether the list reaches the end of the run. */
  const whole = computed(() => !listed.value?.more && !listed.value?.interruption);
  /** Whether the run waits on a question before its first step. */
  const asksFirst = computed(() => !!listed.value?.interruption?.question && list.value.length === 0);
  /** The selected step, from 0. */
  const index = computed(() => Math.min(chosen.value || Infinity, list.value.length) - 1);

  const showing = pageTask<StepResponse>((signal) => {
    if (!listing.current && !unlisted.value) return undefined;
    if (index.value < 0) return { facts: [] };
    const latest = index.value === list.value.length - 1;
    const asked = { run: request.value, of: of.value, by: by.value, index: index.value, latest };
    return engine.call("step", asked, { signal });
  });

  /** Whether the selected step comes before the first hypothesis. */
  const blank = computed(() => active.value && !!showing.value && !showing.value.model);

  /** The end of the list stands for the end of the run, however the run changes. */
  function go(to: number): void {
    const last = list.value.length - 1;
    const waits = learning.fault?.question || listed.value?.interruption?.question;
    const atEnd = to >= last && !listed.value?.more && (waits || (whole.value && !learning.fault));
    batch(() => {
      if (!needsTeacher.value) choose("view", "steps", "open");
      edit({ step: atEnd ? undefined : Math.max(0, Math.min(to, last)) + 1 });
    });
  }

  /** Opens the steps at the first, or closes them and goes back to the result. */
  function show(wanted: boolean): void {
    batch(() => {
      listing.forget();
      showing.forget();
      choose("view", "steps", wanted ? "open" : "");
      edit({ step: wanted ? 1 : undefined });
    });
  }

  return { offered, open, asksFirst, listing, list, whole, index, showing, active, blank, go, show };
}
