/** What the user has written and chosen. Every change goes through `edit` or `open`. */

import { catalog } from "gramfold:build";
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { LinkState, SampleSummary, Teacher } from "../engine/messages.ts";
import { gallery } from "../gallery/entries.ts";
import { embedded } from "../share/address.ts";

export interface Shelf {
  teacher?: Teacher;
  /** The numbers typed for each learner's options. */
  numbers?: Record<string, Record<string, string>>;
}

/** One piece of work. It is saved as JSON, so a field keeps its name and meaning. */
export interface Draft {
  /** What a link would hold. */
  work: LinkState;
  /** Until it is set, the draft is only a copy of a file, a link or an example. */
  edited?: boolean;
  /** The name of the file that it was opened from. */
  origin?: string;
  /** The gallery entry that it shows, until its input is edited. */
  entry?: string;
  /** A link's model, shown in place of a learner's result until the input is edited. */
  pinned?: { model: string; sample?: SampleSummary };
  /** What was typed for a choice that is not in force. It returns with that choice, and is in no link. */
  shelf?: Shelf;
  /** The version of links that it follows, if it was read from the browser's storage. */
  version?: number;
}

/** Set until the tab's draft has been looked for in the browser. An embed has none. */
export const restoring = signal(!embedded);

export const draft = signal<Draft>(
  embedded ? { work: gallery[0].state, entry: gallery[0].id } : { work: {} },
);

/** Changes when another draft is opened, and at no edit. What holds an undo history is keyed by it. */
export const identity = signal(0);

/** Set until the engine has opened the address's link, and while exercises or a class are on show. Nothing runs meanwhile. */
export const awaitingLink = signal(location.hash.length > 1);

/** Set until the engine has upgraded a draft of an earlier release, or while it may yet be one. */
export const awaitingUpgrade = computed(
  () => restoring.value || (draft.value.version ?? catalog.linkVersion) < catalog.linkVersion,
);

/** One field of the work. Its readers are not woken by a change to another. */
export function field<K extends keyof LinkState>(key: K): ReadonlySignal<LinkState[K]> {
  return computed(() => draft.value.work[key]);
}

const display: (keyof LinkState)[] = ["view", "candidate", "step"];

/** Whether a field of the work says only how it is shown. */
export function isDisplay(key: string): boolean {
  return display.some((known) => known === key);
}

export function edit(change: Partial<LinkState>, shelved?: Shelf): void {
  const before = draft.peek();
  const shelf = shelved ? { ...before.shelf, ...shelved } : before.shelf;
  const written = Object.keys(change).filter((key) => !isDisplay(key));
  const { origin, version, work } = before;
  const edited = before.edited || written.length > 0;
  draft.value = written.some((key) => key !== "tests" && key !== "names")
    ? { edited, origin, shelf, version, work: { ...work, candidate: 0, step: undefined, ...change } }
    : { ...before, edited, shelf, work: { ...work, ...change } };
}

/** Sets one named value of a group. The empty value is the default, and is left out. */
export function choose(group: "settings" | "reader" | "view", name: string, value: string): void {
  const entries = Object.entries({ ...draft.peek().work[group], [name]: value });
  edit({ [group]: Object.fromEntries(entries.filter(([, kept]) => kept !== "")) });
}

/** Turns to another draft. The present one goes to Earlier work. */
export function open(next: Draft): void {
  batch(() => {
    draft.value = next;
    identity.value++;
  });
}
