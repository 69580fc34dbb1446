import { useLayoutEffect, useMemo } from "preact/hooks";
import type { ExerciseSet } from "../engine/messages.ts";
import { borrow, borrowing, delivered } from "./draft.ts";

/** Has the author's view write `set` while a component lasts. The view must wait until that is `ready`. */
export function useBorrowed(set: ExerciseSet, at = 0) {
  const first = useMemo(() => ({ text: "" }), [set]);
  useLayoutEffect(() => {
    const giveBack = borrow(set, at);
    first.text = JSON.stringify(delivered.peek());
    return giveBack;
  }, [set]);
  const ready = borrowing.value;
  return { ready, changed: ready && JSON.stringify(delivered.value) !== first.text };
}

/** Has the browser ask before the page is left, if work would then be lost. */
export function useLeaveWarning(atRisk: () => boolean): void {
  useLayoutEffect(() => {
    const warn = (event: Event) => atRisk() && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [atRisk]);
}
