// Writes the manual: a page for each Markdown file of docs, in the order of the README's tables.
// The pages keep their addresses from release to release. All that they load is in assets.

import { existsSync } from "node:fs";
import { mkdir, readdir, writeFile } from "node:fs/promises";
import type { Token, Tokens } from "marked";
import type { Glossary } from "../app/terms/explain.ts";
import { contents, type Group, layout, type Shell } from "./layout.ts";
import { anchor, type Pictures, pageName, render, renderInline, tokensOf } from "./markdown.ts";

/** What web/build.ts offers. Each returns names in assets. */
interface Assets {
  publish(path: string): Promise<string>;
  bundle(name: string, entry: string): Promise<{ js: string; css: string }>;
}

/** Files at the top of the repository that are pages too. */
const others = ["README.md", "CHANGELOG.md", "NOTICES.md"];

/** Each heading of a depth, with the tokens from there to the next heading that is no deeper. */
function sections(tokens: Token[], depth: number): { title: string; body: Token[] }[] {
  const found = [];
  let body: Token[] = [];
  for (const token of tokens) {
    if (token.type !== "heading" || token.depth > depth) body.push(token);
    else {
      body = [];
      if (token.depth === depth) found.push({ title: token.text, body });
    }
  }
  return found;
}

/** The tables under the README's heading "Manual": a page in each row, and what it holds. */
function readContents(pictures: Pictures): Group[] {
  const html = (tokens: Token[] = []) => renderInline("README.md", tokens, pictures);
  const manual = sections(tokensOf("README.md"), 2).find(({ title }) => title === "Manual");
  const tables = manual?.body.filter((token): token is Tokens.Table => token.type === "table") ?? [];
  return tables.map(({ header, rows }) => ({
    title: header[0]?.text ?? "",
    pages: rows.map(([page, holds]) => {
      const link = page?.tokens[0] as Tokens.Link;
      return { path: link.href, title: html(link.tokens), holds: html(holds?.tokens) };
    }),
  }));
}

function readGlossary(pictures: Pictures): Glossary {
  const path = "docs/glossary.md";
  return Object.fromEntries(
    sections(tokensOf(path), 3).map(({ title, body }) => {
      // Any further paragraph is for the glossary's own page.
      const definition = body.find(({ type }) => type === "paragraph") as Tokens.Paragraph;
      return [anchor(title), { title, html: renderInline(path, definition.tokens, pictures) }];
    }),
  );
}

async function publishPictures(files: string[], assets: Assets): Promise<Pictures> {
  const addresses = new Map<string, string>();
  for (const path of files.filter((file) => /\.(svg|png|webp)$/.test(file)))
    addresses.set(path, `../assets/${await assets.publish(path)}`);
  return (path) => {
    const light = addresses.get(path);
    if (!light) throw new Error(`the manual has no picture ${path}`);
    return { light, dark: addresses.get(path.replace(/\.\w+$/, "-dark$&")) };
  };
}

/** Returns the addresses of the pages in the site, and the name of the glossary in assets. */
export async function writeManual(site: string, icon: string, assets: Assets) {
  const files = (await readdir("docs", { recursive: true })).map((name) => `docs/${name}`).sort();
  const pictures = await publishPictures(files, assets);
  const groups = readContents(pictures);
  const listed = groups.flatMap(({ pages }) => pages.map(({ path }) => path));
  const stray =
    files.find((path) => path.endsWith(".md") && !listed.includes(path)) ??
    listed.find((path) => !existsSync(path));
  if (stray) throw new Error(`docs and the README's tables of the manual differ in ${stray}`);

  await writeFile("build/glossary.json", JSON.stringify(readGlossary(pictures)));
  const glossary = await assets.publish("build/glossary.json");
  const shell: Shell = { ...(await assets.bundle("manual", "web/manual/main.ts")), icon, glossary, groups };

  const pages = new Map([["index.html", contents(shell)]]);
  for (const path of new Set([...listed, ...others]))
    pages.set(pageName(path), layout(shell, path, render(path, tokensOf(path), pictures)));
  await mkdir(`${site}/manual`);
  for (const [name, html] of pages) await writeFile(`${site}/manual/${name}`, html);
  return { pages: [...pages].map(([name, html]) => ({ name: `manual/${name}`, html })), glossary };
}
