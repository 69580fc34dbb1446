import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { fileName } from "../../author/file.ts";
import { LinkField } from "../../share/Ways.tsx";
import { toggleTheme } from "../../shell/theme.ts";
import { sentence } from "../../store/engine.ts";
import { Button } from "../../ui/Button.tsx";
import { capitalised, count } from "../../ui/count.ts";
import { download } from "../../ui/download.ts";
import { Notice } from "../../ui/Notice.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import type { Marks } from "../messages.ts";
import { useAction } from "./action.ts";
import { Classroom } from "./classroom.ts";
import { Exercises } from "./Exercises.tsx";
import { Mending } from "./Mending.tsx";
import { Settings } from "./Settings.tsx";
import { forget } from "./started.ts";
import { Table } from "./Table.tsx";
import "./markbook.css";

const tabs = [
  { id: "marks", title: "Marks" },
  { id: "exercises", title: "Exercises" },
  { id: "settings", title: "Settings" },
];

function stateOf({ students, attempts, locked, closed }: Marks): string {
  const parts = [
    count(students.length, "student"),
    attempts > 0 && `${count(attempts, "attempt")} each`,
    closed ? "closed" : locked && "joining locked",
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Stands in for the marks while there are none to show. */
function Remark({ title, text, fault }: { title: string; text: string; fault?: boolean }) {
  return (
    <main class="markbook-empty">
      <h1>{title}</h1>
      <p role={fault ? "alert" : "status"}>{text}</p>
    </main>
  );
}

function Nobody({ url }: Marks) {
  return (
    <div class="markbook-empty">
      <h2>Nobody has joined yet</h2>
      <p>
        {url ? "Hand out the students’ link." : "Students join by opening this activity in the course."} Their
        names and marks appear here as they work.
      </p>
      {url && <LinkField label="Students’ link" text={url} />}
    </div>
  );
}

interface Props {
  room: Classroom;
  marks: Marks;
  onDeleted: () => void;
}

function Pages({ room, marks, onDeleted }: Props) {
  const tab = useSignal("marks");
  /** The place of the exercise at which mending starts. */
  const mending = useSignal<number | undefined>(undefined);
  const news = useSignal("");
  const saving = useAction("No CSV was made");
  useEffect(() => {
    const before = document.title;
    document.title = `Marks: ${marks.title} · Gramfold`;
    return () => {
      document.title = before;
    };
  }, [marks.title]);

  function mended(saved: boolean): void {
    mending.value = undefined;
    news.value = saved ? "The class has the mended set. Answers to a changed problem are marked again." : "";
  }
  if (mending.value !== undefined) return <Mending room={room} at={mending.value} onDone={mended} />;

  async function saveCSV(): Promise<void> {
    const text = await room.request<string>("GET", ["marks.csv"], { text: true });
    // Without the byte order mark, Excel misreads any name that is not ASCII.
    download(fileName(`${marks.title} marks`, "csv"), "text/csv", `\uFEFF${text}`);
  }
  const mend = marks.author ? (at: number) => (mending.value = at) : undefined;
  const fault = room.fault.value;
  return (
    <div class="markbook" style={{ "--columns": marks.exercises.length }}>
      <header class="masthead">
        <div>
          <h1>{marks.title}</h1>
          <p class="hint">{stateOf(marks)}</p>
        </div>
        <nav aria-label="Page">
          {mend && <Button label="Mend the exercises" icon="pencil" tone="quiet" onClick={() => mend(0)} />}
          <Button label="Download CSV" icon="download" tone="quiet" onClick={() => saving.run(saveCSV)} />
          <Button label="Switch between light and dark" icon="theme" bare onClick={toggleTheme} />
        </nav>
      </header>
      <main>
        {fault && <Notice fault text={`These marks may be out of date: ${sentence(fault.message)}`} />}
        {saving.fault && <Notice fault text={saving.fault} />}
        {news.value && (
          <Notice text={news.value}>
            <Button label="Dismiss" icon="close" bare onClick={() => (news.value = "")} />
          </Notice>
        )}
        <Tabs label="The class" tabs={tabs} selected={tab.value} onSelect={(id) => (tab.value = id)}>
          {tab.value === "marks" &&
            (marks.students.length > 0 ? <Table room={room} marks={marks} /> : <Nobody {...marks} />)}
          {tab.value === "exercises" && <Exercises marks={marks} onMend={mend} />}
          {tab.value === "settings" && <Settings room={room} marks={marks} onDeleted={onDeleted} />}
        </Tabs>
      </main>
    </div>
  );
}

/** The teacher's view of a class. */
export function Markbook({ id, secret }: { id: string; secret: string }) {
  const room = useMemo(() => new Classroom(id, secret), [id, secret]);
  const deleted = useSignal(false);
  useEffect(() => (deleted.value ? undefined : room.watch()), [room, deleted.value]);

  function onDeleted(): void {
    forget(id);
    deleted.value = true;
  }
  const [marks, fault] = [room.marks.value, room.fault.value];
  if (deleted.value)
    return (
      <Remark
        title="The class is deleted"
        text="Its exercises, students and answers are gone from the server."
      />
    );
  if (marks) return <Pages room={room} marks={marks} onDeleted={onDeleted} />;
  if (fault)
    return <Remark fault title="The class did not open" text={capitalised(sentence(fault.message))} />;
  return null;
}
