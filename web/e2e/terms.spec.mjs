import { readdirSync, readFileSync } from "node:fs";
import { audit } from "./audit.mjs";
import { expect, partsOf, test } from "./fixtures.mjs";
import { built } from "./site.ts";

const tip = (page) => page.getByRole("tooltip");

test("the glossary has every term that the page marks", () => {
  const app = new URL("../app/", import.meta.url);
  const read = (name) => readFileSync(new URL(name, app), "utf8");
  const sources = readdirSync(app, { recursive: true }).filter((name) => name.endsWith(".tsx"));
  const named = sources.flatMap((name) => [...read(name).matchAll(/(?:<Term of=|\bterm(?:=|: ))"([^"]+)"/g)]);
  const spelt = [...read("terms/Term.tsx").matchAll(/^ {2}"?([a-z-]+)"?: "/gm)];
  const terms = [...named, ...spelt].map(([, term]) => term);
  expect(terms).toEqual(expect.arrayContaining(["call", "category", "runner-up", "held-out"]));
  const glossary = readFileSync(new URL("manual/glossary.html", built), "utf8");
  expect(terms.filter((term) => !glossary.includes(`<h3 id="${term}">`))).toEqual([]);
});

test("a term explains itself while the pointer is on it or on its tip", async ({ app, page }) => {
  await app.settled();
  await app.button("calls a state").hover();
  await expect(tip(page)).toContainText("Call. An edge that names a state");
  await expect(tip(page)).toBeInViewport({ ratio: 1 });
  await tip(page).hover();
  await audit(page, "a term's tip");
  await expect(tip(page)).toBeVisible();
  await app.button("category").hover();
  await expect(tip(page)).toContainText("Category. What a word combines with");
  await page.mouse.move(0, 0);
  await expect(tip(page)).toHaveCount(0);
});

test("Tab reaches a term, Escape puts its tip away, and Enter brings it back", async ({ app, page }) => {
  await app.settled();
  await app.button("How to type").focus();
  await page.keyboard.press("Tab");
  await expect(app.button("Counter-examples")).toBeFocused();
  await expect(app.button("Counter-examples")).toHaveAccessibleDescription(/not in your language/);
  await page.keyboard.press("Escape");
  await expect(tip(page)).toHaveCount(0);
  await page.keyboard.press("Enter");
  await expect(tip(page)).toBeVisible();
  await page.keyboard.press("Tab");
  await expect(tip(page)).toHaveCount(0);
});

test("a tip goes when its term does", async ({ app, page }) => {
  await app.settled();
  await app.examples.selectText();
  await app.button("calls a state").hover();
  await expect(tip(page)).toBeVisible();
  await page.keyboard.insertText("ha\nhaha\nhahaha");
  await expect(app.button("calls a state")).toHaveCount(0);
  await expect(tip(page)).toHaveCount(0);
});

test("a glossary that did not load is asked for again", async ({ page, site }) => {
  await page.route("**/glossary.json", (route) => route.abort(), { times: 1 });
  await page.goto(`${site}manual/tutorial.html`);
  await partsOf(page).button("call").focus();
  await expect(tip(page)).toContainText("did not load");
  await partsOf(page).button("runner-up").focus();
  await expect(tip(page)).toContainText("nearly won");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a tap shows a term's meaning, and a tap elsewhere hides it", async ({ app, page }) => {
    await app.settled();
    await app.button("Runners-up").tap();
    await expect(tip(page)).toContainText("nearly won");
    await expect(tip(page)).toBeInViewport({ ratio: 1 });
    await page.getByRole("heading", { name: "Gramfold" }).tap();
    await expect(tip(page)).toHaveCount(0);
  });
});
