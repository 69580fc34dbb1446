/** The routes of classes, which only `gramfold serve` has. */

import { ask, routeOf, ServerError } from "../store/server.ts";

export { ServerError };

const route = routeOf("classes");

export const hasClasses = route !== undefined;

export interface RequestOptions {
  /** A student's or a teacher's. It travels in a header, so that no log or cache has it. */
  key?: string;
  /** An object goes as JSON, and a string as it is. */
  body?: object | string;
  signal?: AbortSignal;
  /** Gives the answer's text, for a file. */
  text?: boolean;
  /** Lets a small request outlive the page. */
  keepalive?: boolean;
}

/**
 * Makes a request, and throws a `ServerError` if it fails. A list is a path below the route of classes,
 * such as `[id, "marks"]`. A string is an address relative to the page.
 */
export async function request<T = void>(
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE",
  path: (string | number)[] | string,
  { key, body, text, ...rest }: RequestOptions = {},
): Promise<T> {
  if (!route)
    throw new ServerError(404, "this site keeps no classes: open the link on the site that made it", true);
  const answer = await ask(
    typeof path === "string" ? path : [route, ...path.map(encodeURIComponent)].join("/"),
    {
      ...rest,
      method,
      cache: "no-store",
      headers: {
        ...(key && { Authorization: `Bearer ${encodeURIComponent(key)}` }),
        ...(body !== undefined && { "Content-Type": "application/json" }),
      },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    },
  );
  return (text || !answer ? answer : JSON.parse(answer)) as T;
}
