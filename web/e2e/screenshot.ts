// Retakes the pictures in docs/pictures from build/site, in both themes: npm run screenshot

import { mkdir, writeFile } from "node:fs/promises";
import { chromium, expect, type Locator } from "@playwright/test";
import { launchOptions, serve } from "./site.ts";

const folder = "docs/pictures";
const scale = 1.25;

const site = await serve();
const browser = await chromium.launch(launchOptions);
const context = await browser.newContext({ permissions: ["clipboard-write"], serviceWorkers: "block" });
const page = await context.newPage();
const devtools = await context.newCDPSession(page);
const box = (name: string) => page.getByRole("textbox", { name, exact: true });
const button = (name: string) => page.getByRole("button", { name, exact: true });

/** Takes the window, or the rectangle around some parts of it. Playwright itself writes no WebP. */
async function take(name: string, ...parts: Locator[]): Promise<void> {
  await page.mouse.move(0, 0);
  await expect(page.locator('[data-stale="true"], [data-busy="true"]')).toHaveCount(0, { timeout: 60_000 });
  await page.waitForTimeout(1000); // States glide to their places.
  const found = await Promise.all(
    (parts.length > 0 ? parts : [page.locator(".app")]).map((part) => part.boundingBox()),
  );
  const boxes = found.filter((each) => each !== null);
  const [x, y] = [Math.min(...boxes.map(({ x }) => x)), Math.min(...boxes.map(({ y }) => y))];
  const width = Math.max(...boxes.map((each) => each.x + each.width)) - x;
  const height = Math.max(...boxes.map((each) => each.y + each.height)) - y;
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const clip = { x, y, width, height, scale };
    const { data } = await devtools.send("Page.captureScreenshot", { format: "webp", quality: 70, clip });
    await writeFile(`${folder}/${name}${colorScheme === "dark" ? "-dark" : ""}.webp`, data, "base64");
  }
}

async function openEntry(title: string): Promise<void> {
  await button("Gallery").click();
  await page.getByRole("dialog").getByRole("button", { name: title }).click();
  await page.evaluate(() => (document.activeElement as HTMLElement).blur());
}

await mkdir(folder, { recursive: true });
await page.setViewportSize({ width: 1440, height: 920 });
await page.goto(site.url);
await openEntry("Six sums");
await take("overview");

const [details, parse, statement] = [
  page.locator(".details"),
  page.locator(".parse"),
  page.locator(".statement"),
];
await page.setViewportSize({ width: 1280, height: 800 });
await openEntry("English past tenses");
await take("word-forms", details, parse);
await openEntry("A process from its log");
await take("log", details, parse);

// The steps of the tutorial.
await page.setViewportSize({ width: 1180, height: 780 });
await openEntry("Figure 8");
await box("Examples").fill("[1]\n[2,3]\n[4,[5,6]]");
await take("learn");
await box("Test strings").fill("[[7],80]\n[]\n[1,]");
await take("test");
await box("Examples").fill("[1]\n[2,3]\n[4,[5,6]]\n[]");
await take("runners-up", statement, page.locator(".runners"));
await button("Share").click();
await page.getByText("Link copied").waitFor();
await take("share", page.locator(".masthead nav"), statement, page.locator(".figure-caption"));

await browser.close();
site.close();
