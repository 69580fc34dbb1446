// The teacher's side of a class, against the real server.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { audit } from "./audit.mjs";
import { test as base, expect, partsOf } from "./fixtures.mjs";
import { build, call, classAt, re, setOf, startClass } from "./markbook.mjs";
import { startExercise } from "./platform.mjs";
import { withServer } from "./server.mjs";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  server: ({}, use) => withServer(use),
  /** The parts of a page that has not been opened yet. The test fails on any script error. */
  ui: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    await use(partsOf(page));
    expect(faults).toEqual([]);
  },
});
test.use({ reducedMotion: "reduce", viewport: { width: 1366, height: 768 } });

const pair = setOf(build("one", "Repeats", "(ab)*"), build("two", "Ends in b", "(a|b)*b"));
const course = JSON.parse(await readFile(new URL("../../static/course.json", import.meta.url), "utf8"));

const rows = (page) => page.getByRole("table", { name: "Marks" }).locator("tbody tr");
const cell = (page, name, n) =>
  rows(page)
    .filter({ hasText: name })
    .getByRole("button", { name: `Exercise ${n}:` });
const tab = (page, name) => page.getByRole("tab", { name }).click();
const contents = (page) => page.getByRole("region", { name: "The set" }).getByRole("listitem");
const pageWidth = (page) => page.evaluate(() => document.documentElement.scrollWidth);

function denyStorage() {
  for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  }
}

test("a static host's Deliver says what classes need", async ({ app, page }) => {
  await startExercise(app, page, "Build", "ab");
  await app.button("Deliver").click();
  await expect(page.getByRole("dialog")).toContainText("classes need gramfold serve");
  await expect(app.button("Start a class")).toHaveCount(0);
});

test("Deliver starts a class, which the browser remembers until it is deleted", async ({
  ui,
  page,
  server,
}) => {
  await page.goto(server);
  await startExercise(ui, page, "Build", "(ab)*");
  await ui.button("Deliver").click();
  await expect(ui.box("Link")).toBeVisible();
  await audit(page, "the offer");
  await ui.button("Start a class").dblclick();
  await expect(ui.box("Students’ link")).toHaveValue(/\/c\/\S+$/);
  const offer = page.getByRole("region", { name: "A class" });
  await expect(offer).toContainText("cannot be had again");
  await expect(offer).not.toContainText("dug out");
  await audit(page, "the links");
  const teacher = await ui.box("Teacher’s link").inputValue();
  await (await classAt(teacher).join("Ada")).answer(0, re("(ab)*"));

  await page.reload();
  await ui.button("Deliver").click();
  await expect(ui.box("Teacher’s link")).toHaveValue(teacher);
  await ui.button("Close").click();
  await ui.button("Start a new set").click();
  await ui.button("Clear the set").click();
  await ui.button("Your classes").click();
  await expect(ui.box("Teacher’s link")).toHaveValue(teacher);
  await audit(page, "the remembered classes");
  const [view] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByRole("link", { name: "Open the teacher’s view" }).click(),
  ]);
  await expect(cell(view, "Ada", 1)).toHaveText("100");

  await tab(view, "Settings");
  await partsOf(view).button("Delete the class").click();
  await expect(view.getByRole("dialog")).toContainText("the work of 1 student");
  await partsOf(view).button("Delete for good").click();
  await expect(view.getByRole("heading", { name: "The class is deleted" })).toBeVisible();
  await expect(page.getByText("This browser remembers no class.")).toBeVisible();
  await view.reload();
  await expect(view.getByRole("heading", { name: "The class did not open" })).toBeVisible();
});

test("a browser that keeps nothing says so beside the teacher's link", async ({ ui, page, server }) => {
  await page.addInitScript(denyStorage);
  await page.goto(server);
  await startExercise(ui, page, "Build", "ab");
  await ui.button("Deliver").click();
  await ui.button("Start a class").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("not keeping the teacher’s link");
  await ui.button("Close").click();
  await ui.button("Your classes").click();
  await expect(ui.box("Teacher’s link")).toHaveValue(/teacher=/);
  await ui.button("Forget it here").click();
  await ui.button("Forget the class").click();
  await expect(page.getByText("This browser remembers no class.")).toBeVisible();
});

test("marks come by themselves, with each answer, its history and the commonest mistakes", async ({
  ui,
  page,
  server,
}) => {
  const room = await startClass(server, pair);
  await page.goto(room.teacher);
  await expect(page.getByRole("heading", { name: "Nobody has joined yet" })).toBeVisible();
  await audit(page, "an empty class");

  const markup = "<img src=x> `Zoë`";
  const [ada, bo, zoe] = [await room.join("Ada"), await room.join("Bo"), await room.join(markup)];
  await ada.answer(0, re("(ab)+"));
  await ada.answer(0, re("(ab)*"));
  await bo.answer(0, re("(ab)+"));
  await zoe.answer(0, re("ab(ab)*"));
  await zoe.answer(1, re("<b>(</b>"));
  await expect(cell(page, markup, 2)).toHaveText("0");
  await expect(cell(page, "Ada", 1)).toHaveAccessibleName("Exercise 1: 100, 2 attempts");
  await expect(cell(page, "Ada", 2)).toHaveAccessibleName("Exercise 2: no answer");
  await audit(page, "the marks");

  await cell(page, "Ada", 1).click();
  const script = page.getByRole("dialog", { name: "Ada" });
  const feedback = script.getByRole("region", { name: "Feedback" });
  await expect(feedback).toContainText("100 of 100");
  await script.getByRole("button", { name: "Attempt 1:" }).click();
  await expect(script.locator(".given")).toHaveText("(ab)+");
  await expect(feedback.getByRole("region", { name: "The student’s model wrongly rejects" })).toContainText(
    "ε",
  );
  await expect(script.locator(".model-sketch svg .node").first()).toBeVisible();
  await audit(page, "an answer");
  await script.getByRole("button", { name: "Exercise 2:" }).click();
  await expect(script).toContainText("Nothing has been submitted.");
  await ada.answer(1, re("(a|b)*b"));
  await expect(feedback).toContainText("100 of 100");
  await ui.button("Previous student").click();
  await expect(page.getByRole("dialog", { name: markup }).locator(".given")).toHaveText("<b>(</b>");
  await expect(page.locator("img")).toHaveCount(0);
  await ui.button("Close").click();

  await tab(page, "Exercises");
  await expect(ui.panel).toContainText("3 of 3 answered: 1 right");
  await expect(page.getByRole("list", { name: "Wrongly rejected" }).first()).toContainText(/ε [23] students/);
  await audit(page, "the exercises");

  const [download] = await Promise.all([page.waitForEvent("download"), ui.button("Download CSV").click()]);
  expect(download.suggestedFilename()).toBe("week-1-marks.csv");
  const csv = await readFile(await download.path(), "utf8");
  expect(csv).toMatch(/^\uFEFF\w/);
  expect(csv).toMatch(/Ada,.*100/);
  expect(csv).toContain("Zoë");
});

test("an answer to each kind of exercise can be read", async ({ ui, page, server }) => {
  const items = ["teach", "refute", "predict", "discover"].map((kind) => ({
    ...course.items.find((item) => item.kind === kind),
    rename: false,
  }));
  const room = await startClass(server, setOf(...items));
  const ada = await room.join("Ada");
  await ada.ask(3, "ε");
  const answers = [{ text: "ab\nabab" }, { text: "aab" }, { text: "clash" }, re("a*")];
  for (const [i, answer] of answers.entries()) await ada.answer(i, answer);
  await page.goto(room.teacher);
  await ui.button("Ada").click();
  const script = page.getByRole("dialog");
  for (const [i, { text }] of answers.entries()) {
    await script.getByRole("button", { name: `Exercise ${i + 1}:` }).click();
    await expect(script.locator(".given")).toHaveText(text);
    await expect(script.getByRole("region", { name: "Feedback" })).toContainText("of 100");
  }
  await expect(script.getByRole("list", { name: "Replies" })).toHaveText(/ε is (in|out)/);
});

test("a teacher limits attempts, locks, closes and reopens", async ({ ui, page, server }) => {
  const room = await startClass(server, pair);
  const ada = await room.join("Ada");
  await page.goto(room.teacher);
  await tab(page, "Settings");
  await audit(page, "the settings");
  await page.getByRole("combobox", { name: "Attempts" }).selectOption("1");
  await expect(page.getByRole("banner")).toContainText("1 attempt each");
  expect((await ada.answer(0, re("a"))).status).toBe(200);
  expect((await ada.answer(0, re("b"))).status).toBe(403);
  await ui.button("Lock joining").click();
  await expect(ui.button("Unlock joining")).toBeVisible();
  expect((await room.join("Bo")).status).toBe(403);
  await ui.button("Close the class").click();
  await expect(page.getByRole("banner")).toContainText("closed");
  expect((await ada.answer(1, re("b"))).status).toBe(403);
  await ui.button("Reopen the class").click();
  await expect(ui.button("Close the class")).toBeVisible();
  expect((await ada.answer(1, re("(a|b)*b"))).status).toBe(200);
  await ui.button("Mark everything again").click();
  await expect(page.getByText("Every answer was sent to be marked again.")).toBeVisible();
  await tab(page, "Marks");
  await expect(cell(page, "Ada", 2)).toHaveText("100");
});

test("a student gets a new private link, and another is deleted", async ({ ui, page, server }) => {
  const room = await startClass(server, pair);
  const [ada, bo] = [await room.join("Ada"), await room.join("Bo")];
  await page.goto(room.teacher);
  await ui.button("Ada").click();
  await ui.button("New private link").click();
  await ui.button("Replace the link").click();
  const key = new URLSearchParams(new URL(await ui.box("Private link").inputValue()).hash).get("student");
  expect((await call(room.route, "GET", { key })).student).toBe("Ada");
  expect((await ada.view()).status).toBe(401);

  await ui.button("Next student").click();
  await expect(ui.box("Private link")).toHaveCount(0);
  await ui.button("Delete this student").click();
  await ui.button("Cancel").click();
  expect((await bo.view()).student).toBe("Bo");
  await ui.button("Delete this student").click();
  await ui.button("Delete for good").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(rows(page)).toHaveText([/Ada/]);
});

test("a mend keeps the answers, marks them again, and leaves the browser's own set alone", async ({
  ui,
  page,
  server,
}) => {
  await page.goto(server);
  await startExercise(ui, page, "Build", "c*");
  await ui.box("Title").fill("My own");
  const room = await startClass(server, setOf(...pair.items.map(({ id: _, ...item }) => item)));
  const ada = await room.join("Ada");
  await ada.answer(0, re("(ab)+"));
  await page.goto(room.teacher);
  await ui.button("Mend the exercises").click();
  await expect(contents(page)).toHaveText([/Repeats/, /Ends in b/]);
  await expect(ui.button("Save and mark again")).toBeDisabled();
  await ui.box("Target").fill("ab(ab)*");
  await ui.button("Move down").click();
  await audit(page, "mending");
  await ui.button("Save and mark again").click();
  await expect(cell(page, "Ada", 2)).toHaveAccessibleName("Exercise 2: 100, 1 attempt");

  await tab(page, "Exercises");
  await ui.button("Mend exercise 1").click();
  await expect(ui.box("Title")).toHaveValue("Ends in b");
  await ui.button("Remove the exercise").click();
  await ui.button("Back to the marks").click();
  await ui.button("Go on mending").click();
  // The answer comes while the teacher is mending.
  await ada.answer(0, re("b"));
  await ui.button("Save and mark again").click();
  await expect(page.getByRole("alert")).toHaveText(
    "“Ends in b” is removed, so the answers of 1 student will no longer count.",
  );
  expect((await ada.view()).items).toHaveLength(2);
  await ui.button("Save anyway").click();
  await tab(page, "Marks");
  await expect(rows(page).getByRole("button", { name: /^Exercise/ })).toHaveText(["100"]);

  await page.evaluate(() => (location.hash = ""));
  await ui.button("Set exercises").click();
  await expect(contents(page)).toHaveText([/My own/]);
  await page.reload();
  await expect(contents(page)).toHaveText([/My own/]);
});

test("a platform's marker is told what the gradebook lacks, and is offered no links or mending", async ({
  ui,
  page,
  server,
}) => {
  const room = await startClass(server, pair);
  await (await room.join("Ada")).answer(0, re("(ab)*"));
  const gradebook = "To be sent again: the platform did not answer.";
  // These are the fields in which a platform's class differs.
  await page.route("**/marks", async (route) => {
    const { url: _, students, ...marks } = await call(route.request().url(), "GET", { key: room.key });
    await route.fulfill({ json: { ...marks, author: false, students: [{ ...students[0], gradebook }] } });
  });
  await page.goto(room.teacher);
  await expect(page.getByText("The gradebook lacks 1 score.")).toBeVisible();
  await expect(rows(page)).toContainText(gradebook);
  await audit(page, "a platform's class");
  await ui.button("Ada").click();
  await expect(page.getByRole("dialog")).toContainText(gradebook);
  await expect(page.getByRole("button", { name: /^Mend|private link/ })).toHaveCount(0);
  await page.unrouteAll({ behavior: "wait" });
});

test("a mend warns before it undoes another", async ({ ui, page, server }) => {
  const room = await startClass(server, pair);
  await page.goto(room.teacher);
  await ui.button("Mend the exercises").click();
  await ui.box("Title").fill("Pairs");
  await call(`${room.route}/set`, "PUT", { key: room.key, body: { ...pair, title: "Week 2" } });
  await ui.button("Save and mark again").click();
  await expect(page.getByRole("alert")).toContainText("mended elsewhere");
  await ui.button("Go on mending").click();
  await ui.button("Back to the marks").click();
  await ui.button("Discard the changes").click();
  await expect(page.getByRole("heading", { name: "Week 2" })).toBeVisible();
});

test("marks outlast a lost connection, and a wrong key opens nothing", async ({ ui: _, page, server }) => {
  const room = await startClass(server, pair);
  await room.join("Ada");
  await page.goto(room.teacher);
  await expect(rows(page)).toHaveCount(1);
  await page.context().setOffline(true);
  await expect(page.getByRole("alert")).toContainText("may be out of date");
  await room.join("Bo");
  await expect(rows(page)).toHaveCount(1);
  await page.context().setOffline(false);
  await expect(rows(page)).toHaveCount(2);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.goto(room.teacher.slice(0, -2));
  await expect(page.getByRole("heading", { name: "The class did not open" })).toBeVisible();
});

test("300 students by 20 exercises can be searched and sorted, also on a phone", async ({
  ui,
  page,
  server,
}) => {
  const items = Array.from({ length: 20 }, (_, i) => build(`e${i}`, `Repeats ${i}`, "(ab)*"));
  const room = await startClass(server, setOf(...items));
  const names = Array.from({ length: 299 }, (_, i) => `Student ${i}`);
  await Promise.all(names.map((name) => room.join(name)));
  await (await room.join("Ábel")).answer(19, re("(ab)*"));
  await page.goto(room.teacher);
  await expect(rows(page)).toHaveCount(300);
  await ui.button("Score").click();
  await expect(rows(page).last()).toContainText("Ábel");
  await rows(page).last().scrollIntoViewIfNeeded();
  await expect(page.getByRole("columnheader", { name: "20 Repeats 19" })).toBeInViewport();
  await page.getByRole("searchbox").fill("abel");
  await expect(rows(page)).toHaveCount(1);
  await page.setViewportSize({ width: 390, height: 844 });
  await cell(page, "Ábel", 20).click();
  await expect(page.getByRole("region", { name: "Feedback" })).toContainText("100 of 100");
  expect(await pageWidth(page)).toBe(390);
  await audit(page, "a phone");
});

test("the view works in another site's low frame, with no storage", async ({ ui: _, page, server }) => {
  const room = await startClass(server, pair);
  await (await room.join("Ada")).answer(0, re("(ab)+"));
  const platform = createServer((_, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(`<iframe src="${room.teacher}" width="900" height="500"></iframe>`);
  });
  await new Promise((resolve) => platform.listen(0, "127.0.0.1", resolve));
  try {
    await page.addInitScript(denyStorage);
    await page.goto(`http://localhost:${platform.address().port}/`);
    const frame = page.frameLocator("iframe");
    const { button, box } = partsOf(frame);
    await button("Mend the exercises").click();
    await box("Target").fill("ab(ab)*");
    await expect(frame.getByRole("alert")).toHaveCount(0);
    await button("Save and mark again").click();
    await expect(cell(frame, "Ada", 1)).toHaveText("100");
    await cell(frame, "Ada", 1).click();
    await expect(frame.getByRole("region", { name: "Feedback" })).toContainText("100 of 100");
  } finally {
    platform.close().closeAllConnections();
  }
});

test.describe("the chooser", () => {
  test.use({ viewport: { width: 800, height: 500 } });

  /** Takes the place of the route that needs a platform's launch, and gives what is posted to it. */
  async function posted(page, ui) {
    await page.route("**/lti/choice", (route) => route.fulfill({ json: { url: "#added" } }));
    const [request] = await Promise.all([
      page.waitForRequest("**/lti/choice"),
      ui.button("Add to the course").click(),
    ]);
    await page.waitForURL(/#added$/);
    expect(request.headers().authorization).toBe("Bearer KEY");
    return request.postDataJSON();
  }
  const titles = ({ items }) => items.map(({ title }) => title);

  test("posts a part of the built-in course", async ({ ui, page, server }) => {
    await page.addInitScript(denyStorage);
    await page.goto(`${server}#choose=KEY`);
    await expect(page.getByRole("checkbox", { checked: true })).toHaveCount(course.items.length);
    await audit(page, "the chooser");
    await ui.button("None").click();
    await expect(ui.button("Add to the course")).toBeDisabled();
    await page.getByRole("checkbox").last().check();
    await expect(ui.button("Add to the course")).toBeInViewport();
    await ui.box("Title of the set").fill("The end");
    const set = await posted(page, ui);
    expect([set.title, ...titles(set)]).toEqual(["The end", course.items.at(-1).title]);
  });

  test("posts a file, and says why another is none", async ({ ui, page, server }) => {
    await page.goto(`${server}#choose=KEY`);
    const pick = (name, text) =>
      page
        .locator("input[type=file]")
        .setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
    await pick("notes.txt", "ab\n");
    await expect(page.getByRole("alert")).toContainText("notes.txt holds no exercises");
    await pick("set.json", JSON.stringify(pair));
    await expect(page.getByRole("checkbox")).toHaveCount(2);
    expect(await posted(page, ui)).toMatchObject(pair);
  });

  test("posts the browser's set, or one that is written there, and loses neither to a refusal", async ({
    ui,
    page,
    server,
  }) => {
    await page.goto(server);
    await startExercise(ui, page, "Build", "c*");
    await ui.box("Title").fill("My own");
    await page.goto(`${server}#choose=KEY`);
    await ui.button("Write your own").click();
    await page.getByRole("button", { name: /^Build/ }).click();
    await ui.box("Title").fill("Written here");
    await ui.box("Target").fill("ab");
    await expect(page.getByRole("region", { name: "Verdict" })).toHaveAttribute("data-stale", "false");
    await ui.button("Add to the course").click();
    await expect(page.getByRole("alert")).toContainText("The set was not added");
    await ui.button("Back to the choice").click();
    await ui.button("The set in this browser").click();
    await expect(page.getByRole("checkbox")).toHaveAccessibleName(/My own/);
    await ui.button("What you wrote").click();
    await expect(page.getByRole("checkbox")).toHaveAccessibleName(/Written here/);
    expect((await posted(page, ui)).items).toMatchObject([{ title: "Written here", target: re("ab") }]);
  });
});
