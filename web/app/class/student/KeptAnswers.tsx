import { Line } from "../../exercise/Prose.tsx";
import { sentence } from "../../store/engine.ts";
import { Button } from "../../ui/Button.tsx";
import { capitalised } from "../../ui/count.ts";
import type { Unsent } from "./memory.ts";

interface Props {
  answers: Unsent[];
  onDiscard?: (id: string) => void;
}

/** Answers that the server does not have, to show to a teacher or to submit again. */
export function KeptAnswers({ answers, onDiscard }: Props) {
  if (answers.length === 0) return null;
  return (
    <section class="kept" aria-label="Not handed in">
      <h2 class="caption">Not handed in, and kept in this browser</h2>
      <ul>
        {answers.map(({ id, title, made, refusal, answer: { text, counter } }) => (
          <li key={id}>
            <div>
              <h3>
                <Line text={title || "Exercise"} />
              </h3>
              <p class="hint">
                Submitted {new Date(made).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" })}.{" "}
                {refusal && capitalised(sentence(refusal))}
              </p>
            </div>
            {onDiscard && <Button label="Discard" tone="quiet" once onClick={() => onDiscard(id)} />}
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it. */}
            <pre tabIndex={0}>{counter ? `${text}\n\nCounter-examples:\n${counter}` : text}</pre>
          </li>
        ))}
      </ul>
    </section>
  );
}
