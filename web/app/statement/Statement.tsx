import { useSignal } from "@preact/signals";
import type { Statement as Said } from "../engine/messages.ts";
import { copy } from "../share/clipboard.ts";
import { outdated, view } from "../store/result.ts";
import { field } from "../store/work.ts";
import { Button } from "../ui/Button.tsx";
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

function Rules({ lines }: Said) {
  const length = lines.flat().reduce((sum, { text }) => sum + text.length, 4 * lines.length);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls on a narrow screen.
    <div class="statement-text" style={{ "--length": length }} tabIndex={0}>
      {lines.map((line, i) => (
        <code key={i}>
          {line.map(({ text, role }, j) => (
            <span key={j} class={`as-${role}`} title={role === "symbol" ? undefined : meanings[text.trim()]}>
              {text}
            </span>
          ))}
        </code>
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

/** The language on show in its plainest form, over some members that are not examples. Its height is fixed. */
export function Statement() {
  const { statement, fresh, traits, sentences, moreSentences } = view.value ?? {};
  if (traits?.outputs) return null;
  return (
    <section class="statement" aria-label="Language" data-stale={outdated.value}>
      <div class="fades">
        {statement ? (
          <Rules {...statement} />
        ) : (
          <p class="statement-text aside">{view.value && "No short formula was found for this language."}</p>
        )}
        <div class="statement-fresh hint">
          {!!fresh?.length && <span>{source.value ? "Accepts" : "Also accepts"}</span>}
          {fresh?.length === 0 && !moreSentences && !!sentences?.length && <span>Accepts nothing else</span>}
          <ul aria-label="Fresh members">
            {fresh?.map((text) => (
              <li key={text}>
                <code>{text}</code>
              </li>
            ))}
          </ul>
        </div>
      </div>
      {statement && <Copy key={statement.copy} text={statement.copy} form={statement.form} />}
    </section>
  );
}
