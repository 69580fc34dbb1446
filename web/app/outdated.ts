// Tells a browser that is too old so, in place of the page. It is a classic script that runs before
// the page's own, and is built as ES5, which has no `const`, so that any browser can read it.

declare global {
  interface Window {
    /** Set when the notice is on show. The page must then not start. */
    outdated?: boolean;
  }
}

/**
 * The last of the site's needs to reach each browser: light-dark() came to Chrome 123 and Safari 17.5,
 * and popovers to Firefox 125.
 */
function recent(): boolean {
  return (
    "showPopover" in document.documentElement &&
    "CSS" in window &&
    CSS.supports("color", "light-dark(red, blue)")
  );
}

/** The site's style sheet is no use here. */
function add(tag: string, style: string, text: string, parent: Element): Element {
  var element = document.createElement(tag);
  element.style.cssText = style;
  element.textContent = text;
  return parent.appendChild(element);
}

function tell(notice: Element): void {
  add(
    "h1",
    "margin: 0 0 0.5em; font: 1.6em/1.2 Georgia, serif",
    "This browser is too old for Gramfold",
    notice,
  );
  add("p", "margin: 0 0 0.5em", "It needs Chrome or Edge 123, Firefox 125, Safari 17.5, or later.", notice);
  add(
    "p",
    "margin: 0",
    "Update your browser, or open this page in another. On an iPhone or iPad, update the system.",
    notice,
  );
}

if (!recent()) {
  window.outdated = true;
  tell(
    add(
      "main",
      "max-width: 30em; margin: 0 auto; padding: 12vh 1.5em 1.5em; font: 16px/1.5 sans-serif",
      "",
      document.body,
    ),
  );
}

export {};
