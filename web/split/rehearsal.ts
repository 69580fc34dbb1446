// Plays a newcomer's first minute to the engine and Graphviz. What runs goes in their first parts.
// A sample that needs more is still answered, once the rest has come.

import type { LearnRequest, LearnResponse } from "../app/engine/messages.ts";
import { load } from "../app/graphviz/index.ts";
import { instrument, ranIn } from "./coverage.ts";
import { startEngine } from "./local.ts";

/** Two spaces stand between lines, and a bar before the counter-examples. */
const samples = [
  "xy  xxyy  xxxyyy",
  "a",
  "x0yy  xx0yyyy  xxx0yyyyyy",
  "baa  bbaaaa  bbbaaaaaa",
  "012  001122  000111222",
  "p  q  pp  qq  ppp  qqq  qqqq",
  "0101  1111  001001  1010  011011  00",
  "1  10  100  111  010 | 0  11  101  0110",
  "10,20,30  1.5  2,75  10:20:30",
  "[]  [5]  [5,6]  [[7],[8,9]]  [1,2,3]  [[]]  [4,[5,[6]]]",
  "2021-03-04 10:15  2022-11-30 08:00  1990-01-01T23:59:01.5Z",
  "$1.50  $20.00  $315.99  $7  -$12",
  "#1f  #a0b3  #7  #dead  #42c  #e59",
  "<p>a</p>  <p><q>a</q></p>  <q>f(A)</q>",
  "ann@site.io  li.wei@post.com  joe_9@site.org  sam@web.com",
  "2+3  4*(5+1)  (6)  7*8+9  ((1+1)*2)  3  12*(4*4)  (2+2)+(3*30)",
  '{}  {"n":[]}  {"n":[1,{"m":2}],"k":30}  [4,5]',
  "Hello, world!  Où est le café?  Привет",
  "she runs  he sings  she sees a bird  the old man sees her  a bird sings",
  "login view logout  login edit save logout  login view view logout  login logout",
];

/** The requests are those of the page's stores, and the test strings those of its opening. */
export async function rehearseEngine(
  wasm: Buffer,
  tests: string,
): Promise<{ ran: number[]; dots: string[] }> {
  const engine = await startEngine(instrument(wasm));
  const dots: string[] = [];
  let shown: string | undefined;
  for (const sample of samples) {
    const [examples = "", counterExamples] = sample.replaceAll("  ", "\n").split(" | ");
    const input: LearnRequest = { learner: "auto", examples, counterExamples };
    const asked = { ...input, settings: {}, draw: { stacked: dots.length % 2 === 1 }, shown };
    const { candidates, view } = await engine.call<LearnResponse>("learn", asked);
    shown = candidates[0]?.model;
    const strings = { model: shown, text: `${examples}\n${tests}` };
    await engine.call("test", strings);
    for (const line of [1, strings.text.split("\n").length]) await engine.call("run", { ...strings, line });
    await engine.call("suit", input);
    if (view.dot) dots.push(view.dot);
  }
  await engine.call("catalog", {});
  // An editor is emptied before it is filled, and each key cancels a run.
  for (const examples of ["", "ab\naabb\n(a"]) {
    const ends = engine.call("learn", { learner: "auto", examples });
    engine.cancel();
    await ends.catch(() => {});
    await engine.call("suit", { learner: "auto", examples }).catch(() => {});
  }
  return { ran: ranIn(engine.instance), dots };
}

export async function rehearseGraphviz(wasm: Buffer, dots: string[]): Promise<number[]> {
  const instances: WebAssembly.Instance[] = [];
  const graphviz = await load(instrument(wasm), (instance) => instances.push(instance));
  for (const dot of dots) graphviz.layout(dot);
  return instances.flatMap(ranIn);
}
