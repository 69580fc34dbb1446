import { Icon, type IconName } from "./Icon.tsx";
import "./controls.css";

interface Props {
  label: string;
  onClick: () => void;
  icon?: IconName;
  /** Shows the icon alone. The label is still the button's name, and its tooltip. */
  bare?: boolean;
  tone?: "plain" | "quiet" | "primary" | "danger";
  disabled?: boolean;
  /** Whether a click changes what the button is about, so that a double click must count as one. */
  once?: boolean;
  /** The key that does the same. The caller listens for it. */
  shortcut?: string;
}

export function Button(props: Props) {
  const { label, onClick, icon, bare, tone = bare ? "quiet" : "plain", disabled, once, shortcut } = props;
  return (
    <button
      type="button"
      class={`button ${tone}${bare ? " bare" : ""}`}
      title={bare ? label : undefined}
      aria-label={label}
      aria-keyshortcuts={shortcut}
      disabled={disabled}
      onClick={({ detail }) => (once && detail > 1) || onClick()}
    >
      {icon && <Icon name={icon} />}
      {!bare && <span>{label}</span>}
      {shortcut && <kbd>{shortcut}</kbd>}
    </button>
  );
}
