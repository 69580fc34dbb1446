/** Finds out who has come to a class. */

import { request, ServerError } from "../api.ts";
import type { View } from "../messages.ts";
import { forget, lockersOf, recall, type Unsent, type Visit } from "./memory.ts";

/** Someone who is not let in, or not yet. */
export interface Outsider {
  /** What anyone may see, if the class was found. */
  view?: View;
  fault?: ServerError;
  /** The answers of the student who was here before, which never reached the server. */
  unsent: Unsent[];
}

/** A server this slow counts as absent, if the browser has a copy to show. */
const patienceMs = 4000;

async function look(id: string, key?: string, signal?: AbortSignal): Promise<View | ServerError> {
  return request<View>("GET", [id], { key, signal }).catch((error: unknown) => {
    if (error instanceof ServerError) return error;
    throw error;
  });
}

/** With no key given, it is the student whom this browser remembers, if any. */
export async function arrive(id: string, given?: string): Promise<Visit | Outsider> {
  const last = recall(id);
  const key = given ?? last?.key;
  const known = last?.key === key ? last : undefined;
  const view = await look(id, key, known && AbortSignal.timeout(patienceMs));
  if (!(view instanceof ServerError)) return key ? { key, view } : { view, unsent: [] };
  if (known && !view.refused) return { ...known, stale: true };
  const unsent = known ? Object.values(lockersOf(id, known.view).outbox.items) : [];
  if (view.status !== 401) return { fault: view, unsent };
  if (known && unsent.length === 0) forget(id);
  const open = await look(id);
  return { fault: view, unsent, view: open instanceof ServerError ? undefined : open };
}
