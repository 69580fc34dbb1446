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

test("Stop keeps the latest hypothesis of one of Clark's learners", async ({ app, page }) => {
  const status = page.locator(".status");
  await app.openEntry("L*: a language that is not regular");
  await app.learner.selectOption("dual");
  await app.settled();
  const lines = Array.from({ length: 200 }, (_, n) => "a".repeat(n + 1) + "c".repeat(n + 1));
  // The old target denies these examples, so only a hypothesis of the long run can have a c.
  await app.examples.fill(lines.join("\n"));
  await app.box("Target").fill("S -> a S c | ε");
  await expect(status).toContainText("Showing the best so far", { timeout: 60_000 });
  await app.button("Stop").click();
  await expect(status).toContainText("Stopped, with the best result so far");
  await app.box("Test strings").fill("aacc\naabb");
  const notes = app.box("Test strings").locator("[data-note]");
  await expect(notes.first()).toHaveAttribute("data-note", "accepted");
  await expect(notes.last()).toHaveAttribute("data-note", /^rejected/);
});
