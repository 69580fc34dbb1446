import { readdirSync, readFileSync } from "node:fs";
import { audit } from "./audit.mjs";
import { expect, partsOf, reopen, test } from "./fixtures.mjs";
import { built, serve } from "./site.ts";

const pages = readdirSync(new URL("manual/", built));
const heading = (page) => page.getByRole("heading", { level: 1 });

/** Whether each picture of the present theme has loaded. */
async function expectPictures(page, count) {
  const pictures = page.locator("article img:visible");
  await expect(pictures).toHaveCount(count);
  for (const picture of await pictures.all()) {
    await picture.scrollIntoViewIfNeeded();
    await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  }
}

test("the page loads none of the manual, and opens it beside itself in its theme", async ({ page, site }) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url().slice(site.length)));
  await page.goto(site);
  const app = partsOf(page);
  await app.examples.fill("xy\nxxyy");
  await expect(app.diagram.getByText("x", { exact: true }).first()).toBeVisible();
  expect(asked.filter((name) => /manual|glossary|\.webp/.test(name))).toEqual([]);

  await app.button("Switch between light and dark").click();
  const [manual] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByRole("link", { name: "Manual" }).click(),
  ]);
  await manual.getByRole("link", { name: "tutorial", exact: true }).click();
  await expect(manual).toHaveURL(`${site}manual/tutorial.html`);
  const picture = manual.locator("article img:visible").first();
  await expect(picture).toHaveAttribute("src", /learn-dark/);
  await expectPictures(manual, 4);
  await partsOf(manual).button("Switch between light and dark").click();
  await expect(picture).toHaveAttribute("src", /learn\.webp/);
  await manual.getByRole("link", { name: "Open the page" }).click();
  await expect(partsOf(manual).examples).toContainText("xxyy");
});

test("every link, picture and term of the manual leads somewhere within the site", async ({ page, site }) => {
  await page.goto(`${site}manual/index.html`);
  const { faults, checked } = await page.evaluate(
    async ([pages, site]) => {
      const read = async (name) =>
        new DOMParser().parseFromString(await (await fetch(name)).text(), "text/html");
      const documents = new Map();
      for (const name of pages) documents.set(`${site}manual/${name}`, await read(name));
      const found = new Map();
      const result = { faults: [], checked: 0 };
      for (const [address, { documentElement }] of documents)
        for (const element of documentElement.querySelectorAll("[href], [src], [data-term]")) {
          const { term } = element.dataset;
          const to = term
            ? `glossary.html#${term}`
            : (element.getAttribute("href") ?? element.getAttribute("src"));
          if (/^https?:/.test(to) && element.matches("a")) continue;
          const [file, id] = new URL(to, address).href.split("#");
          if (!found.has(file)) found.set(file, file.startsWith(site) && (await fetch(file)).ok);
          const leads = id ? documents.get(file)?.getElementById(decodeURIComponent(id)) : found.get(file);
          if (!leads) result.faults.push(`${address}: ${to}`);
          result.checked++;
        }
      return result;
    },
    [pages, site],
  );
  expect(faults).toEqual([]);
  expect(checked).toBeGreaterThan(30 * pages.length);
});

test("the tutorial does what it says", async ({ app, page }) => {
  const tutorial = readFileSync(new URL("../../docs/tutorial.md", import.meta.url), "utf8");
  const [examples, tests] = [...tutorial.matchAll(/```text\n(.*?)\n```/gs)].map(([, text]) => text);
  const language = page.getByRole("region", { name: "Language" });
  const verdicts = () =>
    app
      .box("Test strings")
      .locator("[data-note]")
      .evaluateAll((lines) => lines.map(({ dataset }) => dataset.note));
  await app.examples.fill(examples);
  await expect(language).toContainText('S → "[" A ("," A)* "]"');
  await app.box("Test strings").fill(tests);
  await expect.poll(verdicts).toEqual(["accepted", "rejected", "rejected"]);
  await app.examples.fill(`${examples}\n[]`);
  await expect(language).toContainText('S → "[" (A ("," A)*)? "]"');
  await expect.poll(verdicts).toEqual(["accepted", "accepted", "rejected"]);
  await app.settled();
  await expect(page.locator(".runners li").first()).toContainText("[0,]");
  await app.button("No: add [0,] as a counter-example").click();
  await expect(app.box("Counter-examples")).toContainText("[0,]");
  await app.settled();
  await reopen(app, page);
  await expect(language).toContainText('S → "[" (A ("," A)*)? "]"');
});

test("the manual passes axe", async ({ page, site }) => {
  test.slow();
  for (const name of ["index", "tutorial", "glossary", "about", "clark", "search"]) {
    await page.goto(`${site}manual/${name}.html`);
    await audit(page, name);
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("every page of the manual fits", async ({ page, site }) => {
    for (const name of pages) {
      await page.goto(`${site}manual/${name}`);
      await expect(heading(page)).toBeInViewport();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(360);
    }
    await page.goto(`${site}manual/recipes.html`);
    await audit(page, "a phone");
  });
});

test.describe("offline", () => {
  test.use({ serviceWorkers: "allow" });

  test("one visit to the page keeps the manual, its pictures and the terms", async ({ page }) => {
    const host = await serve();
    await page.goto(host.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    host.close();
    await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
    await partsOf(page).button("Runners-up").click();
    await expect(page.getByRole("tooltip")).toContainText("nearly won");

    await page.goto(`${host.url}manual/`);
    await page.getByRole("link", { name: "tutorial", exact: true }).click();
    await expectPictures(page, 4);
    await page.getByRole("navigation", { name: "Manual" }).getByRole("link", { name: "Hosting" }).click();
    await expect(heading(page)).toHaveText("Hosting");
    await expect(page.getByRole("main")).toHaveCSS("border-radius", "10px");
  });
});
