import { audit } from "./audit.mjs";
import { expect, test } from "./fixtures.mjs";

const json = `value ::= object | array | string | number | "true" | "false" | "null"
object ::= "{" (pair ("," pair)*)? "}"
pair ::= string ":" value
array ::= "[" (value ("," value)*)? "]"
string ::= '"' [a-z]* '"'
number ::= "-"? [0-9]+ ("." [0-9]+)?`;
const names = ["value", "object", "pair", "array", "string", "number"];

async function open(app, page, format, text) {
  await app.button("Model").click();
  await page.getByRole("combobox", { name: "Format of model" }).selectOption(format);
  await app.box("Model").fill(text);
  await app.settled();
}

/** Tests a string, and gives the pane that follows its run. */
async function run(app, page, text) {
  const pane = page.getByRole("region", { name: "Parse" });
  await app.box("Test strings").fill(text);
  await expect(pane.locator(".tape")).toHaveText(text);
  return pane;
}

for (const colorScheme of ["light", "dark"]) {
  test(`frames fit a small ${colorScheme} screen, and have their tables`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width: 1366, height: 650 });
    await open(app, page, "ebnf", json);
    await expect(app.diagram.locator(".group")).toHaveCount(names.length);
    await expect(app.diagram.locator(".edge text")).toHaveCount(30);
    expect((await app.diagram.locator(".head text").allTextContents()).sort()).toEqual([...names].sort());
    const scale = await app.diagram.locator("#f0").evaluate((frame) => frame.getScreenCTM().a);
    expect(13 * scale).toBeGreaterThan(9.5);
    await page.getByRole("tab", { name: "Transitions" }).click();
    await expect(app.panel.locator("caption")).toHaveText(names);
    await expect(app.panel.getByRole("table").first()).toContainText("calls object");
    await page.getByRole("tab", { name: "Rules" }).click();
    await expect(app.panel.locator("dt").first()).toHaveText("value");
    await run(app, page, "[1]");
    await audit(page, "frames");
  });
}

test("a run goes through the frames, and its tree has no helper", async ({ app, page }) => {
  await open(app, page, "ebnf", json);
  const pane = await run(app, page, "[1,true]");
  const inner = pane.getByRole("img", { name: "Parse tree" }).locator("text:not(.leaf)");
  await expect(inner).toHaveCount(5);
  await expect(inner.filter({ hasText: /[_[]/ })).toHaveCount(0);
  await pane.getByRole("slider", { name: "Move" }).focus();
  for (let i = 0; i < 12; i++) await page.keyboard.press("ArrowRight");
  await expect(pane).toContainText("Read “r”.");
  await expect(pane.getByRole("list", { name: "Call stack" }).locator("code")).toHaveText(["value", "array"]);
  await expect(app.diagram.locator('[data-light="focus"]')).toHaveText("false, null, true");
  await run(app, page, "[1,]");
  await expect(app.diagram.locator('.state[data-light="refused"]')).toHaveId(/^f3-/);
});

test("a long expression is folded, and stays lit", async ({ app, page }) => {
  await open(app, page, "re", String.raw`\d{4}-\d{2}-\d{2}`);
  await expect(app.diagram.locator(".state")).toHaveCount(6);
  await run(app, page, "2024-01-31");
  await expect(app.diagram.locator(".word[data-light]")).toHaveCount(5);
  await run(app, page, "202-");
  await expect(app.diagram.locator('[data-light="refused"]')).toHaveText("[0-9]×4");
  await page.getByRole("checkbox", { name: "Every state" }).check();
  await expect(app.diagram.locator(".state")).toHaveCount(11);
  await page.getByRole("checkbox", { name: "Every state" }).uncheck();
  await expect(app.diagram.locator(".state")).toHaveCount(6);
});
