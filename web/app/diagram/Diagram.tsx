import { computed } from "@preact/signals";
import { useRef } from "preact/hooks";
import { Export } from "../files/Export.tsx";
import { EditButton, PagePen } from "../model/OnDiagram.tsx";
import { Steps } from "../steps/Steps.tsx";
import { drawOptions, view } from "../store/result.ts";
import { choose, field } from "../store/work.ts";
import { Question } from "../teacher/Question.tsx";
import { Invitation } from "../teacher/Teacher.tsx";
import { Button } from "../ui/Button.tsx";
import { Check } from "../ui/Check.tsx";
import { Candidates } from "./Candidates.tsx";
import { Drawn, Legend, shown, stale } from "./Drawn.tsx";
import { RareEdges } from "./RareEdges.tsx";
import { RunnersUp } from "./RunnersUp.tsx";
import type { Viewport } from "./viewport.ts";
import { Zoom } from "./Zoom.tsx";
import "./diagram.css";

const display = field("view");
/** Whether the diagram takes the whole pane, and the tabs are a scroll away. */
const tall = computed(() => display.value?.tall === "true");

function Height() {
  const next = tall.value ? "shorter" : "taller";
  const turn = () => choose("view", "tall", tall.value ? "" : "true");
  return <Button label={`Make the diagram ${next}`} icon={next} bare onClick={turn} />;
}

function DrawChoices() {
  const { labels, full } = drawOptions.value;
  const traffic = view.value?.figure?.traffic;
  const stateless = view.value?.figure?.rules?.length || view.value?.traits.lattice;
  return (
    <div class="figure-choices">
      {!stateless && (
        <Check
          label="Shortest strings"
          help="Name each state by its shortest string"
          checked={labels === "shortest"}
          onChange={(on) => choose("view", "labels", on ? "shortest" : "")}
        />
      )}
      {(view.value?.traits.lexicon || view.value?.figure?.folded || full) && (
        <Check
          label="Every state"
          help="Draw the states that this shorter picture leaves out"
          checked={full === true}
          onChange={(on) => choose("view", "full", on ? "true" : "")}
        />
      )}
      {traffic && traffic.stops.length > 1 && <RareEdges {...traffic} />}
    </div>
  );
}

export function Diagram() {
  const controls = useRef<Viewport>(null);
  const picture = shown.value;
  return (
    <div class="figure" data-stale={stale.value} data-tall={tall.value}>
      <div class="figure-bar">
        <DrawChoices />
        <Candidates />
        <div class="figure-tools">
          <EditButton />
          <Zoom controls={controls} />
          <Height />
          <Export picture={stale.value ? undefined : picture} />
        </div>
      </div>
      <Drawn controls={controls} />
      <PagePen figure={picture?.figure} controls={controls} />
      <Legend />
      <Steps />
      <RunnersUp />
      <Question />
      <Invitation />
    </div>
  );
}
