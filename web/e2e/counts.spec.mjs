import { expect, test } from "./fixtures.mjs";

const statement = (page) => page.getByRole("region", { name: "Language" }).locator(".statement-text");
const diagram = (page) => page.getByRole("region", { name: "Diagram" });

test("counts and copies are stated as a person writes them, and drawn", async ({ app, page }) => {
  for (const [examples, stated, drawn] of [
    ["abc aabbcc aaabbbccc", "aⁿbⁿcⁿ, n ≥ 1", "A(x, y)"],
    ["abc cba bca aabbcc abcabc cabbac", "aⁿbⁿcⁿ in any order, n ≥ 1", "in any order"],
    ["noon level racecar deed", "wxwᴿ, w ∈ [a-z]⁺, x ∈ [a-z]?", "S"],
    ["abc-abc xy-xy hello-hello", "w-w, w ∈ [a-z]⁺", "A(x1, y1)"],
  ]) {
    await app.examples.fill(examples.replaceAll(" ", "\n"));
    await expect(statement(page)).toHaveText(stated);
    await app.settled();
    await expect(diagram(page)).toContainText(drawn);
  }
});
