import type { ComponentChildren } from "preact";
import { Term } from "../terms/Term.tsx";
import "./controls.css";

interface Props {
  title: string;
  /** The term of the glossary that explains the title. */
  term?: string;
  /** Shown in place of the title, which is then only read aloud. */
  head?: ComponentChildren;
  hint?: ComponentChildren;
  children: ComponentChildren;
}

/** A heading over a control. The control carries its own accessible name. */
export function Field({ title, term, head, hint, children }: Props) {
  return (
    <div class="field">
      <div class="field-head">
        <h2 class={head ? "unseen" : "caption"}>{term ? <Term of={term}>{title}</Term> : title}</h2>
        {head}
        <span class="hint">{hint}</span>
      </div>
      {children}
    </div>
  );
}
