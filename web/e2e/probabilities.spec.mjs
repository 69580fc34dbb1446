import { expect, reopen, test } from "./fixtures.mjs";

const orders = [
  ["order pay pack ship", 150],
  ["order remind pay pack ship", 30],
  ["order remind remind pay pack ship", 6],
  ["order cancel", 12],
  ["order pay refund", 2],
];
const sample = orders.map(([trace, times]) => `${trace} ×${times}`).join("\n");

test.beforeEach(async ({ app }) => {
  await app.learner.selectOption("alergia");
  await app.examples.fill(`# read: events=on\n${sample}`);
  await expect(app.diagram).toContainText("refund");
});

test("test strings are ranked by surprise, and marked where they go astray", async ({ app, page }) => {
  await app.box("Test strings").fill("order pay pack ship\norder pack ship\norder cancel");
  const rows = app.panel.getByRole("table", { name: "Test strings by surprise" }).locator("tbody tr");
  await expect(rows.locator("td:first-child")).toHaveText(["2", "3", "1"]);
  await expect(rows.locator('mark[data-astray="true"]')).toHaveText("pack");
  await expect(app.box("Test strings").locator("[data-note]").first()).toHaveAttribute(
    "data-note",
    /^accepted, 0\.\d bits$/,
  );
  await rows.first().getByRole("button").click();
  await expect(page.getByRole("region", { name: "Parse" })).toContainText("on pack (symbol 2)");
});

test("a slider hides rare edges from the picture, and not from the model", async ({ app, page }) => {
  const slider = page.getByRole("slider", { name: "Hide rare edges" });
  await slider.press("End");
  await expect(app.diagram).not.toContainText("refund");
  await expect(page.locator(".figure-caption")).toContainText(/\d+ of \d+ edges/);
  await app.box("Test strings").fill("order pay refund");
  await expect(app.box("Test strings").locator("[data-note]")).toHaveAttribute("data-note", /^accepted/);
  await reopen(app, page);
  await expect(app.diagram).toContainText("ship");
  await expect(app.diagram).not.toContainText("refund");
  await slider.press("Home");
  await expect(app.diagram).toContainText("refund");
});

test("auto says how much of a held-out part was accepted", async ({ app, page }) => {
  await app.learner.selectOption("auto");
  await expect(page.getByText(/\d+ of \d+ examples \([\d.]+%\) were accepted/)).toBeVisible();
});
