import { files, opening } from "gramfold:build";
import type { Figure } from "../engine/messages.ts";
import { explored, exploring } from "../large/walk.ts";
import { pageTask } from "../store/busy.ts";
import { engine, located } from "../store/engine.ts";
import { view } from "../store/result.ts";
import { Layout } from "./layout.ts";

/** A figure and its layout, which always belong together. */
export interface Picture {
  figure: Figure;
  svg: string;
}

export const layout = new Layout(new URL(files.layoutWorker, import.meta.url), located(files.graphviz));

/** The picture of a saved model, or null if it has none. */
export async function pictureOf(model: string, signal: AbortSignal): Promise<Picture | null> {
  const { figure, dot } = await engine.call("view", { model }, { signal });
  return figure && dot ? { figure, svg: await layout.draw(dot, signal) } : null;
}

/** Most keystrokes leave the figure as it was. */
let last = { dot: opening.learned.view.dot, svg: opening.svg };

/** The picture of the model on show, or null if it has none. */
export const drawing = pageTask<Picture | null>((signal) => {
  if (!view.value) return undefined;
  if (view.value.large && !exploring.current) return undefined;
  const part = explored.value;
  const { figure, dot } = part ? { figure: part.near.figure, dot: part.dot } : view.value;
  if (!figure || !dot) return null;
  if (dot === last.dot) return { figure, svg: last.svg };
  return layout.draw(dot, signal).then((svg) => {
    last = { dot, svg };
    return { figure, svg };
  });
});
