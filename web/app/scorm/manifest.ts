/** The two documents of a package that hold the author's words. The browser does the quoting. */

const packaging = "http://www.imsproject.org/xsd/imscp_rootv1p1p2";
const adl = "http://www.adlnet.org/xsd/adlcp_rootv1p2";

/** SCORM 1.2 allows a title this many characters. */
const maxTitle = 200;

/** One line, without the control characters and lone surrogates that XML cannot hold in any form. */
function plain(title: string): string {
  const line = title.replace(/[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\s]+/gu, " ").trim();
  return [...line].slice(0, maxTitle).join("") || "Exercises";
}

/** It has no `masteryscore`, with which Moodle would override the status that the player sends. */
export function manifestOf(title: string, files: readonly string[]): string {
  const xml = document.implementation.createDocument(packaging, null);
  function node(name: string, attributes: Record<string, string>, ...children: (Node | string)[]): Element {
    const element = xml.createElementNS(packaging, name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    element.append(...children);
    return element;
  }
  const heading = () => node("title", {}, plain(title));
  const item = node("item", { identifier: "exercises", identifierref: "player" }, heading());
  const resource = node(
    "resource",
    { identifier: "player", type: "webcontent", href: "index.html" },
    ...files.map((href) => node("file", { href })),
  );
  resource.setAttributeNS(adl, "adlcp:scormtype", "sco");
  const manifest = node(
    "manifest",
    { identifier: "gramfold", version: "1" },
    node("metadata", {}, node("schema", {}, "ADL SCORM"), node("schemaversion", {}, "1.2")),
    node("organizations", { default: "set" }, node("organization", { identifier: "set" }, heading(), item)),
    node("resources", {}, resource),
  );
  // Moodle reads prefixes as they are spelled, and expects this one at the root.
  manifest.setAttributeNS("http://www.w3.org/2000/xmlns/", "xmlns:adlcp", adl);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(manifest)}\n`;
}

export function pageOf(title: string): string {
  const heading = document.createElement("title");
  heading.textContent = plain(title);
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <meta name="color-scheme" content="light dark" />
    ${heading.outerHTML}
    <link rel="icon" href="icon.svg" type="image/svg+xml" />
    <link rel="stylesheet" href="player.css" />
    <script defer src="outdated.js"></script>
    <script type="module" src="player.js"></script>
  </head>
  <body>
    <noscript>These exercises run in your browser, and need JavaScript.</noscript>
  </body>
</html>
`;
}
