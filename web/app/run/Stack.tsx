import type { CallFrame, RunStep } from "../engine/messages.ts";
import { Term } from "../terms/Term.tsx";

/** More than fit on the line. */
const maxFrames = 12;

/** The calls that are open after a step, the latest first. */
function framesAt(steps: RunStep[], index: number): CallFrame[] {
  const frames: CallFrame[] = [];
  for (let open = steps[index]?.open; open; open = steps[open - 1]?.open) {
    const call = steps[open]?.call;
    if (call) frames.push(call);
  }
  return frames;
}

/** The call stack of a recursive automaton. */
export function Stack({ steps, current }: { steps: RunStep[]; current: number }) {
  const frames = framesAt(steps, current);
  return (
    <div class="stack">
      <p>
        <Term of="stack">{frames.length > 0 ? `Stack of ${frames.length}` : "Empty stack"}</Term>
      </p>
      <ol aria-label="Call stack">
        {frames.slice(0, maxFrames).map(({ called, resume, handOver }, i) => (
          <li key={frames.length - i} class={handOver ? "stack-frame handed" : "stack-frame"}>
            <code>{called}</code> {handOver && "handed over, "}then {resume}
          </li>
        ))}
      </ol>
    </div>
  );
}
