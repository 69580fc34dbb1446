// The real `gramfold serve`, on a free port and with a store of its own.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const gramfold = fileURLToPath(new URL("../../build/bin/gramfold", import.meta.url));

async function addressOf(server) {
  for await (const line of createInterface(server.stderr)) {
    const [url] = line.match(/http:\/\/127\.0\.0\.1:\d+\//) ?? [];
    if (url) return url;
  }
  throw new Error("gramfold serve ended without an address");
}

async function start(data, address) {
  const server = spawn(gramfold, ["serve", "--addr", address, "--data", data]);
  const ended = once(server, "exit");
  return { url: await addressOf(server), stop: (signal) => server.kill(signal) && ended };
}

/** Calls `use` with the server's address and what its operator can do, and then stops it. */
export async function withServer(use) {
  const data = await mkdtemp(join(tmpdir(), "gramfold-links-"));
  let server;
  try {
    server = await start(data, "127.0.0.1:0");
    await use(server.url, {
      run: async (...words) => (await promisify(execFile)(gramfold, [...words, "--data", data])).stdout,
      async crashAndRestart() {
        await server.stop("SIGKILL");
        server = await start(data, new URL(server.url).host);
      },
    });
  } finally {
    await server?.stop();
    await rm(data, { recursive: true });
  }
}
