import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { faultOf } from "../engine/client.ts";
import type { Clash, View } from "../engine/messages.ts";
import { engine, sentence } from "../store/engine.ts";
import { clashes, model } from "../store/result.ts";
import { choose, edit, field } from "../store/work.ts";
import { Term } from "../terms/Term.tsx";
import { Button } from "../ui/Button.tsx";
import { Notice } from "../ui/Notice.tsx";
import { Rows } from "./Rows.tsx";

const names = field("names");
const settings = field("settings");
const source = field("source");

/** Returns why the category keeps its name, if it does. */
async function rename(from: string, to: string): Promise<string | undefined> {
  const request = { model: model.value ?? "", names: names.value ?? [], from, to };
  const answer = await engine.call("rename", request).catch(faultOf);
  if ("message" in answer) return sentence(answer.message);
  edit({ names: answer.names });
  return undefined;
}

/** A category's name, to be typed over. Enter or leaving keeps the change, and Escape drops it. */
function Name({ name, onFault }: { name: string; onFault: (message?: string) => void }) {
  const input = useRef<HTMLInputElement>(null);
  const typed = useSignal(name);
  useLayoutEffect(() => {
    typed.value = name;
  }, [name]);
  const commit = async () => {
    if (typed.value === name) return;
    const fault = await rename(name, typed.value);
    onFault(fault);
    if (fault || !typed.value.trim()) typed.value = name;
  };
  return (
    <input
      ref={input}
      aria-label={`Rename ${name}`}
      title="Type a new name, or clear it for the learner's own"
      autocapitalize="off"
      autocomplete="off"
      spellcheck={false}
      style={{ "--length": typed.value.length }}
      value={typed.value}
      onFocus={() => input.current?.select()}
      onInput={(event) => (typed.value = event.currentTarget.value)}
      onBlur={commit}
      onKeyDown={({ key, isComposing }) => {
        if (key === "Escape") typed.value = name;
        if ((key === "Enter" || key === "Escape") && !isComposing) input.current?.blur();
      }}
    />
  );
}

/** Says why a name has primes, and offers to make its category the known one. */
function Apart({ name, shown, known }: Clash) {
  const given = settings.value?.lexicon?.trimEnd();
  return (
    <Notice
      text={`This grammar has another category ${name}, so the one that you named ${name} is ${shown}.`}
    >
      {given && known && (
        <Button label="Make them one" onClick={() => choose("settings", "lexicon", `${given}\n${known}`)} />
      )}
    </Notice>
  );
}

/** A lexicon, under the names of its basic categories. Those of a typed model are changed in its text. */
export function Lexicon({ view }: { view: View }) {
  const fault = useSignal<string | undefined>(undefined);
  return (
    <>
      {!source.value && view.categories && (
        <div class="names">
          <span class="hint">
            Rename a <Term of="category">category</Term>
          </span>
          {view.categories.map((name) => (
            <Name key={name} name={name} onFault={(message) => (fault.value = message)} />
          ))}
        </div>
      )}
      {fault.value && <Notice fault text={fault.value} />}
      {clashes.value.map((clash) => (
        <Apart key={clash.name} {...clash} />
      ))}
      <Rows view={view} />
    </>
  );
}
