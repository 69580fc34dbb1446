/** A class's set in the author's view. Its exercises keep their ids, and with them their answers. */

import { useSignal } from "@preact/signals";
import { Workshop } from "../../author/Author.tsx";
import { useBorrowed, useLeaveWarning } from "../../author/borrowing.ts";
import { Doubts, hasFaults } from "../../author/Deliver.tsx";
import { authored, delivered } from "../../author/draft.ts";
import { saveFile } from "../../author/file.ts";
import type { ExerciseSet } from "../../engine/messages.ts";
import { Confirm } from "../../exercise/Confirm.tsx";
import { engine, sentence } from "../../store/engine.ts";
import { useAnswer } from "../../store/useTask.ts";
import { Button } from "../../ui/Button.tsx";
import { count } from "../../ui/count.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { Notice } from "../../ui/Notice.tsx";
import type { Marks } from "../messages.ts";
import { useAction } from "./action.ts";
import type { Classroom } from "./classroom.ts";
import { answered } from "./scores.ts";

async function setOf(room: Classroom): Promise<ExerciseSet> {
  return engine.call("set", { text: await room.request<string>("GET", ["set"], { text: true }) });
}

/** What saving would cost. The server is asked anew, since students and other teachers have gone on meanwhile. */
async function lossesOf(room: Classroom, opened: ExerciseSet, mended: ExerciseSet): Promise<string[]> {
  const [present, { students }] = await Promise.all([setOf(room), room.request<Marks>("GET", ["marks"])]);
  const losses = present.items.flatMap(({ id, title, kind }, i) => {
    const answers = answered(students, i).length;
    const after = mended.items.find((item) => item.id === id);
    if (answers === 0 || after?.kind === kind) return [];
    const whose = `the answers of ${count(answers, "student")}`;
    return after
      ? `“${title}” becomes another kind of exercise, which ${whose} will not fit.`
      : `“${title}” is removed, so ${whose} will no longer count.`;
  });
  const overtaken = JSON.stringify(present) !== JSON.stringify(opened);
  return overtaken
    ? ["The set has been mended elsewhere since you opened it. Saving undoes that.", ...losses]
    : losses;
}

interface Props {
  room: Classroom;
  /** The place of the exercise to start at. */
  at: number;
  onDone: (saved: boolean) => void;
}

function Desk({ room, at, onDone, set }: Props & { set: ExerciseSet }) {
  const { ready, changed } = useBorrowed(set, at);
  const leaving = useSignal(false);
  const warnings = useSignal<string[] | undefined>(undefined);
  const { run, fault } = useAction("The set was not saved");
  useLeaveWarning(() => changed);
  if (!ready) return null;

  async function save(): Promise<void> {
    warnings.value = undefined;
    await room.change("PUT", ["set"], delivered.value);
    onDone(true);
  }
  async function check(): Promise<void> {
    const losses = await lossesOf(room, set, delivered.value);
    if (losses.length > 0 || hasFaults()) warnings.value = losses;
    else await save();
  }
  function leave(): void {
    if (changed) leaving.value = true;
    else onDone(false);
  }
  const blank = authored.value.items.length === 0;
  return (
    <>
      <Workshop
        title="Mend the exercises"
        aside="students see no change until you save"
        ways={
          <>
            <Button label="Back to the marks" icon="previous" tone="quiet" onClick={leave} />
            <Button
              label="Exercise file"
              icon="download"
              tone="quiet"
              disabled={blank}
              onClick={() => saveFile(authored.value)}
            />
          </>
        }
        finish={
          <Button
            label="Save and mark again"
            tone="primary"
            disabled={blank || !changed}
            onClick={() => run(check)}
          />
        }
      >
        {fault && <Notice fault text={fault} />}
      </Workshop>
      {warnings.value && (
        <Dialog title="Save the set as it is?" class="deliver" onClose={() => (warnings.value = undefined)}>
          {warnings.value.map((text, i) => (
            <Notice key={i} fault text={text} />
          ))}
          <Doubts />
          <footer>
            <Button label="Go on mending" onClick={() => (warnings.value = undefined)} />
            <Button label="Save anyway" tone="danger" onClick={() => run(save)} />
          </footer>
        </Dialog>
      )}
      {leaving.value && (
        <Confirm
          title="Leave without saving?"
          text="The class keeps its exercises as they were."
          onClose={() => (leaving.value = false)}
        >
          <Button label="Go on mending" onClick={() => (leaving.value = false)} />
          <Button label="Discard the changes" tone="danger" onClick={() => onDone(false)} />
        </Confirm>
      )}
    </>
  );
}

export function Mending(props: Props) {
  const { value, fault } = useAnswer(() => setOf(props.room), []);
  if (value) return <Desk {...props} set={value} />;
  return (
    <main class="markbook-empty">
      <h1>Mend the exercises</h1>
      {fault ? (
        <Notice fault text={`The set did not open: ${sentence(fault.message)}`} />
      ) : (
        <p role="status">Opening the set…</p>
      )}
      <Button label="Back to the marks" icon="previous" onClick={() => props.onDone(false)} />
    </main>
  );
}
