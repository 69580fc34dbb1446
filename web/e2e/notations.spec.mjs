import { readFile } from "node:fs/promises";
import { expect, test } from "./fixtures.mjs";

async function exported(app, page, name) {
  await app.settled();
  await app.button("Export").click();
  const download = page.waitForEvent("download");
  await page.getByRole("dialog", { name: "Export" }).getByRole("button", { name }).click();
  const text = await readFile(await (await download).path(), "utf8");
  await page.keyboard.press("Escape");
  return text;
}

test("a programmer's expression and EBNF are typed, opened and exported", async ({ app, page }) => {
  const format = page.getByRole("combobox", { name: "Format of model" });
  await app.button("Model").click();
  await format.selectOption("re");
  await app.box("Model").fill(String.raw`\d{3} | x`);
  await page.getByRole("button", { name: "Spaces are ignored" }).click();
  expect(await exported(app, page, "Python")).toBe("^(?:[0-9]{3}|x)$\n");

  const chooser = page.waitForEvent("filechooser");
  await app.button("Open").click();
  const buffer = Buffer.from('s = "a", {"b"};');
  await (await chooser).setFiles({ name: "list.ebnf", mimeType: "text/plain", buffer });
  await expect(format).toHaveValue("ebnf");
  expect(await exported(app, page, "EBNF")).toBe('s ::= "a" "b"*\n');

  await format.selectOption("cfg");
  await app.box("Model").fill('S ::= "a"* "b"');
  expect(await exported(app, page, "Python")).toBe("^a*b$\n");
});
