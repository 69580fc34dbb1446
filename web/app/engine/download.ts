/** Fetches a wasm file, of any media type. A SCORM package's are gzipped, since its host may not compress. */
export async function download(url: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  // The name does not tell: some hosts send a .gz file as an encoding, which the browser has undone.
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const plain = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(plain).arrayBuffer());
}
