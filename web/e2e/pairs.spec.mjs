import { expect, reopen, test } from "./fixtures.mjs";

const birds = ["hen", "owl", "duck", "swan", "crow", "gull"].map((bird) => `${bird} -> ${bird}s`).join("\n");
const verdicts = (app) => app.box("Test strings").locator("[data-note]");
const stated = (page) => page.getByRole("region", { name: "Function" });
const parse = (page) => page.getByRole("region", { name: "Parse" });

test("a few pairs give rules, which answer a new word and say how", async ({ app, page }) => {
  await app.examples.fill(`${birds}\ngoose -> geese`);
  await expect(stated(page)).toContainText("∅ → s / _ #");
  await expect(stated(page)).toContainText("goose → geese");
  await expect(app.button("Copy the rules")).toBeVisible();
  await expect(app.panel.getByRole("table", { name: "Rules" }).getByRole("cell")).toHaveText([
    "∅ → s / _ #",
    "6",
  ]);
  await app.box("Test strings").fill("zebu");
  await expect(verdicts(app)).toHaveAttribute("data-note", "→ zebus");
  await expect(parse(page).getByRole("list", { name: "Alignment" })).toHaveText(/zebu\s*zebu\s*∅\s*s/);
  await expect(parse(page).getByRole("list", { name: "Rules applied" })).toHaveText("by ∅ → s / _ #");
  await reopen(app, page);
  await expect(verdicts(app)).toHaveAttribute("data-note", "→ zebus");
});

test("a model that memorises answers its own inputs alone", async ({ app, page }) => {
  await app.examples.fill(birds);
  await app.box("Test strings").fill("owl\nhun");
  await expect(verdicts(app).last()).toHaveAttribute("data-note", "→ huns");
  await app.learner.selectOption("ostia");
  await expect(page.getByText("This model only memorises the pairs")).toBeVisible();
  await expect(verdicts(app).first()).toHaveAttribute("data-note", "→ owls");
  await expect(verdicts(app).last()).toHaveAttribute("data-note", "unknown");
  await expect(verdicts(app).last()).not.toHaveClass(/mark-accept/);
  await expect(parse(page).getByRole("status")).toHaveText("unknown");
  await expect(page.getByRole("tab", { name: "Pairs" })).toHaveCount(0);
});

test("a pasted table gives rules for its tags, which can be searched", async ({ app, page }) => {
  const endings = [..."bdfgklmnprstvz"].flatMap((consonant) =>
    [...`aeiou`].map((vowel) => consonant + vowel),
  );
  const rows = endings.flatMap((ending, i) =>
    ["tam", "kolu", "pesir"].map((stem) => `${stem}\t${stem}${ending}\tN;C${i}`),
  );
  await app.examples.fill(rows.join("\n"));
  await app.box("Test strings").fill("wox N;C7");
  await expect(verdicts(app)).toHaveAttribute("data-note", "→ woxdi");
  await expect(app.panel.getByRole("button", { name: /^Show more of the \d+ rules$/ })).toBeVisible();
  await page.getByRole("searchbox", { name: "Find a rule" }).fill("C68");
  await expect(app.panel.getByRole("table", { name: "Rules" })).toContainText("zo");
  await expect(app.panel.getByRole("status")).toHaveText("1 rule, 0 exceptions");
});

test("a runner-up shows both outputs, and either can be added as a pair", async ({ app, page }) => {
  const runners = page.getByRole("region", { name: "Runners-up" });
  await app.examples.fill("0 -> 0\n1 -> 0\n00 -> 00\n01 -> 00");
  await expect(runners).toContainText("10 → 10 and not 00");
  await app.button("No: add 10 → 00 as an example").click();
  await expect(app.examples).toContainText("10 -> 00");
  await runners.getByRole("button", { name: "Undo" }).click();
  await app.button("Yes: add 10 → 10 as an example").click();
  await expect(app.examples).toContainText("10 -> 10");
});
