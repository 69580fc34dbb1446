// Records all that a student's browser gets from a class, and looks in it for what only the author may have.

import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect } from "./fixtures.mjs";
import { call, re, setOf } from "./markbook.mjs";
import { test } from "./student.mjs";

const gramfold = fileURLToPath(new URL("../../build/bin/gramfold", import.meta.url));

// Each text that must stay on the server holds "secret", or is spelled as no answer here spells it.
const spelling = "aa*bb*";
const automaton = {
  format: "fsa",
  text: "# secret note\nstart secret0\nfinal secret2\nsecret0 a secret1\nsecret1 a secret1\nsecret1 b secret2\nsecret2 b secret2",
};
const grammar = { format: "cfg", text: "# secret note\nSecret -> a Secret b | a b" };
const hypothesis = { format: "fsa", text: "# secret flaw: b\nstart p\nfinal q\np a p\np b q\nq b q" };
const expression = { form: "expression" };
const variants = ["a", "aa", "aaa", "aaaa"].map((word, i) => ({
  prompt: `Variant ${i} of the problem.`,
  hints: [`Variant ${i} of the hint.`],
  target: re(`${word}(b|bb)*c`),
}));
const counter = "a b aa ba bb aaa aab aba abb baa bab bba bbb aaab baab bbab".replaceAll(" ", "\n");
const solution = "abababab\nababab\nabab\nab\nε";

const exercises = {
  Automaton: { kind: "build", target: automaton, limits: expression },
  Grammar: { kind: "build", target: grammar, limits: { form: "grammar" } },
  Variants: { kind: "build", ...variants[0], alternatives: variants.slice(1), limits: expression },
  Renamed: {
    kind: "build",
    prompt: "Use `a` and `b`.",
    target: re(spelling),
    rename: true,
    limits: expression,
  },
  Teach: {
    kind: "teach",
    target: re("ε|ab(ab)*"),
    learner: "rpni",
    sample: `# secret note\n${solution}`,
    counter,
  },
  Refute: { kind: "refute", target: automaton, hypothesis },
  Merge: {
    kind: "predict",
    learner: "rpni",
    sample: "# secret note\na\naaa",
    counter: "ε\n# secret note\naa",
  },
  Unifier: { kind: "predict", learner: "rigid", sample: "# secret note\nFA(a, b)\nFA(a, FA(a, b))" },
  Table: { kind: "predict", learner: "lstar", step: 4, target: automaton },
  Discover: { kind: "discover", target: automaton, limits: { ...expression, queries: 3 } },
};
const items = Object.entries(exercises).map(([title, more]) => ({
  id: `secret ${title}`,
  title,
  prompt: "Solve it.",
  ...more,
}));
const set = { ...setOf(...items), id: "secret set" };

const authorsFields = ["target", "alternatives", "solution", "aside", "seed", "draw", "settings"];

/** Every name and string in a JSON value, with those of any JSON within its strings. */
function textsIn(value) {
  if (typeof value === "string")
    return [value, ...(value.startsWith('{"') ? textsIn(JSON.parse(value)) : [])];
  return Object.entries(value ?? {}).flatMap(([name, inner]) => [`field ${name}`, ...textsIn(inner)]);
}

function leaksIn(received, own) {
  const secrets = [
    ...["secret", "Secret", spelling, "ab(ab)*", "(b|bb)*", solution],
    ...variants.map((_, i) => `Variant ${i}`).filter((variant) => variant !== own),
  ];
  const texts = textsIn(received);
  return [
    ...secrets.filter((secret) => texts.some((text) => text.includes(secret))),
    ...authorsFields.filter((field) => texts.includes(`field ${field}`)),
  ];
}

/** The models in a JSON value, whether saved or written. */
function modelsIn(value) {
  if (typeof value !== "object" || !value) return [];
  if (value.format && value.text) return [value];
  const own = typeof value.model === "string" ? [{ format: "json", text: value.model }] : [];
  return [...own, ...Object.values(value).flatMap(modelsIn)];
}

function equivalent(info, ...models) {
  const files = models.map(({ format, text }, i) => {
    const file = info.outputPath(`${i}.${format}`);
    writeFileSync(file, text);
    return file;
  });
  const { status, stderr } = spawnSync(gramfold, ["compare", "--max-length", "8", ...files], {
    encoding: "utf8",
  });
  expect([0, 1], stderr).toContain(status);
  return status === 0;
}

test("nothing that a student's browser receives holds a target, a solution or another variant", async ({
  start,
  device,
  server,
}, info) => {
  test.slow();
  const lesson = await start(set);
  const ann = await device();
  const { page } = ann;
  const received = [];
  const others = [];
  await page.route("**/api/**", async (route) => {
    const response = await route.fetch();
    const text = await response.text();
    received.push({ url: response.url(), headers: response.headers(), body: text && JSON.parse(text) });
    await route.fulfill({ response });
  });
  page.on("request", (request) => request.url().startsWith(`${server}api/`) || others.push(request.url()));
  await page.goto(lesson.url);
  await expect(ann.button("Join")).toBeVisible();
  expect(leaksIn(received), "before joining").toEqual([]);
  await ann.join("Ann");

  async function handIn(title, give, right) {
    await ann.turnTo(title);
    await give();
    await Promise.all([page.waitForResponse("**/answers"), ann.submit()]);
    await expect(ann.handedIn).toBeVisible();
    await expect(ann.score, title).toHaveText(right ? "100" : /^\d\d?$/);
  }
  const type = (text) => () => ann.answer.fill(text);
  const choose = (name) => () => page.getByRole("radio", { name }).check();
  const teach = (counter) => async () => {
    await ann.box("Examples").fill("ε\nab\nabab");
    await ann.box("Counter-examples").fill(counter);
  };
  const fill = (right) => async () => {
    await expect(page.getByRole("combobox").first()).toBeVisible();
    for (const cell of await page.getByRole("combobox").all()) {
      const [, row, column] = (await cell.getAttribute("aria-label")).match(/Row (.*), column (.*)/);
      await cell.selectOption(/^a+b+$/.test((row + column).replaceAll("ε", "")) === right ? "1" : "0");
    }
  };
  await ann.turnTo("Variants");
  const own = (await page.getByText(/^Variant \d of the problem/).textContent()).match(/Variant \d/)[0];
  await ann.turnTo("Renamed");
  const [x, y] = await page.locator(".prose code").allTextContents();
  await ann.turnTo("Discover");
  await ann.ask("ab");
  await expect(ann.replies).toHaveCount(1);
  await ann.ask("z");
  await expect(page.getByRole("alert")).toBeVisible();
  await ann.answer.fill("a+b");
  await ann.button("Ask if my model is right").click();
  await expect(ann.replies).toHaveCount(2);

  /** For each exercise: wrong answers, some of which cannot be read, and last the right one. */
  const answers = {
    Automaton: ["(", "a*b", "a+b+"].map(type),
    Grammar: ["S -> a S | b", "S -> a b | a S b"].map(type),
    Variants: ["a*", `${"a".repeat(Number(own.at(-1)) + 1)}b*c`].map(type),
    Renamed: [`${x}*`, `${x}+${y}+`].map(type),
    Teach: [teach("ab"), teach(""), teach(counter)],
    Refute: ["z", "ab", "b"].map(type),
    Merge: ["merge with ε", "keep it apart"].map(choose),
    Unifier: ["(", "clash", "x3 = x1"].map(type),
    Table: [false, true].map(fill),
    Discover: ["a*b*", "a+b+"].map(type),
  };
  for (const [title, ways] of Object.entries(answers))
    for (const give of ways.slice(0, -1)) await handIn(title, give, false);

  // A fault may quote the target, so only the author hears of it, and students keep the set that they had.
  const faulty = setOf(...items, { kind: "build", title: "Faulty", prompt: "P", target: re(`(${spelling}`) });
  for (const refusal of [
    await lesson.teach("PUT", "/set", faulty),
    await call(`${server}api/classes`, "POST", { body: faulty }),
  ])
    expect(refusal).toMatchObject({ status: 400, error: expect.stringContaining("11") });
  await page.reload();
  await expect(ann.contents).toContainText("0 of 10 solved");

  // No answer has been right, so no model in any notation may have a target's language.
  const targets = [
    automaton,
    grammar,
    re("(ab)*"),
    re(`${x}+${y}+`),
    ...variants.map(({ target }) => target),
  ];
  const isAnswer = ({ text }) => text === "(";
  const models = new Map(modelsIn(received).map((model) => [model.text, model]));
  expect(models.size).toBeGreaterThan(10);
  expect(equivalent(info, automaton, re(spelling))).toBe(true);
  for (const model of models.values())
    if (!isAnswer(model))
      expect(
        targets.filter((target) => equivalent(info, model, target)),
        model.text,
      ).toEqual([]);

  for (const [title, ways] of Object.entries(answers)) await handIn(title, ways.at(-1), true);
  await page.reload();
  await expect(ann.contents).toContainText("10 of 10 solved");
  expect(leaksIn(received, own)).toEqual([]);
  const taught = received.at(-1).body.items.find(({ kind }) => kind === "teach");
  expect(modelsIn(taught), "what the learner made of a right sample is the target").toEqual([]);
  const isSite = (url) => url === lesson.url || /^(\/|\/assets\/.*)$/.test(new URL(url).pathname);
  expect(others.filter((url) => !isSite(url))).toEqual([]);
  // The same search finds every secret in what the teacher gets.
  expect(leaksIn(await lesson.teach("GET", "/set"), own)).toHaveLength(11);
});
