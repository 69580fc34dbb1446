// A class on the real server, with students who work through its routes.

import { expect } from "@playwright/test";

export const re = (text) => ({ format: "re", text });

export const build = (id, title, text) => ({
  id,
  kind: "build",
  title,
  prompt: `Give \`${text}\`.`,
  target: re(text),
});

export const setOf = (...items) => ({ version: 2, kind: "set", id: "week1", title: "Week 1", items });

export async function call(url, method, { key, body } = {}) {
  const response = await fetch(url, {
    method,
    headers: { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) },
    body: body && JSON.stringify(body),
  });
  const text = await response.text();
  return { status: response.status, ...(text && JSON.parse(text)) };
}

/** The class behind a teacher's link. */
export function classAt(teacher) {
  const { origin, hash } = new URL(teacher);
  const { class: id, teacher: key } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const route = `${origin}/api/classes/${id}`;
  return {
    teacher,
    route,
    key,
    async join(name) {
      const { status, key } = await call(`${route}/students`, "POST", { body: { name } });
      const view = () => call(route, "GET", { key });
      const post = async (at, part, body) => {
        const work = `${route}/work/${(await view()).items[at].slot}`;
        let reply = await call(`${work}/${part}`, "POST", { key, body });
        while (reply.work?.pending) reply = await call(work, "GET", { key });
        return reply;
      };
      return {
        status,
        view,
        answer: (at, answer) => post(at, "answers", { answer }),
        ask: (at, text) => post(at, "queries", { query: { text } }),
      };
    },
  };
}

export async function startClass(site, set) {
  const { teacher, error } = await call(`${site}api/classes`, "POST", { body: set });
  expect(error).toBeUndefined();
  return classAt(teacher);
}
