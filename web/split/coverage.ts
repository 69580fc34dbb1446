// Finds which functions of a wasm file run. Each is given an exported global, and sets it on entry.

import {
  Cursor,
  codeSection,
  exportSection,
  globalSection,
  leb128,
  listOf,
  sized,
  withList,
} from "./module.ts";

/** A mutable i32 that starts at 0. */
const flag = Buffer.from([0x7f, 0x01, 0x41, 0x00, 0x0b]);
/** `i32.const 1; global.set` */
const raise = Buffer.from([0x41, 0x01, 0x24]);
const globalKind = Buffer.from([0x03]);

function append(wasm: Buffer, section: number, entries: Buffer[]): Buffer<ArrayBuffer> {
  const list = listOf(wasm, section);
  return withList(wasm, list, list.count + entries.length, [wasm.subarray(list.first, list.end), ...entries]);
}

/** A copy of a file that imports no globals, for {@link ranIn} to read. */
export function instrument(wasm: Buffer): Buffer<ArrayBuffer> {
  const code = listOf(wasm, codeSection);
  const globals = listOf(wasm, globalSection).count;
  const cursor = new Cursor(wasm, code.first);
  const bodies = Array.from({ length: code.count }, (_, i) => {
    const body = cursor.sized();
    const locals = new Cursor(body);
    // Each group of locals is a count and a type.
    for (let left = 2 * locals.number(); left > 0; left--) locals.number();
    return sized(body.subarray(0, locals.at), raise, leb128(globals + i), body.subarray(locals.at));
  });
  const flags = bodies.map(() => flag);
  const names = bodies.map((_, i) =>
    Buffer.concat([sized(Buffer.from(`ran ${i}`)), globalKind, leb128(globals + i)]),
  );
  return append(append(withList(wasm, code, code.count, bodies), globalSection, flags), exportSection, names);
}

/** The places in the code section of the functions that an instrumented instance has entered. */
export function ranIn({ exports }: WebAssembly.Instance): number[] {
  const ran: number[] = [];
  for (let i = 0; `ran ${i}` in exports; i++)
    if ((exports[`ran ${i}`] as WebAssembly.Global).value) ran.push(i);
  return ran;
}
