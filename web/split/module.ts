// Reads and writes the outline of a wasm file: its sections, and the lists in them.

export const globalSection = 6;
export const exportSection = 7;
export const codeSection = 10;
export const dataSection = 11;
const preambleBytes = 8;

export function leb128(n: number): Buffer {
  const digits = (n: number): number[] => (n < 128 ? [n] : [(n & 127) | 128, ...digits(n >>> 7)]);
  return Buffer.from(digits(n));
}

/** Bytes with their length before them. */
export function sized(...parts: Buffer[]): Buffer {
  const bytes = Buffer.concat(parts);
  return Buffer.concat([leb128(bytes.length), bytes]);
}

export class Cursor {
  readonly #bytes: Buffer;
  at: number;

  constructor(bytes: Buffer, at = 0) {
    this.#bytes = bytes;
    this.at = at;
  }

  number(): number {
    for (let n = 0, shift = 0; ; shift += 7) {
      const byte = this.#bytes.readUInt8(this.at++);
      n |= (byte & 127) << shift;
      if (byte < 128) return n;
    }
  }

  sized(): Buffer {
    const size = this.number();
    this.at += size;
    return this.#bytes.subarray(this.at - size, this.at);
  }
}

/** A section that is a list. Its size stands at `start`, and its entries run from `first` to `end`. */
export interface List {
  start: number;
  first: number;
  end: number;
  count: number;
}

export function listOf(wasm: Buffer, section: number): List {
  const cursor = new Cursor(wasm, preambleBytes);
  while (cursor.number() !== section) cursor.sized();
  const start = cursor.at;
  const end = cursor.number() + cursor.at;
  const count = cursor.number();
  return { start, first: cursor.at, end, count };
}

/** The same file with other entries in one section. */
export function withList(
  wasm: Buffer,
  { start, end }: List,
  count: number,
  entries: Buffer[],
): Buffer<ArrayBuffer> {
  const section = sized(leb128(count), Buffer.concat(entries));
  return Buffer.concat([wasm.subarray(0, start), section, wasm.subarray(end)]);
}
