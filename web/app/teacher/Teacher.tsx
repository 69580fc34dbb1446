import { catalog } from "gramfold:build";
import { Editor } from "../editor/Editor.tsx";
import type { Source } from "../engine/messages.ts";
import { FaultNotice, learningFault, learningMarks } from "../input/faults.tsx";
import { OptionControl } from "../input/OptionControl.tsx";
import { isAuto, needsNoSample, needsTeacher } from "../store/request.ts";
import { sample } from "../store/result.ts";
import { draft, edit } from "../store/work.ts";
import { Button } from "../ui/Button.tsx";
import { Field } from "../ui/Field.tsx";
import { amendTeacher, teacher } from "./answers.ts";
import { Log } from "./Log.tsx";
import { TargetReading } from "./TargetReading.tsx";
import "./teacher.css";

const marks = learningMarks("teacher");

/** The slider lists about this many steps. */
const mostPresented = 1000;

const examples: Record<string, string> = {
  re: "(ab)*",
  cfg: "S -> a S b | ε",
  mcfg: "S(x y) <- A(x, y); A(a x, a y) <- A(x, y); A(b, b)",
  cg: "a: S/B, (S/B)/S",
  fsa: "start p, final q and p a -> q, a line each",
  fst: "start p, final q and p a:x -> q, a line each",
  rules: "y -> ies / [^aeiou] _ #, a rule a line",
};

/** A Mealy machine is typed as a transducer with this line. */
const mealyLine = /^[ \t]*mealy[ \t]*(\n|$)/m;
const mealyStarter = "mealy\nstart q0\nq0 a/x -> q1\nq0 b/y -> q0\nq1 a/y -> q0\nq1 b/y -> q1\n";

const typedTargets = catalog.targets.flatMap(({ name, title }) => [
  { name, title },
  ...(name === "fst" ? [{ name: "mealy", title: "Mealy machine" }] : []),
]);

/** The menu's value for a target: "me", "mealy", a format, or "builtin:" and a name. */
function choiceOf(target: Source | undefined): string {
  if (!target) return "me";
  if (target.format === "builtin") return `builtin:${target.text}`;
  return target.format === "fst" && mealyLine.test(target.text) ? "mealy" : target.format;
}

/** The user's own text stays, since it may have been pasted before its format was chosen. */
function targetOf(value: string, typed: string): Source | undefined {
  if (value === "me") return undefined;
  const own = typed === mealyStarter ? "" : typed.replace(mealyLine, "");
  if (value === "mealy") return { format: "fst", text: own.trim() ? `mealy\n${own}` : mealyStarter };
  const [format = "", name] = value.split(":");
  return { format, text: name ?? own };
}

/** The typed target and the user's answers are shelved, so they outlive a look at another teacher or none. */
function pick(value: string): void {
  const shelved = draft.value.shelf?.teacher;
  const now = teacher.value ?? shelved;
  const typed = now?.target && now.target.format !== "builtin" ? now.target : shelved?.target;
  const next = value === "none" ? undefined : { ...now, target: targetOf(value, typed?.text ?? "") };
  edit({ teacher: next }, { teacher: { ...now, target: typed } });
}

function Menu({ target }: { target: Source | undefined }) {
  return (
    <select
      class="control learner"
      aria-label="Teacher"
      value={teacher.value ? choiceOf(target) : ""}
      onChange={(event) => pick(event.currentTarget.value)}
    >
      <option value="" disabled hidden>
        Choose who answers
      </option>
      {isAuto.value && <option value="none">No teacher</option>}
      <option value="me">Me: I answer the questions</option>
      <optgroup label="A model that I type">
        {typedTargets.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </optgroup>
      <optgroup label="A built-in language">
        {catalog.builtins.map(({ name, title }) => (
          <option key={name} value={`builtin:${name}`}>
            {title}
          </option>
        ))}
      </optgroup>
    </select>
  );
}

function Target({ target }: { target: Source }) {
  const builtin = catalog.builtins.find(({ name }) => name === target.text);
  const present = teacher.value?.present;
  return (
    <>
      {target.format === "builtin" ? (
        builtin && <p class="hint help">{builtin.description}.</p>
      ) : (
        <Editor
          label="Target"
          rows={2}
          example={examples[target.format]}
          value={target.text}
          marks={marks.value}
          onChange={(text) => amendTeacher({ target: { ...target, text } })}
        />
      )}
      <FaultNotice fault={learningFault("teacher")} />
      <TargetReading target={target} />
      {needsNoSample.value ? (
        <p class="hint">Examples are optional: this learner asks for what it needs.</p>
      ) : sample.value?.presented || present ? (
        <div class="options">
          <OptionControl
            option={{
              name: "present",
              label: "Members",
              type: "number",
              min: 1,
              max: mostPresented,
              default: `${catalog.present}`,
              help: "How many of the target’s members are presented when there are no examples",
            }}
            value={present ? `${present}` : ""}
            onChange={(value) =>
              amendTeacher({ present: Math.min(Number.parseInt(value, 10), mostPresented) || undefined })
            }
          />
        </div>
      ) : (
        <p class="hint">With no examples, the target presents its own members.</p>
      )}
    </>
  );
}

/** The alphabet, which a learner with no sample and no target must be told. */
function Symbols() {
  return (
    <>
      <label class="alphabet">
        Symbols
        <input
          class="control"
          placeholder={sample.value?.symbols.join(" ") || "such as a b"}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={teacher.value?.symbols ?? ""}
          onInput={(event) => amendTeacher({ symbols: event.currentTarget.value || undefined })}
        />
      </label>
      <FaultNotice fault={learningFault("teacher")} />
    </>
  );
}

/** Who answers the learner's queries. Only a learner that asks any has this. */
export function Teacher() {
  if (!needsTeacher.value) return null;
  const target = teacher.value?.target;
  return (
    <Field title="Teacher" term="teacher" hint="says which strings are in the language">
      <Menu target={target} />
      {target && <Target target={target} />}
      {teacher.value && !target && needsNoSample.value && <Symbols />}
      {teacher.value && !target && <Log />}
    </Field>
  );
}

/** Leads on from a learner that has no teacher. It stands by the diagram, where the user looks. */
export function Invitation() {
  if (!needsTeacher.value || teacher.value) return null;
  const type = (format: string) => {
    pick(format);
    requestAnimationFrame(() => {
      const box = document.querySelector<HTMLElement>('[aria-label="Target"]');
      box?.scrollIntoView({ block: "center" });
      box?.focus();
    });
  };
  return (
    <section class="question" aria-label="Who answers">
      <div>
        <p class="question-text">Who should answer its questions?</p>
        <p class="hint">This learner asks about strings that are not among the examples.</p>
      </div>
      <div class="question-replies">
        <Button label="I will" onClick={() => pick("me")} />
        <Button label="An expression" onClick={() => type("re")} />
        <Button label="A grammar" onClick={() => type("cfg")} />
      </div>
    </section>
  );
}
