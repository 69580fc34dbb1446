/** The run of the test string under the cursor. */

import { opening } from "gramfold:build";
import { batch, computed } from "@preact/signals";
import type { Lights } from "../diagram/light.ts";
import { drawing } from "../diagram/picture.ts";
import type { RunResponse } from "../engine/messages.ts";
import { lightsFor } from "../run/lights.ts";
import { pageTask } from "../store/busy.ts";
import { engine } from "../store/engine.ts";
import { drawOptions, model, outdated } from "../store/result.ts";
import { choose, draft, field } from "../store/work.ts";
import { isOpening, known, reader, tests } from "./verdicts.ts";

const full = computed(() => drawOptions.value.full);
const hide = computed(() => drawOptions.value.hide);
const display = field("view");

/** A whole number among the work's display options, so that a link or a reload keeps it. */
function kept<Default extends number | undefined>(name: string, usual: Default) {
  const number = computed(() => {
    const text = display.value?.[name] ?? "";
    return /^\d{1,9}$/.test(text) ? Number(text) : usual;
  });
  return {
    get value(): number | Default {
      return number.value;
    },
    set value(next: number | Default) {
      if (next !== number.peek()) choose("view", name, next === usual ? "" : `${next}`);
    },
  };
}

/** The cursor's line, from 1. */
export const line = kept("line", 1);
/** Which of the string's parses is wanted. */
export const parse = kept("parse", 0);
/** The move on show. With none, the run is shown whole. */
export const move = kept("move", undefined);

function rewind(): void {
  batch(() => {
    parse.value = 0;
    move.value = undefined;
  });
}

export function goToLine(next: number): void {
  if (next === line.value) return;
  batch(() => {
    line.value = next;
    rewind();
  });
}

export function goToParse(next: number): void {
  batch(() => {
    rewind();
    parse.value = next;
  });
}

// Any edit but of the display may give another string or model. Work that is opened brings its own display.
let last = draft.peek().work;
draft.subscribe(({ work }) => {
  const edited = work !== last && work.view === last.view;
  last = work;
  if (edited) rewind();
});

export const running = pageTask<RunResponse>((signal) => {
  if (!tests.value || !model.value) return {};
  if (isOpening.value && line.value === 1 && parse.value === 0 && !full.value) return opening.ran;
  const strings = { model: model.value, text: tests.value, reader: reader.value, known: known.value };
  const draw = { full: full.value, hide: hide.value };
  const request = { ...strings, line: line.value, parse: parse.value, draw };
  return engine.call("run", request, { signal });
});

/** The run's path up to a step, or all of it. Nothing is lit while the diagram is out of date. */
export function runLights(step?: number): Lights {
  const report = running.fault ? undefined : running.value?.report;
  return report && !outdated.value && drawing.current ? lightsFor(report, step) : [];
}
