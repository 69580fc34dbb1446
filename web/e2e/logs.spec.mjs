import { gzipSync } from "node:zlib";
import { expect, test } from "./fixtures.mjs";

const variants = [
  ["open file", "read", "read", "close file"],
  ["open file", "read", "write", "close file"],
];

/** Every fourth case writes. */
function traces(cases) {
  return Array.from({ length: cases }, (_, n) => variants[n % 4 === 3 ? 1 : 0]);
}

/** The cases overlap, and the newest event is first. */
function table(header, cases, remark = "") {
  const rows = [3, 2, 1, 0].flatMap((step) =>
    traces(cases).map((trace, n) => `c${n},${trace[step]},2024-03-0${step + 1} 09:00:00,${remark}`),
  );
  return [header, ...rows].join("\n");
}

function xes(cases) {
  const event = (name) => `<event><string key="concept:name" value="${name}"/></event>`;
  const body = traces(cases).map((trace) => `<trace>${trace.map(event).join("")}</trace>`);
  return `<?xml version="1.0"?>\n<log>\n${body.join("\n")}\n</log>`;
}

async function pick(app, page, name, content) {
  const chooser = page.waitForEvent("filechooser");
  await app.button("Open").click();
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

async function expectVariants(app, cases) {
  await expect(app.examples).toContainText(`"open file" read read "close file" ×${(3 * cases) / 4}`, {
    timeout: 30_000,
  });
  await expect(app.examples).toContainText(`${4 * cases} events in ${cases} cases`);
  await app.settled();
}

test("a log with unknown headings asks for its columns", async ({ app, page }) => {
  await pick(app, page, "desk.csv", table("ticket,what,when,remark", 40));
  await page.getByRole("button", { name: /^ticket, with/ }).click();
  await page.getByRole("button", { name: /^what, with/ }).click();
  await expectVariants(app, 40);
  await expect(app.diagram).toContainText("open file");
});

test("100,000 events open as CSV, past the limit on other files", async ({ app, page }) => {
  await pick(app, page, "large.csv", table("Case ID,Activity,Timestamp,Remark", 25_000, "x".repeat(160)));
  await expectVariants(app, 25_000);
});

test("100,000 events open as packed XES", async ({ app, page }) => {
  await pick(app, page, "large.xes.gz", gzipSync(xes(25_000)));
  await expectVariants(app, 25_000);
});

test("a short pasted log stays as it is, and a long one becomes its variants", async ({ app }) => {
  const paste = (text) =>
    app.examples.evaluate((box, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  await app.examples.fill(table("case,activity,time,remark", 8));
  await expect(app.diagram).toContainText("open file");
  await paste(table("case,activity,time,remark", 25_000));
  await expectVariants(app, 25_000);
});

test("the long names of many activities leave room for the learner", async ({ app, page }) => {
  const rows = Array.from({ length: 30 }, (_, n) => `1,Check part ${n + 10} of the application`);
  await pick(app, page, "parts.csv", ["case,activity", ...rows].join("\n"));
  await expect(page.locator(".symbols summary")).toContainText("and 28 more");
  await expect(app.learner).toBeInViewport();
});
