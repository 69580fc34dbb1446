// What the page's benchmarks do in a tab.

import type { Page } from "@playwright/test";

/** Waits until nothing runs. A search that is still going after `patience` milliseconds is stopped. */
export async function settle(page: Page, patience: number): Promise<void> {
  await page.evaluate(async (patience) => {
    const stop = [...document.querySelectorAll("button")].find(
      ({ textContent }) => textContent?.trim() === "Stop",
    );
    const until = performance.now() + patience;
    do await new Promise((resolve) => setTimeout(resolve, 30));
    while (stop?.disabled === false && performance.now() < until);
    stop?.click();
  }, patience);
}

export async function openEntry(page: Page, title: string): Promise<void> {
  await page.getByRole("button", { name: "Gallery" }).click();
  await page.locator("dialog").getByText(title, { exact: true }).click();
  await settle(page, 10_000);
}

/** Copies a text and selects the examples. Playwright's fill would insert the lines one by one, which is slow. */
export async function copyOver(page: Page, text: string): Promise<void> {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.getByRole("textbox", { name: "Examples", exact: true }).press("ControlOrMeta+a");
}

export async function pasteExamples(page: Page, text: string): Promise<void> {
  await copyOver(page, text);
  await page.keyboard.press("ControlOrMeta+v");
  await settle(page, 10_000);
}
