// Fixtures for a student's page in a class on the real server.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";
import { test as base, expect, partsOf } from "./fixtures.mjs";
import { call, startClass } from "./markbook.mjs";
import { withServer } from "./server.mjs";

/** The parts of a student's page, or of a frame that holds one. */
export function studentOf(page) {
  const { box, button } = partsOf(page);
  const contents = page.getByRole("navigation", { name: "Contents" });
  return {
    page,
    box,
    button,
    contents,
    answer: box("Your answer"),
    score: page.locator(".feedback-score b"),
    handedIn: page.getByText("Handed in", { exact: true }),
    waiting: page.getByRole("article").getByText("Waiting to be sent."),
    kept: page.getByRole("region", { name: "Not handed in" }),
    replies: page.getByRole("list", { name: "Replies" }).getByRole("listitem"),
    /** Joins at the door, and returns the private link. */
    async join(name) {
      await box("Your name").fill(name);
      await button("Join").click();
      const link = await box("Private link").inputValue();
      await button("Continue").click();
      return link;
    },
    async turnTo(title) {
      await contents.getByRole("button", { name: title }).click();
      await expect(page.getByRole("article").getByRole("heading", { name: title })).toBeVisible();
    },
    async submit(text) {
      if (text !== undefined) await this.answer.fill(text);
      await button("Submit").click();
    },
    async ask(text) {
      await box("String to ask about").fill(text);
      await button("Ask").click();
    },
  };
}

export const test = base.extend({
  /** Each test has a server, and so an allowance, of its own. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  server: ({}, use) => withServer(use),
  /** A line to the server that can be cut. The browser's offline mode alone lets a request out during a reload. */
  line: async ({ server }, use) => {
    const sockets = new Set();
    let down = false;
    const relay = createServer((socket) => {
      if (down) return socket.destroy();
      sockets.add(socket);
      pipeline(socket, connect(new URL(server).port, "127.0.0.1"), socket, () => sockets.delete(socket));
    });
    await once(relay.listen(0, "127.0.0.1"), "listening");
    const hangUp = () => [...sockets].map((socket) => socket.destroy());
    await use({
      to: (address) => address.replace(server, `http://127.0.0.1:${relay.address().port}/`),
      async cut(page, offline) {
        down = offline;
        if (offline) hangUp();
        await page.context().setOffline(offline);
      },
    });
    hangUp();
    relay.close();
  },
  /** Makes a class, and gives what its teacher can do. */
  start: ({ server }, use) =>
    use(async (set) => {
      const { route, key } = await startClass(server, set);
      const teach = (method, path, body) => call(route + path, method, { key, body });
      const marks = () => teach("GET", "/marks");
      const row = async (name) => (await marks()).students.find((student) => student.name === name);
      return {
        url: (await marks()).url,
        teach,
        row,
        rule: (rules) => teach("PATCH", "", rules),
        cells: async (name) => (await row(name)).cells.map(({ score, attempts }) => [score, attempts]),
        reissue: async (name) => (await teach("POST", `/students/${(await row(name)).id}/key`)).url,
      };
    }),
  /** Opens an address in a browser of its own. The test fails on any script error. */
  device: async ({ browser }, use) => {
    const [contexts, faults] = [[], []];
    await use(async (address, options) => {
      const context = await browser.newContext({ reducedMotion: "reduce", ...options });
      contexts.push(context);
      context.on("weberror", (error) => faults.push(error.error().message));
      const page = await context.newPage();
      if (address) await page.goto(address);
      return studentOf(page);
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },
});
