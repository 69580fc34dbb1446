import { deflateSync, inflateSync } from "node:zlib";
import { expect, reopen, test } from "./fixtures.mjs";

const prose = [
  "The cat sleeps.",
  "The dog sleeps.",
  "A cat runs.",
  "A dog runs.",
  "The cat sees a dog.",
  "A dog sees the cat.",
  "The dog sees a cat.",
  "A cat sees the dog.",
].join("\n");

const region = (page, name) => page.getByRole("region", { name });
const card = (page, name) => page.getByRole("listitem", { name, exact: true });

/** Opens work as a link that holds it would. */
async function openWork(app, page, site, state) {
  await page.goto("about:blank");
  await page.goto(`${site}#v2.${deflateSync(JSON.stringify(state)).toString("base64url")}`);
  await expect(page.locator(".status")).not.toContainText("Opening the link");
  await expect(app.button("Stop")).toBeDisabled();
}

test("a link to a step of a later grammar tells that grammar's steps", async ({ app, page }) => {
  await app.openEntry("Example 8");
  const place = await page.locator(".candidates").textContent();
  await app.button("Step through").click();
  await page.getByRole("slider", { name: "Step" }).fill("6");
  await app.settled();
  const reason = await page.locator(".steps-reason").textContent();
  await reopen(app, page);
  await expect(page.locator(".steps-reason")).toHaveText(reason);
  await expect(page.locator(".candidates")).toHaveText(place);
});

test("a link's model stays if the learner gives another", async ({ app, page, site }) => {
  await app.openEntry("Example 8");
  await page.getByRole("tab", { name: "Text" }).click();
  const text = await page.locator(".model-text").textContent();
  await app.button("Share").click();
  const [, packed] = (await app.box("Link").inputValue()).split("#v2.");
  const { model } = JSON.parse(inflateSync(Buffer.from(packed, "base64url")));
  await openWork(app, page, site, { examples: "xy", learner: "reversible", view: { tab: "text" }, model });
  await expect(page.locator(".model-text")).toHaveText(text);
  await app.button("Learn again").click();
  await expect(app.diagram.getByText("y", { exact: true })).toBeVisible();
});

test("a link keeps a hypothesis that waits to be judged", async ({ app, page, site }) => {
  await openWork(app, page, site, { learner: "lstar", teacher: { symbols: "a" } });
  for (const asked of ["ε", "a"]) {
    await expect(region(page, "Question").locator("code")).toHaveText(asked);
    await app.button("Yes").click();
  }
  await expect(region(page, "Question")).toContainText("Is this your language?");
  await reopen(app, page);
  await expect(region(page, "Question")).toContainText("Is this your language?");
});

test("the table has an answer as soon as it is given", async ({ app, page, site }) => {
  await openWork(app, page, site, { learner: "lstar", teacher: { symbols: "a b" } });
  await app.button("Yes").click();
  await expect(region(page, "Question").locator("code")).toHaveText("a");
  await app.button("Yes").click();
  await expect(region(page, "Question").locator("code")).toHaveText("b");
  await expect(app.panel.locator("td[data-cell]")).toHaveText(["1", "1", ""]);
});

test("a double click answers one question", async ({ app, page, site }) => {
  await openWork(app, page, site, { learner: "lstar", teacher: { symbols: "a b" } });
  const asked = region(page, "Question").locator("code");
  await app.button("Yes").hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await expect(asked).toHaveText("a");
    await app.settled();
  }
  await expect(region(page, "Question")).toContainText("1 answered");
});

const ways = {
  "the menu": (app) => app.learner.selectOption("categorial"),
  "auto's line": (app) => app.button("categorial").click(),
  "Try all": async (app, page) => {
    await app.button("Try all").click();
    await expect(card(page, "categorial")).toContainText("in use");
    await app.button("Choose categorial").click();
  },
};

for (const [way, choose] of Object.entries(ways))
  test(`sentences are still read as prose after ${way}`, async ({ app, page, site }) => {
    await openWork(app, page, site, { learner: "auto", examples: prose, tests: "The dog runs." });
    const symbols = page.locator(".symbols code");
    const read = await symbols.allTextContents();
    expect(read).toEqual(["a", "cat", "dog", "runs", "sees", "sleeps", "the"]);
    await choose(app, page);
    await expect(app.learner).toHaveValue("categorial");
    await expect(page.locator(".symbols-more")).toHaveText("prose: on");
    await expect(app.figure).toHaveAttribute("data-stale", "false");
    await expect(symbols).toHaveText(read);
    await expect(app.box("Test strings").locator("[data-note]")).toHaveAttribute("data-note", "accepted");
  });

test("every card reads prose, and the one in use has the page's settings", async ({ app, page, site }) => {
  const work = { learner: "testable", settings: { k: "4" }, reader: { prose: "on" }, examples: prose };
  await openWork(app, page, site, { ...work, reader: undefined });
  await app.button("Try all").click();
  await expect(card(page, "reversible").getByText("the", { exact: true }).first()).toBeAttached();
  await expect(card(page, "reversible")).not.toContainText("The cat");
  await expect(page.getByRole("dialog")).not.toContainText("in use");
  await openWork(app, page, site, work);
  const size = (await page.locator(".figure-caption p").textContent()).match(/\d+ states and \d+ edges/)[0];
  await app.button("Try all").click();
  await expect(card(page, "testable")).toContainText("k 4 · in use");
  await expect(card(page, "testable")).toContainText(size);
});

test("Compare judges only the text on show, and keeps its reading of +", async ({ app, page, site }) => {
  await openWork(app, page, site, { learner: "auto", source: { format: "re", text: "(a|b)*" } });
  await app.button("Compare").click();
  const verdict = page.locator(".contrast");
  for (const text of ["(a|b", ""]) {
    await app.box("Other model").fill("(b|a)*");
    await expect(verdict).toHaveText("They agree exactly.");
    await app.box("Other model").fill(text);
    await expect(verdict).toHaveText("Nothing to compare yet.");
  }
  await app.box("Other model").fill("(a+b)*");
  await expect(verdict).toContainText("They differ.");
  await page.getByRole("button", { name: /^Read as/ }).click();
  await expect(verdict).toHaveText("They agree exactly.");
  await page.keyboard.press("Escape");
  await app.button("Compare").click();
  await expect(verdict).toHaveText("They agree exactly.");
});

test("a target is shown as it was read", async ({ app, page, site }) => {
  const teacher = { target: { format: "re", text: "(a+b)*ab" } };
  await openWork(app, page, site, { learner: "lstar", teacher, tests: "bab" });
  const verdict = app.box("Test strings").locator("[data-note]");
  await expect(page.locator(".model-reading")).toContainText("(a⁺b)*ab");
  await expect(verdict).toHaveAttribute("data-note", "rejected");
  await page.getByRole("button", { name: /^Read as/ }).click();
  await expect(verdict).toHaveAttribute("data-note", "accepted");
});

test("a name outlasts a known category of that name, and can join it", async ({ app, page, site }) => {
  const examples = "FA(the, cat)\nFA(the, dog)";
  await openWork(app, page, site, { learner: "categorial", settings: { k: "1" }, examples });
  const rename = async (to) => {
    await page.getByRole("textbox", { name: /^Rename x/ }).fill(to);
    await page.keyboard.press("Enter");
  };
  await rename("N/P");
  await expect(app.panel.getByRole("alert")).toContainText("cannot name a basic category");
  await rename("N");
  await expect(app.panel.locator("code")).toHaveText(["N", "N", "S/N"]);
  await page.getByText("Known categories").click();
  await app.box("Known categories").fill("bird: N");
  await expect(app.panel.locator("code")).toHaveText(["N", "N'", "N'", "S/N'"]);
  await app.button("Make them one").click();
  await expect(app.panel.locator("code")).toHaveText(["N", "N", "N", "S/N"]);
});

test("a target whose members are too long names Members, which helps", async ({ app, page, site }) => {
  const teacher = { target: { format: "builtin", text: "primes" } };
  await openWork(app, page, site, { learner: "mcfg", teacher });
  await expect(page.getByRole("alert")).toContainText("12 examples, of up to 37 symbols: lower Members");
  await page.getByRole("slider", { name: "Step" }).press("End");
  await expect(region(page, "Steps")).toContainText("The steps break off here");
  await expect(region(page, "Steps").getByRole("heading")).toHaveText("Example 11");
  await page.getByRole("spinbutton", { name: "Members" }).fill("4");
  await app.settled();
  await expect(page.getByRole("alert")).toHaveCount(0);
});
