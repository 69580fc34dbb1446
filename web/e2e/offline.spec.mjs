import { cp, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { test as base, expect, partsOf } from "./fixtures.mjs";
import { built, serve } from "./site.ts";

const test = base.extend({
  /** A host of the test's own, with a copy of the site to change. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  host: async ({}, use, info) => {
    const root = pathToFileURL(`${info.outputPath("site")}/`);
    await cp(built, root, { recursive: true });
    const host = await serve(root);
    await use({ ...host, root });
    host.close();
  },
});
test.use({ serviceWorkers: "allow" });

async function visit(page, host) {
  await page.goto(host.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
}

async function learns(page, symbol) {
  const app = partsOf(page);
  await app.examples.fill(`${symbol}b\n${symbol}${symbol}bb`);
  await expect(app.diagram.getByText(symbol, { exact: true }).first()).toBeVisible();
}

/** Replaces the site with one whose script has another name, and sets the title. */
async function release({ root }) {
  const at = (name) => new URL(name, root);
  const script = (await readdir(at("assets"))).find((name) => /^main-.*\.js$/.test(name));
  await writeFile(at(`assets/${script}`), ';document.title="Next"', { flag: "a" });
  await rename(at(`assets/${script}`), at("assets/main-next.js"));
  for (const name of ["index.html", "offline.js"]) {
    const text = await readFile(at(name), "utf8");
    await writeFile(at(name), text.replaceAll(script, "main-next.js").replace(/\bid:"/, 'id:"next'));
  }
}

test("after one visit, the page learns and draws with its host gone", async ({ page, host }) => {
  await visit(page, host);
  host.close();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  await page.reload();
  await learns(page, "x");
  await page.goto(`${host.url}index.html?from=course`);
  await learns(page, "y");
  // Pairs need the rest of the engine.
  await partsOf(page).examples.fill("cat -> cats\ndog -> dogs");
  await partsOf(page).box("Test strings").fill("pen");
  await expect(page.getByText("pens").first()).toBeVisible();
});

test("a new release shows at the next visit, works offline, and replaces the old", async ({ page, host }) => {
  await visit(page, host);
  await learns(page, "x");
  await release(host);
  await page.reload();
  await expect(page).toHaveTitle("Next");
  await expect(partsOf(page).examples).toContainText("xxbb");
  await expect
    .poll(() => page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting))
    .toBe(true);

  host.close();
  await page.reload();
  await expect(page).toHaveTitle("Next");
  await learns(page, "y");

  await expect(async () => {
    await page.goto("about:blank");
    await page.waitForTimeout(500);
    await page.goto(host.url);
    expect(await page.evaluate(() => caches.keys())).toEqual([expect.stringContaining(" next")]);
  }).toPass();
  await learns(page, "z");
});

test("the server's routes are left to the network", async ({ page, host }) => {
  await visit(page, host);
  for (const path of ["api/links", "s/abc", "s/abc.svg"]) {
    const answer = page.waitForResponse(host.url + path);
    await page.evaluate((path) => fetch(path), path);
    expect((await answer).fromServiceWorker()).toBe(false);
  }
  expect((await page.goto(host.url)).fromServiceWorker()).toBe(true);
});

test("a host that lacks the service worker loses nothing else", async ({ page, host }) => {
  await rename(new URL("offline.js", host.root), new URL("absent.js", host.root));
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(host.url);
  await learns(page, "x");
  await learns(page, "y");
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
  expect(errors).toEqual([]);
});
