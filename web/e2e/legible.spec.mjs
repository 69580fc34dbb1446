// What is on show can be seen, reached and believed, on a small laptop too.

import { expect, test } from "./fixtures.mjs";

/** The size at which an element's text is drawn, in pixels. */
const drawnSize = (texts) =>
  texts.evaluateAll((all) =>
    Math.min(
      ...all.map((text) => Number.parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a),
    ),
  );

/** Whether the line with the caret is the thing that one sees at its place. */
const caretShows = (page) =>
  page.evaluate(() => {
    const line = getSelection().focusNode.parentElement.closest(".cm-line");
    const { left, top, bottom } = line.getBoundingClientRect();
    return [top + 5, bottom - 5].every((y) => line.contains(document.elementFromPoint(left + 12, y)));
  });

for (const viewport of [
  { width: 1366, height: 650 },
  { width: 1280, height: 800 },
]) {
  test(`nothing covers a test string as it is typed, at ${viewport.width}×${viewport.height}`, async ({
    app,
    page,
  }) => {
    await page.setViewportSize(viewport);
    await app.box("Test strings").press("Control+End");
    for (const line of ["ab", "ba", "aabb", "abab"]) {
      await page.keyboard.type(`\n${line}`);
      await app.settled();
      await expect.poll(() => caretShows(page)).toBe(true);
    }
    expect(await drawnSize(page.locator(".tree text:not(.rule)"))).toBeGreaterThanOrEqual(11);
  });
}

test("a long test string leaves the verdicts in view", async ({ app, page }) => {
  await app.box("Test strings").fill(`${"a".repeat(200)}\nab`);
  await app.box("Test strings").press("Control+Home");
  await expect(page.locator(".mark-reject")).toHaveText(/^a{200}$/);
  const line = page.locator(".mark-accept", { hasText: /^ab$/ });
  await line.scrollIntoViewIfNeeded();
  const { x, width } = await page.locator(".cm-scroller", { has: line }).boundingBox();
  const { y, height } = await line.boundingBox();
  const clip = { x: x + width - 70, y, width: 70, height };
  const shown = await page.screenshot({ clip });
  const hidden = await page.screenshot({ clip, style: "[data-note]::before { visibility: hidden }" });
  expect(shown.equals(hidden)).toBe(false);
});

test("a tree can be enlarged and zoomed", async ({ app, page }) => {
  await app.button("Enlarge").click();
  const dialog = page.getByRole("dialog", { name: "Parse tree" });
  const size = () => drawnSize(dialog.locator(".leaf"));
  await expect.poll(size).toBeGreaterThan(16);
  const fitted = await size();
  await dialog.getByRole("button", { name: "Zoom in" }).click();
  await expect.poll(size).toBeCloseTo(fitted * 1.25, 1);
});

test("an exercise's model can be read", async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await app.button("Course").click();
  await page.getByRole("button", { name: "Unify two categories" }).click();
  const labels = page.getByRole("region", { name: "Picture of the learner’s model" }).locator(".state text");
  await expect(labels.first()).toBeVisible();
  await expect.poll(() => drawnSize(labels)).toBeGreaterThanOrEqual(13);
});

test("a key types ε, in a text and in a line", async ({ app, page }) => {
  const key = { name: "Insert ε" };
  await page
    .locator(".editor", { has: app.box("Counter-examples") })
    .getByRole("button", key)
    .click();
  await expect(app.box("Counter-examples")).toHaveText("ε");
  await expect(app.box("Counter-examples")).toBeFocused();
  await app.button("Course").click();
  await page.getByRole("button", { name: "One string is enough" }).click();
  await page.getByRole("button", key).click();
  await expect(app.box("Your answer")).toHaveValue("ε");
  await expect(app.button("Submit")).toBeEnabled();
});

test("the page shows how to type labels and pairs, and counts labelled lines", async ({ app, page }) => {
  await app.button("How to type").click();
  await expect(page.getByRole("dialog")).toContainText("cat -> cats");
  await expect(page.getByRole("dialog")).toContainText("- aab");
  await page.keyboard.press("Escape");
  await app.examples.fill("+ ab\n+ aabb\n- a\n- b\n- ba");
  await app.box("Counter-examples").fill("bb");
  await expect(page.getByText("2 to accept, 3 to reject")).toBeVisible();
  await expect(page.getByText("1 string", { exact: true })).toBeVisible();
});

test("Parse names an unknown word, and gives no verdict during an error", async ({ app, page }) => {
  const parse = page.getByRole("region", { name: "Parse" });
  await app.examples.fill("John runs\nMary runs");
  await app.box("Test strings").fill("John sleeps");
  await expect(parse).toContainText("“sleeps” is not a word that the model knows");
  await app.box("Test strings").fill("John runs");
  await expect(parse.locator(".verdict")).toHaveText("accepted");
  await app.examples.fill("FA(John, runs");
  await expect(parse.locator(".verdict")).toHaveText("out of date");
});

test("a runner-up is not called best, and answering it keeps the focus", async ({ app, page }) => {
  const runners = page.getByRole("region", { name: "Runners-up" });
  await expect(page.locator(".status")).toContainText("The best fit");
  await runners.locator(".runner").first().click();
  await expect(page.locator(".status")).toContainText("A runner-up");
  await expect(page.locator(".status")).not.toContainText("The best fit");
  await runners
    .getByRole("button", { name: /^No: add/ })
    .first()
    .press("Enter");
  await expect(runners).toContainText("is now a counter-example");
  await app.settled();
  await expect(runners).toBeFocused();
});

test("rules set their data apart, and are counted as rules", async ({ app, page }) => {
  await app.examples.fill("()\n[]\n(())\n[[]]");
  await app.learner.selectOption("substitutable");
  await page.getByRole("tab", { name: "Rules" }).click();
  await expect(app.panel).toContainText("“(” [“)”]");
  await app.openEntry("Pairs of substrings");
  await app.examples.press("Control+End");
  await page.keyboard.type("\n");
  await expect(page.locator(".figure-caption")).toContainText(/\d+ rules\./);
});

test("Export says why a format cannot hold the model", async ({ app, page }) => {
  await app.examples.fill("John runs\nMary runs");
  await app.learner.selectOption("reversible");
  await app.settled();
  await app.button("Export").click();
  const jflap = page.getByRole("button", { name: /^JFLAP/ });
  await expect(jflap).toBeDisabled();
  await expect(jflap).toContainText("John");
  await expect(page.getByRole("button", { name: /^OpenFst/ })).toBeEnabled();
});

test("Ctrl+Y redoes what the Undo arrow took back", async ({ app, page }) => {
  await app.learner.selectOption("reversible");
  await app.settled();
  await app.button("Edit").click();
  const states = app.diagram.locator(".state");
  await expect(app.button("New state")).toBeEnabled();
  const before = await states.count();
  await app.button("New state").click();
  await expect(states).toHaveCount(before + 1);
  await app.button("Undo").click();
  await expect(states).toHaveCount(before);
  await page.keyboard.press("Control+y");
  await expect(states).toHaveCount(before + 1);
});
