// The main journeys, in Firefox and in WebKit.

import { expect } from "@playwright/test";
import { fragmentFor } from "./drafts.mjs";
import { build, call, setOf, startClass } from "./markbook.mjs";
import { withServer } from "./server.mjs";
import { named, test } from "./webdriver.mjs";

const labels = ".figure[data-stale=false] .word text";
const states = ".figure[data-stale=false] .state";
const score = ".feedback-score b";
const linesOf = (box) => `${named(box)} .cm-line`;

async function learns(tab, first, second) {
  await tab.write("Examples", [1, 2, 3].map((n) => first.repeat(n) + second.repeat(n)).join("\n"));
  await tab.expectAll(labels).toEqual(expect.arrayContaining([first, second]));
  await tab.settled();
}

const verdicts = (tab) => tab.expectAll(`${named("Test strings")} [data-note]`, "data-note");

test("typing learns and tests, and a reload and a link keep the work", async ({ tab, host }) => {
  await tab.open((await host()).url);
  await learns(tab, "x", "y");
  await tab.write("Test strings", "xxxxyyyy\nyx");
  await verdicts(tab).toEqual(["accepted", "rejected"]);
  await tab.reload();
  await tab.expectAll(linesOf("Examples")).toEqual(["xy", "xxyy", "xxxyyy"]);
  await tab.settled();

  await tab.press("Share");
  await tab.find(".share [role=status]", "Link copied");
  await tab.expect(() => document.querySelector(".share").offsetHeight).toBeLessThan(400);
  const link = await (await tab.find(`input${named("Link")}`)).getProperty("value");
  await tab.open((await host()).url + new URL(link).hash);
  await tab.expectAll(labels).toEqual(expect.arrayContaining(["x", "y"]));
  await verdicts(tab).toEqual(["accepted", "rejected"]);
});

test("the steps of a learner light a merge, and play to the result", async ({ tab, host }) => {
  await tab.open(
    (await host()).url + fragmentFor({ learner: "rpni", examples: "a\naaa", counterExamples: "ε\naa" }),
  );
  await tab.expectAll(states).toHaveLength(2);
  await tab.press("Step through");
  await tab.expectAll(states).toHaveLength(4);
  await tab.press("Next step");
  await tab.expectAll(`${states}[data-light=refused]`).toEqual(["ε", "a"]);
  await tab.type(".");
  await tab.press("Play");
  await tab.expectAll(named("Steps")).toEqual([expect.stringContaining("this is the result")]);
  await tab.expectAll(states).toHaveLength(2);
});

test("an automaton is drawn by pointer and by keys", async ({ tab, host }) => {
  const source = { format: "fsa", text: "start p\nfinal q\np a -> q" };
  await tab.open((await host()).url + fragmentFor({ source }));
  await tab.expectAll(states).toHaveLength(2);
  await tab.settled();
  const [from, to] = [await tab.centre(states, "q"), await tab.centre(states, "p")];
  await tab.driver
    .actions()
    .move(from)
    .press()
    .move({ x: from.x, y: from.y - 40 })
    .move(to)
    .release()
    .perform();
  await tab.find(`${named("From q, read")}:focus`);
  await tab.type("b\n");
  await tab.expectAll(labels).toEqual(expect.arrayContaining(["a", "b"]));
  await tab.driver
    .actions()
    .move(await tab.centre(states, "p"))
    .doubleClick()
    .perform();
  await tab.expectAll(`${states}.final`).toHaveLength(2);
  await tab.expect(() => `${getSelection()}`).toBe("");
  await tab.type("n");
  await tab.expectAll(states).toHaveLength(3);
  await tab.expectAll(linesOf("Model")).toEqual(expect.arrayContaining(["q b -> p"]));
});

test("deep and long inputs overflow no worker's stack", async ({ tab, host }) => {
  const nested = `${"(".repeat(9999)}a${")".repeat(9999)}`;
  await tab.open((await host()).url + fragmentFor({ source: { format: "re", text: nested }, tests: "a" }));
  await tab.expectAll(labels).toEqual(["a"]);
  await verdicts(tab).toEqual(["accepted"]);

  const follow = (state) => tab.driver.executeScript("location.hash = arguments[0]", fragmentFor(state));
  await follow({ learner: "rigid", examples: `${"FA(x, ".repeat(5000)}y${")".repeat(5000)}`, tests: "y\nx" });
  await verdicts(tab).toEqual(["accepted", "rejected"]);
  // Graphviz recurses along a chain.
  const chain = Array.from({ length: 290 }, (_, q) => `${q} ${q + 1} a\n${q}`).join("\n");
  await follow({ source: { format: "att", text: chain } });
  await tab.expectAll(states).toHaveLength(291);
});

test("an exercise of the course is marked", async ({ tab, host }) => {
  await tab.open((await host()).url);
  await tab.press("Course");
  await tab.write("Your answer", "start s\nfinal t\ns a -> t");
  await tab.press("Submit");
  await tab.expectAll(`${named("Your model wrongly rejects")} button`).toEqual(["ab", "ba", "bab"]);
  await tab.write("Your answer", "start s\nfinal t f\ns a -> t\nt b -> f\ns b -> u\nu a -> t");
  await tab.press("Submit");
  await tab.expectAll(score).toEqual(["100"]);
});

test("after one visit, the page learns with its host gone", async ({ tab, host }) => {
  const { url, close } = await host();
  await tab.open(url);
  await tab.expect(() => !!navigator.serviceWorker.controller).toBe(true);
  close();
  // Firefox's driver makes a reload a forced one, which goes past the service worker.
  await tab.open("about:blank");
  await tab.open(url);
  await learns(tab, "p", "q");
});

test("a student joins a class, and the teacher gets the mark", ({ tab }) =>
  withServer(async (site) => {
    const { route, key } = await startClass(site, setOf(build("c", "Only c", "c+")));
    const marks = () => call(`${route}/marks`, "GET", { key });
    await tab.open((await marks()).url);
    await tab.click("#door-name");
    await tab.type("Ann\n");
    await tab.press("Continue");
    await tab.choose(named("Format of your answer"), "re");
    await tab.write("Your answer", "cc*");
    await tab.press("Submit");
    await tab.expectAll(score).toEqual(["100"]);
    expect((await marks()).students).toMatchObject([{ name: "Ann", cells: [{ score: 100 }] }]);
  }));
