import { expect, test } from "./fixtures.mjs";

const stepsOf = (page) => page.getByRole("region", { name: "Steps" });
const verdict = (app) => app.box("Test strings").locator("[data-note]").first();

test("auto learns a typed parser from two examples", async ({ app, page }) => {
  test.slow();
  await app.openEntry("A parser’s grammar: arithmetic");
  await app.learner.selectOption("auto");
  await app.box("Target").fill('S ::= T ("+" T)*\nT ::= [a-z]+ | [0-9]+ | "(" S ")"');
  await app.examples.fill("x+1\n(y+30)+2");
  await app.box("Test strings").fill("((size+987))+q");
  await expect(page.getByText("the examples look like a parser's input")).toBeVisible();
  await app.settled();
  await expect(stepsOf(page)).toContainText("Agrees with the target");
  await expect(verdict(app)).toHaveAttribute("data-note", "accepted");
  await expect(app.diagram).toContainText("[0-9]");
});

test("hundreds of questions are gone through by their changes", async ({ app, page }) => {
  test.slow();
  await app.openEntry("A parser’s grammar: arithmetic");
  const slider = page.getByRole("slider", { name: "Step" });
  const place = async () => Number(await slider.inputValue());
  const text = async () => {
    await app.settled();
    return app.panel.textContent();
  };
  await expect(stepsOf(page)).toContainText(/Step (\d{3}) of \1/);
  const [last, result] = [await place(), await text()];

  // The last questions only test the result.
  await app.button("Previous change").click();
  const changed = await place();
  expect(changed).toBeLessThan(last - 50);
  expect(await text()).toBe(result);
  await app.button("Previous step").click();
  await expect.poll(text).not.toBe(result);
  await page.keyboard.press(">");
  await expect(slider).toHaveValue(`${changed}`);
  await app.button("Next change").click();
  await expect(slider).toHaveValue(`${last}`);

  await slider.press("Home");
  await expect(stepsOf(page)).toContainText(/The teacher says (yes|no) to “.+”, so /);

  // Playing leaves them out too.
  await slider.fill(`${changed}`);
  await app.button("Play").click();
  await expect(slider).toHaveValue(`${last}`);
});
