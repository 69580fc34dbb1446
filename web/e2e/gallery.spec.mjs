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
