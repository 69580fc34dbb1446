import type { ComponentType } from "preact";
import type { StepResponse, View } from "../engine/messages.ts";
import { Transitions } from "../large/Transitions.tsx";
import { Made } from "../steps/Made.tsx";
import { Table } from "../steps/Table.tsx";
import { Trees } from "../steps/Trees.tsx";
import { memorised, steps } from "../store/result.ts";
import { Surprises } from "../tester/Surprises.tsx";
import { tests } from "../tester/verdicts.ts";
import { FigureTable } from "./FigureTable.tsx";
import { Lexicon } from "./Lexicon.tsx";
import { Properties } from "./Properties.tsx";
import { Rewriting } from "./Rewriting.tsx";
import { Rows } from "./Rows.tsx";
import { hasSentences, Sentences } from "./Sentences.tsx";
import { Text } from "./Text.tsx";

interface Named {
  /** Names the tab in a link, so it never changes. */
  id: string;
  title: string;
}

interface ModelTab extends Named {
  /** Whether the tab suits a model. Without it, every model has the tab. */
  suits?: (view: View) => boolean;
  /** Whether it may be the one that is open at first. Without it, it may. */
  leads?: (view: View) => boolean;
  Panel: ComponentType<{ view: View }>;
}

/** Shows a part of the selected step, even if that has no hypothesis. */
interface StepTab extends Named {
  part: keyof StepResponse;
  Panel: ComponentType;
}

export type Tab = ModelTab | StepTab;

export function offers(tab: Tab, view: View | undefined): boolean {
  if ("part" in tab) return steps.open.value && !!steps.showing.value?.[tab.part];
  return !!view && (tab.suits?.(view) ?? true);
}

/** The tab to open if the user has chosen none of those offered. */
export function leading(offered: Tab[], view: View | undefined): Tab | undefined {
  return offered.find((tab) => "part" in tab || !view || (tab.leads?.(view) ?? true));
}

/** The tabs under the diagram, in order. A new one is a component and a line here. */
export const tabs: Tab[] = [
  { id: "transitions", title: "Transitions", suits: ({ large }) => !!large, Panel: Transitions },
  { id: "table", title: "Table", part: "table", Panel: Table },
  { id: "made", title: "As made", part: "rules", Panel: Made },
  { id: "trees", title: "Trees", part: "trees", Panel: Trees },
  {
    id: "surprise",
    title: "Surprise",
    suits: ({ traits }) => !!traits.probabilities,
    leads: () => !!tests.value,
    Panel: Surprises,
  },
  {
    id: "lexicon",
    title: "Lexicon",
    suits: ({ traits }) => !!traits.lexicon,
    leads: hasSentences,
    Panel: Lexicon,
  },
  { id: "rules", title: "Rules", suits: ({ rewriting }) => !!rewriting, Panel: Rewriting },
  {
    id: "rules",
    title: "Rules",
    suits: ({ traits, rewriting }) => !!traits.rules && !rewriting,
    Panel: Rows,
  },
  {
    id: "sentences",
    title: "Sentences",
    suits: (view) => !view.traits.outputs && hasSentences(view),
    Panel: Sentences,
  },
  {
    id: "sentences",
    title: "Strings",
    suits: (view) => !view.traits.outputs && !hasSentences(view),
    Panel: Sentences,
  },
  {
    id: "pairs",
    title: "Pairs",
    suits: ({ traits }) => !!traits.outputs && !memorised.value,
    Panel: Sentences,
  },
  {
    id: "edges",
    title: "Transitions",
    suits: ({ figure, traits }) => !!figure?.nodes && !traits.lattice,
    Panel: FigureTable,
  },
  { id: "order", title: "Order", suits: ({ traits }) => !!traits.lattice, Panel: FigureTable },
  { id: "properties", title: "Properties", Panel: Properties },
  { id: "text", title: "Text", Panel: Text },
];
