import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Line } from "../exercise/Prose.tsx";
import { Button } from "../ui/Button.tsx";
import { count } from "../ui/count.ts";
import { Field } from "../ui/Field.tsx";
import { Notice } from "../ui/Notice.tsx";
import { Adding, Start, StartAnew } from "./Adding.tsx";
import { StartedClasses } from "./Classes.tsx";
import { Deliver } from "./Deliver.tsx";
import { authored, borrowing, delivered, index, loss, retitle, select, undo, unsaved } from "./draft.ts";
import { Form } from "./Form.tsx";
import { titleOf } from "./kinds.ts";
import { Preview } from "./Preview.tsx";
import { VerdictMark } from "./Verdict.tsx";
import { keepVetting } from "./vetting.ts";
import "./author.css";

function Contents() {
  const { title, items } = authored.value;
  const list = useRef<HTMLOListElement>(null);
  // Scrolling the list alone leaves the page where the author is.
  useEffect(() => {
    const row = list.current?.children[index.value];
    if (row instanceof HTMLElement) list.current?.scrollTo(0, row.offsetTop - list.current.clientHeight / 2);
  }, [index.value]);
  return (
    <section class="author-contents author-column" aria-label="The set">
      <Field title="Set" hint={count(items.length, "exercise")}>
        <input
          class="control"
          aria-label="Title of the set"
          placeholder={delivered.value.title}
          value={title}
          onInput={(event) => retitle(event.currentTarget.value)}
        />
        <ol ref={list}>
          {items.map((exercise, i) => (
            <li key={i}>
              <button type="button" class="entry" aria-current={i === index.value} onClick={() => select(i)}>
                <span class="hint">{i + 1}</span>
                <span>
                  <Line text={titleOf(exercise)} />
                </span>
                <VerdictMark exercise={exercise} />
              </button>
            </li>
          ))}
        </ol>
      </Field>
      <Adding />
      {!borrowing.value && <StartAnew />}
    </section>
  );
}

function Desk() {
  const exercise = authored.value.items[index.value];
  const desk = useRef<HTMLElement>(null);
  // The button that led here is gone, and its focus with it.
  useEffect(() => {
    if (document.activeElement === document.body) desk.current?.focus({ preventScroll: true });
  }, [!exercise]);
  return (
    <main ref={desk} tabIndex={-1} class={exercise ? "author-desk" : "author-desk blank"}>
      {exercise && <Contents />}
      {exercise ? <Form exercise={exercise} /> : <Start />}
      <div class="author-notices author-column">
        {unsaved.value && (
          <Notice
            fault
            text="This browser is not keeping the set. Save its file from Deliver before you leave."
          />
        )}
        {loss.value && (
          <Notice text={loss.value.message}>
            <Button label="Undo" icon="undo" onClick={undo} />
            <Button label="Dismiss" icon="close" bare onClick={() => (loss.value = undefined)} />
          </Notice>
        )}
      </div>
    </main>
  );
}

interface Props {
  title: string;
  aside: string;
  /** Buttons for the masthead, before Preview. */
  ways: ComponentChildren;
  /** The primary button. */
  finish: ComponentChildren;
  /** A notice, under the buttons. */
  children?: ComponentChildren;
}

/** Writing a set of exercises and trying it, wherever it then goes. */
export function Workshop({ title, aside, ways, finish, children }: Props) {
  const previewing = useSignal(false);
  useEffect(keepVetting, []);
  const set = delivered.value;
  const blank = set.items.length === 0;
  return (
    <div class="author">
      <header class="masthead">
        <h1>{title}</h1>
        <p class="aside">{aside}</p>
        <nav aria-label="Page">
          {ways}
          <Button
            label={previewing.value ? "Edit" : "Preview"}
            icon={previewing.value ? "pencil" : "play"}
            disabled={blank}
            onClick={() => (previewing.value = !previewing.value)}
          />
          {finish}
        </nav>
        {children}
      </header>
      {previewing.value && !blank ? <Preview set={set} at={index.value} /> : <Desk />}
    </div>
  );
}

/** The set that this browser keeps, and the ways to hand it out. */
export function Author({ onLeave }: { onLeave: () => void }) {
  const delivering = useSignal(false);
  const set = delivered.value;
  return (
    <>
      <Workshop
        title="Exercises"
        aside="written here, and kept in this browser"
        ways={
          <>
            <Button label="Back to the page" icon="previous" tone="quiet" onClick={onLeave} />
            <StartedClasses />
          </>
        }
        finish={
          <Button
            label="Deliver"
            tone="primary"
            disabled={set.items.length === 0}
            onClick={() => (delivering.value = true)}
          />
        }
      />
      {delivering.value && <Deliver set={set} onClose={() => (delivering.value = false)} />}
    </>
  );
}
