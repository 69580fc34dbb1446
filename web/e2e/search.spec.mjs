import { expect, partsOf, test } from "./fixtures.mjs";

const hard = "abcabba\nbbacab\ncabbacc\naacbcb\nbcbcaab\nccabab\nabacbcca\nbaccab";

test("a runner-up's witness is filed with one click, and taken back", async ({ app, page }) => {
  await app.examples.fill("+ a b\n+ a a b b");
  await app.settled();
  const runners = page.getByRole("region", { name: "Runners-up" });
  const witness = await runners.locator("code").first().textContent();
  await runners.locator(".runner").first().click();
  await expect(app.figure).toContainText("Grammar 2 of");
  const lines = app.examples.locator(".cm-line");
  await runners.getByRole("button", { name: /^No:/ }).first().click();
  await expect(lines.last()).toHaveText(`- ${[...witness].join(" ")}`);
  await app.settled();
  await expect(runners.getByText(witness, { exact: true })).toHaveCount(0);
  await app.button("Undo").click();
  await expect(lines).toHaveCount(2);
  await app.settled();
  await runners.getByRole("button", { name: /^Yes:/ }).first().click();
  await expect(lines.last()).toHaveText(`+ ${[...witness].join(" ")}`);
  await app.examples.press("ControlOrMeta+z");
  await expect(lines).toHaveCount(2);
});

test("the flattened examples are marked for whoever chose the learner", async ({ app, page }) => {
  await app.settled();
  await expect(page.getByText("flattened")).toHaveCount(0);
  await app.learner.selectOption("flat");
  await expect(page.locator(".mark-basis")).toHaveText(["ab", "aabb"]);
  await expect(page.locator(".status")).toContainText("Proved best");
  await app.learner.selectOption("reversible");
  await expect(page.locator(".mark-basis")).toHaveCount(0);
});

test("an unproved search can go on, and Stop keeps its best", async ({ app, page }) => {
  const status = page.locator(".status");
  await app.learner.selectOption("categorial");
  await app.examples.fill(hard);
  await expect(status).toContainText("not proved best", { timeout: 60_000 });
  await app.button("Search longer").click();
  await expect(status).toContainText("best so far");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await app.button("Stop").click();
  await expect(status).toContainText("Stopped, with the best result so far");
  await page.getByRole("tab", { name: "Lexicon" }).click();
  await expect(app.panel.locator("dt")).toHaveText(["a", "b", "c"]);
});

test("a pair of automata stands side by side, and is stacked on a phone", async ({ app, page }) => {
  await app.openEntry("English from plain sentences");
  await expect(app.diagram).toContainText("in FA");
  await expect(app.diagram).toContainText("in BA");
  const abreast = () =>
    app.diagram.locator(".group").evaluateAll((groups) => {
      const [a, b] = groups.map((group) => group.getBoundingClientRect());
      return a.right <= b.left || b.right <= a.left;
    });
  expect(await abreast()).toBe(true);
  await page.setViewportSize({ width: 390, height: 844 });
  await expect.poll(abreast).toBe(false);
});

test("a fault in the known categories is marked on its line", async ({ app, page }) => {
  await app.openEntry("Brackets and known categories");
  await expect(app.panel).toContainText("NP/N");
  await app.box("Known categories").fill("John: NP\ncat: (N");
  await expect(page.locator(".mark-fault")).toHaveText("cat: (N");
  await expect(page.getByRole("alert")).toContainText("Line 2");
});

test("a new name holds everywhere, through typing and in a link", async ({ app, page, browser }) => {
  await app.openEntry("English from plain sentences");
  await app.box("Rename x1").fill("x2");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("already has");
  await app.box("Rename x1").fill("NP");
  await page.keyboard.press("Enter");
  await expect(app.diagram).toContainText("NP");
  await expect(page.getByRole("region", { name: "Parse" })).toContainText("NP");
  await app.examples.press("ControlOrMeta+End");
  await page.keyboard.insertText("\nAnn runs\nJohn loves Ann");
  await page.getByRole("tab", { name: "Text" }).click();
  await expect(app.panel).toContainText("Ann: NP");
  await app.button("Share").click();
  const link = await app.box("Link").inputValue();
  const other = await browser.newPage();
  await other.goto(link);
  await expect(partsOf(other).panel).toContainText("Ann: NP");
  await other.close();
});
