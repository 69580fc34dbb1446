import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { highlight } from "../diagram/light.ts";
import { large, walkTo } from "../large/walk.ts";
import { Run } from "../run/Run.tsx";
import { Tape } from "../run/Tape.tsx";
import { outdated } from "../store/result.ts";
import { Term } from "../terms/Term.tsx";
import { Derivation } from "./Derivation.tsx";
import { goToParse, move, runLights, running } from "./running.ts";
import { withheld, wordFor } from "./verdicts.ts";
import "./parse.css";

const ownParts = '.parse, .surprises, [aria-label="Test strings"]';
/** The diagram can be moved and redrawn with the run still lit on it. */
const neutralParts = ".canvas, .figure-bar";

/** Whether the user is at work on a test string. At other times the diagram is left plain. */
function useHasFocus() {
  const focused = useSignal(false);
  useEffect(() => {
    const follow = ({ target }: Event) => {
      if (target instanceof Element && !target.closest(neutralParts))
        focused.value = target.closest(ownParts) !== null;
    };
    const listening = new AbortController();
    for (const type of ["focusin", "pointerdown"])
      document.addEventListener(type, follow, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return focused;
}

/** Why the test string under the cursor is accepted or rejected. */
export function Parse() {
  const { report, undecided, guess } = (running.fault ? undefined : running.value) ?? {};
  const steps = report?.readings?.[0]?.steps ?? [];
  const focused = useHasFocus();

  useLayoutEffect(
    () => highlight(() => (focused.value && running.value?.report === report ? runLights(move.value) : [])),
    [report],
  );

  function goTo(index: number | undefined): void {
    move.value = index;
    const name = steps[index ?? -1]?.name;
    if (large.value && name) walkTo(name);
  }

  const verdict =
    report && !withheld.value ? wordFor({ accepted: report.accepted, undecided, guess }) : undefined;
  // Rules accept every input, so that goes without saying.
  const stated = report && !(report.changes && verdict);
  return (
    <section class="parse" aria-label="Parse" data-stale={outdated.value}>
      <div class="parse-head">
        <h2 class="caption">
          <Term of="parse">Parse</Term>
        </h2>
        {report && <Tape report={report} read={steps[move.value ?? -1]?.read} />}
        <span role="status" class={stated ? `verdict ${verdict ?? ""}` : undefined}>
          {stated && (verdict ?? <span class="hint">out of date</span>)}
        </span>
      </div>
      {report?.changes ? (
        <Derivation changes={report.changes} />
      ) : report ? (
        <Run report={report} step={move.value} onStep={goTo} onParse={goToParse} />
      ) : (
        <p class="aside">Type a test string to see how it is parsed.</p>
      )}
    </section>
  );
}
