// Graphviz's Web Worker. It answers each order with one reply.

import { type Parts, program } from "../engine/download.ts";
import { type Graphviz, load } from "../graphviz/index.ts";

export interface Order {
  parts: Parts;
  /** Absent in an order that only loads Graphviz. */
  dot?: string;
}

export type Reply = { svg: string } | { error: string };

let loaded: { graphviz: Graphviz; whole: boolean } | undefined;

async function answer(order: Order, needsWhole = false): Promise<Reply> {
  if (!loaded || needsWhole) {
    const { bytes, whole } = await program(order.parts, needsWhole);
    loaded = { graphviz: await load(bytes), whole };
  }
  try {
    return { svg: order.dot ? loaded.graphviz.layout(order.dot) : "" };
  } catch (error) {
    if (loaded.whole) throw error;
    return answer(order, true);
  }
}

addEventListener("message", async ({ data }: MessageEvent<Order>) => {
  postMessage(await answer(data).catch((error: Error): Reply => ({ error: error.message })));
});
