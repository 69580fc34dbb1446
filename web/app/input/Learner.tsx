import { catalog } from "gramfold:build";
import type { Option, Recommendation } from "../engine/messages.ts";
import { chooseLearner } from "../store/learner.ts";
import { isAuto, lacksTeacher } from "../store/request.ts";
import { picked, sample } from "../store/result.ts";
import { suitability } from "../store/suitability.ts";
import { choose, field } from "../store/work.ts";
import { Explained } from "../terms/Term.tsx";
import { TryAll } from "../trials/TryAll.tsx";
import { Field } from "../ui/Field.tsx";
import { Fold } from "../ui/Fold.tsx";
import { OptionControl } from "./OptionControl.tsx";
import "./input.css";

const chosen = field("learner");
const settings = field("settings");

const rarelyUsed = ["direction", "effort", "regular", "literal", "all"];

function control(option: Option) {
  return (
    <OptionControl
      key={option.name}
      option={option}
      value={settings.value?.[option.name]}
      onChange={(value) => choose("settings", option.name, value)}
    />
  );
}

/** Only counter-examples can show a label to be wrong. */
function isOfUse({ type, name }: Option): boolean {
  return type !== "share" || !!sample.value?.negative || !!settings.value?.[name];
}

const groups = [...new Set(catalog.learners.map(({ group }) => group))];

/** What every learner of a group would need is said once, in its heading. */
function Group({ name }: { name: string }) {
  const unsuited = suitability.value?.unsuited ?? {};
  const learners = catalog.learners.filter(({ group }) => group === name);
  const [need, ...others] = new Set(learners.map(({ id }) => unsuited[id]));
  const shared = others.length === 0 && need;
  return (
    <optgroup label={shared ? `${name} — each ${shared}` : name}>
      {learners.map(({ id, title, summary }) => (
        <option key={id} value={id} title={summary}>
          {id} · {title}
          {!shared && unsuited[id] && id !== chosen.value ? ` — ${unsuited[id]}` : ""}
        </option>
      ))}
    </optgroup>
  );
}

function Menu() {
  return (
    <select
      class="control learner"
      aria-label="Learner"
      value={chosen.value}
      onChange={(event) => chooseLearner(event.currentTarget.value)}
    >
      {groups.map((name) => (
        <Group key={name} name={name} />
      ))}
    </select>
  );
}

/** What `auto` chose and why. Taking that learner by name shows its options. */
function Picked({ learner, settings = {}, why }: Recommendation) {
  return (
    <p class="hint picked">
      Chose{" "}
      <button
        type="button"
        class="inline-link"
        title={`Keep ${learner}, and show its options`}
        onClick={() => chooseLearner(learner, settings)}
      >
        {learner}
      </button>
      . <Explained text={why} />
    </p>
  );
}

export function Learner() {
  const learner = catalog.learners.find(({ id }) => id === chosen.value);
  const paper = (catalog.learners.find(({ id }) => id === picked.value?.learner) ?? learner)?.paper;
  // A learner that lacks a teacher asks for one itself.
  const unsuited = !lacksTeacher.value && suitability.value?.unsuited[chosen.value ?? ""];
  const rank = ({ type }: Option) => Number(type === "switch");
  const options = learner?.options?.filter(isOfUse).toSorted((a, b) => rank(a) - rank(b)) ?? [];
  const rare = options.filter(({ name }) => rarelyUsed.includes(name));
  const changed = rare.filter(
    (option) => (settings.value?.[option.name] ?? option.default) !== option.default,
  );
  return (
    <Field
      title="Learner"
      term="learner"
      hint={<cite title={paper}>{paper?.split(/(?<=\)|\d{4}),/)[0]}</cite>}
    >
      <div class="learner-row">
        <Menu />
        <TryAll />
      </div>
      {isAuto.value && picked.value ? (
        <Picked {...picked.value} />
      ) : (
        <p class="hint">
          <Explained text={learner?.summary} />
        </p>
      )}
      {unsuited && (
        <p class="hint">
          <b>It {unsuited}.</b>{" "}
          <button type="button" class="inline-link" onClick={() => chooseLearner("auto")}>
            Choose for me
          </button>
        </p>
      )}
      <div class="options">
        {options.filter((option) => option.type !== "text" && !rare.includes(option)).map(control)}
      </div>
      <div class="folds">
        {options.filter(({ type }) => type === "text").map(control)}
        {rare.length > 0 && (
          <Fold
            title="More options"
            hint={changed.map(({ label }) => label).join(", ")}
            wanted={changed.some(({ name }) => name !== "effort")}
          >
            <div class="options">{rare.map(control)}</div>
          </Fold>
        )}
      </div>
    </Field>
  );
}
