// What a first visit downloads, and whether its diagram waits for wasm.

import { extname } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";
import type { Browser } from "@playwright/test";
import { built, serve } from "../../../web/e2e/site.ts";

/** The bytes that the host sent, by kind of file. A file that is sent twice counts twice. */
type Sent = Map<string, number>;

export interface Visit {
  untilAnswer: Sent;
  untilOffline: Sent;
  drawnBeforeWasm: boolean;
}

const params = { [constants.BROTLI_PARAM_QUALITY]: 11, [constants.BROTLI_PARAM_LGWIN]: 24 };

function kindOf(name: string): string {
  if (name.endsWith(".wasm")) return name.replace(/.*\//, "");
  return extname(name) === ".woff2" ? "fonts" : "pages, scripts and styles";
}

async function total(files: [name: string, body: Buffer][]): Promise<Sent> {
  const sent: Sent = new Map();
  for (const [name, body] of files) {
    const { length } = await promisify(brotliCompress)(body, { params });
    sent.set(kindOf(name), (sent.get(kindOf(name)) ?? 0) + length);
  }
  return sent;
}

/**
 * The host holds the wasm back until the page has drawn, and a sample has been typed.
 * The visit lasts until the page is ready for use offline.
 */
export async function firstVisit(browser: Browser): Promise<Visit> {
  const asked: [string, Buffer][] = [];
  let release = (): void => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const site = await serve(built, async (name, body, response) => {
    asked.push([name, body]);
    if (name.endsWith(".wasm")) await released;
    // The browser does not cache a file as large as the bare engine. Quality 11 would take a minute here.
    const packed = await promisify(brotliCompress)(body, { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } });
    response.setHeader("Content-Encoding", "br").end(packed);
  });
  const page = await browser.newPage();
  try {
    await page.goto(site.url);
    const drawnBeforeWasm = await page.waitForSelector(".canvas .state").then(Boolean, () => false);
    await page.getByRole("textbox", { name: "Examples", exact: true }).fill("QX-204\nQX-17\nQX-9935");
    release();
    await page.locator(".canvas").getByText("Q").first().waitFor({ timeout: 120_000 });
    const answered = asked.length;
    await page.waitForFunction(() => !!navigator.serviceWorker.controller, null, {
      polling: 250,
      timeout: 120_000,
    });
    const [untilAnswer, untilOffline] = [
      await total(asked.slice(0, answered)),
      await total(asked.slice(answered)),
    ];
    for (const [kind, bytes] of untilAnswer) untilOffline.set(kind, (untilOffline.get(kind) ?? 0) + bytes);
    return { untilAnswer, untilOffline, drawnBeforeWasm };
  } finally {
    await page.close();
    site.close();
  }
}
