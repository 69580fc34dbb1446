/** Opening a file, which starts a new piece of work and leaves the present one in Earlier work. */

import { signal } from "@preact/signals";
import { faultOf } from "../engine/client.ts";
import type { Fault, LinkState } from "../engine/messages.ts";
import { closeSet, openAnswers, opened, openSet } from "../exercise/opened.ts";
import { engine } from "../store/engine.ts";
import { open } from "../store/work.ts";

/** The largest event log. The engine has a lower limit for a file whose text goes to the editor. */
const maxMegabytes = 256;

/** From this size a file travels packed, so that the engine never holds all of a log. */
const packedFrom = 8 << 20;

/** From this length a pasted log would make every keystroke slow. */
const longPaste = 1 << 20;

/** A file that did not open, and the readings that had been chosen for it. */
export interface Refusal {
  file: File;
  reader: Record<string, string>;
  fault: Fault;
}

export const refusal = signal<Refusal | undefined>(undefined);

function packed(file: File): Promise<Blob> | Blob {
  if (file.size < packedFrom || /\.gz$/i.test(file.name)) return file;
  return new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
}

function base64(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",").at(-1) ?? "");
    reader.onerror = () => reject(new Error("the browser cannot read this file; a folder does not open"));
    reader.readAsDataURL(file);
  });
}

export async function importFile(file: File, reader: Refusal["reader"] = {}): Promise<LinkState> {
  if (file.size > maxMegabytes << 20) {
    throw new Error(`the page opens logs of up to ${maxMegabytes} MB; the command line takes larger files`);
  }
  if (file.size === 0) throw new Error("the file is empty");
  const data = await base64(await packed(file));
  return (await engine.call("import", { name: file.name, data, reader })).state;
}

/** Opens a long log that is pasted as the examples, as if it were a file. The editor takes other text. */
export function openPastedLog(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const xesOrHeader = /^\s*<(\?xml|log)|^(?=.*[\t,;|]).*(concept:name|activity|event|input|time|date)/i;
  if (text.length < longPaste || !xesOrHeader.test(text.slice(0, 2000))) return;
  if (!(event.target instanceof Element) || !event.target.closest('[aria-label="Examples"]')) return;
  event.preventDefault();
  event.stopPropagation();
  openFiles([new File([text], "the pasted log")]);
}

export async function openFiles(files: readonly File[], reader: Refusal["reader"] = {}): Promise<void> {
  const [file] = files;
  if (!file) return;
  try {
    if (files.length > 1) throw new Error(`this is one of ${files.length} files; open one at a time`);
    if (await openAnswers(file)) return;
    const state = await importFile(file, reader);
    refusal.value = undefined;
    if (state.exercise) return await openSet(state.exercise);
    if (opened.value) closeSet();
    open({ work: state, origin: file.name });
  } catch (error) {
    refusal.value = { file, reader, fault: faultOf(error) };
  }
}
