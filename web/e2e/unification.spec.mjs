import { expect, test } from "./fixtures.mjs";

/** Opens the steps, and returns their parts. */
async function stepThrough(app, page) {
  await app.button("Step through").click();
  const steps = page.getByRole("region", { name: "Steps" });
  return {
    steps,
    go: (n) => steps.getByRole("slider").fill(String(n - 1)),
    lit: (tone) => app.diagram.locator(`[data-light="${tone}"] text`),
    boxed: app.panel.locator(".tree rect + text"),
  };
}

test("flat's steps are Tellier's Figures 5 to 8", async ({ app, page }) => {
  await app.openEntry("Figure 8");
  const { steps, go, lit, boxed } = await stepThrough(app, page);
  await expect(steps).toContainText("skip the search’s other attempts");
  await go(4);
  await expect(steps).toContainText("general form");
  await expect(boxed).toHaveText(["S/x1", "x1", "S/x4", "x4/x3", "x3/x2", "x2"]);
  await go(5);
  await expect(steps).toContainText("merge state x4 with state x1");
  await expect(boxed).toHaveText(["S/x1", "S/x4"]);
  await go(7);
  await expect(steps).toContainText("merge state x1 with the edge x3/x2");
  await expect.poll(async () => (await lit("focus").allTextContents()).sort()).toEqual(["b", "x1"]);
  await go(8);
  await expect.poll(async () => (await lit("focus").allTextContents()).sort()).toEqual(["[x3/x2]", "x3/x2"]);
  await go(9);
  await expect(steps).toContainText("already derives “aaabbb”");
});

test("the steps are those of the grammar on show", async ({ app, page }) => {
  await app.openEntry("Figure 8");
  await app.learner.selectOption("flat");
  await app.settled();
  await app.button("Next grammar").click();
  await page.getByRole("tab", { name: "Lexicon" }).click();
  await app.settled();
  const lexicon = await app.panel.locator(".rows").textContent();
  const { steps } = await stepThrough(app, page);
  await expect(steps).toContainText("skip the search’s other attempts");
  await page.getByRole("tab", { name: "Lexicon" }).click();
  await app.settled();
  await expect(app.panel.locator(".rows")).toHaveText(lexicon);
});

test("a sample with no rigid grammar has steps up to the clash", async ({ app, page }) => {
  await app.openEntry("Example 11");
  await app.examples.fill("FA(FA(a, man), runs)\nBA(John, FA(runs, fast))\nBA(John, runs)");
  await expect(page.getByText(/no rigid grammar fits/i)).toBeVisible();
  const { steps, lit, boxed } = await stepThrough(app, page);
  await expect(steps).toContainText("why no grammar fits");
  await steps.getByRole("slider").press("End");
  await expect(steps).toContainText("of “runs” clash");
  await expect(boxed).toHaveCount(2);
  await expect(lit("refused").first()).toBeVisible();
});
