import { expect, test } from "./fixtures.mjs";

const entry = "Wrong labels: two slips in forty";

test("overruled lines are marked and listed, and one click removes them", async ({ app, page }) => {
  await app.openEntry(entry);
  await expect(app.diagram.locator(".state")).toHaveCount(3);
  await expect(page.getByRole("list", { name: "Overruled lines" }).locator("code")).toHaveText([
    "1010",
    "11011",
  ]);
  await expect(app.examples.locator(".mark-overruled")).toHaveText(["1010"]);
  await app.button("Remove them").click();
  await expect(page.getByText("No label is overruled.")).toBeVisible();
  await expect(app.diagram.locator(".state")).toHaveCount(3);
  await app.button("Undo").click();
  await expect(page.getByText("2 labels seem wrong.")).toBeVisible();
});

test("auto fits every line, and offers the small model", async ({ app, page }) => {
  await app.openEntry(entry);
  await page.getByLabel("Wrong labels", { exact: true }).selectOption("none");
  await page.getByRole("combobox", { name: "Learner" }).selectOption("auto");
  // No small model fits these labels, so every learner of the contest searches to its limit first.
  await page.getByText("An automaton of 3 states fits all but 2 of the 40 labels.").waitFor();
  await expect(page.locator(".mark-overruled")).toHaveCount(0);
  await app.button("Allow wrong labels").click();
  await expect(app.diagram.locator(".state")).toHaveCount(3);
  await page.getByRole("combobox", { name: "Learner" }).selectOption("rpni");
  await expect(page.getByLabel("Wrong labels", { exact: true })).toHaveValue("auto");
  await app.button("Step through").click();
  await expect(page.getByRole("region", { name: "Steps" })).toContainText("fits all but 2 of the 40 labels");
});

test("a string with both labels is a fault until wrong labels are allowed", async ({ app, page }) => {
  await app.openEntry("EDSM: multiples of three");
  await app.examples.fill("ε\n0\n11\n110\n1001\n1100\n1111\n10010\n10101\n111");
  await page.getByRole("alert").getByRole("button", { name: "allow wrong labels" }).click();
  await expect(page.getByRole("list", { name: "Overruled lines" })).toHaveText("111example, line 10");
});
