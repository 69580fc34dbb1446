import { expect, test } from "./fixtures.mjs";

test("the page opens on auto, which follows the input", async ({ app, page }) => {
  const picked = page.locator(".picked");
  await expect(app.learner).toHaveValue("auto");
  await expect(picked).toContainText("Chose flat.");
  await app.examples.fill("John runs\nMary runs\nJohn loves Mary");
  await expect(picked).toContainText("Chose categorial.");
  await app.examples.fill("a -> x\naa -> xx");
  await expect(picked).toContainText("Chose ostia.");
  await app.examples.fill("abc\naabbcc\naaabbbccc");
  await expect(picked).toContainText("Chose counts.");
  await app.settled();
  await app.button("Step through").click();
  await page.getByRole("region", { name: "Steps" }).getByRole("slider").press("Home");
  await expect(page.getByRole("region", { name: "Steps" })).toContainText("Step 1 of");
  await expect(app.learner).toHaveValue("auto");
  await app.button("counts").click();
  await expect(app.learner).toHaveValue("counts");
});

test("the menu says why a learner does not suit", async ({ app, page }) => {
  await expect(app.learner.locator('optgroup:has([value="ostia"])')).toHaveAttribute("label", /needs pairs/);
  await expect(app.learner.locator('[value="ostia"]')).not.toContainText("needs");
  await expect(app.learner.locator('[value="rpni"]')).toContainText("needs counter-examples");
  await app.learner.selectOption("rpni");
  await expect(page.getByText("It needs counter-examples.")).toBeVisible();
  await app.button("Choose for me").click();
  await expect(app.learner).toHaveValue("auto");
});

test("Try all shows where the learners disagree, and a click chooses one", async ({ app, page }) => {
  await app.button("Try all").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("status")).toContainText(/\d+ results fit/, { timeout: 20_000 });
  const card = (name) => dialog.getByRole("listitem", { name, exact: true });
  const answer = (name) => card(name).getByRole("listitem").filter({ hasText: /^aab$/ }).getByRole("img");
  await expect(answer("flat")).toHaveAccessibleName("rejects");
  await expect(answer("testable")).toHaveAccessibleName("accepts");
  await expect(card("flat").locator(".thumbnail svg")).toBeVisible();
  await expect(card("flat")).toContainText(/\d states and \d edges · [\d.]+ m?s/);
  await card("testable").click();
  await expect(dialog).toBeHidden();
  await expect(app.learner).toHaveValue("testable");
});
