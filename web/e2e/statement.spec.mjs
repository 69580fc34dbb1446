import { watchAnswers } from "./answers.ts";
import { expect, reopen, test } from "./fixtures.mjs";

const dates = "2021-04-17\n1998-11-30\n2005-06-09\n2019-12-02\n1976-03-25";
const language = (page) => page.getByRole("region", { name: "Language" });
const statement = (page) => language(page).locator(".statement-text");
const runners = (page) => page.getByRole("region", { name: "Runners-up" });

test("the opening page states its language, and the copy is a model of it", async ({ app, page }) => {
  await expect(statement(page)).toHaveText("S → ab | aSb");
  await expect(language(page).getByRole("listitem").first()).toHaveText("aaaabbbb");
  await app.button("Copy the grammar").click();
  await expect(language(page)).toContainText("Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("S → ab | aSb");
});

test("a finite automaton is called one, and only sentences open on a lexicon", async ({ app, page }) => {
  const open = page.getByRole("tab", { selected: true }).last();
  await app.learner.selectOption("flat");
  await app.examples.fill("ab\nabab\nababab");
  await expect(statement(page)).toHaveText("(ab)+");
  await expect(page.locator(".figure-caption")).toContainText("Finite automaton");
  await expect(open).toHaveText("Strings");
  await app.examples.fill("John runs\nMary runs");
  await expect(open).toHaveText("Lexicon");
});

test("a runner-up is shown by its statement, in a link too", async ({ app, page }) => {
  await app.settled();
  const runner = runners(page).locator("button.runner").first();
  const stated = await runner.locator(".runner-statement").textContent();
  await runner.click();
  await expect(statement(page).locator("code")).toHaveText(stated.split(";  "));
  await reopen(app, page);
  await expect(statement(page).locator("code")).toHaveText(stated.split(";  "));
});

test("the picture changes at most once after the first answer, and nothing moves", async ({ app, page }) => {
  await app.examples.fill("ab");
  await app.settled();
  for (const text of [dates, "ab\nabab\nababab", "abc\naabbcc\naaabbbccc", "7\n1+2\n(3+4)*5\n((6))\n8*9"]) {
    const { pictures } = await watchAnswers(page, () => app.examples.fill(text));
    expect(pictures, text).toBeGreaterThan(0);
    expect(pictures, text).toBeLessThanOrEqual(2);
  }
  await app.examples.fill(dates);
  await app.settled();
  const again = await watchAnswers(page, () => app.examples.fill(`${dates}\n2019-04-30`));
  expect(again).toMatchObject({ pictures: 0, places: 1 });
});

test("too few examples are said to be so, with a question to answer", async ({ app, page }) => {
  await app.examples.fill("ab");
  await app.settled();
  await expect(runners(page)).toContainText("The examples are too few");
  const asked = await runners(page).locator("code").first().textContent();
  await runners(page).getByRole("button", { name: /^Yes:/ }).first().click();
  await expect(app.examples.locator(".cm-line")).toHaveText(["ab", asked]);
});

test("the steps of each runner-up end in its own language", async ({ app, page }) => {
  await app.examples.fill("abc\naabbcc\naaabbbccc");
  await app.settled();
  await expect(statement(page)).toContainText("aⁿbⁿcⁿ");
  await app.examples.fill("ab\naabb");
  await app.settled();
  const steps = page.getByRole("region", { name: "Steps" });
  const all = await runners(page).locator("button.runner").all();
  expect(all.length).toBeGreaterThan(1);
  for (const runner of all) {
    await runner.click();
    await app.settled();
    const stated = await statement(page).textContent();
    await app.button("Step through").click();
    await app.settled();
    await expect(steps).toContainText(/Step 1 of|Example 1/);
    await steps.getByRole("slider").press("End");
    await app.settled();
    await expect(statement(page)).toHaveText(stated);
    await app.button("Close the steps").click();
  }
});

test("five dates get an expression, other dates, and no trace of the opening page", async ({ app, page }) => {
  await app.examples.fill(dates);
  await app.settled();
  await expect(statement(page)).toHaveText("\\d{4}-\\d{2}-\\d{2}");
  const fresh = await language(page).getByRole("listitem").allTextContents();
  expect(fresh.filter((text) => /^\d{4}-\d\d-\d\d$/.test(text) && !dates.includes(text))).toHaveLength(5);
  await expect(app.box("Test strings")).not.toContainText("aab");
  await expect(page.locator("main")).not.toContainText(/flattened|\bFA\b/);
});
