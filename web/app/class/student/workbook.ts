/** The workbook of a class, whose server poses, marks and replies. */

import { computed, signal } from "@preact/signals";
import type { ExerciseAnswer } from "../../engine/messages.ts";
import { same } from "../../exercise/control.ts";
import type { Delivery, Desk, Workbook } from "../../exercise/workbook.ts";
import { readJSON, write } from "../../store/storage.ts";
import type { Work } from "../messages.ts";
import type { Seat } from "./seat.ts";

/** What will become of an answer that waits. */
function prospect({ barred, outbox, view }: Seat): string {
  if (outbox.fragile)
    return barred.value
      ? "This browser cannot keep your answer, so copy it before you leave this page."
      : "The server did not answer. Keep this page open: this browser cannot keep your answer.";
  if (!barred.value)
    return "The server did not answer. Your answer is kept in this browser, and is sent by itself while this class is open here.";
  const way = view.value.platform ? "the exercises again from your course" : "your new private link here";
  return `Your answer is kept in this browser, and is sent when you open ${way}.`;
}

function deskOf(seat: Seat, slot: number, blank: ExerciseAnswer): Desk {
  const work = (): Work => seat.item(slot)?.work ?? { attempts: 0 };
  const unsent = () => seat.unsent.findLast((unsent) => unsent.slot === slot);
  const waiting = () => seat.waiting.findLast((unsent) => unsent.slot === slot);
  /** The server has the log, so an answer here has none. */
  const submitted = () =>
    waiting()?.answer ?? (work().answer && { text: "", ...work().answer, queries: undefined });

  function delivery(): Delivery | undefined {
    const last = unsent();
    if (!last) return work().answer && { state: "received" };
    if (last.refusal) return { state: "refused", why: last.refusal };
    return seat.stalled.value || seat.barred.value
      ? { state: "waiting", why: prospect(seat) }
      : { state: "sending" };
  }

  return {
    get answer() {
      return seat.sketch(slot).draft ?? unsent()?.answer ?? submitted() ?? blank;
    },
    get changed() {
      return !!submitted() && !same(this.answer, submitted());
    },
    get hints() {
      return seat.sketch(slot).hints ?? 0;
    },
    get queries() {
      return work().queries ?? [];
    },
    get mark() {
      return delivery()?.state === "waiting" ? undefined : work().mark;
    },
    get marking() {
      return !!work().pending && !waiting();
    },
    get delivery() {
      return delivery();
    },
    get attemptsLeft() {
      const { attempts } = seat.view.value;
      return attempts ? Math.max(0, attempts - work().attempts) : undefined;
    },
    get closed() {
      return seat.view.value.closed;
    },
    write: (draft) => seat.write(slot, { draft }),
    showHints: (hints) => seat.write(slot, { hints }),
    submit(answer) {
      // A second press must not use a second attempt.
      const repeated = same(answer, submitted()) && (waiting() || seat.view.value.attempts);
      return repeated ? seat.send() : seat.submit(slot, answer);
    },
    ask: (query) => seat.ask(slot, query),
    replies: () => work().replies ?? [],
  };
}

export function classWorkbook(seat: Seat): Workbook {
  const slot = signal(readJSON<number>(seat.bookmark));
  const items = () => seat.view.value.items;
  const at = computed(() =>
    Math.max(
      0,
      items().findIndex((item) => item.slot === slot.value),
    ),
  );
  const edition = computed(() => JSON.stringify({ ...items()[at.value], work: undefined }));
  return {
    get title() {
      return seat.view.value.title;
    },
    get entries() {
      return items().map(({ slot, title, posed, work: { mark } }) => ({
        title: posed?.title ?? title,
        opens: !!posed?.lesson,
        score: mark && (mark.unjudged ? null : mark.score),
        waiting: seat.stalled.value && seat.waiting.some((unsent) => unsent.slot === slot),
      }));
    },
    get score() {
      return seat.view.value.score;
    },
    get at() {
      return at.value;
    },
    get edition() {
      return edition.value;
    },
    turn(to) {
      slot.value = items()[to]?.slot;
      write(seat.bookmark, `${slot.value}`);
    },
    async pose(index) {
      const { posed } = items()[index] ?? {};
      if (!posed) throw new Error("it has a fault, so tell your teacher");
      return posed;
    },
    open: (index, blank) => deskOf(seat, items()[index]?.slot ?? -1, blank),
  };
}
