import { expect, reopen, test } from "./fixtures.mjs";

const verdicts = (app) => app.box("Test strings").locator("[data-note]");

test("typed steps give a Mealy machine, which runs inputs and survives a reload", async ({ app, page }) => {
  await app.examples.fill(
    "coin/ok button/tea button/none\nbutton/none coin/ok coin/full\ncoin/ok coin/full button/tea coin/ok",
  );
  await expect(page.getByText("Chose mealy.")).toBeVisible();
  await expect(page.getByRole("region", { name: "Diagram" })).toContainText("tea");
  await app.box("Test strings").fill("coin coin coin button");
  await expect(verdicts(app)).toHaveAttribute("data-note", "→ ok full full tea");
  await reopen(app, page);
  await expect(verdicts(app)).toHaveAttribute("data-note", "→ ok full full tea");
});

test("traces that contradict each other name both lines and the step", async ({ app, page }) => {
  await app.examples.fill("coin/ok button/tea\ncoin/ok button/coffee");
  await expect(page.getByText("lines 1 and 2 contradict each other at step 2").first()).toBeVisible();
});
