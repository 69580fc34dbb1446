// A browser that is too old is told so. Here a new one plays the part, with a feature taken away.

import { readdir, readFile } from "node:fs/promises";
import { audit } from "./audit.mjs";
import { test } from "./course.mjs";
import { expect } from "./fixtures.mjs";
import { built } from "./site.ts";

const lacks = {
  popovers: () => delete HTMLElement.prototype.showPopover,
  "light-dark()": () => {
    const { supports } = CSS;
    CSS.supports = (...query) => !/light-dark/.test(query) && supports(...query);
  },
  "CSS.supports": () => delete window.CSS,
};

/** The notice stands alone, and names the versions that the manual does. */
async function expectNotice(content) {
  await expect(content.getByRole("heading")).toHaveText(["This browser is too old for Gramfold"]);
  await expect(content.locator("body > :not(noscript)")).toHaveCount(1);
  const [, versions] = (await content.getByText(/^It needs/).textContent()).match(/^It needs (.*)\.$/);
  expect(await readFile(new URL("../../docs/page.md", import.meta.url), "utf8")).toContain(versions);
}

for (const [feature, remove] of Object.entries(lacks)) {
  test(`without ${feature}, the page and an embed show only the notice`, async ({ page, site }) => {
    await page.addInitScript(remove);
    for (const address of [site, `${site}?embed`]) {
      await page.goto(address);
      await expectNotice(page);
    }
    await audit(page, "the notice");
    expect(await page.evaluate(() => indexedDB.databases())).toEqual([]);
  });
}

test("so does a SCORM package, and it reports nothing to the platform", async ({ zip, launch, context }) => {
  await context.addInitScript(lacks.popovers);
  const { content, record } = await launch(zip);
  await expectNotice(content);
  expect(await record()).toEqual({});
});

test("the styles are written as Safari 17.5 reads them", async () => {
  const assets = new URL("assets/", built);
  const sheets = (await readdir(assets)).filter((name) => name.endsWith(".css"));
  const styles = (await Promise.all(sheets.map((name) => readFile(new URL(name, assets), "utf8")))).join("");
  expect(styles).toContain("-webkit-user-select:none");
  // Before 26.2, Safari drops this shorthand if it has more than the line.
  expect(styles.match(/text-decoration:[\w-]+ [^;}]*/g)).toBeNull();
});
