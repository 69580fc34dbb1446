import type { Lights } from "../diagram/light.ts";
import type { RunReport } from "../engine/messages.ts";

/** What a run lights on its figure: the way so far and the move at `step`, or with no step, all of it. */
export function* lightsFor(report: RunReport, step: number | undefined): Lights {
  const { steps = [], omitted } = report.readings?.[0] ?? {};
  const at = step ?? steps.length - 1;
  for (const { state, edge } of steps.slice(0, at + 1)) {
    if (state) yield [state, "trail"];
    if (edge) yield [edge, "trail"];
  }
  const { state, edge } = steps[at] ?? {};
  const stuck = !report.accepted && !omitted && at === steps.length - 1;
  if (edge && step !== undefined) yield [edge, "focus"];
  // Inside a count or a keyword the run is on an edge, and in no state.
  const here = state ?? edge;
  if (here) yield [here, stuck ? "refused" : "focus"];
}
