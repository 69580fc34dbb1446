import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Source } from "../engine/messages.ts";
import { ModelEditor } from "../model/ModelEditor.tsx";
import { engine } from "../store/engine.ts";
import { useTask } from "../store/useTask.ts";
import { Button } from "../ui/Button.tsx";
import { Field } from "../ui/Field.tsx";
import { textOf } from "./sources.ts";

interface ProseProps {
  label: string;
  value: string | undefined;
  example?: string;
  onChange: (text: string) => void;
}

export function ProseBox({ label, value = "", example, onChange }: ProseProps) {
  return (
    <textarea
      class="control author-prose"
      aria-label={label}
      placeholder={example}
      value={value}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}

interface NumberProps {
  label: string;
  value: number | undefined;
  /** What an empty box means. */
  blank?: string;
  onChange: (value: number | undefined) => void;
}

const maxNumber = 1_000_000;

export function NumberBox({ label, value, blank = "any", onChange }: NumberProps) {
  const whole = (typed: number) => (typed >= 1 ? Math.min(Math.floor(typed), maxNumber) : undefined);
  return (
    <label class="author-inline">
      {label}
      <input
        class="control"
        type="number"
        min={1}
        placeholder={blank}
        value={value || ""}
        onInput={(event) => onChange(whole(event.currentTarget.valueAsNumber))}
      />
    </label>
  );
}

interface ModelProps {
  label: string;
  hint: ComponentChildren;
  source: Source | undefined;
  onChange: (source: Source) => void;
}

export function ModelBox({ label, hint, source = { format: "re", text: "" }, onChange }: ModelProps) {
  const latest = useRef(onChange);
  latest.current = onChange;
  // An exercise holds only a model's text, so a chosen reading is written into it, unless the text changes first.
  const rewriting = useTask<Source>();
  useLayoutEffect(() => rewriting.stop(), [source.format, source.text]);
  const rewrite = (option: string, value: string) =>
    rewriting.run(
      async (signal) =>
        textOf((await engine.call("read", { source, reader: { [option]: value } }, { signal })).model),
      (rewritten) => latest.current(rewritten),
    );
  return (
    <Field title={label} hint={hint}>
      <ModelEditor label={label} {...source} rows={5} onChange={onChange} onReading={rewrite} />
    </Field>
  );
}

export function FileButton({ onPick }: { onPick: (file: File) => void }) {
  const input = useRef<HTMLInputElement>(null);
  const picked = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    for (const file of currentTarget.files ?? []) onPick(file);
    currentTarget.value = ""; // The same file may be picked again.
  };
  return (
    <>
      <Button label="An exercise file" icon="folder" onClick={() => input.current?.click()} />
      <input ref={input} type="file" accept=".json" hidden onChange={picked} />
    </>
  );
}
