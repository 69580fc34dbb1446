import { useId, useMemo } from "preact/hooks";
import { Editor } from "../editor/Editor.tsx";
import type { Option } from "../engine/messages.ts";
import { sentence } from "../store/engine.ts";
import { Explained } from "../terms/Term.tsx";
import { Check } from "../ui/Check.tsx";
import { Fold } from "../ui/Fold.tsx";
import { FaultNotice, learningFault, learningMarks } from "./faults.tsx";

interface Props {
  option: Option;
  /** Absent or empty for the default. */
  value: string | undefined;
  onChange: (value: string) => void;
}

function TextOption({ option, value = "", onChange }: Props) {
  const marks = useMemo(() => learningMarks(option.name), [option.name]);
  const fault = learningFault(option.name);
  return (
    <Fold title={option.label} wanted={value !== "" || fault !== undefined}>
      <Editor plain label={option.label} rows={2} value={value} marks={marks.value} onChange={onChange} />
      <FaultNotice fault={fault} />
      <p class="hint help">
        <Explained text={sentence(option.help)} />
      </p>
    </Fold>
  );
}

const shares = ["auto", "1%", "2%", "5%", "10%", "20%"];

/** What a menu offers. A link may hold any share. */
function choicesOf({ type, choices = [] }: Option, value: string | undefined): string[] {
  return type === "share" ? [...new Set([...shares, value || "auto"])] : choices;
}

/** The control for an option of the engine's catalog, chosen by its type. */
export function OptionControl(props: Props) {
  const { option, value, onChange } = props;
  const id = useId();
  if (option.type === "text") return <TextOption {...props} />;
  if (option.type === "switch") {
    const checked = (value || option.default) === "true";
    return (
      <Check label={option.label} help={option.help} checked={checked} onChange={(on) => onChange(`${on}`)} />
    );
  }
  return (
    <span class="option" title={option.help}>
      <label for={id}>{option.label}</label>
      {option.type === "number" ? (
        <input
          id={id}
          class="control"
          type="number"
          min={option.min ?? 0}
          max={option.max}
          placeholder={option.default || "auto"}
          value={value ?? ""}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      ) : (
        <select
          id={id}
          class="control"
          value={value || option.default || ""}
          onChange={(event) => onChange(event.currentTarget.value)}
        >
          {!option.default && <option value="">{option.type === "share" ? "none" : "auto"}</option>}
          {choicesOf(option, value).map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      )}
    </span>
  );
}
