import { once } from "node:events";
import { createServer } from "node:http";
import { audit } from "./audit.mjs";
import { expect } from "./fixtures.mjs";
import { re, setOf } from "./markbook.mjs";
import { studentOf, test } from "./student.mjs";

const build = (title, text, more) => ({
  id: title,
  kind: "build",
  title,
  prompt: "Give an expression.",
  target: re(text),
  limits: { form: "expression" },
  ...more,
});
const items = [
  build("Some a, then some b", "a+b+", { hints: ["Start with `ab`.", "Each letter needs a loop."] }),
  build("Only c", "c+"),
  build("A hidden language", "(ab)*", { kind: "discover", limits: { form: "expression", queries: 3 } }),
];
const set = setOf(...items);
const unanswered = [null, 0];
const routes = "**/api/classes/**";
const keyOf = (link) => link.split("student=")[1];
const stored = (page) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
const down = (route) => route.fulfill({ status: 502, contentType: "text/html", body: "Bad gateway" });

test("a student joins, answers, and goes on from a second device", async ({ start, device }) => {
  const lesson = await start(set);
  const ann = await device(lesson.url);
  await expect(ann.page.getByRole("heading", { name: "Week 1" })).toBeVisible();
  await audit(ann.page, "the door");
  await ann.box("Your name").fill("Ann");
  await ann.page.keyboard.press("Enter");
  await ann.button("Copy: Private link").click();
  await expect(ann.page.getByText("Link copied")).toBeVisible();
  const link = await ann.page.evaluate(() => navigator.clipboard.readText());
  await audit(ann.page, "the private link");
  await ann.button("Continue").click();
  expect(ann.page.url()).not.toContain(keyOf(link));

  await ann.submit("a*b");
  await expect(ann.handedIn).toBeVisible();
  const wrong = ann.page.getByRole("region", { name: "Your model wrongly accepts" });
  await expect(wrong.getByRole("button")).toHaveText(["b"]);
  await audit(ann.page, "feedback");
  await ann.submit("a+b+");
  await expect(ann.score).toHaveText("100");
  await ann.button("Show hint 1 of 2").click();
  await ann.turnTo("A hidden language");
  await ann.ask("ab");
  await expect(ann.replies).toHaveText(["ab is in"]);
  await ann.ask("ab");
  await expect(ann.page.getByRole("alert")).toContainText("already has the answer");
  await ann.ask("z");
  await expect(ann.page.getByRole("alert")).toContainText("not one of the symbols");
  await ann.turnTo("Only c");
  await ann.answer.fill("cc");
  await expect.poll(() => stored(ann.page)).not.toContain(":sketch:");

  const phone = await device(link, { viewport: { width: 390, height: 800 }, isMobile: true, hasTouch: true });
  await expect(phone.answer).toHaveText("a+b+");
  await expect(phone.score).toHaveText("100");
  await expect(phone.page.getByRole("list", { name: "Hints" })).toHaveText("Hint 1Start with ab.");
  await expect(phone.contents).toContainText("1 of 3 solvedScore 33");
  expect(await phone.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await audit(phone.page, "a phone");
  await phone.button("Next").click();
  await expect(phone.answer).toHaveText("cc");
  await expect(phone.handedIn).toHaveCount(0);
  await phone.submit("c+");
  await expect(phone.score).toHaveText("100");
  await phone.button("Next").click();
  await expect(phone.replies).toHaveText(["ab is in"]);
  await expect(phone.page.getByText("2 questions left")).toBeVisible();

  await ann.page.goto(lesson.url);
  await expect(ann.answer).toHaveText("c+");
  expect(await lesson.cells("Ann")).toEqual([[100, 2], [100, 1], unanswered]);
});

test("leaving a shared computer forgets the student in every tab, and no draft has the key", async ({
  start,
  device,
}) => {
  const lesson = await start(set);
  const shared = await device(lesson.url);
  const link = await shared.join("Ann");
  await shared.submit("a+b+");
  await expect(shared.handedIn).toBeVisible();
  const tab = studentOf(await shared.page.context().newPage());
  await tab.page.goto(link);
  await expect(tab.score).toHaveText("100");

  await tab.button("Leave").click();
  await audit(tab.page, "leaving");
  await tab.page.getByRole("dialog").getByRole("button", { name: "Leave" }).click();
  for (const { box, page } of [tab, shared]) {
    await expect(box("Your name")).toBeVisible();
    expect(page.url() + (await stored(page))).not.toMatch(new RegExp(`${keyOf(link)}|Ann|a\\+b\\+`));
  }
  await tab.page.close();
  await shared.box("Your name").fill("ann");
  await shared.button("Join").click();
  await expect(shared.page.getByRole("alert")).toContainText("name");
  await shared.join("Bo");
  await expect(shared.contents).toContainText("0 of 3 solved");
  await shared.page.goto(link);
  await expect(shared.contents).toContainText("1 of 3 solved");

  await shared.page.evaluate(() => (location.hash = ""));
  await shared.button("Share").click();
  expect(await shared.box("Link").inputValue()).toMatch(/#v\d\./);
  const holders = await shared.page.evaluate(
    (key) => Object.entries({ ...localStorage, ...sessionStorage }).filter(([, text]) => text.includes(key)),
    keyOf(link),
  );
  expect(holders.map(([name]) => name)).toEqual([`gramfold:class:${lesson.url.split("/").pop()}`]);
});

test("an answer made offline waits, outlasts a reload, and is sent once", async ({ start, device, line }) => {
  const lesson = await start(set);
  const ann = await device(line.to(lesson.url), { serviceWorkers: "allow" });
  await ann.join("Ann");
  await ann.page.waitForFunction(() => navigator.serviceWorker.controller);
  await ann.submit("b");
  await expect(ann.score).toHaveText("0");
  await line.cut(ann.page, true);
  await ann.submit("ab");
  await expect(ann.waiting).toBeVisible();
  await ann.submit("a+b+");
  await ann.page.reload();
  await expect(ann.waiting).toBeVisible();
  await expect(ann.answer).toHaveText("a+b+");
  await expect(ann.handedIn.or(ann.score)).toHaveCount(0);
  await ann.turnTo("Only c");
  await ann.submit("c+");
  await expect(ann.page.getByText("2 answers waiting")).toBeVisible();
  await audit(ann.page, "waiting");
  expect(await lesson.cells("Ann")).toEqual([[0, 1], unanswered, unanswered]);

  await line.cut(ann.page, false);
  await expect(ann.contents).toContainText("2 of 3 solved");
  await expect(ann.handedIn).toBeVisible();
  expect(await lesson.cells("Ann")).toEqual([[100, 2], [100, 1], unanswered]);
  const cached = await ann.page.evaluate(async () => {
    const all = await Promise.all(
      (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
    );
    return all.flat().map(({ url }) => new URL(url).pathname);
  });
  expect(cached.filter((path) => !/^\/(assets|manual)\//.test(path))).toEqual(["/index.html"]);
  await ann.page.goto(line.to(lesson.url));
  await expect(ann.contents).toContainText("2 of 3 solved");
  await line.cut(ann.page, true);
  await ann.page.reload();
  await expect(ann.page.getByText("Offline", { exact: true })).toBeVisible();
});

test("an answer whose receipt is lost is not shown as handed in, and uses one attempt", async ({
  start,
  device,
}) => {
  const lesson = await start(set);
  await lesson.rule({ attempts: 1 });
  const ann = await device(lesson.url);
  await ann.join("Ann");
  let sent = 0;
  await ann.page.route("**/answers", async (route) => {
    await route.fetch();
    await down(route);
    sent++;
  });
  await ann.submit("a+b+");
  await expect.poll(() => sent).toBeGreaterThan(1);
  await expect(ann.waiting).toBeVisible();
  await expect(ann.handedIn).toHaveCount(0);
  await ann.page.unrouteAll({ behavior: "wait" });
  await expect(ann.handedIn).toBeVisible();
  expect(await lesson.cells("Ann")).toEqual([[100, 1], unanswered, unanswered]);
});

test("attempts are counted down, and a double press uses one", async ({ start, device }) => {
  const lesson = await start(set);
  await lesson.rule({ attempts: 2 });
  const ann = await device(lesson.url);
  await expect(ann.page.getByText("3 exercises, with 2 attempts at each")).toBeVisible();
  await ann.join("Ann");
  await expect(ann.page.getByText("2 attempts left")).toBeVisible();
  await ann.answer.fill("b");
  await ann.button("Submit").dblclick();
  await expect(ann.page.getByText("1 attempt left")).toBeVisible();
  await ann.submit();
  await ann.submit("a+b+");
  await expect(ann.score).toHaveText("100");
  await expect(ann.page.getByText("No attempts left")).toBeVisible();
  await expect(ann.button("Submit")).toBeDisabled();
  expect(await lesson.cells("Ann")).toEqual([[100, 2], unanswered, unanswered]);
});

test("a closed class keeps a refused answer, which can be handed in when it opens", async ({
  start,
  device,
}) => {
  const lesson = await start(set);
  const ann = await device(lesson.url);
  await ann.join("Ann");
  await ann.page.route(routes, down);
  await ann.submit("a+b+");
  await expect(ann.waiting).toBeVisible();
  await ann.answer.fill("second thoughts");
  await lesson.rule({ closed: true });
  await ann.page.unroute(routes);
  await expect(ann.page.getByText("You can read your work")).toBeVisible();

  await ann.page.reload();
  await expect(ann.page.getByText("Not handed in: This class is closed")).toBeVisible();
  await expect(ann.kept.locator("pre")).toHaveText("a+b+");
  await expect(ann.answer).toHaveText("second thoughts");
  await expect(ann.button("Submit")).toBeDisabled();
  await audit(ann.page, "closed");
  await ann.turnTo("A hidden language");
  await expect(ann.button("Ask")).toBeDisabled();
  const late = await device(lesson.url);
  await expect(late.page.getByText("This class is closed.")).toBeVisible();
  await expect(late.button("Join")).toHaveCount(0);

  await lesson.rule({ closed: false });
  await ann.page.reload();
  await ann.turnTo("Some a, then some b");
  expect(await lesson.cells("Ann")).toEqual([unanswered, unanswered, unanswered]);
  await ann.submit("a+b+");
  await expect(ann.score).toHaveText("100");
  await expect(ann.kept).toHaveCount(0);
});

test("an answer outlasts its exercise and its class", async ({ start, device }) => {
  const lesson = await start(set);
  const ann = await device(lesson.url);
  await ann.join("Ann");
  await ann.turnTo("Only c");
  await lesson.teach("PUT", "/set", setOf(items[0], items[2]));
  await ann.submit("cc*");
  await expect(ann.contents).toContainText("0 of 2 solved");
  await expect(ann.kept).toContainText(/Only c.*no longer has this exercise.*cc\*/);
  await lesson.teach("DELETE", "");
  await ann.page.reload();
  await expect(ann.page.getByRole("alert")).toContainText("no such class");
  await expect(ann.kept.locator("pre")).toHaveText("cc*");
  await audit(ann.page, "a class that is gone");
});

test.describe("in a course platform's frame", () => {
  const course = createServer((request, response) => {
    const link = new URL(request.url, "http://localhost").searchParams.get("link");
    response.setHeader("Content-Type", "text/html");
    response.end(`<iframe title="Tool" src="${link}" width="1000" height="800"></iframe>`);
  });
  test.beforeAll(() => once(course.listen(0, "127.0.0.1"), "listening"));
  test.afterAll(() => void course.close());

  /** Shows private links as launches, in a frame. Under localhost it is cross-site, and may have no storage. */
  async function framed(device, host) {
    const { page } = await device();
    const state = { down: false };
    await page.route(routes, async (route) => {
      if (state.down) return down(route);
      const response = await route.fetch();
      const body = await response.text();
      await route.fulfill({ response, body: body.replace(/^\{"title"/, '{"platform":true,"title"') });
    });
    const launch = (link) =>
      page.goto(`http://${host}:${course.address().port}/?${new URLSearchParams({ link })}`);
    return { ...studentOf(page.frameLocator("iframe")), tab: page, state, launch };
  }
  async function enrol(lesson, device, name) {
    return (await device(lesson.url)).join(name);
  }

  test("what waits is sent at the same student's next launch, and at nobody else's", async ({
    start,
    device,
  }) => {
    const lesson = await start(set);
    const [ann, bo] = [await enrol(lesson, device, "Ann"), await enrol(lesson, device, "Bo")];
    const frame = await framed(device, "127.0.0.1");
    await frame.launch(ann);
    await frame.answer.fill("a+b+");
    await expect(frame.button("Private link").or(frame.button("Leave"))).toHaveCount(0);
    const again = await lesson.reissue("Ann");
    await frame.submit();
    await expect(frame.page.getByText("when you open the exercises again from your course")).toBeVisible();

    await frame.launch(bo);
    await frame.turnTo("Only c");
    await frame.submit("c+");
    await expect(frame.handedIn).toBeVisible();
    expect(await lesson.cells("Bo")).toEqual([unanswered, [100, 1], unanswered]);
    await frame.launch(again);
    await expect(frame.score).toHaveText("100");
    expect(await lesson.cells("Ann")).toEqual([[100, 1], unanswered, unanswered]);
  });

  test("with no storage it works, says what it cannot keep, and reloads", async ({ start, device }) => {
    const lesson = await start(set);
    const frame = await framed(device, "localhost");
    await frame.tab.addInitScript(() => {
      const get = () => {
        throw new DOMException("denied", "SecurityError");
      };
      for (const name of ["localStorage", "sessionStorage", "indexedDB"])
        Object.defineProperty(window, name, { get });
    });
    await frame.launch(await enrol(lesson, device, "Ann"));
    await frame.answer.fill("a+b+");
    frame.state.down = true;
    await frame.submit();
    await expect(frame.page.getByText("Keep this page open")).toBeVisible();
    frame.state.down = false;
    await expect(frame.handedIn).toBeVisible();
    const [, inner] = frame.tab.frames();
    await Promise.all([inner.waitForNavigation(), inner.evaluate(() => location.reload())]);
    await expect(frame.score).toHaveText("100");
    expect(await lesson.cells("Ann")).toEqual([[100, 1], unanswered, unanswered]);
  });
});

test("a host without classes says so", async ({ device, site }) => {
  const { page } = await device(`${site}#class=abc`);
  await expect(page.getByRole("alert")).toContainText("keeps no classes");
});
