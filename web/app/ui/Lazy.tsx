import type { ComponentChildren } from "preact";
import { useAnswer } from "../store/useTask.ts";
import { Notice } from "./Notice.tsx";

interface Props<T> {
  /** It is called once. */
  load: () => Promise<T>;
  /** The ways out, if the code does not load. */
  actions?: ComponentChildren;
  children: (module: T) => ComponentChildren;
}

/** A view whose code loads on first use. */
export function Lazy<T>({ load, actions, children }: Props<T>) {
  const { value, fault } = useAnswer(load, []);
  if (value) return <>{children(value)}</>;
  if (!fault) return null;
  return (
    <Notice fault text="This part of the site did not load. Check your connection, and reload.">
      {actions}
    </Notice>
  );
}
