import type { RunReport } from "../engine/messages.ts";
import { Tree } from "../tree/Tree.tsx";
import { Button } from "../ui/Button.tsx";
import { Path } from "./Path.tsx";
import { Stack } from "./Stack.tsx";
import { Stepper } from "./Stepper.tsx";
import { useInView } from "./useInView.ts";
import "./run.css";

interface Props {
  report: RunReport;
  /** The step on show. With none, the run is shown whole. */
  step?: number;
  /** If a callback is absent, so are its controls. */
  onStep?: (step: number | undefined) => void;
  onParse?: (index: number) => void;
}

function Parses({ report: { total, listed = 0, readings }, onParse }: Props) {
  const index = readings?.[0]?.number ?? 0;
  const go = onParse && listed > 1 && ((by: number) => onParse((index + by + listed) % listed));
  return (
    <div class="run-parses">
      {go && <Button label="Previous parse" icon="previous" bare onClick={() => go(-1)} />}
      <span role="status">
        Parse {index + 1} of {total}
        {total !== String(listed) && <span class="hint"> ({listed} here)</span>}
      </span>
      {go && <Button label="Next parse" icon="next" bare onClick={() => go(1)} />}
    </div>
  );
}

/** How a model reads one string: its tree or path, its call stack, or why it is rejected. */
export function Run({ report, step, onStep, onParse }: Props) {
  const { reason, surprise, pieces, total } = report;
  const remark = reason ?? surprise?.reason;
  const reading = report.readings?.[0];
  const { tree, steps = [] } = reading ?? {};
  const now = steps[step ?? -1];
  const body = useInView<HTMLDivElement>("[aria-current], rect", step);
  return (
    <>
      {remark && <p class="aside">{remark}</p>}
      {total && <Parses report={report} onParse={onParse} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it. */}
      <div ref={body} tabIndex={0} class="run-body fades">
        {tree && <Tree trees={[tree]} label="Parse tree" lit={now && [now.node]} />}
        {pieces && <Tree trees={pieces} label="The parts that parse" />}
        {!tree && !pieces && steps.length > 0 && <Path steps={steps} current={step} />}
      </div>
      {step !== undefined && steps.some(({ call }) => call) && <Stack steps={steps} current={step} />}
      {onStep && reading && steps.length > 1 && <Stepper reading={reading} step={step} onStep={onStep} />}
    </>
  );
}
