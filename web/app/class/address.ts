/** The addresses of classes. Keys stand in the fragment, which a browser sends to no server. */

import { signal } from "@preact/signals";

export type ClassAddress =
  | { role: "student"; id: string; key?: string }
  | { role: "teacher"; id: string; key: string }
  /** A course platform asks its teacher for a set. */
  | { role: "choose"; key: string };

/** What is on show in place of the page, if the address is a class's. */
export const classAddress = signal<ClassAddress | undefined>(undefined);

export function parseClassAddress(fragment: string): ClassAddress | undefined {
  if (!/^(class|choose)=/.test(fragment)) return undefined;
  const { class: id, student, teacher, choose = "" } = Object.fromEntries(new URLSearchParams(fragment));
  if (id === undefined) return { role: "choose", key: choose };
  if (teacher !== undefined) return { role: "teacher", id, key: teacher };
  return { role: "student", id, key: student || undefined };
}

/** The fragment of the students' link, or with a key, of a private one. */
export function studentFragment(id: string, key?: string): string {
  return `${new URLSearchParams({ class: id, ...(key && { student: key }) })}`;
}
