import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { LearnResponse } from "../app/engine/messages.ts";
import { differences, join } from "../app/engine/parts.ts";
import { load } from "../app/graphviz/index.ts";
import { startEngine } from "../split/local.ts";

const part = (name: string) => readFileSync(`build/parts/${name}.wasm`);

for (const name of ["engine", "graphviz"]) {
  test(`the parts of ${name} join into the very file that was split`, () => {
    assert.ok(readFileSync(`build/wasm/${name}.wasm`).equals(join(part(name), part(`${name}.rest`))));
  });
}

test("a rest that is cut short, or is a host's page, is refused", () => {
  for (const rest of [part("graphviz.rest").subarray(0, -1), Buffer.from("<!doctype html><p>Sign in</p>")]) {
    assert.throws(() => join(part("graphviz"), rest), /damaged/);
  }
});

test("differences are undone, also where they look like the mark before an address", () => {
  const mark = [0x24, 0x00, 0x20, 0x01, 0x42];
  const bytes = [
    ...mark,
    1,
    1,
    1,
    1,
    1,
    ...mark,
    ...mark.map((byte) => byte + 1),
    ...mark,
    ...mark,
    ...mark,
    7,
  ];
  const made = differences(Uint8Array.from(bytes), "make");
  assert.deepEqual([...made.subarray(15, 20)], mark);
  assert.deepEqual([...differences(made, "undo")], bytes);
});

test("the first part of the engine answers with the same bytes as the whole", async () => {
  const first = await startEngine(differences(part("engine"), "undo"));
  const whole = await startEngine(readFileSync("build/wasm/engine.wasm"));
  for (const examples of ["QX-204\nQX-17\nQX-9935", "kz\nkkzz\nkkkzzz"]) {
    const request = { learner: "auto", examples };
    assert.deepEqual(await first.call("learn", request), await whole.call("learn", request));
  }
});

test("the first part of Graphviz draws as the whole does, or traps", async () => {
  const first = await load(differences(part("graphviz"), "undo"));
  const whole = await load(readFileSync("build/wasm/graphviz.wasm"));
  const engine = await startEngine(readFileSync("build/wasm/engine.wasm"));
  const { view } = await engine.call<LearnResponse>("learn", {
    learner: "auto",
    examples: "kz\nkkzz\nkkkzzz",
  });
  assert.ok(view.dot);
  assert.equal(first.layout(view.dot), whole.layout(view.dot));
  assert.throws(() => first.layout("digraph { layout=sfdp; a -> b }"), /unreachable/);
});
