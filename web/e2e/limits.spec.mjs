import { expect, test } from "./fixtures.mjs";

test("one long example is refused with its cause, and the page goes on", async ({ app, page }) => {
  await app.openEntry("L*: a language that is not regular");
  await app.learner.selectOption("congruential");
  await app.examples.fill("a".repeat(500) + "b".repeat(500));
  const refusal = page.getByRole("alert").getByText(/of 1000 symbols, takes more than its limit/);
  await expect(refusal).toContainText("192 MB", { timeout: 20_000 });
  await app.learner.selectOption("dual");
  await expect(refusal).toContainText("limit of work", { timeout: 20_000 });
  await app.examples.fill("ab\naabb");
  await app.settled();
  await expect(refusal).toHaveCount(0);
});
