// What stands around each article of the manual: the masthead, the list of pages, and the way on.

import { iconPaths } from "../app/ui/icons.ts";
import { type Article, pageName } from "./markdown.ts";

interface Page {
  /** Of its Markdown file. */
  path: string;
  title: string;
  holds: string;
}

export interface Group {
  title: string;
  pages: Page[];
}

/** The groups of pages, and the names in assets of what each page loads. */
export interface Shell {
  groups: Group[];
  js: string;
  css: string;
  icon: string;
  glossary: string;
}

function icon(name: keyof typeof iconPaths): string {
  return `<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d="${iconPaths[name]}"/></svg>`;
}

function list<T>(items: T[], item: (each: T) => string): string {
  return `<ul>${items.map((each) => `<li>${item(each)}</li>`).join("")}</ul>`;
}

// The script blocks, so that a chosen theme holds from the first paint.
function document(shell: Shell, title: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title.replace(/<[^>]*>/g, "")} · Gramfold</title>
<link rel="icon" href="../assets/${shell.icon}" type="image/svg+xml">
<link rel="stylesheet" href="../assets/${shell.css}">
<script src="../assets/${shell.js}" data-glossary="../assets/${shell.glossary}"></script>
</head>
<body>
<header class="masthead">
<a class="name" href="../">Gramfold</a>
<a class="aside" href="index.html">manual</a>
<button type="button" class="button quiet bare" id="theme" aria-label="Switch between light and dark">${icon("theme")}</button>
<a class="button primary" href="../">Open the page</a>
</header>
${body}
</body>
</html>
`;
}

/** The manual's first page. */
export function contents(shell: Shell): string {
  const card = ({ path, title, holds }: Page) =>
    `<a class="entry" href="${pageName(path)}"><b>${title}</b><span class="hint">${holds}</span></a>`;
  const groups = shell.groups.map(
    ({ title, pages }) => `<h2 class="caption">${title}</h2>${list(pages, card)}`,
  );
  return document(
    shell,
    "Manual",
    `<main class="contents entries">
<h1>The Gramfold manual</h1>
<p>Gramfold learns automata and grammars from examples. If it is new to you, begin with the
<a href="tutorial.html">tutorial</a>. For its headline figures and its limits, see the <a href="about.html">overview</a>.</p>
${groups.join("\n")}
</main>`,
  );
}

export function layout(shell: Shell, path: string, { html, headings }: Article): string {
  const parts = headings.filter(({ depth }) => depth === 2);
  const link = (page: Page) =>
    `<a href="${pageName(page.path)}"${page.path === path ? ' aria-current="page"' : ""}>${page.title}</a>`;
  const groups = shell.groups.map(
    ({ title, pages }) => `<h2 class="caption">${title}</h2>${list(pages, link)}`,
  );
  const all = shell.groups.flatMap(({ pages }) => pages);
  const at = all.findIndex((page) => page.path === path);
  const turn = (label: string, rel: string, page?: Page) =>
    page && at >= 0
      ? `<a rel="${rel}" href="${pageName(page.path)}"><span class="caption">${label}</span> ${page.title}</a>`
      : "";
  const outline = `<nav class="outline" aria-label="On this page"><p class="caption">On this page</p>
${list(parts, ({ id, html }) => `<a href="#${id}">${html}</a>`)}</nav>`;
  return document(
    shell,
    headings[0]?.html ?? "Manual",
    `<div class="book">
<main>
<article>${html}</article>
<nav class="turns" aria-label="Previous and next">${turn("Previous", "prev", all[at - 1])}${turn("Next", "next", all[at + 1])}</nav>
</main>
${parts.length > 1 ? outline : ""}
<nav class="pages" aria-label="Manual">${groups.join("")}</nav>
</div>`,
  );
}
