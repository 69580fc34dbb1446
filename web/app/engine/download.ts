// Fetches a wasm program, or as much of it as is needed.

import { type Bytes, differences, join } from "./parts.ts";

/** Addresses. Without `rest`, the program is whole. */
export interface Parts {
  wasm: string;
  rest?: string;
}

/** Takes any media type. A SCORM package's wasm is gzipped, since its host may not compress. */
async function bytesOf(url: string, response: Response): Promise<Bytes> {
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  // The name does not tell: some hosts send a .gz file as an encoding, which the browser has undone.
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const plain = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(plain).arrayBuffer());
}

/** The service worker's copy. It may not serve a worker that started before it did. */
async function kept(url: string): Promise<Response | undefined> {
  try {
    return await caches.match(url, { ignoreVary: true });
  } catch {
    return undefined; // Plain HTTP and sandboxed frames have no caches.
  }
}

/** Parts are named by their content, so a copy is never out of date. */
async function part(url: string): Promise<Bytes> {
  const response = (await kept(url)) ?? (await fetch(url, { cache: "force-cache" }));
  // The browser's copy may be of an error.
  return bytesOf(url, response.ok ? response : await fetch(url, { cache: "reload" }));
}

/** The whole program if it is needed or at hand, and otherwise its first part. */
export async function program(
  { wasm, rest }: Parts,
  needed: boolean,
): Promise<{ bytes: Bytes; whole: boolean }> {
  if (!rest) return { bytes: await bytesOf(wasm, await fetch(wasm)), whole: true };
  if (!needed && !(await kept(rest))) return { bytes: differences(await part(wasm), "undo"), whole: false };
  return { bytes: join(...(await Promise.all([part(wasm), part(rest)]))), whole: true };
}
