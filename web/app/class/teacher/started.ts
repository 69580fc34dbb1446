/** The classes that this browser has started. It alone has their teachers' links, since the server keeps only hashes. */

import { signal } from "@preact/signals";
import type { ExerciseSet } from "../../engine/messages.ts";
import { keys, readJSON, remove, write } from "../../store/storage.ts";
import { request } from "../api.ts";
import type { Created } from "../messages.ts";

export interface Started extends Created {
  title: string;
  /** The id of its set. */
  set?: string;
  /** In milliseconds since 1970. */
  time: number;
  /** Set if the browser refused to keep it, so that it lasts only as long as the page. */
  unsaved?: boolean;
}

// Each has its own entry, so that no tab overwrites another's.
const prefix = "gramfold:v1:started:";

/** The latest first. */
export const started = signal<Started[]>([]);

function load(): void {
  const unsaved = started.peek().filter((entry) => entry.unsaved);
  const saved = keys(prefix).flatMap((key) => readJSON<Started>(key) ?? []);
  started.value = [...saved, ...unsaved].sort((a, b) => b.time - a.time);
}

load();
addEventListener("storage", ({ key }) => key?.startsWith(prefix) && load());

export async function start(set: ExerciseSet): Promise<Started> {
  const created = await request<Created>("POST", [], { body: set });
  const entry: Started = { ...created, title: set.title, set: set.id, time: Date.now() };
  entry.unsaved = !write(prefix + entry.id, JSON.stringify(entry));
  started.value = [entry, ...started.value];
  return entry;
}

export function forget(id: string): void {
  remove(prefix + id);
  started.value = started.value.filter((entry) => entry.id !== id);
}
