import type { Figure } from "../engine/messages.ts";
import { gallery } from "../gallery/entries.ts";
import { steps } from "../store/result.ts";
import { draft } from "../store/work.ts";
import { Explained, Term } from "../terms/Term.tsx";
import { count } from "../ui/count.ts";

const legend = {
  call: { term: "call", meaning: "calls a state" },
  handover: { term: "hand-over", meaning: "hands over to the other automaton" },
};

export function size({ nodes, edges = [], rules = [], groups = [], frames, traffic }: Figure): string {
  if (frames && groups.length > 1) return `${count(groups.length, "frame")}, one for each rule`;
  if (!nodes)
    return count(rules.flatMap(({ rights }) => rights).filter((right) => right !== "∅").length, "rule");
  const part = (shown: number, noun: string, hidden = 0) =>
    (hidden > 0 ? `${shown} of ` : "") + count(shown + hidden, noun);
  return `${part(nodes.length, "state", traffic?.hiddenStates)} and ${part(edges.length, "edge", traffic?.hiddenEdges)}`;
}

/** Says what is drawn: in the gallery's words if it has any. */
export function Caption({ figure }: { figure: Figure | undefined }) {
  // The gallery's words are about the result.
  const entry = steps.active.value ? undefined : gallery.find(({ id }) => id === draft.value.entry);
  const kinds = new Set<string>(figure?.edges?.map(({ kind }) => kind));
  return (
    <div class="figure-caption">
      {figure && (
        <p>
          <b>{entry?.title ?? <Explained text={figure.title} />}.</b>{" "}
          <Explained text={entry?.note ?? `${size(figure)}.`} />
        </p>
      )}
      <ul class="hint">
        {Object.entries(legend)
          .filter(([kind]) => kinds.has(kind))
          .map(([kind, { term, meaning }]) => (
            <li key={kind} class={`legend-${kind}`}>
              <Term of={term}>{kind === "call" && figure?.frames ? "calls a frame" : meaning}</Term>
            </li>
          ))}
      </ul>
    </div>
  );
}
