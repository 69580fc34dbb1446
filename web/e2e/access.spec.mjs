import { readFileSync } from "node:fs";
import { audit } from "./audit.mjs";
import { expect, test } from "./fixtures.mjs";

const gallery = JSON.parse(readFileSync(new URL("../../static/gallery.json", import.meta.url), "utf8"));

test.use({ reducedMotion: "reduce" });

const tab = (page, name) => page.getByRole("tab", { name, exact: true });

/** The table has a heading for each state of the picture and a line for each edge, or the rules are listed. */
async function expectEquivalent(app, page) {
  if (await app.diagram.locator(".rules").count()) {
    await tab(page, "Rules").click();
    await expect(app.panel.locator("dt, tbody code").first()).toBeVisible();
    return;
  }
  await tab(page, /^(Transitions|Order)$/).click();
  const more = app.panel.getByRole("button", { name: "Show more" });
  while (await more.count()) await more.click();
  await expect(app.panel.getByRole("rowheader")).toHaveCount(await app.diagram.locator(".state").count());
  await expect(app.panel.locator("tbody td:last-child code:not(:empty)")).toHaveCount(
    await app.diagram.locator(".word, .call, .handover, .includes").count(),
  );
}

for (const group of new Set(gallery.map((entry) => entry.group))) {
  test(`axe finds nothing, and each diagram has its table: ${group}`, async ({ app, page }) => {
    test.slow();
    const audited = new Set();
    for (const { title } of gallery.filter((entry) => entry.group === group)) {
      await app.openEntry(title);
      await audit(page, title);
      for (const name of await page.locator(".details").getByRole("tab").allTextContents()) {
        if (audited.has(name)) continue;
        audited.add(name);
        await tab(page, name).click();
        await audit(page, `${title}, ${name}`, ".details");
      }
      await expectEquivalent(app, page);
    }
  });
}

test("the table says in words what the picture says by shape", async ({ app, page }) => {
  await app.learner.selectOption("reversible");
  await app.examples.fill("a\nab\nabb");
  await app.settled();
  await tab(page, "Transitions").click();
  await expect(app.panel.locator("tbody tr")).toHaveText([/start\s*a/, /final\s*b/]);
  await app.openEntry("Example 10");
  await expect(app.panel.getByRole("table")).toHaveCount(0);
  await tab(page, "Transitions").click();
  await expect(app.panel.locator("caption")).toHaveText([/^FA/, /^BA/]);
  await expect(app.panel).toContainText(/calls|hands over to/);
});

for (const width of [1440, 390]) {
  test(`dialogs pass axe, fit ${width} px, and give the focus back`, async ({ app, page }) => {
    await page.setViewportSize({ width, height: 844 });
    await app.examples.fill("ab\naabb");
    await app.settled();
    await audit(page, "typed");
    for (const name of ["Gallery", "Earlier work", "Share", "Try all"]) {
      await app.button(name).press("Enter");
      const dialog = page.locator("dialog[open], :popover-open");
      await expect(dialog).toBeVisible();
      await audit(page, name);
      const box = await dialog.boundingBox();
      expect(box.x).toBeGreaterThanOrEqual(0);
      expect(box.x + box.width).toBeLessThanOrEqual(width);
      await page.keyboard.press("Escape");
      await expect(app.button(name)).toBeFocused();
    }
    await app.examples.fill("FA(a, ");
    await expect(page.getByRole("alert").first()).toBeVisible();
    await audit(page, "a fault");
  });
}

test("no entry is wider than a small phone", async ({ app, page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  for (const { title } of gallery) {
    await app.openEntry(title);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), title).toBe(320);
  }
});

test("Tab reaches every control, and is never trapped", async ({ app, page }) => {
  for (const title of ["Figure 8", "You are the teacher", "Example 9: a recursive"]) {
    await app.openEntry(title);
    const unreached = await page.evaluateHandle(() => {
      const controls = "button, a[href], input, select, summary, [contenteditable=true], [tabindex]";
      const usable = (element) =>
        element.checkVisibility({ visibilityProperty: true }) &&
        !element.matches(":disabled, [tabindex='-1'], [type=radio]:not(:checked), [inert] *");
      const left = new Set([...document.querySelectorAll(controls)].filter(usable));
      addEventListener("focusin", ({ target }) => left.delete(target));
      return left;
    });
    const presses = (await unreached.evaluate((left) => left.size)) + 10;
    for (let i = 0; i < presses; i++) await page.keyboard.press("Tab");
    expect(await unreached.evaluate((left) => [...left].map((element) => element.outerHTML))).toEqual([]);
  }
});
