import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../ui/Button.tsx";
import { Contents } from "./Contents.tsx";
import { Exercise } from "./Exercise.tsx";
import type { Workbook } from "./workbook.ts";
import "../shell/shell.css";
import "./lesson.css";

interface Props {
  book: Workbook;
  /** Leaves out the masthead, to stand within another view. */
  preview?: boolean;
  /** Buttons for the masthead. */
  buttons?: ComponentChildren;
  /** What stands above the exercise, below it, and beside the buttons that turn the page. */
  above?: ComponentChildren;
  below?: ComponentChildren;
  foot?: ComponentChildren;
}

/** A workbook as a student goes through it. */
export function Pages({ book, preview, buttons, above, below, foot }: Props) {
  const { at } = book;
  const root = useRef<HTMLDivElement>(null);
  const turned = useRef(false);
  function turn(to: number): void {
    turned.current = true;
    book.turn(to);
  }
  useLayoutEffect(() => {
    if (!turned.current) return;
    root.current?.querySelector<HTMLElement>(".exercise")?.focus({ preventScroll: true });
    if (preview) root.current?.scrollIntoView();
    else scrollTo(0, 0);
  }, [at]);

  const last = book.entries.length - 1;
  const Page = preview ? "div" : "main";
  return (
    <div ref={root} class="lesson">
      {!preview && (
        <header class="masthead">
          <h1>{book.title || "Exercises"}</h1>
          {buttons && <nav aria-label="Page">{buttons}</nav>}
        </header>
      )}
      <div class="lesson-panes">
        {last > 0 && <Contents book={book} onTurn={turn} />}
        <Page class="lesson-page">
          {above}
          <Exercise key={`${at} ${book.edition}`} book={book} index={at} />
          {below}
          <div class="lesson-foot">
            {last > 0 && (
              <div>
                <Button label="Previous" icon="previous" disabled={at === 0} onClick={() => turn(at - 1)} />
                <Button label="Next" icon="next" disabled={at === last} onClick={() => turn(at + 1)} />
              </div>
            )}
            {foot}
          </div>
        </Page>
      </div>
    </div>
  );
}
