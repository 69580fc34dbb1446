import { useSignal } from "@preact/signals";
import type { Rewriting, Statement as Said, View } from "../engine/messages.ts";
import { copy } from "../share/clipboard.ts";
import { isAuto } from "../store/request.ts";
import { memorised, outcome, outdated, view } from "../store/result.ts";
import { field } from "../store/work.ts";
import { Button } from "../ui/Button.tsx";
import { Spans } from "./Spans.tsx";
import "./statement.css";

const source = field("source");

/** What each sign means, for whoever points at it. */
const meanings: Record<string, string> = {
  "\\d": "any digit",
  "|": "or",
  "*": "any number of times",
  "+": "one or more times",
  "?": "optional",
  "→": "stands for",
  ε: "the empty string",
};

const ruleMeanings: Record<string, string> = {
  "→": "becomes",
  "/": "where",
  _: "the place of the change",
  "#": "the edge of the word",
  "*": "any number of times",
  "∅": "nothing",
};

function Rules({ lines, form }: Said) {
  const length = lines.flat().reduce((sum, { text }) => sum + text.length, 4 * lines.length);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls on a narrow screen.
    <div class="statement-text" data-form={form} style={{ "--length": length }} tabIndex={0}>
      {lines.map((line, i) => (
        <Spans key={i} line={line} meanings={form === "rules" ? ruleMeanings : meanings} />
      ))}
    </div>
  );
}

function Copy({ text, form }: { text: string; form: string }) {
  const copied = useSignal<boolean | undefined>(undefined);
  const told = copied.value === undefined ? "" : copied.value ? "Copied" : "Select the text to copy it";
  return (
    <div class="statement-copy">
      <span role="status" class="hint">
        {told}
      </span>
      <Button
        label={`Copy the ${form}`}
        icon={copied.value ? "check" : "copy"}
        bare
        onClick={async () => (copied.value = await copy(text))}
      />
    </div>
  );
}

/** As many as one line could ever show. */
const fewChips = 12;

function Chips({ label, texts }: { label: string; texts: string[] }) {
  return (
    <ul aria-label={label}>
      {texts.slice(0, fewChips).map((text) => (
        <li key={text}>
          <code>{text}</code>
        </li>
      ))}
    </ul>
  );
}

function Fresh({ fresh, sentences, moreSentences }: View) {
  return (
    <>
      {fresh.length > 0 && <span>{source.value ? "Accepts" : "Also accepts"}</span>}
      {fresh.length === 0 && !moreSentences && sentences.length > 0 && <span>Accepts nothing else</span>}
      <Chips label="Fresh members" texts={fresh} />
    </>
  );
}

/** What rules rest on, and what they leave out. */
function Provisos({ classes, exceptions }: Rewriting) {
  const named = classes.map(({ name, members }) => `${name} = ${members}`);
  const lead = named.length > 0 ? "Where" : exceptions.length > 0 ? "Except" : "Everything else is copied";
  const excepted = exceptions.map((pair) => (named.length > 0 ? `except ${pair}` : pair));
  return (
    <>
      <span>{lead}</span>
      <Chips label="Classes and exceptions" texts={[...named, ...excepted]} />
    </>
  );
}

/** What stands in place of a statement. */
function excuse({ traits }: View): string {
  if (memorised.value) return outcome.value?.doubt?.reason ?? "";
  return traits.outputs
    ? "A transducer: each arc reads a symbol, and writes what follows its colon."
    : "No short formula was found for this language.";
}

/** The model on show in its plainest form, over a line of detail. Its height is fixed. */
export function Statement() {
  const shown = view.value;
  const statement = memorised.value ? undefined : shown?.statement;
  const outputs = shown?.traits.outputs;
  // Under `auto` rules and transducers take turns as one types, so the place is kept.
  if (outputs && !shown.rewriting && !memorised.value && (source.value || !isAuto.value)) return null;
  return (
    <section class="statement" aria-label={outputs ? "Function" : "Language"} data-stale={outdated.value}>
      <div class="fades">
        {statement ? <Rules {...statement} /> : <p class="statement-text aside">{shown && excuse(shown)}</p>}
        <div class="statement-fresh hint">
          {shown && !outputs && <Fresh {...shown} />}
          {memorised.value && <span>Only your own inputs are answered.</span>}
          {statement && shown?.rewriting && <Provisos {...shown.rewriting} />}
        </div>
      </div>
      {statement && <Copy key={statement.copy} text={statement.copy} form={statement.form} />}
    </section>
  );
}
