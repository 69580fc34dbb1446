/** From the work to what is on show: learning, then the chosen model, then its view. */

import { opening } from "gramfold:build";
import { computed, signal } from "@preact/signals";
import type {
  Candidate,
  DrawOptions,
  LearnResponse,
  NameResponse,
  Progress,
  View,
} from "../engine/messages.ts";
import { gallery } from "../gallery/entries.ts";
import { pageTask } from "./busy.ts";
import { engine } from "./engine.ts";
import { withLinkedModel } from "./linked.ts";
import { isAuto, lacksTeacher, request } from "./request.ts";
import { followSteps } from "./steps.ts";
import { type Job, pause } from "./task.ts";
import { awaitingLink, awaitingUpgrade, draft, field, identity } from "./work.ts";

/** Models to choose from: a learner's, a link's, or the one that was typed. */
export interface Outcome extends Partial<LearnResponse> {
  candidates: Candidate[];
  /** The options with which `view` was drawn. */
  draw?: DrawOptions;
}

const reader = field("reader");
const source = field("source");
const chosen = field("candidate");
const step = field("step");
const names = field("names");
const display = field("view");
const isOpening = computed(() => draft.value.entry === gallery[0].id);

const labels = computed(() => (display.value?.labels === "shortest" ? "shortest" : undefined));
const full = computed(() => display.value?.full === "true" || undefined);
const hide = computed(() => {
  const share = Number.parseFloat(display.value?.hide ?? "");
  return share >= 0 && share <= 1 ? share : undefined;
});
const phone = matchMedia("(width < 36rem)");
const narrow = signal(phone.matches);
phone.addEventListener("change", () => (narrow.value = phone.matches));
export const drawOptions = computed<DrawOptions>(() => ({
  labels: labels.value,
  full: full.value,
  hide: hide.value,
  stacked: narrow.value || undefined,
}));

export const progress = signal<Progress | undefined>(undefined);

/** No early answer is shown this soon after a key, so a run that ends by then changes the picture only once. */
const momentMs = 20;
/** An early answer that is shown stays this long before another replaces it. Any less would be a flash. */
const dwellMs = 300;

/** What `auto` last gave for the present draft, without its runners-up. */
let standing: Outcome | undefined;
identity.subscribe(() => (standing = undefined));

async function learn(signal: AbortSignal, report: (best: Outcome) => void): Promise<Outcome> {
  const draw = drawOptions.peek();
  const before = isAuto.value ? standing : undefined;
  const began = performance.now();
  let waiting: ReturnType<typeof setTimeout> | undefined;
  let early: { model?: string; until: number } | undefined;
  const show = (best: LearnResponse) => {
    early = { model: best.candidates[0]?.model, until: performance.now() + dwellMs };
    report({ ...best, draw });
  };
  const onProgress = (update: Progress) => {
    progress.value = update;
    if (update.stands && before) report({ ...before, sample: update.stands });
    const { best } = update;
    if (!best) return;
    clearTimeout(waiting);
    waiting = setTimeout(show, began + momentMs - performance.now(), best);
  };
  const asked = { ...request.value, draw, shown: before?.candidates[0]?.model };
  const last = await engine.call("learn", asked, { signal, onProgress }).finally(() => clearTimeout(waiting));
  if (early && early.model !== last.candidates[0]?.model)
    await pause(early.until - performance.now(), signal);
  return { ...last, draw };
}

/** What the work itself gives. */
const produce: Job<Outcome> = (signal, report) => {
  if (isOpening.value) return { ...opening.learned, draw: {} };
  if (lacksTeacher.value) return undefined;
  if (!source.value) return learn(signal, report);
  return engine
    .call("read", { source: source.value, reader: reader.value }, { signal })
    .then(({ model }) => ({ candidates: [{ model }] }));
};

export const learning = pageTask<Outcome>((signal, report) => {
  progress.value = undefined;
  if (awaitingLink.value || awaitingUpgrade.value) return undefined;
  return withLinkedModel(produce, signal, report);
});

learning.state.subscribe(({ value, current }) => {
  if (!current || !value) return;
  const { candidates, view, draw, pick } = value;
  standing = pick && { candidates: candidates.slice(0, 1), view, draw, pick, complete: false };
});

/** While a run waits on the user, or a failed one is stepped through, an earlier one's runners-up and marks would mislead. */
export const outcome = computed(() =>
  lacksTeacher.value || (learning.fault && (learning.fault.question || step.value))
    ? undefined
    : learning.value,
);

/** The learner that `auto` chose for the present input. */
export const picked = computed(() =>
  learning.fault && !learning.current ? learning.fault.pick : outcome.value?.pick,
);

/** The index of the model on show. */
export const candidate = computed(() =>
  Math.min(chosen.value ?? 0, (outcome.value?.candidates.length ?? 1) - 1),
);

export const steps = followSteps(
  learning,
  computed(() => (learning.fault ? undefined : outcome.value?.candidates[candidate.value])),
);

const unnamed = computed(() =>
  steps.active.value ? steps.showing.value?.model : outcome.value?.candidates[candidate.value]?.model,
);
const unnamedCurrent = computed(() => (steps.active.value ? steps.showing.current : learning.current));

/** Puts the user's names on the categories. With none it has nothing to do. */
const naming = pageTask<NameResponse>((signal) => {
  if (unnamed.value === undefined || !names.value?.length) return undefined;
  return engine.call("name", { model: unnamed.value, names: names.value }, { signal });
});
const isNamed = computed(() => unnamed.value !== undefined && !!names.value?.length);

/** The user's names that another category of the model on show has too. */
export const clashes = computed(() => (isNamed.value && naming.value?.clashes) || []);

/** The model on show, as the engine saves it. */
export const model = computed(() => (isNamed.value ? naming.value?.model : unnamed.value));

/** Whether `model` answers what is written. */
export const modelCurrent = computed(() => unnamedCurrent.value && (!isNamed.value || naming.current));

export const viewing = pageTask<View>((signal) => {
  if (!modelCurrent.value || model.value === undefined) return undefined;
  const draw = drawOptions.value;
  const { view, draw: drawn } = outcome.value ?? {};
  if (
    view &&
    model.value === outcome.value?.candidates[0]?.model &&
    drawn?.labels === draw.labels &&
    drawn?.full === draw.full &&
    (drawn?.hide === draw.hide || !view.figure?.traffic) &&
    (drawn?.stacked === draw.stacked || !view.figure?.groups)
  )
    return view;
  const { examples, counterExamples } = request.peek();
  const known = source.peek() ? undefined : { examples, counterExamples, reader: reader.peek() };
  return engine.call("view", { model: model.value, draw, known }, { signal });
});

/** A step with no hypothesis has none: that of another step would mislead. */
export const view = computed(() => (steps.blank.value ? undefined : viewing.value));

/** Whether the model on show has only written down the pairs that were typed, so that its other outputs are guesses. */
export const memorised = computed(
  () =>
    !!outcome.value?.doubt?.memorised &&
    candidate.value === 0 &&
    !steps.active.value &&
    !!sample.value &&
    !sample.value.presented,
);

/** How the present texts were read, as far as is known. */
export const sample = computed(() =>
  learning.fault && !learning.current ? learning.fault.sample : outcome.value?.sample,
);

/** Whether what is on show does not answer what is written. */
export const outdated = computed(() => !viewing.current);

/** The lines whose labels the result goes against. A failed run leaves an older result, which is about other lines. */
export const overruled = computed(() => (!learning.fault && outcome.value?.overruled) || []);
