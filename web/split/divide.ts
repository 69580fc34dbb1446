// Divides a wasm file into the two parts that web/app/engine/parts.ts joins.

import { differences } from "../app/engine/parts.ts";
import { Cursor, codeSection, leb128, listOf } from "./module.ts";

type Span = [start: number, end: number];

/** What wasm/shrink/outline.go tells of a function. */
export interface Outline {
  name: string;
  calls?: number[];
  tables: Span[];
  faults?: Span[];
}

/** The first part has `standIn` where the whole file has the bytes from `start` to `end`. */
interface Cut {
  start: number;
  end: number;
  standIn: Buffer;
}

/** A body of two bytes and `end`: no locals, and `unreachable`. */
const trap = Buffer.from([0x03, 0x00, 0x00, 0x0b]);

function codeCuts(wasm: Buffer, kept: Set<number>): Cut[] {
  const code = listOf(wasm, codeSection);
  const cursor = new Cursor(wasm, code.first);
  const cuts: Cut[] = [];
  let size = code.end - code.first;
  for (let i = 0; i < code.count; i++) {
    const start = cursor.at;
    cursor.sized();
    if (kept.has(i)) continue;
    cuts.push({ start, end: cursor.at, standIn: trap });
    size += trap.length - (cursor.at - start);
  }
  const count = leb128(code.count);
  const head = Buffer.concat([leb128(count.length + size), count]);
  return [{ start: code.start, end: code.first, standIn: head }, ...cuts];
}

/** Zeros stand in for all faults, and for the tables that no kept function shares. */
function zeroCuts(wasm: Buffer, kept: Set<number>, outlines: Outline[], made: Cut[]): Cut[] {
  const spare = new Uint8Array(wasm.length);
  for (const { tables, faults = [] } of outlines)
    for (const span of [...tables, ...faults]) spare.fill(1, ...span);
  for (const i of kept) for (const span of outlines[i]?.tables ?? []) spare.fill(0, ...span);
  for (const { start, end } of made) spare.fill(0, start, end);
  const cuts: Cut[] = [];
  for (let start = spare.indexOf(1), end = 0; start >= 0; start = spare.indexOf(1, end)) {
    // Fewer and longer cuts take less to list.
    for (end = start; spare[end] || wasm[end] === 0; ) end++;
    cuts.push({ start, end, standIn: Buffer.alloc(end - start) });
  }
  return cuts;
}

/** The first part is a program in which any function that is not kept traps. No address or index changes. */
export function divide(
  wasm: Buffer,
  kept: Set<number>,
  outlines: Outline[],
): { first: Buffer; rest: Buffer } {
  const [first, missing]: [Buffer[], Buffer[]] = [[], []];
  const edits: [keep: number, drop: number, add: number][] = [];
  const bodies = codeCuts(wasm, kept);
  const cuts = [...bodies, ...zeroCuts(wasm, kept, outlines, bodies)].sort((a, b) => a.start - b.start);
  let at = 0;
  for (const { start, end, standIn } of cuts) {
    first.push(wasm.subarray(at, start), standIn);
    missing.push(wasm.subarray(start, end));
    // Cuts that touch are one edit.
    const [keep, drop, add] = (start === at && edits.pop()) || [start - at, 0, 0];
    edits.push([keep, drop + standIn.length, add + end - start]);
    at = end;
  }
  const head = Uint32Array.from([wasm.length, edits.length, ...edits.flat()]);
  return {
    first: differences(Buffer.concat([...first, wasm.subarray(at)]), "make"),
    rest: differences(Buffer.concat([Buffer.from(head.buffer), ...missing]), "make"),
  };
}
