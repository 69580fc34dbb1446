import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.mjs";

const gallery = JSON.parse(readFileSync(new URL("../../static/gallery.json", import.meta.url), "utf8"));

test("every entry draws, and accepts its first test string", async ({ app, page }) => {
  test.slow();
  for (const { title } of gallery) {
    await test.step(title, async () => {
      await app.openEntry(title);
      await expect(app.diagram.locator("svg")).toHaveCount(1);
      await expect(app.diagram.locator(".state, .rules").first()).toBeVisible();
      await expect(page.getByRole("alert")).toHaveCount(0);
      await expect(app.box("Test strings").locator("[data-note]").first()).toHaveAttribute(
        "data-note",
        /^(accepted(, [\d.]+ bits)?$|→ )/,
      );
    });
  }
});

test("Examples 7 and 8 point at the paper's grammars", async ({ app, page }) => {
  await app.openEntry("Example 7");
  await expect(app.panel.locator("code")).toHaveCount(6);
  await app.openEntry("Example 8");
  await expect(app.figure).toContainText("of 6");
  await page.getByRole("tab", { name: "Sentences" }).click();
  await expect(app.panel.getByRole("listitem").nth(2)).toHaveText("aaabbb");
  await app.button("Next grammar").click();
  await expect(app.panel.getByRole("listitem").nth(2)).not.toHaveText("aaabbb");
});

test("the everyday examples come first, and give what their notes say", async ({ app, page }) => {
  await app.button("Gallery").click();
  await expect(page.getByRole("dialog").getByRole("heading", { level: 3 }).first()).toHaveText(
    "Everyday examples",
  );
  await page.keyboard.press("Escape");
  for (const [note, language] of [
    ["Three dates", "\\d{4}-\\d{2}-\\d{2}"],
    ["Email addresses", "([a-z]+\\.)?[a-z]+@"],
    ["Six sums", 'A → [0-9]+ | "(" S ")"'],
    ["Short sentences", '"big"* ("cat" | "dog")'],
  ]) {
    await app.openEntry(note);
    await expect(page.getByRole("region", { name: "Language" })).toContainText(language);
  }
});

test("a laptop shows the JSON grammar at a size that can be read", async ({ app, page }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await app.button("Gallery").click();
  await page.getByRole("dialog").getByRole("button", { name: "grammar: JSON" }).click();
  // The steps take their room long before all their verdicts are in.
  await page.getByRole("region", { name: "Steps" }).getByRole("slider").waitFor();
  const label = app.diagram.getByText("false, null, true");
  const height = async () => (await label.boundingBox()).height;
  await expect.poll(height).toBeGreaterThan(15);
  await expect(page.getByRole("tab", { name: "Rules" })).toBeInViewport();
  await app.button("Make the diagram shorter").click();
  await expect.poll(height).toBeLessThan(15);
});
