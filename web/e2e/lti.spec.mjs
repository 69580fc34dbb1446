// A course platform at localhost frames the server at 127.0.0.1, which is another site, in a
// browser that blocks third-party cookies. The platform is the stand-in of web/server/lti/ltitest.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { audit } from "./audit.mjs";
import { test as base, expect } from "./fixtures.mjs";
import { build, setOf } from "./markbook.mjs";
import { withServer } from "./server.mjs";
import { launchOptions } from "./site.ts";
import { studentOf } from "./student.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));
const program = `${root}build/tools/platform`;
const set = setOf({ ...build("ab", "Some a, then some b", "a+b+"), limits: { form: "expression" } });

/** As in Safari, a frame keeps no cookie at all, not even a partitioned one. */
function refuseCookiesInFrames() {
  if (window.parent !== window) Object.defineProperty(document, "cookie", { get: () => "", set() {} });
}

const test = base.extend({
  habits: ["moodle", { option: true }],
  cookiesInFrames: [true, { option: true }],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  server: ({}, use) => withServer((url, operator) => use({ url, ...operator })),
  async platform({ habits }, use) {
    const platform = spawn(program, [habits]);
    const [url] = await once(createInterface(platform.stdout), "line");
    await use(url);
    platform.kill();
  },
  /** Opens a page of the platform in a browser of its own. The test fails on any script error. */
  async visit({ browser, platform, cookiesInFrames }, use) {
    const [contexts, faults] = [[], []];
    await use(async (path) => {
      const context = await browser.newContext();
      contexts.push(context);
      context.on("weberror", (error) => faults.push(error.error().message));
      if (!cookiesInFrames) await context.addInitScript(refuseCookiesInFrames);
      const page = await context.newPage();
      await page.goto(platform + path);
      return { page, tool: page.getByTitle("Tool").contentFrame() };
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },
  /** A course of a platform whose administrator has registered the server. */
  async course({ server, platform, visit }, use) {
    const hosts = [platform, "canvas.invalid"];
    const { page, tool } = await visit("/admin");
    await page.getByLabel("Tool URL").fill(await server.run("lti", "invite", "--base", server.url, ...hosts));
    await page.getByRole("button", { name: "Add tool" }).click();
    await tool.getByRole("button", { name: "Finish" }).click();
    await expect(page.getByText("The tool is added.")).toBeVisible();
    await use({
      async open(user, role, activity) {
        const visitor = await visit(`/course?user=${user}&role=${role}`);
        await visitor.page.getByRole("link", { name: activity }).click();
        return visitor;
      },
      turn: (state) => page.request.post(`${platform}/${state}`),
      async gradebook() {
        await page.goto(`${platform}/gradebook`);
        return (await page.getByRole("row").allTextContents()).join("; ");
      },
    });
  },
});

test.use({
  launchOptions: { ...launchOptions, args: [...launchOptions.args, "--test-third-party-cookie-phaseout"] },
});
test.beforeAll(() =>
  promisify(execFile)("go", ["build", "-tags=tools", "-o", program, "./cmd/tools/platform"], { cwd: root }),
);

async function choose({ page, tool }) {
  await expect(tool.getByRole("list", { name: "Exercises" })).toBeVisible();
  const file = { name: "week.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(set)) };
  await tool.locator("input[type=file]").setInputFiles(file);
  await expect(tool.getByText("1 of 1 exercise")).toBeVisible();
  await tool.getByRole("button", { name: "Add to the course" }).click();
  await expect(page.getByRole("link", { name: "Week 1" })).toBeVisible();
}

async function answer(view, text, score) {
  const student = studentOf(view);
  await student.submit(text);
  await expect(student.score).toHaveText(score);
}

async function inNewWindow({ page, tool }) {
  const opened = page.context().waitForEvent("page");
  await tool.getByRole("link", { name: "Continue in a new window" }).click();
  return opened;
}

function keepsThirdPartyCookie() {
  // biome-ignore lint/suspicious/noDocumentCookie: This is what is tested.
  document.cookie = "third=party; SameSite=None; Secure";
  return document.cookie.includes("third=party");
}

for (const [habits, cookiesInFrames, means] of [
  ["moodle", true, "a partitioned cookie"],
  ["canvas", false, "the platform's storage"],
]) {
  test.describe(`${habits}, by ${means}`, () => {
    test.use({ habits, cookiesInFrames });

    test("marks reach the gradebook, also through an outage and a crash", async ({ course, server }) => {
      await choose(await course.open("Teacher", "Instructor", "Add an activity"));
      const first = await course.open("First", "Learner", "Week 1");
      const second = await course.open("Second", "Learner", "Week 1");
      await answer(first.tool, "ba", "0");
      await answer(second.tool, "aa*bb*", "100");
      await expect.poll(course.gradebook).toBe("Week 1 First 0; Week 1 Second 100");
      expect(await first.tool.locator("body").evaluate(keepsThirdPartyCookie)).toBe(false);

      await course.turn("down");
      await answer(first.tool, "a+b+", "100");
      await server.crashAndRestart();
      await answer(second.tool, "ba", "0");
      await server.crashAndRestart();
      expect(await server.run("lti", "list")).toMatch(/scores waiting 2/);
      await course.turn("up");
      await expect.poll(course.gradebook, { timeout: 40_000 }).toBe("Week 1 First 100; Week 1 Second 0");

      const { tool } = await course.open("Teacher", "Instructor", "Week 1");
      await expect(tool.getByRole("row", { name: /First/ })).toContainText("100");
      await expect(tool.getByRole("row", { name: /Second/ })).toBeVisible();
    });
  });
}

test.describe("with neither storage nor cookies in a frame", () => {
  test.use({ cookiesInFrames: false });

  test("a new window signs the user in", async ({ course }) => {
    const teacher = await course.open("Teacher", "Instructor", "Add an activity");
    await inNewWindow(teacher);
    await choose(teacher);
    await expect.poll(() => teacher.page.context().pages().length).toBe(1);

    const student = await course.open("First", "Learner", "Week 1");
    await answer(await inNewWindow(student), "ba", "0");
    await expect(student.tool.getByText("Gramfold is in the new window.")).toBeVisible();
    await expect.poll(course.gradebook).toBe("Week 1 First 0");
  });
});

test.describe("canvas", () => {
  test.use({ habits: "canvas" });

  test("a cookie stands in for storage that does not answer", async ({ course, visit }) => {
    await choose(await course.open("Teacher", "Instructor", "Add an activity"));
    const { page, tool } = await visit("/course?user=First&role=Learner");
    await page.route("**/storage", (route) => route.fulfill({ contentType: "text/html", body: "" }));
    await page.getByRole("link", { name: "Week 1" }).click();
    await answer(tool, "a+b+", "100");
  });
});

test("a launch that is passed to another browser is refused there", async ({ course, server, visit }) => {
  await choose(await course.open("Teacher", "Instructor", "Add an activity"));
  const { page } = await visit("/course?user=First&role=Learner");
  await page.route("**/lti/launch", (route) => route.abort());
  const posted = page.waitForRequest("**/lti/launch");
  await page.getByRole("link", { name: "Week 1" }).click();
  const fields = (await posted).postDataJSON();

  const other = await visit("/gradebook");
  await other.page.evaluate(
    ([action, fields]) => {
      const form = Object.assign(document.createElement("form"), { method: "post", action });
      for (const [name, value] of Object.entries(fields))
        form.append(Object.assign(document.createElement("input"), { name, value }));
      document.body.appendChild(form).submit();
    },
    [`${server.url}lti/launch`, fields],
  );
  await expect(other.page.getByText("it was not begun in this browser")).toBeVisible();
  await audit(other.page, "a refusal");
});
