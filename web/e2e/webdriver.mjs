// Playwright drives only its own builds of Firefox and WebKit, so Selenium drives the system's.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { By, Key, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { onPath, serve } from "./site.ts";

const firefox = process.env.FIREFOX || onPath("firefox-esr") || onPath("firefox");

/** By the name of the project. The first program is the driver. WebKitGTK has no headless mode, hence Xvfb. */
const browsers = {
  firefox: {
    programs: { geckodriver: onPath("geckodriver"), firefox },
    capabilities: { "moz:firefoxOptions": { binary: firefox, args: ["-headless"] } },
  },
  webkit: {
    programs: { WebKitWebDriver: onPath("WebKitWebDriver"), Xvfb: onPath("Xvfb") },
    capabilities: { browserName: "MiniBrowser" },
    // There is no graphics card, and drawing is far cheaper than imitating one.
    environment: { WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
  },
};

const viewport = { width: 1366, height: 768 };

async function startDisplay(program) {
  const options = ["-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"];
  const server = spawn(program, options, { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(server.stdout, "data");
  return { name: `:${Number(number)}`, stop: () => server.kill() };
}

async function withDriver({ programs, capabilities, environment }, use) {
  const home = await mkdtemp(join(tmpdir(), "gramfold-browser-"));
  const display = programs.Xvfb && (await startDisplay(programs.Xvfb));
  const service = new DriverService.Builder(Object.values(programs)[0])
    .setLoopback(true)
    .setEnvironment({
      ...environment,
      PATH: process.env.PATH,
      HOME: home,
      TMPDIR: home,
      DISPLAY: display?.name,
    })
    .build();
  try {
    const executor = new Executor(new HttpClient(await service.start()));
    const driver = WebDriver.createSession(executor, capabilities);
    const window = driver.manage().window();
    await window.setRect(viewport);
    const inner = await driver.executeScript(() => [innerWidth, innerHeight]);
    await window.setRect({ width: 2 * viewport.width - inner[0], height: 2 * viewport.height - inner[1] });
    await use(driver);
    await driver.quit();
  } finally {
    await service.kill();
    display?.stop();
    await rm(home, { recursive: true, maxRetries: 5 });
  }
}

/** Runs in the page. It gives the first match that is on show and enabled, and whose text starts with `text`. */
function usable(selector, text) {
  return [...document.querySelectorAll(selector)].find(
    (element) =>
      element.checkVisibility() && !element.disabled && element.textContent.trim().startsWith(text),
  );
}

export const named = (name) => `[aria-label="${name}"]`;

/** What a user does in the browser's one tab. Each action first waits for its element. */
function tabOf(driver) {
  const faults = [];
  const collect = async () =>
    faults.push(...(await driver.executeScript(() => window.faults?.splice(0) ?? [])));
  async function navigate(go) {
    await collect();
    await go();
    await driver.executeScript(() => {
      window.faults = [];
      addEventListener("error", ({ message }) => window.faults.push(message));
      addEventListener("unhandledrejection", ({ reason }) => window.faults.push(`${reason}`));
      addEventListener("securitypolicyviolation", (event) => window.faults.push(event.violatedDirective));
    });
  }
  const poll = (read, message) => expect.poll(read, { message, intervals: [50] });
  return {
    driver,
    open: (url) => navigate(() => driver.get(url)),
    reload: () => navigate(() => driver.navigate().refresh()),
    faults,
    /** Expects something of what a function gives in the page. */
    expect: (read, ...args) => poll(() => driver.executeScript(read, ...args), args.join(" ") || `${read}`),
    /** Expects something of the texts of all that matches, or of one of their attributes. */
    expectAll(selector, attribute = "") {
      const read = (selector, attribute) =>
        [...document.querySelectorAll(selector)].map((element) =>
          attribute ? element.getAttribute(attribute) : element.textContent.trim(),
        );
      return this.expect(read, selector, attribute);
    },
    async find(selector, text = "") {
      let found;
      await poll(async () => {
        found = await driver.executeScript(usable, selector, text);
        return !!found;
      }, `${selector} ${text}`).toBe(true);
      return found;
    },
    /** WebKit's driver cannot aim at a part of an SVG by itself. */
    async centre(selector, text) {
      const read = (element) => element.getBoundingClientRect().toJSON();
      const { x, y, width, height } = await driver.executeScript(read, await this.find(selector, text));
      return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
    },
    async click(selector, text) {
      await (await this.find(selector, text)).click();
    },
    press(name) {
      return this.click(`button${named(name)}`);
    },
    async choose(menu, value) {
      await (await this.find(`select${menu}`)).findElement(By.css(`[value="${value}"]`)).click();
    },
    type: (text) => driver.actions().sendKeys(text.replaceAll("\n", Key.ENTER)).perform(),
    /** Types over what a box holds, key by key. */
    async write(name, text) {
      await this.click(`:is(input, [role=textbox])${named(name)}`);
      const command = process.platform === "darwin" ? Key.META : Key.CONTROL;
      await driver.actions().keyDown(command).sendKeys("a").keyUp(command).perform();
      await this.type(text);
    },
    /** Waits until the diagram answers what is written. */
    settled: () =>
      poll(
        () =>
          driver.executeScript(() => [
            document.querySelector(".figure")?.dataset.stale,
            !!document.querySelector('[aria-label="Stop"]:enabled'),
          ]),
        "the diagram settles",
      ).toEqual(["false", false]),
  };
}

export const test = base.extend({
  driver: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use, { project }) => {
      const browser = browsers[project.name];
      const missing = Object.keys(browser.programs).filter((name) => !browser.programs[name]);
      const reason = `not on the PATH: ${missing.join(", ")}`;
      if (missing.length && process.env.CI) throw new Error(reason);
      base.skip(missing.length > 0, reason);
      await withDriver(browser, use);
    },
    { scope: "worker", timeout: 120_000 },
  ],
  /** Starts a static host. Each has an origin, and so a storage, of its own. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  host: async ({}, use) => {
    const hosts = [];
    await use(async () => hosts[hosts.push(await serve()) - 1]);
    for (const host of hosts) host.close();
  },
  /** The test fails on any script error. */
  tab: async ({ driver }, use) => {
    const tab = tabOf(driver);
    await use(tab);
    await tab.open("about:blank");
    expect(tab.faults).toEqual([]);
  },
});
