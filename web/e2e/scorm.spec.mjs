import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { gunzipSync, strFromU8 } from "fflate";
import { build, holding, test } from "./course.mjs";
import { expect } from "./fixtures.mjs";

test("a wrong and then a right answer reach the gradebook, and come back after a reload", async ({
  zip,
  launch,
}) => {
  const { tab, content, box, submit, record } = await launch(zip);
  await expect.poll(record).toMatchObject({ status: "incomplete", score: "", exit: "suspend" });
  await expect(content.getByRole("heading", { level: 1 })).toContainText(`Q&A <"one">`);
  await expect(content.locator("body")).not.toContainText("a+b+");

  await submit("a*b+");
  await expect.poll(record).not.toMatchObject({ score: "" });
  const { score } = await record();
  expect(Number(score)).toBeGreaterThan(0);
  expect(Number(score)).toBeLessThan(100);
  const written = await tab.evaluate(() => window.written);
  expect(written.slice(-2)).toEqual(["cmi.core.score.raw", "cmi.core.lesson_status"]);
  await tab.reload();
  await expect(box("Your answer")).toHaveText("a*b+");
  expect(await record()).toMatchObject({ status: "incomplete", score });

  await submit("aa*bb*");
  await expect.poll(record).toMatchObject({ status: "passed", score: "100" });
  await tab.reload();
  await expect(box("Your answer")).toHaveText("aa*bb*");
  await expect(box("Your name")).toHaveValue("Doe, Sam");
  await expect(content.locator("svg .state").first()).toBeVisible();
  expect(await record()).toMatchObject({ status: "passed", score: "100", exit: "suspend" });
  expect(await tab.evaluate(() => Object.keys(localStorage).sort())).toEqual(["finished", "s1"]);
});

test("a student downloads under 7 MB from a platform that does not compress", ({ zip }) => {
  expect(Object.values(zip).reduce((sum, file) => sum + file.length, 0)).toBeLessThan(7e6);
});

test("a platform may undo the gzip of the wasm itself", async ({ zip, launch }) => {
  const sent = Object.entries(zip).map(([name, file]) => [
    name,
    name.endsWith(".gz") ? gunzipSync(file) : file,
  ]);
  const { submit, record } = await launch(Object.fromEntries(sent));
  await submit("a+b+");
  await expect.poll(async () => JSON.stringify(await record())).toContain("passed");
});

test("the zip is flat, its manifest lists it, and it has no script that a platform refuses", async ({
  zip,
  page,
}) => {
  const names = Object.keys(zip);
  expect(names.filter((name) => !/^[\w.-]+$/.test(name) || name.endsWith(".mjs"))).toEqual([]);
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(names.length);
  const manifest = await page.evaluate((text) => {
    const xml = new DOMParser().parseFromString(text, "application/xml");
    const all = (selector) => [...xml.querySelectorAll(selector)];
    return {
      words: all("parsererror, masteryscore, schemaversion, title").map((node) => node.textContent),
      type: xml.querySelector("resource").getAttribute("adlcp:scormtype"),
      files: all("file").map((node) => node.getAttribute("href")),
    };
  }, strFromU8(zip["imsmanifest.xml"]));
  const plain = `Q&A <"one"> é`;
  expect(manifest).toEqual({ words: ["1.2", plain, plain], type: "sco", files: names.slice(1) });
  expect(strFromU8(zip["index.html"])).not.toMatch(/<script(?![^>]* src=)|<"one">/);
  for (const name of names.filter((name) => name.endsWith(".js"))) {
    expect(/serviceWorker|new Worker\((URL|\w+\[)|import\(/.test(strFromU8(zip[name])), name).toBe(false);
  }
});

test("a whole set stays within the suspend data, or the student is told what is left out", async ({
  zip,
  launch,
}) => {
  const items = Array.from({ length: 20 }, (_, i) => build(`${"a".repeat(i + 1)}b*`));
  const { tab, content, box, button, submit, record } = await launch(holding(zip, items));
  for (const [i, { target }] of items.entries()) {
    await submit(target.text);
    await expect.poll(record).toMatchObject({ score: `${5 * (i + 1)}` });
    if (i < 19) await button("Next").click();
  }
  await expect(content.getByRole("alert")).toHaveCount(0);
  expect((await record()).data.length).toBeLessThanOrEqual(4096);

  const noise = createHash("shake256", { outputLength: 3500 }).update("noise").digest("hex");
  await submit(`${items[19].target.text}|${noise}`);
  await expect.poll(record).toMatchObject({ status: "incomplete" });
  await expect(content.getByRole("alert")).toContainText("no room for your answer to exercise 20.");
  const { score, data } = await record();
  expect(data.length).toBeLessThanOrEqual(4096);
  for (let visit = 0; visit < 2; visit++) {
    await tab.reload();
    await expect(content.getByRole("alert")).toContainText("had no room for your answer to exercise 20.");
  }
  await button("Previous").click();
  await expect(box("Your answer")).toHaveText(items[18].target.text);
  expect(await record()).toMatchObject({ score });
  await button("Next").click();
  await submit(items[19].target.text);
  await expect(content.getByRole("alert")).toHaveCount(0);
});

test("the student's id is the seed, and answers follow their exercises into a new package", async ({
  zip,
  launch,
}) => {
  const files = holding(zip, [build("a+"), build("b+")]);
  const { tab, box, button, submit, record } = await launch(files);
  await submit("aa*");
  await expect.poll(record).toMatchObject({ score: "50" });
  Object.assign(files, holding(zip, [build("c+"), build("a+", { prompt: "Reworded" })]));
  await tab.reload();
  const [download] = await Promise.all([tab.waitForEvent("download"), button("Download answers").click()]);
  expect(JSON.parse(await readFile(await download.path(), "utf8"))).toMatchObject({
    seed: "s1",
    answers: [{ text: "" }, { text: "aa*" }],
  });
  await expect(box("Your answer")).toHaveText("aa*");
});

test("the student is told of a lost commit, a missing platform and blocked wasm", async ({ zip, launch }) => {
  const { platform, tab, content, submit } = await launch(zip);
  await expect(content.getByRole("article")).toBeVisible();
  await tab.evaluate(() => (API.LMSCommit = () => "false"));
  await submit("a+b+");
  await expect(content.getByRole("alert")).toContainText("did not take your latest work");
  await tab.goto(platform.bare);
  await expect(tab.getByRole("alert")).toContainText("will not reach a gradebook");
  await expect(tab.getByRole("article")).toBeVisible();
  const strict = await launch(zip, { wasm: false });
  await expect(strict.content.getByRole("alert")).toContainText("need WebAssembly");
});

test("an answer that cannot be judged sends no mark", async ({ zip, launch }) => {
  const balanced = "S -> a S b | a b";
  const target = { format: "cfg", text: balanced };
  const { content, box, button, record } = await launch(holding(zip, [build("", { target })]));
  const doubling = Array.from({ length: 40 }, (_, i) => `A${i} -> A${i + 1} A${i + 1}`);
  await content.getByRole("combobox", { name: "Format of your answer" }).selectOption("cfg");
  await box("Your answer").fill([`${balanced} | A0`, ...doubling, "A40 -> a"].join("\n"));
  await button("Submit").click();
  await expect(content.locator("body")).toContainText("no new mark goes to the course");
  expect(await record()).toMatchObject({ status: "incomplete", score: "" });
  await box("Your answer").fill(balanced);
  await button("Submit").click();
  await expect.poll(record).toMatchObject({ status: "passed", score: "100" });
});

test("a set with a faulty exercise has no score, as with gramfold grade", async ({ zip, launch }) => {
  const sound = build("", { id: "sound", target: { format: "re", text: "a+" } });
  const faulty = build("", { id: "faulty", target: { format: "re", text: "(a" } });
  const { content, submit, record } = await launch(holding(zip, [sound, faulty]));
  await submit("aa*");
  await expect(content.getByRole("navigation")).toContainText("1 of 2 solved");
  await expect(content.getByRole("navigation")).toContainText("No score");
  expect(await record()).toMatchObject({ status: "incomplete", score: "" });
});
