// Writes build/site from web/app and the files that build.sh has put in build/wasm.
// Every address in it is relative, and every name under assets changes with its content.

import { createHash } from "node:crypto";
import { cp, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import type { Parts } from "./app/engine/download.ts";
import type { LearnResponse } from "./app/engine/messages.ts";
import { load } from "./app/graphviz/index.ts";
import type { Release } from "./app/offline/worker.ts";
import { writeManual } from "./manual/build.ts";
import { trim } from "./split/graphviz.ts";
import { split } from "./split/index.ts";
import { startEngine } from "./split/local.ts";

const site = "build/site";
const assets = `${site}/assets`;
/** The oldest browsers that web/app/outdated.ts lets in. esbuild adds the prefixes that their styles need. */
const target = ["es2023", "chrome123", "firefox125", "safari17.5"];
const common: BuildOptions = { bundle: true, minify: true, target, logLevel: "warning" };

function digest(contents: (string | Buffer)[]): string {
  const hash = createHash("sha256");
  for (const content of contents) hash.update(content);
  return hash.digest("hex").slice(0, 10);
}

/** Copies files into a folder of assets, named by their content, and returns the first one's address there. */
async function publish(...paths: [string, ...string[]]): Promise<string> {
  const folder = digest(await Promise.all(paths.map((path) => readFile(path))));
  await mkdir(`${assets}/${folder}`);
  for (const path of paths) await cp(path, `${assets}/${folder}/${basename(path)}`);
  return `${folder}/${basename(paths[0])}`;
}

/** Names in assets. */
interface Bundle {
  js: string;
  css: string;
  /** What the script imports before it runs. */
  chunks: string[];
  fonts: string[];
}

/** Bundles one entry point into assets. */
async function bundle(name: string, entry: string, options?: BuildOptions): Promise<Bundle> {
  const { metafile } = await build({
    ...common,
    ...options,
    entryPoints: { [name]: entry },
    entryNames: "[name]-[hash]",
    outdir: assets,
    metafile: true,
  });
  const outputs = Object.entries(metafile.outputs);
  const [js = "", { cssBundle = "", imports = [] } = {}] =
    outputs.find(([, { entryPoint }]) => entryPoint === entry) ?? [];
  // The entry's style sheet already holds the rules of what it imports later.
  for (const [path] of outputs) if (path.endsWith(".css") && path !== cssBundle) await rm(path);
  return {
    js: basename(js),
    css: basename(cssBundle),
    chunks: imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => basename(path)),
    fonts: outputs.map(([path]) => basename(path)).filter((file) => file.endsWith(".woff2")),
  };
}

/** Publishes the two parts of a program, with any files that it needs beside it. */
async function publishParts(name: string, ...beside: string[]): Promise<Required<Parts>> {
  const wasm = await publish(`build/parts/${name}.wasm`, `build/parts/${name}.rest.wasm`, ...beside);
  return { wasm, rest: `${dirname(wasm)}/${name}.rest.wasm` };
}

/** Splitting takes some seconds, so it is done again only if the programs or this script have changed. */
async function splitPrograms(): Promise<void> {
  const stamp = digest([
    engineWasm,
    graphvizWasm,
    await readFile(new URL(import.meta.url)),
    firstEntry.tests,
  ]);
  if (stamp === (await readFile("build/parts/stamp", "utf8").catch(() => ""))) return;
  await rm("build/parts", { recursive: true, force: true });
  await mkdir("build/parts");
  await split(engineWasm, graphvizWasm, firstEntry.tests);
  await writeFile("build/parts/stamp", stamp);
}

/** Learns, tests and draws the gallery's first entry, so that it shows before any wasm arrives. */
async function precompute(): Promise<object> {
  const { call } = await startEngine(engineWasm);
  const graphviz = await load(graphvizWasm);
  const learned = await call<LearnResponse>("learn", firstEntry);
  if (!learned.view?.dot) throw new Error("the gallery's first entry has no picture");
  const tests = { model: learned.candidates[0]?.model, text: firstEntry.tests };
  const [tested, ran] = [await call("test", tests), await call("run", { ...tests, line: 1 })];
  const opening = { learned, tested, ran, svg: graphviz.layout(learned.view.dot) };
  return { catalog: await call("catalog", {}), opening };
}

/** The module that web/app/build.d.ts describes. */
function buildModule(values: object): Plugin {
  return {
    name: "gramfold:build",
    setup(plugin): void {
      plugin.onResolve({ filter: /^gramfold:build$/ }, () => ({ path: "build", namespace: "gramfold" }));
      plugin.onLoad({ filter: /./, namespace: "gramfold" }, () => ({
        contents: JSON.stringify(values),
        loader: "json",
      }));
    },
  };
}

function pageOptions(values: object): BuildOptions {
  return { format: "esm", loader: { ".woff2": "file" }, plugins: [buildModule(values)] };
}

/** Bundles the script of a SCORM package, and returns where each of the package's files is in assets. */
async function bundlePlayer(precomputed: object): Promise<Record<string, string | Parts>> {
  const flat = {
    engineWorker: "engine.js",
    layoutWorker: "layout.js",
    engine: { wasm: "engine.wasm.gz" },
    graphviz: { wasm: "graphviz.wasm.gz" },
  };
  const options = pageOptions({ ...precomputed, files: flat });
  const { js, css, fonts } = await bundle("player", "web/app/scorm/player.tsx", options);
  return {
    "player.js": js,
    "player.css": css,
    "outdated.js": outdated,
    "icon.svg": icon,
    "notices.txt": await publish("NOTICES.md"),
    "wasm_exec.js": `${dirname(files.engine.wasm)}/wasm_exec.js`,
    [flat.engineWorker]: files.engineWorker,
    [flat.layoutWorker]: files.layoutWorker,
    [flat.engine.wasm]: files.engine,
    [flat.graphviz.wasm]: files.graphviz,
    ...Object.fromEntries(fonts.map((font) => [font, font])),
  };
}

/**
 * Fonts of other scripts come on use. Offline, the system's own stand in for them.
 * Only a teacher who makes a zip needs the player.
 */
function neededOffline(name: string): boolean {
  if (name.startsWith("player-")) return false;
  return name.endsWith(".woff2") ? /-latin-(?!ext)/.test(name) : name.includes(".");
}

/** The service worker stands beside the page, since it may serve only its own folder. */
async function writeServiceWorker(page: string, script: string): Promise<void> {
  const names = (await readdir(assets, { recursive: true })).filter(neededOffline).sort();
  const files = names.map((name) => `assets/${name}`);
  const id = digest([page, ...files, ...manual.pages.map(({ html }) => html)]);
  const release: Release = { id, script, files, manual: manual.pages.map(({ name }) => name) };
  await build({
    ...common,
    entryPoints: ["web/app/offline/worker.ts"],
    outfile: `${site}/offline.js`,
    define: { release: JSON.stringify(release) },
  });
}

await rm(site, { recursive: true, force: true });
await mkdir(assets, { recursive: true });
const [{ state: firstEntry }] = JSON.parse(await readFile("static/gallery.json", "utf8"));
const engineWasm = await readFile("build/wasm/engine.wasm");
const graphvizWasm = trim(await readFile("build/wasm/graphviz.wasm"));
await writeFile("build/wasm/graphviz.wasm", graphvizWasm);
await splitPrograms();
const icon = await publish("static/icon.svg");
const manual = await writeManual(site, icon, {
  publish,
  bundle: (name, entry) => bundle(name, entry, { loader: { ".woff2": "file" } }),
});
const files = {
  engineWorker: (await bundle("engine", "web/app/engine/worker.ts")).js,
  layoutWorker: (await bundle("layout", "web/app/diagram/worker.ts")).js,
  engine: await publishParts("engine", "build/wasm/wasm_exec.js"),
  graphviz: await publishParts("graphviz"),
  course: await publish("static/course.json"),
  glossary: manual.glossary,
};
const outdated = (await bundle("outdated", "web/app/outdated.ts", { target: "es5" })).js;
const precomputed = await precompute();
const main = await bundle("main", "web/app/main.tsx", {
  ...pageOptions({ ...precomputed, files, player: await bundlePlayer(precomputed) }),
  splitting: true,
});
const preloads = main.chunks.map((chunk) => `  <link rel="modulepreload" href="assets/${chunk}" />\n  `);
const script = `assets/${main.js}`;
const page = (await readFile("index.html", "utf8"))
  .replace("web/app/main.tsx", script)
  .replace("web/app/outdated.ts", `assets/${outdated}`)
  .replace("web/app/main.css", `assets/${main.css}`)
  .replace("static/icon.svg", `assets/${icon}`)
  .replace("</head>", `${preloads.join("")}</head>`);
await writeFile(`${site}/index.html`, page);
await writeServiceWorker(page, script);
// The engine never ends by itself.
process.exit(0);
