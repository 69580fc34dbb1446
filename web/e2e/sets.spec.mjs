// What an exercise's identity is: work outlasts edits of a set, and a set outlasts its file.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { audit } from "./audit.mjs";
import { expect, forget, test } from "./fixtures.mjs";
import { deliver, startExercise } from "./platform.mjs";

test.use({ reducedMotion: "reduce" });

const gramfold = fileURLToPath(new URL("../../build/bin/gramfold", import.meta.url));
const re = (text) => ({ format: "re", text });
const build = (title, text, more) => ({
  kind: "build",
  title,
  prompt: `Give \`${text}\`.`,
  target: re(text),
  limits: { form: "expression" },
  ...more,
});
const [first, second] = [build("Frist `a`", "ab*", { rename: true }), build("Second", "c+")];
const setOf = (items, more) => ({ version: 2, kind: "set", title: "Week", items, ...more });
const linkTo = (exercise) => `#v1.${deflateSync(JSON.stringify({ exercise })).toString("base64url")}`;
const upload = (content) => ({
  name: "file.json",
  mimeType: "application/json",
  buffer: Buffer.from(JSON.stringify(content)),
});

const contents = (page) => page.getByRole("navigation", { name: "Contents" });
const asked = (page) => page.getByRole("article").locator("p code").first();
const answer = (page) => page.getByRole("textbox", { name: "Your answer" });
const verdict = (page) => page.getByRole("region", { name: "Verdict" });
const authored = (page) => page.getByRole("region", { name: "The set" }).getByRole("listitem");
const saved = async (app, page) =>
  JSON.parse(readFileSync(await deliver(app, page, "Exercise file"), "utf8"));

async function visit(page, address) {
  await page.goto("about:blank");
  await page.goto(address);
}

/** Answers the exercise on show with the expression in its prompt, and returns that. */
async function solve(page) {
  const text = await asked(page).textContent();
  await answer(page).fill(text);
  await page.getByRole("button", { name: "Submit" }).click();
  await expect(page.locator(".feedback-score b")).toHaveText("100");
  return text;
}

async function downloaded(app, page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    app.button("Download answers").click(),
  ]);
  return JSON.parse(readFileSync(await download.path(), "utf8"));
}

async function bring(app, page, file) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    app.button("Open downloaded answers").click(),
  ]);
  await chooser.setFiles(upload(file));
}

for (const version of [1, 2]) {
  test(`work on a hand-written set of version ${version} outlasts its edits`, async ({
    app,
    page,
    site,
  }, info) => {
    const show = (items, more) => visit(page, site + linkTo(setOf(items, { version, ...more })));
    await show([first, second]);
    const text = await solve(page);
    await expect(contents(page)).toContainText(`Frist ${text[0]}`);
    await app.button("Next").click();
    await expect(asked(page)).toHaveText("c+");
    await solve(page);
    await app.button("Previous").click();
    const file = await downloaded(app, page);

    const moved = [second, { ...first, title: "First" }];
    await show(moved, { title: "Week 1" });
    await expect(page.getByRole("article", { name: "Exercise 2 of 2" })).toBeVisible();
    await expect(asked(page)).toHaveText(text);
    await expect(contents(page)).toContainText("2 of 2 solved");
    const paths = [info.outputPath("set.json"), info.outputPath("answers.json")];
    writeFileSync(paths[0], JSON.stringify(setOf(moved, { version })));
    writeFileSync(paths[1], JSON.stringify(file));
    expect(execFileSync(gramfold, ["grade", ...paths], { encoding: "utf8" })).toMatch(/^score: 100\n/);

    // The edited exercise is not the one on show.
    await show([build("Second", "d+"), moved[1]], { title: "Week 1" });
    await expect(contents(page)).toContainText("1 of 2 solvedScore 50");
    await expect(contents(page).getByRole("listitem").first()).toContainText("scored 0");
    await show([moved[1], build("Third", "e")], { title: "Week 1" });
    await expect(asked(page)).toHaveText(text);
    await show(moved, { title: "Week 1" });
    await expect(contents(page)).toContainText("2 of 2 solved");
    await show([build("Other", "f"), second], { title: "Week 2" });
    await expect(contents(page)).toContainText("0 of 2 solved");
  });
}

test("downloaded answers open again, after a fresh start or elsewhere", async ({ app, page, site }) => {
  await visit(page, site + linkTo(setOf([first, second])));
  const text = await solve(page);
  await answer(page).fill("half");
  await app.box("Your name").fill("Ann");
  const file = await downloaded(app, page);

  await app.button("Start afresh").click();
  await audit(page, "starting afresh");
  await app.button("Clear the answers").click();
  await expect(page.locator(".feedback-score")).toHaveCount(0);
  await page.reload();
  await expect(app.box("Your name")).toHaveValue("");
  await expect(contents(page)).toContainText("0 of 2 solved");
  await solve(page);
  await answer(page).fill("mine");

  await bring(app, page, { ...file, set: "other", title: "Week 9" });
  await expect(page.getByRole("dialog")).toContainText("another set of exercises, “Week 9”");
  await app.button("Close").click();
  await bring(app, page, file);
  await app.button("Replace").click();
  await expect(answer(page)).toHaveText("half");

  const address = page.url();
  await forget(page);
  await page.goto(address);
  await expect(contents(page)).toContainText("0 of 2 solved");
  await page.locator("input[type=file]").setInputFiles(upload(file));
  await expect(contents(page)).toContainText("1 of 2 solved");
  await expect(asked(page)).toHaveText(text);
  await expect(app.box("Your name")).toHaveValue("Ann");

  await app.button("Back to Gramfold").click();
  await expect(app.examples).toBeVisible();
  await page.locator("input[type=file]").setInputFiles(upload(file));
  await expect(page.getByRole("dialog")).toContainText("open their exercises first");
});

test("Open in Gramfold takes an embed's answers and letters to other storage", async ({
  app: _,
  page,
  site,
}) => {
  const link = linkTo(setOf([first, second]));
  await visit(page, `${site}?embed${link}`);
  const text = await solve(page);
  await answer(page).fill("50% & #1 + ε");
  const address = await page.getByRole("link", { name: "Open in Gramfold" }).getAttribute("href");
  await forget(page);
  await visit(page, address);
  await expect(contents(page)).toContainText("1 of 2 solved");
  await expect(asked(page)).toHaveText(text);
  await expect(answer(page)).toHaveText("50% & #1 + ε");
  expect(page.url()).toBe(site + link);
});

test("work that the release kept follows a set that its author then edits", async ({ app, page, site }) => {
  // The first release kept these, for the link that it made of this draft.
  const items = [{ ...first, learner: "rpni", step: 2 }, second];
  const attempts = [{ submitted: re("dv*"), score: 100 }, {}];
  await page.evaluate(
    (entries) => {
      for (const [key, value] of Object.entries(entries)) localStorage.setItem(key, JSON.stringify(value));
    },
    {
      "gramfold:v1:authored": { set: setOf(items, { version: 1 }), index: 0 },
      "gramfold:answers:1yycdmhqncro2": { student: "", seed: "1045056573", at: 0, attempts },
    },
  );
  await visit(page, site);
  await app.button("Set exercises").click();
  await expect(verdict(page)).toContainText("It can be solved");
  await app.box("Title").fill("First");
  await app.button("Move down").click();
  await app.button("Deliver").click();
  await visit(page, await app.box("Link").inputValue());
  await expect(page.getByRole("heading", { name: "First" })).toBeVisible();
  await expect(asked(page)).toHaveText("dv*");
  await expect(contents(page)).toContainText("1 of 2 solved");
});

test("a saved file opens with its faulty exercise flagged", async ({ app, page }) => {
  await startExercise(app, page, "Build", "a+");
  await app.button("Duplicate").click();
  await page.getByLabel("Deterministic").check();
  await page.getByLabel("Answer with").selectOption("expression");
  const file = await saved(app, page);
  await app.button("Start a new set").click();
  await audit(page, "a new set");
  await app.button("Clear the set").click();
  await page.locator("input[type=file]").setInputFiles(upload(file));
  await expect(authored(page)).toHaveText([/It can be solved/, /It cannot be solved/]);

  await page.locator("input[type=file]").setInputFiles(upload(file));
  await app.button("Add to this set").click();
  await expect(authored(page)).toHaveCount(4);
  expect(new Set((await saved(app, page)).items.map(({ id }) => id)).size).toBe(4);
  await page.locator("input[type=file]").setInputFiles(upload(file));
  await app.button("Open in its place").click();
  expect(await saved(app, page)).toEqual(file);

  await app.button("Deliver").click();
  await visit(page, await app.box("Link").inputValue());
  await expect(app.button("Submit")).toBeVisible();
  await app.button("Next").click();
  await expect(page.getByRole("alert")).toContainText("cannot be shown: only a finite automaton");
});

test("a file keeps what was typed for other kinds and learners", async ({ app, page }) => {
  const kind = (name) => page.getByRole("radio", { name }).check();
  const learner = page.getByRole("combobox", { name: "Learner" });
  const tree = page.getByRole("combobox", { name: "Prefix tree" });
  const teach = { kind: "teach", title: "T", prompt: "", target: re("a+"), learner: "rpni", sample: "a\naa" };
  const typed = { hypothesis: re("aaa*"), settings: { tree: "augmented" }, limits: { examples: 5 } };
  await app.button("Set exercises").click();
  await expect(app.button("An exercise file")).toBeVisible();
  await page.locator("input[type=file]").setInputFiles(upload(setOf([{ ...teach, ...typed }])));
  await learner.selectOption("edsm");
  await learner.selectOption("rpni");
  await expect(tree).toHaveValue("augmented");
  expect((await saved(app, page)).items[0]).toMatchObject(teach);
  await learner.selectOption("edsm");
  await kind("Build");
  const file = await saved(app, page);

  await page.locator("input[type=file]").setInputFiles(upload(file));
  await app.button("Open in its place").click();
  await kind("Refute");
  await expect(app.box("Hypothesis")).toHaveText("aaa*");
  await kind("Teach");
  await expect(learner).toHaveValue("edsm");
  await learner.selectOption("rpni");
  const again = (await saved(app, page)).items[0];
  expect(again).toMatchObject({ ...teach, settings: typed.settings, limits: typed.limits });
});

test("the verdict follows the variant on show", async ({ app, page }) => {
  await startExercise(app, page, "Build", "ab");
  await app.button("Add a variant").click();
  await app.box("Target").fill("ba");
  await page.getByText("A solution to variant 2").click();
  await expect(verdict(page).locator("pre")).toHaveText(/^b ?a$/);
  await app.box("Target").fill("");
  await expect(verdict(page).locator("pre")).toHaveText(/^a ?b$/);
  await app.box("Target").fill("(");
  await expect(verdict(page)).toContainText("Variant 2: the target cannot be read");
});
