// Graphviz's Web Worker. It answers each order with one reply.

import { download } from "../engine/download.ts";
import { type Graphviz, load } from "../graphviz/index.ts";

export interface Order {
  wasm: string;
  /** Absent in an order that only loads Graphviz. */
  dot?: string;
}

export type Reply = { svg: string } | { error: string };

let graphviz: Graphviz | undefined;

async function answer({ wasm, dot }: Order): Promise<Reply> {
  graphviz ??= await load(await download(wasm));
  return { svg: dot ? graphviz.layout(dot) : "" };
}

addEventListener("message", async ({ data }: MessageEvent<Order>) => {
  postMessage(await answer(data).catch((error: Error): Reply => ({ error: error.message })));
});
