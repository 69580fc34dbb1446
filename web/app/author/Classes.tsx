/** Starting a class, and the way back to those that this browser has started. */

import { useSignal } from "@preact/signals";
import { useAction } from "../class/teacher/action.ts";
import { forget, type Started, start, started } from "../class/teacher/started.ts";
import { when } from "../class/teacher/when.ts";
import type { ExerciseSet } from "../engine/messages.ts";
import { Confirm } from "../exercise/Confirm.tsx";
import { LinkField } from "../share/Ways.tsx";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Notice } from "../ui/Notice.tsx";

function Links({ entry, focused }: { entry: Started; focused?: boolean }) {
  return (
    <>
      <LinkField label="Students’ link" hint="hand this out" text={entry.url} focused={focused} />
      <LinkField label="Teacher’s link" hint="keep this secret" text={entry.teacher}>
        It opens every mark and target. Keep a copy: it cannot be had again from the server.
        {!entry.unsaved && " This browser remembers it, under Your classes."}
      </LinkField>
      {entry.unsaved && (
        <Notice fault text="This browser is not keeping the teacher’s link. Copy it before you leave." />
      )}
    </>
  );
}

/** It opens another tab, so that the links stay on show. */
function TeacherLink({ entry, primary }: { entry: Started; primary?: boolean }) {
  return (
    <a class={primary ? "button primary" : "button"} href={entry.teacher} target="_blank" rel="noopener">
      Open the teacher’s view
      <Icon name="outward" />
    </a>
  );
}

/** Deliver's first offer, or else the latest class that has this set. */
export function ClassOffer({ set }: { set: ExerciseSet }) {
  const fresh = useSignal(false);
  const { run, running, fault } = useAction("No class was started");
  const entry = started.value.find((entry) => entry.set === set.id);
  const begin = () => run(() => start(set).then(() => (fresh.value = true)));
  return (
    <section class="deliver-way deliver-class" aria-label="A class">
      <h3>{entry ? `Your class, started ${when(entry.time)}` : "A class"}</h3>
      {entry ? (
        <Links key={`${entry.id} ${fresh.value}`} entry={entry} focused={fresh.value} />
      ) : (
        <p>
          Students join by a link, and you see their marks and answers as they come. The set is uploaded to{" "}
          {location.host}, which does the marking and keeps the targets to itself.
        </p>
      )}
      {entry && !fresh.value && (
        <p class="hint">
          It has the set as it was then. To change its exercises, mend them in the teacher’s view.
        </p>
      )}
      <div class="author-row">
        {entry && <TeacherLink entry={entry} primary />}
        {!fresh.value && (
          <Button
            label={running ? "Starting…" : entry ? "Start another class" : "Start a class"}
            tone={entry ? "plain" : "primary"}
            onClick={begin}
          />
        )}
      </div>
      {fault && <Notice fault text={fault} />}
    </section>
  );
}

function Remembered({ entry }: { entry: Started }) {
  const asking = useSignal(false);
  return (
    <section class="deliver-way deliver-class">
      <h3>
        {entry.title} <span class="hint">{when(entry.time)}</span>
      </h3>
      <Links entry={entry} />
      <div class="author-row">
        <TeacherLink entry={entry} />
        <Button label="Forget it here" tone="quiet" onClick={() => (asking.value = true)} />
      </div>
      {asking.value && (
        <Confirm
          title="Forget this class here?"
          text="The class goes on, but this browser loses the teacher’s link. Without a copy of that, you cannot see its marks again."
          onClose={() => (asking.value = false)}
        >
          <Button label="Forget the class" tone="danger" onClick={() => forget(entry.id)} />
        </Confirm>
      )}
    </section>
  );
}

export function StartedClasses() {
  const open = useSignal(false);
  return (
    <>
      {started.value.length > 0 && (
        <Button label="Your classes" icon="cap" tone="quiet" onClick={() => (open.value = true)} />
      )}
      {open.value && (
        <Dialog title="Your classes" class="deliver" onClose={() => (open.value = false)}>
          {started.value.map((entry) => (
            <Remembered key={entry.id} entry={entry} />
          ))}
          {started.value.length === 0 && <p class="aside">This browser remembers no class.</p>}
        </Dialog>
      )}
    </>
  );
}
