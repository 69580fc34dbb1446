/** Playing the steps, and the keys that move among them. */

import { computed, effect, signal } from "@preact/signals";
import { drawing } from "../diagram/picture.ts";
import { stopped } from "../store/busy.ts";
import { request } from "../store/request.ts";
import { steps, viewing } from "../store/result.ts";

/** How long a step stays on show, once it is drawn. A long reason gets longer, to be read. */
const pauseMs = (reason: string) => Math.min(600 + 14 * reason.length, 2400);

export const playing = signal(false);

const atEnd = computed(() => steps.index.value >= steps.list.value.length - 1);

/** Past this many steps, most are questions that leave the hypothesis as it was. */
const mostPlayed = 100;

/** Whether the run is long enough to be gone through by its changes, and will be judged, which finds them. */
export const long = computed(() => steps.list.value.length > mostPlayed && !!request.value.teacher?.target);

/** Whether those changes are known by now. */
export const skips = computed(() => long.value && steps.list.value.some((step) => step.changed));

/** The nearest step that changes the hypothesis, before or after the selected one; or else that end of the list. */
export function change(direction: -1 | 1): number {
  const list = steps.list.value;
  let index = steps.index.value + direction;
  while (index > 0 && index < list.length - 1 && !list[index]?.changed) index += direction;
  return index;
}

/** Plays from the selected step, or from the first if that is the last; or else pauses. */
export function togglePlay(): void {
  if (!playing.value && atEnd.value) steps.go(0);
  playing.value = !playing.value;
}

/** Goes to a step by hand, which ends the playing. */
export function turnTo(index: number): void {
  playing.value = false;
  steps.go(index);
}

request.subscribe(() => {
  playing.value = false;
});

effect(() => {
  if (!playing.value) return;
  const index = steps.index.value;
  if (atEnd.value || !steps.open.value || stopped.value) playing.value = false;
  if (!playing.value || steps.showing.running || viewing.running || drawing.running) return;
  const next = skips.value ? change(1) : index + 1;
  const timer = setTimeout(() => steps.go(next), pauseMs(steps.list.value[index]?.reason ?? ""));
  return () => clearTimeout(timer);
});

/** The keys of a video player: comma and full stop step, < and > skip, and K plays, as does Space on the slider. */
export function onKey(event: KeyboardEvent): void {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
  const onSlider = target.matches(".track input");
  if (!onSlider && target.closest("input, textarea, select, [contenteditable], dialog")) return;
  if (key === ",") turnTo(steps.index.value - 1);
  else if (key === ".") turnTo(steps.index.value + 1);
  else if (key === "<" && skips.value) turnTo(change(-1));
  else if (key === ">" && skips.value) turnTo(change(1));
  else if (key === "k" || (key === " " && onSlider)) togglePlay();
  else return;
  event.preventDefault();
}
