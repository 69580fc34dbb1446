// The stored text in these tests was written by the first release.

import { readFile } from "node:fs/promises";
import { deflateSync } from "node:zlib";
import { expect, forget, reopen, test } from "./fixtures.mjs";
import { deliver } from "./platform.mjs";

const examples = "+ a\n+ aa\n- ε\n- b";
const predict = { kind: "predict", title: "Next", learner: "rpni", sample: "ab\naab\naaab", counter: "b\na" };
const teach = { kind: "teach", title: "Teach", learner: "RPNI", target: { format: "re", text: "b*a+" } };
const set = { version: 1, kind: "set", title: "Old", items: [{ ...predict, step: 4 }, teach] };

const tree = (page) => page.getByRole("combobox", { name: "Prefix tree" });
const edges = (app) => app.diagram.locator(".edge").filter({ hasText: /[ab]/ });
const linkTo = (state) => `v1.${deflateSync(JSON.stringify(state)).toString("base64url")}`;

async function visitWith(page, site, stored, fragment = "") {
  await forget(page, stored);
  await page.goto(site + fragment);
}

test("an old draft keeps its tree, and new work gets the paper's", async ({ app, page, site }) => {
  const draft = { id: "3-9", work: { examples, learner: "rpni", candidate: 0, settings: {} }, time: 1 };
  await visitWith(page, site, { "gramfold:v1:last": "3-9", "gramfold:v1:draft:3-9": draft });
  await expect(tree(page)).toHaveValue("augmented");
  await app.settled();
  await expect(edges(app)).toHaveCount(3);

  await app.learner.selectOption("edsm");
  await app.learner.selectOption("rpni");
  await expect(edges(app)).toHaveCount(2);
  await page.reload();
  await app.settled();
  await expect(tree(page)).toHaveValue("examples");
  await reopen(app, page);
  await expect(tree(page)).toHaveValue("examples");
});

test("every old draft moves to the database, and a tab keeps its own", async ({ app, page, site }) => {
  const source = { format: "re", text: "(ab)*c" };
  await forget(page, {
    "gramfold:v1:last": "1-1",
    "gramfold:v1:draft:1-1": { id: "1-1", work: { examples: "last", learner: "auto" }, time: 3 },
    "gramfold:v1:draft:2-2": { id: "2-2", work: { examples: "own", learner: "flat" }, time: 2 },
    "gramfold:v1:draft:3-3": { id: "3-3", work: { source, tests: "abc" }, time: 1 },
    "gramfold:v1:draft:4-4": "{damaged",
  });
  await page.evaluate(() => sessionStorage.setItem("gramfold:v1:tab", '{"id":"2-2"}'));
  await page.goto(site);
  await expect(app.examples).toHaveText("own");
  await app.settled();
  const old = () => page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(":draft:")));
  await expect.poll(old).toEqual(["gramfold:v1:draft:4-4"]);
  await page.reload();
  await app.button("Earlier work").click();
  await expect(page.locator(".drafts code")).toHaveText(["last", "(ab)*c"]);
  await page.getByRole("button", { name: "(ab)*c" }).click();
  await expect(app.box("Model")).toHaveText("(ab)*c");
  await expect(app.box("Test strings")).toContainText("abc");
});

test("a student's answers to an old set are found, and keep their marks", async ({ app, page, site }) => {
  const attempts = [{ submitted: { text: "merge with ε" }, score: 100 }, {}];
  const saved = { student: "", seed: "1045056573", at: 0, attempts };
  await visitWith(page, site, { "gramfold:answers:12afrb56w3ft6": saved }, `#${linkTo({ exercise: set })}`);
  await expect(page.getByRole("radio", { name: "merge with ε" })).toBeChecked();
  await expect(page.locator(".feedback-score b")).toHaveText("100");

  await visitWith(page, site, { "gramfold:answers:sbt5jn41qlz4": { ...saved, at: 4 } }, "#course");
  await expect(page.getByRole("heading", { name: "Teach RPNI to alternate" })).toBeVisible();
  await expect(app.button("Submit")).toBeVisible();
});

test("a student of the first course keeps their variants, and finds the new unit", async ({
  app,
  page,
  site,
}) => {
  // The first release posed these targets to this seed.
  const attempts = Array.from({ length: 23 }, () => ({}));
  const evenA = "start p\nfinal p\np a -> q\nq a -> p\np j -> p\nq j -> q";
  attempts[1] = { submitted: { format: "fsa", text: evenA }, score: 100 };
  attempts[9] = { submitted: { format: "re", text: "(a|b)*a" }, score: 100 };
  const saved = { student: "", seed: "1045056573", at: 1, attempts };
  await visitWith(page, site, { "gramfold:answers:sbt5jn41qlz4": saved }, "#course");
  await expect(page.locator(".feedback-score b")).toHaveText("100");
  await page.reload();
  const contents = page.getByRole("navigation", { name: "Contents" });
  await expect(contents).toContainText("2 of 26 solved");
  await contents.getByRole("button", { name: "Ask your own questions" }).click();
  await expect(page.locator(".feedback-score b")).toHaveText("100");
  await contents.getByRole("button", { name: "The shortest description" }).click();
  await app.box("Your answer").fill("(aa|bb)*");
  await app.button("Submit").click();
  await expect(contents).toContainText("3 of 26 solved");
});

test("an author's old draft is delivered with its tree", async ({ app, page, site }) => {
  const items = set.items.map((item) => ({ ...item, prompt: "" }));
  await visitWith(page, site, { "gramfold:v1:authored": { set: { ...set, items }, index: 0 } });
  await app.button("Set exercises").click();
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText("turn of state b");
  const file = JSON.parse(await readFile(await deliver(app, page, "Exercise file"), "utf8"));
  expect(file).toMatchObject({ version: 2, items: items.map(() => ({ settings: { tree: "augmented" } })) });
});
