// Shows what a term means while it is pointed at or focused, or after a tap, in the page and in the manual.
// A term is any element whose data-term is the anchor of a heading in docs/glossary.md.

import "./terms.css";

export type Glossary = Record<string, { title: string; html: string }>;

/** A pointer that only crosses a term opens nothing, and one on its way to the tip does not close it. */
const delayMs = 200;
const gap = 8;

function termAt(target: EventTarget | null): HTMLElement | undefined {
  return (target instanceof Element && target.closest<HTMLElement>("[data-term]")) || undefined;
}

/** Puts the tip under the term, or over it where there is no room, and within the window. */
function place(tip: HTMLElement, term: HTMLElement): void {
  const { left, top, bottom } = term.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const fitsBelow = bottom + 2 * gap + tip.offsetHeight <= clientHeight;
  tip.style.left = `${Math.max(gap, Math.min(left - gap, clientWidth - tip.offsetWidth - gap))}px`;
  tip.style.top = `${fitsBelow ? bottom + gap : Math.max(gap, top - gap - tip.offsetHeight)}px`;
}

/** The glossary at `address` is fetched when a term is first asked about. */
export function explainTerms(address: URL): void {
  const tip = Object.assign(document.createElement("div"), { id: "term-tip", popover: "manual" });
  tip.setAttribute("role", "tooltip");
  let glossary: Glossary | undefined;
  let asked: HTMLElement | undefined;
  let timer: number | undefined;
  // The page may take a term away while it is explained.
  const removals = new MutationObserver(() => asked?.isConnected || show(undefined));

  async function show(term: HTMLElement | undefined): Promise<void> {
    clearTimeout(timer);
    if (term === asked) return;
    asked?.removeAttribute("aria-describedby");
    removals.disconnect();
    tip.remove();
    asked = term;
    if (!term) return;
    glossary ??= await fetch(address)
      .then((response) => response.json())
      .catch(() => undefined);
    if (asked !== term || !term.isConnected) return;
    const entry = glossary?.[term.dataset.term ?? ""];
    tip.innerHTML = entry
      ? `<b>${entry.title}.</b> ${entry.html}`
      : "The glossary did not load. Check your connection.";
    // Outside a modal dialog the tip could not be pointed at, and outside a landmark it would be missed.
    (term.closest("dialog, main") ?? document.body).append(tip);
    tip.showPopover();
    place(tip, term);
    term.setAttribute("aria-describedby", tip.id);
    removals.observe(document.body, { childList: true, subtree: true });
  }

  const inTip = (target: EventTarget | null) => target instanceof Node && tip.contains(target);
  addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType === "touch") return;
    clearTimeout(timer);
    const term = termAt(target);
    if (inTip(target) || (!term && (!asked || asked.matches(":focus-visible")))) return;
    timer = window.setTimeout(() => show(term), delayMs);
  });
  addEventListener("pointerdown", ({ target }) => inTip(target) || termAt(target) || show(undefined), true);
  addEventListener("click", ({ target }) => termAt(target) && show(termAt(target)));
  addEventListener("focusin", ({ target }) => show(termAt(target)));
  addEventListener("scroll", () => asked && tip.isConnected && place(tip, asked), true);
  addEventListener(
    "keydown",
    (event) => {
      const pressed = event.key === "Enter" || event.key === " " ? termAt(event.target) : undefined;
      if (!pressed && !(event.key === "Escape" && asked)) return;
      event.preventDefault(); // The page does not scroll, and a dialog around the term stays open.
      show(pressed);
    },
    true,
  );
}
