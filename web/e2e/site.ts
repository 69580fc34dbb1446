// What the browser tests, the screenshot and the benchmarks share: a plain static host, and the browser.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, extname, join } from "node:path";

export const built = new URL("../../build/site/", import.meta.url);
const prefix = "/some/sub/path/";
export const types: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".webp": "image/webp",
};
// CodeMirror writes a style element. Scripts get no such leave.
export const policy =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'";

type Send = (name: string, body: Buffer, response: ServerResponse) => unknown;

/**
 * Serves a folder on a free port, under a sub-path only, with wasm as a host that does not know it would.
 * `send` ends each response, and may first change or delay it.
 */
export async function serve(root = built, send: Send = (_name, body, response) => response.end(body)) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", root);
    const name = pathname.slice(prefix.length) || "index.html";
    const body =
      pathname.startsWith(prefix) && (await readFile(new URL(`./${name}`, root)).catch(() => null));
    const type = types[extname(name)] ?? "application/octet-stream";
    response.setHeader("Content-Type", type).setHeader("Content-Security-Policy", policy);
    if (body) send(name, body, response);
    else response.writeHead(404).end();
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}`, close };
}

export function onPath(program: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, program)).find(existsSync);
}

/** CHROMIUM names the browser. Otherwise it is the one on the PATH, or else Playwright's own. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM || onPath("chromium"),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
};
