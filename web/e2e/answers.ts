// What the page shows between a change to the examples and its last answer. The tests count, and the benchmarks time.

import type { Page } from "@playwright/test";

export interface Answers {
  /** Milliseconds from the change until a picture answers it, and until nothing runs. */
  first: number;
  last: number;
  /** How many times the picture changed. */
  pictures: number;
  /** How many places and heights the diagram had, the one before the change included. */
  places: number;
}

/** Runs in the page, and resolves at the end of the next run. It marks the change and both answers for a trace. */
function watch(): { ended: Promise<Answers> } {
  const part = (selector: string) => document.querySelector<HTMLElement>(selector);
  const picture = () => part(".canvas svg")?.textContent;
  const place = () => `${part(".canvas")?.offsetTop} ${part(".canvas")?.offsetHeight}`;
  const places = new Set([place()]);
  let [shown, pictures, began, first] = [picture(), 0, Number.NaN, Number.NaN];
  const begin = ({ timeStamp }: Event): void => {
    if (!Number.isNaN(began)) return;
    began = timeStamp;
    performance.mark("key");
  };
  for (const change of ["beforeinput", "paste"])
    addEventListener(change, begin, { capture: true, once: true });
  const ended = new Promise<Answers>((resolve) => {
    let running = false;
    const observer = new MutationObserver(() => {
      const busy = part(".status")?.dataset.busy === "true";
      running ||= busy;
      if (!running) return;
      const now = performance.now() - began;
      if (Number.isNaN(first) && part(".figure")?.dataset.stale === "false") {
        first = now;
        performance.mark("shown");
      }
      if (picture() !== shown) [shown, pictures] = [picture(), pictures + 1];
      places.add(place());
      if (busy) return;
      performance.mark("ended");
      observer.disconnect();
      resolve({ first, last: now, pictures, places: places.size });
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  return { ended };
}

/** Watches the page while `type` changes the examples once. */
export async function watchAnswers(page: Page, type: () => Promise<unknown>): Promise<Answers> {
  const watching = await page.evaluateHandle(watch);
  await type();
  return watching.evaluate(({ ended }) => ended);
}
