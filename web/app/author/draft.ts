/** The set that is being written: the browser's own, which is saved at each change, or a borrowed one. */

import { catalog } from "gramfold:build";
import { batch, computed, signal } from "@preact/signals";
import type { Exercise, ExerciseSet, Problem } from "../engine/messages.ts";
import { fingerprint } from "../exercise/keeper.ts";
import { engine } from "../store/engine.ts";
import { readJSON, write } from "../store/storage.ts";
import { Task } from "../store/task.ts";
import { finished, restored } from "./file.ts";
import { titleOf } from "./kinds.ts";

const key = "gramfold:v1:authored";
export const empty: ExerciseSet = { version: catalog.exerciseVersion, kind: "set", title: "", items: [] };

interface Draft {
  set: ExerciseSet;
  index: number;
}

function load(): Draft {
  const saved = readJSON<Draft>(key);
  return Array.isArray(saved?.set?.items) ? saved : { set: empty, index: 0 };
}

const own = signal(load());
const borrowed = signal<Draft | undefined>(undefined);
const draft = computed(() => borrowed.value ?? own.value);
const refused = signal(false);

/** The set that this browser keeps, whichever is being written. */
export const kept = computed(() => own.value.set);
export const borrowing = computed(() => !!borrowed.value);
export const authored = computed(() => draft.value.set);
/** The set as students would get it. */
export const delivered = computed(() => finished(authored.value));
/** The place of the selected exercise. */
export const index = computed(() => Math.min(draft.value.index, authored.value.items.length - 1));
/** Set while the browser refuses to keep the draft. */
export const unsaved = computed(() => refused.value && !borrowing.value);
/** The last change, if it took something away. */
export const loss = signal<{ message: string; before: Draft } | undefined>(undefined);

// Tabs share the one draft, so that none overwrites another's changes.
addEventListener("storage", (event) => {
  if (event.key !== key || !event.newValue) return;
  if (!borrowing.value) loss.value = undefined;
  own.value = { ...load(), index: own.value.index };
});
addEventListener("beforeunload", (event) => refused.value && event.preventDefault());

function save(next: Draft): void {
  own.value = next;
  refused.value = !write(key, JSON.stringify(next));
}

function keep(next: Draft): void {
  if (borrowing.value) borrowed.value = next;
  else save(next);
}

/** Gives a draft of version 1 the identity that its links and files have, so that students keep their work. */
async function upgraded(old: ExerciseSet): Promise<ExerciseSet> {
  // Version 1 delivered a sample only to predict.
  const unsolved = <T extends Problem>(problem: T) => ({ ...problem, sample: undefined, counter: undefined });
  const items = old.items.map((item) =>
    item.kind === "teach" ? { ...unsolved(item), alternatives: item.alternatives?.map(unsolved) } : item,
  );
  const [set, sent] = await Promise.all([
    engine.call("upgradeSet", old),
    engine.call("upgradeSet", finished({ ...old, items })),
  ]);
  const named = set.items.map((item, i) => ({ ...item, id: sent.items[i]?.id }));
  return { ...set, id: sent.id, former: formerOf(sent), items: named };
}

function formerOf(set: ExerciseSet): string | undefined {
  return set.former ?? (set.items.some(({ draw }) => draw) ? fingerprint(set) : undefined);
}

// A set of an earlier release keeps its version, and so its meaning, until the engine has upgraded it.
new Task<ExerciseSet>().follow(
  () => (kept.value.version < empty.version ? upgraded(kept.value) : undefined),
  (set) => save({ ...own.peek(), set }),
);

function replace(set: ExerciseSet, at: number, message?: string): void {
  batch(() => {
    loss.value = message ? { message, before: draft.value } : undefined;
    keep({ set, index: Math.max(at, 0) });
  });
}

function change(part: Partial<ExerciseSet>, at = index.value, message?: string): void {
  replace({ ...authored.value, ...part }, at, message);
}

function newID(): string {
  return [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => (byte % 36).toString(36)).join("");
}

export function select(at: number): void {
  keep({ ...draft.value, index: at });
}

export function retitle(title: string): void {
  change({ title });
}

/** Changes the selected exercise. With a message, the change can be undone. */
export function amend(part: Partial<Exercise>, message?: string): void {
  const items = authored.value.items.map((item, i) => (i === index.value ? { ...item, ...part } : item));
  change({ items }, index.value, message);
}

/** Adds exercises at the end, each as a new one. The title is taken only by a set that has none. */
export function add(added: readonly Exercise[], title = ""): void {
  const { id = newID(), items, title: own } = authored.value;
  const copies = added.map((item) => ({ ...restored(item), id: newID(), draw: undefined }));
  change({ id, items: [...items, ...copies], title: own || title }, items.length);
}

/** A delivered set as a draft. It keeps its ids, and so stays the same set for its students. */
function reopened(set: ExerciseSet): ExerciseSet {
  return { ...set, former: formerOf(set), items: set.items.map(restored) };
}

/** Writes a set in memory alone, until the function that it returns brings back the browser's own. */
export function borrow(set: ExerciseSet, at: number): () => void {
  const turnTo = (next: Draft | undefined) =>
    batch(() => {
      loss.value = undefined;
      borrowed.value = next;
    });
  turnTo({ set: reopened(set), index: at });
  return () => turnTo(undefined);
}

/** Takes up the set of a file. */
export function edit(set: ExerciseSet): void {
  const message = authored.value.items.length > 0 ? "The set was replaced." : undefined;
  replace(reopened(set), 0, message);
}

export function move(by: -1 | 1): void {
  const { items } = authored.value;
  const [item, to] = [items[index.value], index.value + by];
  if (item && items[to]) change({ items: items.toSpliced(index.value, 1).toSpliced(to, 0, item) }, to);
}

export function remove(): void {
  const { items } = authored.value;
  const item = items[index.value];
  if (item) change({ items: items.toSpliced(index.value, 1) }, index.value, `Removed “${titleOf(item)}”.`);
}

export function clear(): void {
  replace(empty, 0, "The set was cleared.");
}

export function undo(): void {
  const before = loss.value?.before;
  if (before) replace(before.set, before.index);
}
