/** A set as a SCORM 1.2 zip that needs nothing from this site. */

import { player } from "gramfold:build";
import { gzipSync, strToU8, type Zippable, type ZippableFile, zipSync } from "fflate";
import { join } from "../engine/parts.ts";
import { manifestOf, pageOf } from "./manifest.ts";

/** Fixed, so that the same set gives the same bytes. A zip's dates are local ones. */
const mtime = new Date(2000, 0, 1);

async function bytesOf(name: string, address: string): Promise<Uint8Array> {
  const response = await fetch(new URL(address, import.meta.url)).catch(() => undefined);
  if (!response?.ok) throw new Error(`${name} did not load: check your connection, reload and try again`);
  return new Uint8Array(await response.arrayBuffer());
}

async function fetched([name, file]: [string, (typeof player)[string]]): Promise<[string, ZippableFile]> {
  if (typeof file === "string") return [name, await bytesOf(name, file)];
  const whole = join(...(await Promise.all([bytesOf(name, file.wasm), bytesOf(name, file.rest)])));
  // A platform unpacks the zip, and may send each file as it is.
  return [name, [gzipSync(whole, { mtime: 0, level: 4 }), { level: 0 }]];
}

/** The zip is flat, since Open edX finds a file by its base name. */
export async function scormZip(title: string, exerciseFile: string): Promise<Uint8Array<ArrayBuffer>> {
  const files: Zippable = {
    "index.html": strToU8(pageOf(title)),
    "exercise.json": strToU8(exerciseFile),
    ...Object.fromEntries(await Promise.all(Object.entries(player).map(fetched))),
  };
  const manifest = strToU8(manifestOf(title, Object.keys(files)));
  // fflate's asynchronous form starts blob workers, which a host's policy may forbid.
  return zipSync({ "imsmanifest.xml": manifest, ...files }, { mtime, level: 3 }) as Uint8Array<ArrayBuffer>;
}
