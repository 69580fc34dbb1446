// Divides the engine and Graphviz, each into a first part that answers typed samples, and the rest.

import { readFile, writeFile } from "node:fs/promises";
import { divide, type Outline } from "./divide.ts";
import { outlinesOf } from "./graphviz.ts";
import { rehearseEngine, rehearseGraphviz } from "./rehearsal.ts";

/** Which of these run depends on the length and order of a list, which no rehearsal covers. */
const sorting = /^slices\./;
/** Which of these run depends on the clock, the heap or one character. */
const byChance = /^((internal\/)?runtime[./]|unicode\.|bytes\.[A-Z]|internal\/strconv\.fmt)|\.func\d+$/;
const reporting = /^runtime\.(\(\*?)?(trace|print|dump|bad)/;
/** These stand on stacks without being entered, so the collector reads their tables. */
const markers = /^runtime\.(systemstack_switch|goexit|mstart)$/;
/** A map calls these when two hashes collide, and its seed is random. */
const equality = /^(type:\.eq\.|runtime\.\w+equal)/;

/** Adds the functions that a rehearsal misses by chance. */
function widened(ran: number[], outlines: Outline[]): Set<number> {
  const kept = new Set(ran);
  const rehearsed = new Set(ran);
  for (const [place, { name }] of outlines.entries()) {
    if (markers.test(name) || equality.test(name)) kept.add(place);
  }
  // A set's iterator also visits what is added.
  for (const caller of kept) {
    const { name = "", calls = [] } = outlines[caller] ?? {};
    for (const callee of calls) {
      const other = outlines[callee]?.name ?? "";
      if (sorting.test(name) && sorting.test(other)) kept.add(callee);
      if (rehearsed.has(caller) && byChance.test(other) && !reporting.test(other)) kept.add(callee);
    }
  }
  return kept;
}

async function writeParts(name: string, { first, rest }: { first: Buffer; rest: Buffer }): Promise<void> {
  await writeFile(`build/parts/${name}.wasm`, first);
  // It is no module, but hosts choose what to compress by its ending.
  await writeFile(`build/parts/${name}.rest.wasm`, rest);
}

/** Writes NAME.wasm and NAME.rest.wasm in build/parts. */
export async function split(engine: Buffer, graphviz: Buffer, tests: string): Promise<void> {
  const outlines: Outline[] = JSON.parse(await readFile("build/engine.outline.json", "utf8"));
  const { ran, dots } = await rehearseEngine(engine, tests);
  await writeParts("engine", divide(engine, widened(ran, outlines), outlines));
  const drew = new Set(await rehearseGraphviz(graphviz, dots));
  await writeParts("graphviz", divide(graphviz, drew, outlinesOf(graphviz)));
}
