import type { Figure } from "../engine/messages.ts";
import { drawOptions } from "../store/result.ts";
import { choose } from "../store/work.ts";
import { count } from "../ui/count.ts";

/** A slider with a notch for each different picture of a probabilistic automaton. */
export function RareEdges({ stops, hide, hiddenEdges }: NonNullable<Figure["traffic"]>) {
  // The thumb follows the hand, and does not wait for the picture.
  const chosen = stops.indexOf(drawOptions.value.hide ?? hide);
  return (
    <label class="rare-edges" title="Keep only the paths that most strings take">
      Hide rare edges
      <input
        type="range"
        min={0}
        max={stops.length - 1}
        value={chosen < 0 ? stops.indexOf(hide) : chosen}
        aria-valuetext={`${count(hiddenEdges, "edge")} hidden`}
        onInput={({ currentTarget }) => choose("view", "hide", `${stops[currentTarget.valueAsNumber]}`)}
      />
    </label>
  );
}
