import type { Change } from "../engine/messages.ts";
import "./parse.css";

/** How rules rewrite one word: each piece over what it becomes, and then the rule behind each change. */
export function Derivation({ changes }: { changes: Change[] }) {
  const reasons = new Set(changes.flatMap(({ rule }) => rule || []));
  const excepted = changes.some(({ exception }) => exception);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it.
    <div tabIndex={0} class="derivation fades">
      <ol aria-label="Alignment">
        {changes.map(({ input, output, rule, exception }, i) => (
          <li key={i} data-changed={!!rule || !!exception}>
            <code>{input || "∅"}</code> <code>{output || "∅"}</code>
          </li>
        ))}
      </ol>
      <ul aria-label="Rules applied">
        {[...reasons].map((rule) => (
          <li key={rule}>
            <span class="hint">by</span> <code>{rule}</code>
          </li>
        ))}
      </ul>
      {reasons.size === 0 && (
        <p class="aside">
          {excepted ? "This is an exception, and is listed whole." : "No rule applies, so it is copied."}
        </p>
      )}
    </div>
  );
}
