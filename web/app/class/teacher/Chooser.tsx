/** Deep Linking: an instructor chooses or writes a set, within a course platform's frame. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Workshop } from "../../author/Author.tsx";
import { useBorrowed, useLeaveWarning } from "../../author/borrowing.ts";
import { FileButton } from "../../author/controls.tsx";
import { Doubts, hasFaults } from "../../author/Deliver.tsx";
import { authored, delivered, empty, kept } from "../../author/draft.ts";
import { finished, saveFile } from "../../author/file.ts";
import { kinds, titleOf } from "../../author/kinds.ts";
import { fromCourse, fromFile } from "../../author/sources.ts";
import type { ExerciseSet } from "../../engine/messages.ts";
import { Line } from "../../exercise/Prose.tsx";
import { sentence } from "../../store/engine.ts";
import { useTask } from "../../store/useTask.ts";
import { Button } from "../../ui/Button.tsx";
import { count } from "../../ui/count.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { request } from "../api.ts";
import { useAction } from "./action.ts";
import "./chooser.css";

/** A set to choose from. */
interface Offer {
  set: ExerciseSet;
  remark?: string;
}

const courseRemark =
  "The built-in course is public, and so are its targets. For marks that count, edit them or write your own.";

interface ListProps {
  set: ExerciseSet;
  /** The places of the exercises that are left out. */
  dropped: ReadonlySet<number>;
  onDrop: (dropped: ReadonlySet<number>) => void;
  children: ComponentChildren;
}

function List({ set: { items }, dropped, onDrop, children }: ListProps) {
  function toggle(i: number): void {
    const next = new Set(dropped);
    if (!next.delete(i)) next.add(i);
    onDrop(next);
  }
  return (
    <>
      <div class="chooser-count">
        <p role="status">
          {items.length - dropped.size} of {count(items.length, "exercise")}
        </p>
        <Button label="All" tone="quiet" onClick={() => onDrop(new Set())} />
        <Button label="None" tone="quiet" onClick={() => onDrop(new Set(items.keys()))} />
        {children}
      </div>
      <ol class="chooser-list" aria-label="Exercises">
        {items.map((item, i) => (
          <li key={i}>
            <label class="check">
              <input type="checkbox" checked={!dropped.has(i)} onChange={() => toggle(i)} />
              <span>
                <Line text={titleOf(item)} />
              </span>
              <span class="hint">{kinds[item.kind].title}</span>
            </label>
          </li>
        ))}
      </ol>
    </>
  );
}

interface WritingProps {
  set: ExerciseSet;
  onBack: (written: ExerciseSet, changed: boolean) => void;
  onAdd: (set: ExerciseSet) => void;
  adding: boolean;
  fault?: string;
}

const addLabel = "Add to the course";

function Writing({ set, onBack, onAdd, adding, fault }: WritingProps) {
  const { ready, changed } = useBorrowed(set);
  const doubting = useSignal(false);
  if (!ready) return null;
  function add(): void {
    doubting.value = false;
    onAdd(delivered.value);
  }
  function check(): void {
    if (hasFaults()) doubting.value = true;
    else add();
  }
  const blank = authored.value.items.length === 0;
  return (
    <>
      <Workshop
        title="Write exercises"
        aside="kept once you add them to the course"
        ways={
          <Button
            label="Back to the choice"
            icon="previous"
            tone="quiet"
            onClick={() => onBack(authored.value, changed)}
          />
        }
        finish={<Button label={addLabel} tone="primary" disabled={blank || adding} onClick={check} />}
      >
        {fault && (
          <Notice fault text={fault}>
            <Button label="Save this set’s file" icon="download" onClick={() => saveFile(authored.value)} />
          </Notice>
        )}
      </Workshop>
      {doubting.value && (
        <Dialog title="Add the set as it is?" class="deliver" onClose={() => (doubting.value = false)}>
          <Doubts />
          <footer>
            <Button label="Add it anyway" tone="primary" onClick={add} />
          </footer>
        </Dialog>
      )}
    </>
  );
}

export function Chooser({ secret }: { secret: string }) {
  const offer = useTask<Offer>();
  const dropped = useSignal<ReadonlySet<number>>(new Set());
  const title = useSignal("");
  /** The set with which the author's view starts, while that is on show. */
  const writing = useSignal<ExerciseSet | undefined>(undefined);
  /** What came back from the author's view. It stays on offer, so that another choice loses nothing. */
  const written = useSignal<ExerciseSet | undefined>(undefined);
  const sent = useRef(false);
  const adding = useAction("The set was not added");
  useLeaveWarning(
    () => !sent.current && (!!written.value || (!!writing.value && authored.value.items.length > 0)),
  );

  function take(source: ExerciseSet | Promise<ExerciseSet>, remark?: string): void {
    offer.run(
      async () => ({ set: await source, remark }),
      ({ set }) => {
        dropped.value = new Set();
        title.value = set.title;
      },
    );
  }
  const takeCourse = () => take(fromCourse(), courseRemark);
  useEffect(takeCourse, []);

  function add(set: ExerciseSet): void {
    adding.run(async () => {
      const { url } = await request<{ url: string }>("POST", "lti/choice", { key: secret, body: set });
      sent.current = true;
      location.href = url;
    });
  }
  const busy = adding.running || sent.current;

  function back(set: ExerciseSet, changed: boolean): void {
    writing.value = undefined;
    if (!changed || set.items.length === 0) return;
    written.value = set;
    take(set);
  }
  if (writing.value)
    return <Writing set={writing.value} onBack={back} onAdd={add} adding={busy} fault={adding.fault} />;

  const { set = empty, remark } = offer.value ?? {};
  const chosen = { ...set, title: title.value, items: set.items.filter((_, i) => !dropped.value.has(i)) };
  const none = offer.running || chosen.items.length === 0;
  const own = written.value;
  return (
    <div class="chooser">
      <header class="masthead">
        <h1>Choose exercises</h1>
        <nav aria-label="Page">
          <Button
            label={addLabel}
            tone="primary"
            disabled={none || busy}
            onClick={() => add(finished(chosen))}
          />
        </nav>
        {adding.fault && <Notice fault text={adding.fault} />}
      </header>
      <main>
        <section class="chooser-sources" aria-label="Sources">
          <Button label="The built-in course" icon="book" onClick={takeCourse} />
          <FileButton onPick={(file) => take(fromFile(file))} />
          {kept.value.items.length > 0 && (
            <Button label="The set in this browser" icon="clock" onClick={() => take(kept.value)} />
          )}
          {own && <Button label="What you wrote" icon="undo" onClick={() => take(own)} />}
          <Button label="Write your own" icon="pencil" onClick={() => (writing.value = own ?? empty)} />
        </section>
        {offer.fault && <Notice fault text={sentence(offer.fault.message)} />}
        {!offer.value && offer.running && <p class="aside">Opening the built-in course…</p>}
        {offer.value && (
          <section class="author-sheet" aria-label="The set">
            <input
              class="control author-title"
              aria-label="Title of the set"
              placeholder={finished(chosen).title}
              value={title.value}
              onInput={(event) => (title.value = event.currentTarget.value)}
            />
            {remark && <p class="hint">{remark}</p>}
            <List set={set} dropped={dropped.value} onDrop={(next) => (dropped.value = next)}>
              <Button
                label="Edit or preview"
                icon="pencil"
                tone="quiet"
                disabled={none}
                onClick={() => (writing.value = chosen)}
              />
            </List>
          </section>
        )}
      </main>
    </div>
  );
}
