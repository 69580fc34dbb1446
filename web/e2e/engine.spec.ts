// The engine's client and worker, without the page, on a host that knows no
// media type for wasm.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";
import { buildSync } from "esbuild";
import type * as Client from "../app/engine/client.ts";

declare const client: typeof Client;

function fromRoot(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

function bundle(name: string): string {
  const entryPoints = [fromRoot(`web/app/engine/${name}.ts`)];
  return buildSync({ entryPoints, bundle: true, write: false, globalName: name }).outputFiles[0]?.text ?? "";
}

// A worker that hangs on "learn", is slow on "test", dies on "view", and answers anything else.
const faultyWorker = `onmessage = ({ data }) => {
  if (data.type === "start") postMessage({ type: "ready" });
  else if (data.operation === "learn") for (;;);
  else if (data.operation === "test") for (const end = Date.now() + 2000; Date.now() < end; );
  else if (data.operation === "view") throw new Error("broken");
  else postMessage({ type: "response", id: data.id, body: '{"learners":[]}' });
};`;

const files: Record<string, () => [type: string, body: string | Buffer]> = {
  "/": () => ["text/html", '<script src="client.js"></script>'],
  "/client.js": () => ["text/javascript", bundle("client")],
  "/worker.js": () => ["text/javascript", bundle("worker")],
  "/portless.js": () => [
    "text/javascript",
    `MessagePort.prototype.postMessage = () => {};${bundle("worker")}`,
  ],
  "/faulty.js": () => ["text/javascript", faultyWorker],
  "/wasm_exec.js": () => ["text/javascript", readFileSync(fromRoot("build/wasm/wasm_exec.js"))],
  "/engine.wasm": () => ["application/octet-stream", readFileSync(fromRoot("build/wasm/engine.wasm"))],
};

const server = createServer((request, response) => {
  const file = files[request.url ?? ""]?.();
  response.writeHead(file ? 200 : 404, { "Content-Type": file?.[0] ?? "text/plain" }).end(file?.[1]);
});

test.beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
test.afterAll(() => void server.close());
test.beforeEach(({ page }) => page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`));

test("a long run reports, lets tests through and can be cancelled", async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const engine = new client.Engine({ worker: "worker.js", wasm: "engine.wasm" });
    const { candidates } = await engine.call("learn", { learner: "flat", examples: "ab\naabb\naaabbb" });
    const stop = new AbortController();
    const hard = "abcabdcbadcb\nbadcdcbaabcd\ncdabbadcdcab\ndcbadabcbcda\nacbdbdacadbc";
    let run: Promise<string> | undefined;
    await new Promise((onProgress) => {
      const request = { learner: "flat", examples: hard, settings: { k: "3", effort: "1000" } };
      run = engine
        .call("learn", request, { signal: stop.signal, onProgress })
        .then(() => "finished")
        .catch((error: Client.EngineError) => error.fault.kind);
    });
    const { verdicts } = await engine.call("test", {
      model: candidates[0]?.model ?? "",
      text: "aaaabbbb\naab",
    });
    stop.abort();
    return [verdicts.map((verdict) => verdict.accepted), await run];
  });
  expect(seen).toEqual([[true, false], "cancelled"]);
});

test("a deaf worker is replaced, and waiting calls are answered", async ({ page }) => {
  const answer = await page.evaluate(async () => {
    const engine = new client.Engine({ worker: "faulty.js", wasm: "engine.wasm" });
    await engine.call("catalog", {});
    const stop = new AbortController();
    const run = engine.call("learn", { learner: "flat", examples: "" }, { signal: stop.signal });
    stop.abort();
    await run.catch(() => undefined);
    return engine.call("catalog", {});
  });
  expect(answer).toEqual({ learners: [] });
});

test("a slow worker is not replaced again and again", async ({ page }) => {
  let workers = 0;
  page.on("worker", () => workers++);
  await page.evaluate(async () => {
    const engine = new client.Engine({ worker: "faulty.js", wasm: "engine.wasm" });
    await engine.call("catalog", {});
    for (let key = 0; key < 3; key++) {
      const stop = new AbortController();
      const run = engine.call("test", { model: "", text: "" }, { signal: stop.signal });
      stop.abort();
      await run.catch(() => undefined);
      await engine.call("catalog", {});
    }
  });
  expect(workers).toBeLessThanOrEqual(2);
});

test("a run goes on while the messages that end its pauses are held up", async ({ page }) => {
  const models = await page.evaluate(async () => {
    const engine = new client.Engine({ worker: "portless.js", wasm: "engine.wasm" });
    return (await engine.call("learn", { learner: "auto", examples: "ab\naabb\naaabbb" })).candidates;
  });
  expect(models).not.toHaveLength(0);
});

test("a dead worker fails its call, and the next call has a new one", async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const engine = new client.Engine({ worker: "faulty.js", wasm: "engine.wasm" });
    const message = await engine.call("view", { model: "" }).catch((error: Error) => error.message);
    return [message, await engine.call("catalog", {})];
  });
  expect(seen).toEqual([expect.stringMatching(/^the engine stopped: .*broken/), { learners: [] }]);
});

test("a missing engine.wasm is named", async ({ page }) => {
  const message = await page.evaluate(() =>
    new client.Engine({ worker: "worker.js", wasm: "absent.wasm" })
      .call("catalog", {})
      .catch((error: Error) => error.message),
  );
  expect(message).toMatch(/could not start: .*absent\.wasm gave status 404/);
});
