import { catalog } from "gramfold:build";
import { computed } from "@preact/signals";
import { Editor } from "../editor/Editor.tsx";
import type { Mark } from "../editor/marks.ts";
import type { SampleSummary } from "../engine/messages.ts";
import { Mode } from "../model/Mode.tsx";
import { filing } from "../store/filing.ts";
import { isAuto, needsPairs, request } from "../store/request.ts";
import { candidate, learning, outcome, sample, steps } from "../store/result.ts";
import { choose, edit, field } from "../store/work.ts";
import { Term } from "../terms/Term.tsx";
import { count, numeral } from "../ui/count.ts";
import { Field } from "../ui/Field.tsx";
import { FaultNotice, learningFault, learningMarks } from "./faults.tsx";
import { HowToType } from "./HowToType.tsx";
import { OptionControl } from "./OptionControl.tsx";
import { WrongLabels } from "./WrongLabels.tsx";
import "./input.css";

const examples = field("examples");
const counterExamples = field("counterExamples");
const reader = field("reader");
const exampleFaults = learningMarks("examples");
const failed = computed(() => learning.fault !== undefined && !learning.current);
/** The marks explain how a learner works, so they are for whoever chose it or steps through it. */
const flattened = computed(() =>
  failed.value || (isAuto.value && !steps.open.value)
    ? undefined
    : outcome.value?.candidates[candidate.value]?.marked,
);
const exampleMarks = computed(() => [
  ...exampleFaults.value,
  ...(flattened.value ?? []).map(({ line }): Mark => ({ line, kind: "basis", note: "flattened" })),
]);
const amended = computed(() => filing.value !== undefined);
const counterMarks = learningMarks("counter-examples");

/** About three lines of them: enough to see how the text was cut. */
const maxSymbols = 24;
/** Long names, such as the activities of a log, fill those lines sooner. */
const maxCharacters = 80;

function SymbolList({ symbols }: { symbols: string[] }) {
  const shown = symbols
    .slice(0, maxSymbols)
    .filter((_, i, first) => i === 0 || first.slice(0, i + 1).join("").length <= maxCharacters);
  return (
    <>
      {shown.map((symbol) => (
        <code key={symbol}>{symbol}</code>
      ))}
      {symbols.length > shown.length && <span>and {symbols.length - shown.length} more</span>}
    </>
  );
}

/** The symbols as they were read, and the reader's options behind them. */
function Symbols() {
  const symbols = sample.value?.symbols ?? [];
  const written = sample.value?.outputs ?? [];
  // Words and their forms have mostly the same letters, which are listed once.
  const added = written.filter((symbol) => !symbols.includes(symbol));
  const shared = written.length - added.length > maxSymbols / 4;
  const outputs = shared ? added : written;
  const chosen = Object.entries(reader.value ?? {}).map((pair) => pair.join(": "));
  return (
    <details class="symbols hint">
      <summary>
        <span>Symbols</span>
        <SymbolList symbols={symbols} />
        {outputs.length > 0 && <span>{shared ? "and in outputs" : "to"}</span>}
        <SymbolList symbols={outputs} />
        <span class="symbols-more">{chosen.join(", ") || "Reading"}</span>
      </summary>
      <div class="options">
        {catalog.reader.map((option) => (
          <OptionControl
            key={option.name}
            option={{ ...option, label: option.name, type: "choice" }}
            value={reader.value?.[option.name]}
            onChange={(value) => choose("reader", option.name, value)}
          />
        ))}
      </div>
    </details>
  );
}

/** Counts the lines of the Examples box. */
function tally({ positive, negative, apart = 0, structures, outputs, presented }: SampleSummary): string {
  if (presented) return `${count(positive, "member")} of the target`;
  if (negative > apart) return `${numeral(positive)} to accept, ${numeral(negative - apart)} to reject`;
  const plain = outputs ? "pair" : "example";
  return positive ? count(positive, structures === positive ? "structure" : plain) : "";
}

export function Examples() {
  const read = sample.value;
  const target = request.value.teacher?.target;
  return (
    <Field title="Examples" head={<Mode />} hint={(read && tally(read)) || "one a line"}>
      <Editor
        label="Examples"
        rows={target ? 2 : 5}
        example="Strings of the language, such as aabb"
        value={examples.value ?? ""}
        marks={exampleMarks.value}
        amended={amended.value}
        onChange={(text) => edit({ examples: text })}
      />
      <FaultNotice fault={learningFault("examples")} />
      <WrongLabels />
      {flattened.value && (
        <p class="hint">
          The grammar is built from the <span class="basis">flattened</span> examples, its{" "}
          <Term of="characteristic-sample">characteristic sample</Term>. Any others follow from them.
        </p>
      )}
      <div class="sample-foot">
        <Symbols />
        <HowToType />
      </div>
    </Field>
  );
}

export function CounterExamples() {
  const negative = sample.value?.apart;
  // Pairs take none, but text that is already there must stay in reach.
  if ((needsPairs.value || sample.value?.outputs) && !counterExamples.value) return null;
  return (
    <Field
      title="Counter-examples"
      term="counter-example"
      hint={negative ? count(negative, "string") : "optional"}
    >
      <Editor
        label="Counter-examples"
        rows={2}
        example="Strings to reject"
        value={counterExamples.value ?? ""}
        marks={counterMarks.value}
        amended={amended.value}
        onChange={(text) => edit({ counterExamples: text })}
      />
      <FaultNotice fault={learningFault("counter-examples")} />
    </Field>
  );
}
