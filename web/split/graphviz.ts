// What the build knows of the graphviz.wasm that go-graphviz embeds.

import { createHash } from "node:crypto";
import type { Library } from "../app/graphviz/index.ts";
import type { Outline } from "./divide.ts";
import { Cursor, codeSection, dataSection, exportSection, listOf, withList } from "./module.ts";

const used: Record<keyof Library, true> = {
  memory: true,
  lt_preloaded_symbols: true,
  __wasm_call_ctors: true,
  calloc: true,
  gvContextPlugins: true,
  agmemread: true,
  gvLayout: true,
  gvRenderData: true,
};

/**
 * The same code and data, with only the exports that the page calls. There are nearly 3,000. Each layout
 * has an instance of its own, and making their wrappers takes longer than a small layout does.
 */
export function trim(wasm: Buffer): Buffer<ArrayBuffer> {
  const list = listOf(wasm, exportSection);
  const cursor = new Cursor(wasm, list.first);
  const kept: Buffer[] = [];
  while (cursor.at < list.end) {
    const start = cursor.at;
    const name = cursor.sized().toString();
    cursor.number(); // its kind
    cursor.number(); // its index
    if (Object.hasOwn(used, name)) kept.push(wasm.subarray(start, cursor.at));
  }
  return withList(wasm, list, kept.length, kept);
}

/** Two tables of colours, for Graphviz's other tools, are a third of its data. One function alone reads each. */
const colours = [
  { place: 942, from: 160_704, to: 203_632 }, // lab_gamut
  { place: 1416, from: 213_744, to: 321_888 }, // Import_coord_clusters_from_dot
];
/** The data section that those addresses are of. */
const knownData = "1fa96d0ed6e2d582";

/** Under another version of Graphviz, it knows no tables. */
export function outlinesOf(wasm: Buffer): Outline[] {
  const data = listOf(wasm, dataSection);
  const digest = createHash("sha256").update(wasm.subarray(data.first, data.end)).digest("hex");
  if (!digest.startsWith(knownData)) return [];
  const outlines = Array.from(
    { length: listOf(wasm, codeSection).count },
    (): Outline => ({ name: "", tables: [] }),
  );
  for (const cursor = new Cursor(wasm, data.first); cursor.at < data.end; ) {
    cursor.at += 2; // memory 0, and i32.const
    const address = cursor.number();
    cursor.at++; // end
    const { length } = cursor.sized();
    const zero = cursor.at - length - address;
    for (const { place, from, to } of colours) {
      const [start, end] = [Math.max(from, address), Math.min(to, address + length)];
      if (start < end) outlines[place]?.tables.push([zero + start, zero + end]);
    }
  }
  return outlines;
}
