import { useSignal } from "@preact/signals";
import { hasClasses } from "../class/api.ts";
import { faultOf } from "../engine/client.ts";
import type { ExerciseSet } from "../engine/messages.ts";
import { scormZip } from "../scorm/package.ts";
import { Ways } from "../share/Ways.tsx";
import { engine, sentence } from "../store/engine.ts";
import { useAnswer } from "../store/useTask.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { download } from "../ui/download.ts";
import { Notice } from "../ui/Notice.tsx";
import { ClassOffer } from "./Classes.tsx";
import { authored } from "./draft.ts";
import { fileName, saveFile, textOf } from "./file.ts";
import { titleOf } from "./kinds.ts";
import { wordsOf } from "./Verdict.tsx";
import { verdictOn } from "./vetting.ts";

/** Whether an exercise is known to have no solution, or none that could be found. */
export function hasFaults(): boolean {
  return authored.value.items.some((exercise) => (verdictOn(exercise)?.solvable ?? "yes") !== "yes");
}

/** What the author should know before students see the set. */
export function Doubts() {
  return (
    <>
      {authored.value.items.map((exercise, i) => {
        const verdict = verdictOn(exercise);
        const name = `Exercise ${i + 1}, “${titleOf(exercise)}”`;
        if (verdict && verdict.solvable !== "yes") {
          return <Notice key={i} fault text={`${name}. ${wordsOf(verdict).join(" ")}`} />;
        }
        return !exercise.prompt.trim() && <Notice key={i} text={`${name}, has no prompt.`} />;
      })}
    </>
  );
}

export function Deliver({ set, onClose }: { set: ExerciseSet; onClose: () => void }) {
  const link = useAnswer((signal) => engine.call("share", { state: { exercise: set } }, { signal }), [set]);
  const status = useSignal("");
  const file = textOf(set);

  async function saveZip(): Promise<void> {
    status.value = "Making the zip…";
    try {
      // The player reads the file in just this way.
      await engine.call("set", { text: file });
      const name = fileName(set.title, "zip");
      download(name, "application/zip", await scormZip(set.title, file));
      status.value = `Made ${name}.`;
    } catch (error) {
      status.value = `No zip was made: ${sentence(faultOf(error).message)}`;
    }
  }

  return (
    <Dialog title="Deliver" class="deliver" onClose={onClose}>
      <Doubts />
      {hasClasses && <ClassOffer set={set} />}
      <div class="deliver-way">
        {hasClasses && <h3>Without a class</h3>}
        <p class="aside">
          In a zip, a link or an embed, marks are made in the student’s browser, where the targets can be dug
          out. They suit practice and homework, not exams.
        </p>
        {!hasClasses && (
          <p class="hint">
            A class keeps the targets on a server and collects the marks. This site has none: classes need{" "}
            <code>gramfold serve</code>.
          </p>
        )}
      </div>
      <div class="deliver-file">
        <Button label="SCORM zip" icon="download" tone={hasClasses ? "plain" : "primary"} onClick={saveZip} />
        <p class="hint">For Moodle, Canvas or Open edX. It sends each student’s mark to the gradebook.</p>
        <Button label="Exercise file" icon="download" onClick={() => saveFile(authored.value)} />
        <p class="hint">
          To keep, to edit later, and to mark again with <code>gramfold grade</code>.
        </p>
      </div>
      {link.fault && <Notice fault text={`No link was made: ${sentence(link.fault.message)}`} />}
      {link.current && link.value && (
        <Ways
          key={link.value.fragment}
          fragment={link.value.fragment}
          title={set.title}
          holds="the exercises"
          drawable={false}
          height={720}
          onCopy={(what, copied) => (status.value = `${what} ${copied ? "copied" : "ready to copy"}.`)}
        />
      )}
      <p role="status">{status.value}</p>
    </Dialog>
  );
}
