// Turns one Markdown file of the repository into HTML, with its links led to the built manual.

import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { Marked, Renderer, type Token, type Tokens } from "marked";

export interface Heading {
  id: string;
  depth: number;
  html: string;
}

export interface Article {
  html: string;
  headings: Heading[];
}

/** Gives the address of a picture, by its path in the repository, and that of its dark twin if it has one. */
export type Pictures = (path: string) => { light: string; dark?: string };

export function escapeHTML(text: string): string {
  return text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** The file of the manual that is made from a Markdown file. */
export function pageName(path: string): string {
  return path === "README.md" ? "about.html" : `${posix.basename(path, ".md").toLowerCase()}.html`;
}

/** A heading's anchor, as GitHub makes it, so that one link serves in both places. */
export function anchor(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\p{N} -]/gu, "")
    .replaceAll(" ", "-");
}

export function tokensOf(path: string): Token[] {
  return new Marked().lexer(readFileSync(path, "utf8"));
}

/** Sets a console block's commands, with their continued lines, apart from what they print. */
function session(text: string): string {
  return escapeHTML(text).replace(/^\$ ((?:.*\\\n)*.*)/gm, '<kbd class="command">$1</kbd>');
}

/** Renders the inside of a paragraph or a cell. */
export function renderInline(path: string, tokens: Token[], pictures: Pictures): string {
  return render(path, [{ type: "text", raw: "", text: "", tokens }], pictures).html;
}

/** Renders tokens of the file at `path`, which its relative links start from. */
export function render(path: string, tokens: Token[], pictures: Pictures): Article {
  const headings: Heading[] = [];
  const resolve = (href: string) => posix.join(posix.dirname(path), href);
  const marked = new Marked({
    renderer: {
      heading({ depth, text, tokens }) {
        const [first, html] = [anchor(text), this.parser.parseInline(tokens)];
        let id = first;
        for (let copy = 1; headings.some((other) => other.id === id); copy++) id = `${first}-${copy}`;
        headings.push({ id, depth, html });
        return `<h${depth} id="${id}"><a href="#${id}">${html}</a></h${depth}>\n`;
      },
      link({ href, tokens }) {
        const html = this.parser.parseInline(tokens);
        if (/^(#|https?:)/.test(href)) return `<a href="${escapeHTML(href)}">${html}</a>`;
        const [file = "", id] = href.split("#");
        // Source files do not ship with the site.
        if (!file.endsWith(".md")) return `${html} (<code>${resolve(file)}</code> in the source)`;
        const page = pageName(resolve(file));
        if (page === "glossary.html" && id)
          return `<span role="button" tabindex="0" class="term" data-term="${id}">${html}</span>`;
        return `<a href="${page}${id ? `#${id}` : ""}">${html}</a>`;
      },
      text(token) {
        return Renderer.prototype.text.call(this, token).replace(/(?<=\p{L})&#39;/gu, "’");
      },
      // A flag is not parted from its dashes.
      codespan({ text }) {
        return `<code${text.length <= 20 ? ' class="short"' : ""}>${escapeHTML(text)}</code>`;
      },
      image({ href, text }) {
        const { light, dark } = pictures(resolve(href));
        const image = (source: string, theme: string) =>
          `<a class="picture ${theme}" href="${source}"><img src="${source}" alt="${escapeHTML(text)}" loading="lazy"></a>`;
        return dark ? image(light, "in-light") + image(dark, "in-dark") : image(light, "");
      },
      // These two scroll sideways on a phone, so keys must reach them.
      code({ text, lang }) {
        return `<pre tabindex="0"><code>${lang === "console" ? session(text) : escapeHTML(text)}</code></pre>\n`;
      },
      table(token: Tokens.Table) {
        const table = Renderer.prototype.table.call(this, token).replaceAll("<th></th>", "<td></td>");
        return `<div class="table" tabindex="0">${table}</div>\n`;
      },
    },
  });
  return { html: marked.parser(tokens), headings };
}
