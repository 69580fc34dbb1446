/** Short links. A server that keeps them names their route in the page; a static host has none. */

import { ask, routeOf } from "../store/server.ts";

const route = routeOf("links");

export const hasShortLinks = route !== undefined;

/** Uploads a fragment, and gives its short link. */
export async function shorten(fragment: string): Promise<string> {
  if (!route) throw new Error("this site keeps no short links");
  const { url } = JSON.parse(await ask(route, { method: "POST", body: fragment }));
  return new URL(url, location.href).href;
}

/** The fragment that a short link stands for. */
export async function expand(id: string): Promise<string> {
  if (!route) throw new Error("this site keeps no short links: open it on the site that made it");
  if (!id) throw new Error("this link is cut short: copy the whole of it and try again");
  return ask(`${route}/${encodeURIComponent(id)}`);
}

/** Where the server draws a short link's model. */
export function pictureOf(id: string): string | undefined {
  return route && `s/${encodeURIComponent(id)}.svg`;
}
