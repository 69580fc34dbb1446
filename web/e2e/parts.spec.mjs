// A first visit has only the first parts of the engine and Graphviz, until it needs the rest.

import { brotliCompressSync, constants } from "node:zlib";
import { test as base, expect, partsOf } from "./fixtures.mjs";
import { built, serve } from "./site.ts";

const test = base.extend({
  /** A host that holds the rest of the engine back until `release` is called, and fails to send it while `broken`. */
  host: async ({ page }, use) => {
    const host = { sent: new Map(), waiting: [], broken: false };
    const released = new Promise((resolve) => (host.release = resolve));
    const site = await serve(built, async (name, body, response) => {
      if (name.endsWith("engine.rest.wasm")) {
        if (host.broken) return response.writeHead(503).end();
        host.waiting.push(name.replace(/.*\//, ""));
        await released;
      }
      host.sent.set(name, body);
      response.end(body);
    });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(site.url);
    await use(host);
    site.close();
    expect(errors).toEqual([]);
  },
});

async function learns(page, examples, label) {
  const app = partsOf(page);
  await app.examples.fill(examples.replaceAll("  ", "\n"));
  await expect(app.diagram.getByText(label).first()).toBeVisible();
  await app.settled();
}

const pairs = "cat -> cats\ndog -> dogs";

test("typed samples are answered from about 2 MB, without the rest", async ({ page, host }) => {
  await learns(page, "QX-204  QX-17  QX-9935", "Q");
  expect([...host.sent.keys()].filter((name) => name.includes(".rest."))).toEqual([]);
  // A release has quality 11, which takes a minute, and gives 11% less than quality 9.
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  const sizes = [...host.sent.values()].map((body) => brotliCompressSync(body, { params }).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(2.45e6);

  await learns(page, "kz  kkzz  kkkzzz", "z");
  await learns(page, "1%2  (1%2)*3  4*5  ((7))  2*(3%4)  9  1%2%3  (8)", "%");
  await learns(page, "we walk  we run  they walk home  they run home", "they");
  expect(host.waiting).toEqual([]);
});

test("a request that needs the rest waits for it, and is answered", async ({ page, host }) => {
  const app = partsOf(page);
  await app.examples.fill(pairs);
  await expect.poll(() => host.waiting).toEqual(["engine.rest.wasm"]);
  await app.box("Test strings").fill("pen");
  host.release();
  await expect(page.getByText("pens").first()).toBeVisible();
});

test("if the rest cannot come, the page says so, and still answers what it can", async ({ page, host }) => {
  const app = partsOf(page);
  host.broken = true;
  await app.examples.fill(pairs);
  await expect(page.getByText(/engine\.rest\.wasm gave status 503/).first()).toBeVisible();
  await learns(page, "kz  kkzz  kkkzzz", "z");

  host.broken = false;
  host.release();
  await app.examples.fill(pairs);
  await app.box("Test strings").fill("pen");
  await expect(page.getByText("pens").first()).toBeVisible();
});
