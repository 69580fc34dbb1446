// The script of the manual's pages. They can be read without it.

import "../app/ui/base.css";
import "../app/ui/controls.css";
import "./manual.css";
import { restoreTheme, toggleTheme } from "../app/shell/theme.ts";
import { explainTerms } from "../app/terms/explain.ts";

restoreTheme();
explainTerms(new URL(document.currentScript?.dataset.glossary ?? "", location.href));
addEventListener("DOMContentLoaded", () => {
  document.getElementById("theme")?.addEventListener("click", toggleTheme);
  const [pages, current] = [document.querySelector(".pages"), document.querySelector("[aria-current]")];
  if (pages && current instanceof HTMLElement) pages.scrollTop = current.offsetTop - pages.clientHeight / 2;
});
