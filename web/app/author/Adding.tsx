/** The ways to add to the set, and to replace it. */

import { signal, useSignal } from "@preact/signals";
import { faultOf } from "../engine/client.ts";
import type { ExerciseSet } from "../engine/messages.ts";
import { Confirm } from "../exercise/Confirm.tsx";
import { sentence } from "../store/engine.ts";
import { Button } from "../ui/Button.tsx";
import { Notice } from "../ui/Notice.tsx";
import { FileButton } from "./controls.tsx";
import { add, authored, borrowing, clear, edit } from "./draft.ts";
import { saveFile } from "./file.ts";
import { type Kind, kinds } from "./kinds.ts";
import { fromCourse, fromFile, fromPage } from "./sources.ts";

const fault = signal<string | undefined>(undefined);

async function take<T>(source: Promise<T>, use: (taken: T) => void): Promise<void> {
  fault.value = undefined;
  try {
    use(await source);
  } catch (error) {
    fault.value = sentence(faultOf(error).message);
  }
}

function takePage(kind: Kind): void {
  take(fromPage(kind), (exercise) => add([exercise]));
}

function addBlank(kind: Kind): void {
  add([{ kind, title: "", prompt: "" }]);
}

function addAll({ items, title }: Pick<ExerciseSet, "items" | "title">): void {
  add(items, title);
}

const oneSet = "This browser keeps one set at a time.";

function SaveFirst() {
  return <Button label="Save this set’s file" icon="download" onClick={() => saveFile(authored.value)} />;
}

function Others() {
  const waiting = useSignal<ExerciseSet | undefined>(undefined);
  function arrived(set: ExerciseSet): void {
    if (authored.value.items.length > 0) waiting.value = set;
    else edit(set);
  }
  const set = waiting.value;
  function settle(use?: (set: ExerciseSet) => void): void {
    waiting.value = undefined;
    if (set) use?.(set);
  }
  return (
    <>
      <Button label="The built-in course" icon="book" onClick={() => take(fromCourse(), addAll)} />
      <FileButton onPick={(file) => take(fromFile(file), arrived)} />
      {set && (
        <Confirm
          title="Open it, or add it?"
          text={`${borrowing.value ? "" : `${oneSet} `}Open the file’s set in place of this one, or add copies of its exercises.`}
          onClose={() => settle()}
        >
          <SaveFirst />
          <Button label="Add to this set" onClick={() => settle(addAll)} />
          <Button label="Open in its place" tone="primary" onClick={() => settle(edit)} />
        </Confirm>
      )}
    </>
  );
}

export function StartAnew() {
  const asking = useSignal(false);
  return (
    <div>
      <button type="button" class="inline-link" onClick={() => (asking.value = true)}>
        Start a new set
      </button>
      {asking.value && (
        <Confirm
          title="Start a new set?"
          text={`${oneSet} To come back to this one, save its file first.`}
          onClose={() => (asking.value = false)}
        >
          <SaveFirst />
          <Button label="Clear the set" tone="primary" onClick={clear} />
        </Confirm>
      )}
    </div>
  );
}

/** What an empty set shows. A borrowed one is written away from the page, and takes nothing from that. */
export function Start() {
  const [heading, lead, begin] = borrowing.value
    ? ["Write an exercise", "", addBlank]
    : [
        "Turn your page into an exercise",
        "Its model becomes the target, and its sample, learner and step come too.",
        takePage,
      ];
  return (
    <section class="author-sheet author-start author-column">
      <h2>{heading}</h2>
      <p>{lead} What should students do?</p>
      <ul>
        {Object.entries(kinds).map(([kind, { title, task }]) => (
          <li key={kind}>
            <button type="button" class="entry" onClick={() => begin(kind as Kind)}>
              <b>{title}</b> {task}
            </button>
          </li>
        ))}
      </ul>
      <div class="author-row">
        <p class="aside">Or start from</p>
        <Others />
      </div>
      {fault.value && <Notice fault text={fault.value} />}
    </section>
  );
}

export function Adding() {
  return (
    <div class="field author-adding">
      <h2 class="caption">Add</h2>
      <div class="author-row">
        {!borrowing.value && <Button label="From the page" icon="plus" onClick={() => takePage("build")} />}
        <Button label="A blank exercise" icon="pencil" onClick={() => addBlank("build")} />
        <Others />
      </div>
      {fault.value && <Notice fault text={fault.value} />}
    </div>
  );
}
