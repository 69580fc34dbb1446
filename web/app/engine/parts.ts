// The form in which the site ships a wasm program, which web/split writes: a first part that
// traps where it lacks code, and the rest, which makes it whole.

export type Bytes = Uint8Array<ArrayBuffer>;

/** `global.set 0; local.get 1; i64.const`, which in Go's code comes before a return address. */
const mark = [0x24, 0x00, 0x20, 0x01, 0x42] as const;
const addressBytes = 5;

/**
 * Go's calls each store an address that no other has, and which compresses badly. A part has its
 * difference from the one before. This changes any bytes in place, and "undo" changes them back.
 */
export function differences<T extends Uint8Array>(bytes: T, way: "make" | "undo"): T {
  const last = new Uint8Array(addressBytes);
  for (let at = 0, end = bytes.length - mark.length - addressBytes; at <= end; at++) {
    if (bytes[at] !== mark[0] || bytes[at + 4] !== mark[4]) continue;
    if (bytes[at + 1] !== mark[1] || bytes[at + 2] !== mark[2] || bytes[at + 3] !== mark[3]) continue;
    at += mark.length - 1;
    for (let i = 0; i < addressBytes; i++) {
      const [here, before] = [bytes[++at] ?? 0, last[i] ?? 0];
      bytes[at] = way === "make" ? here - before : here + before;
      last[i] = way === "make" ? here : here + before;
    }
  }
  return bytes;
}

/**
 * The rest opens with 32-bit numbers: the whole's size, the count of edits, and three for each edit.
 * Those say how many bytes of the first part to keep, how many to drop, and how many of its own to add.
 * Both parts are used up.
 */
export function join(first: Uint8Array, rest: Uint8Array): Bytes {
  for (const part of [first, rest]) differences(part, "undo");
  const view = new DataView(rest.buffer, rest.byteOffset, rest.length);
  const number = (index: number): number => view.getUint32(4 * index, true);
  const numbers = 2 + 3 * number(1);
  if (4 * numbers > rest.length) throw new Error("the rest of the program is damaged");
  const whole = new Uint8Array(number(0));
  let [inFirst, inRest, at] = [0, 4 * numbers, 0];
  for (let i = 2; i < numbers; i += 3) {
    const [keep, drop, add] = [number(i), number(i + 1), number(i + 2)];
    whole.set(first.subarray(inFirst, inFirst + keep), at);
    whole.set(rest.subarray(inRest, inRest + add), at + keep);
    inFirst += keep + drop;
    inRest += add;
    at += keep + add;
  }
  if (inRest !== rest.length) throw new Error("the rest of the program is damaged");
  whole.set(first.subarray(inFirst), at);
  return whole;
}
