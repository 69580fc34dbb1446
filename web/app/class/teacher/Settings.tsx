import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { LinkField } from "../../share/Ways.tsx";
import { Button } from "../../ui/Button.tsx";
import { count } from "../../ui/count.ts";
import { Notice } from "../../ui/Notice.tsx";
import type { Marks, Rules } from "../messages.ts";
import { useAction } from "./action.ts";
import type { Classroom } from "./classroom.ts";
import { Guarded } from "./Guarded.tsx";
import "./settings.css";

/** The limits on offer. A menu, unlike a box, passes through no limit of 1 on the way to 10. */
const limits = [0, 1, 2, 3, 4, 5, 10, 20];

function Setting({ title, text, children }: { title: string; text: string; children: ComponentChildren }) {
  return (
    <li>
      <div>
        <h2>{title}</h2>
        <p class="hint" aria-live="polite">
          {text}
        </p>
      </div>
      {children}
    </li>
  );
}

export function Settings({
  room,
  marks,
  onDeleted,
}: {
  room: Classroom;
  marks: Marks;
  onDeleted: () => void;
}) {
  const { attempts, locked, closed, url, students, title } = marks;
  const { run, fault } = useAction("That was not done");
  const limiting = useAction("The limit was not changed");
  const remarked = useSignal(false);
  /** The limit that was chosen, until the server has answered. */
  const chosen = useSignal<number | undefined>(undefined);
  const rule = (rules: Partial<Rules>) => run(() => room.change("PATCH", [], rules));

  /** Arrow keys choose faster than a server answers, so the last choice is sent after any that is under way. */
  function limit(wanted: number): void {
    chosen.value = wanted;
    limiting.run(async () => {
      try {
        for (let sent: number | undefined; sent !== chosen.value; ) {
          sent = chosen.value;
          await room.change("PATCH", [], { attempts: sent });
        }
      } finally {
        chosen.value = undefined;
      }
    });
  }

  return (
    <div class="settings">
      {url && <LinkField label="Students’ link" text={url} />}
      {fault && <Notice fault text={fault} />}
      {limiting.fault && <Notice fault text={limiting.fault} />}
      <ul>
        <Setting title="Attempts" text="For each exercise. The last answer is the one that counts.">
          <select
            class="control"
            aria-label="Attempts"
            value={chosen.value ?? attempts}
            onChange={(event) => limit(Number(event.currentTarget.value))}
          >
            {[...new Set([...limits, attempts])]
              .sort((a, b) => a - b)
              .map((n) => (
                <option key={n} value={n}>
                  {n || "Any number"}
                </option>
              ))}
          </select>
        </Setting>
        {url && (
          <Setting
            title={locked ? "Joining is locked" : "Anyone with the link can join"}
            text={
              locked
                ? "Those who have joined can go on."
                : "Lock it once everyone is in, so that nobody gets more attempts under another name."
            }
          >
            <Button
              label={locked ? "Unlock joining" : "Lock joining"}
              once
              onClick={() => rule({ locked: !locked })}
            />
          </Setting>
        )}
        <Setting
          title={closed ? "The class is closed" : "The class is open"}
          text={
            closed
              ? "Students can read their work, but not change it."
              : "Once it is closed, it takes no more answers. You can reopen it."
          }
        >
          <Button
            label={closed ? "Reopen the class" : "Close the class"}
            once
            onClick={() => rule({ closed: !closed })}
          />
        </Setting>
        <Setting
          title="Marking"
          text={
            remarked.value
              ? "Every answer was sent to be marked again."
              : "A mended exercise is marked again by itself. This does it for all, as after an upgrade of Gramfold."
          }
        >
          <Button
            label="Mark everything again"
            onClick={() => run(() => room.change("POST", ["marks"]).then(() => (remarked.value = true)))}
          />
        </Setting>
        <Setting title="Deleting" text="Removes the exercises and all students’ work from the server.">
          <Guarded
            label="Delete the class"
            tone="danger"
            question="Delete the class?"
            text={`“${title}” and the work of ${count(students.length, "student")} will be gone for good. To keep the marks, download the CSV first.`}
            consent="Delete for good"
            action={() => room.request("DELETE", []).then(onDeleted)}
          />
        </Setting>
      </ul>
    </div>
  );
}
