/** The workbook of a set that this browser has, and poses and marks with its own engine. */

import { computed } from "@preact/signals";
import type { ExerciseAnswer, ExerciseQuery, Mark, PoseRequest } from "../engine/messages.ts";
import { engine } from "../store/engine.ts";
import { Task } from "../store/task.ts";
import { same } from "./control.ts";
import type { Progress } from "./progress.ts";
import type { Desk, Workbook } from "./workbook.ts";

/**
 * An answer counts as submitted only once it has its mark, and is marked even if the student turns
 * the page. Feedback is not kept, but worked out again.
 */
function deskOf(progress: Progress, variant: PoseRequest, blank: ExerciseAnswer): Desk {
  const { index } = variant;
  const task = new Task<{ mark: Mark; of: ExerciseAnswer }>();
  const attempt = () => progress.saved.value.attempts[index] ?? {};
  const grade = (answer: ExerciseAnswer, signal: AbortSignal) =>
    engine.call("grade", { ...variant, answer }, { signal });
  const repliesTo = async (queries: readonly ExerciseQuery[], signal?: AbortSignal) =>
    (await engine.call("ask", { ...variant, queries: [...queries] }, { signal })).replies;

  function markAnswer(answer: ExerciseAnswer, pressed: boolean): Promise<void> | undefined {
    return task.run(
      async (signal) => ({ mark: await grade(answer, signal), of: answer }),
      ({ mark }) => {
        const score = mark.unjudged ? null : mark.score;
        // Even the same answer is a new submission, which must be reported to a course platform.
        if (pressed) progress.attempt(index, { submitted: { ...answer }, score });
        else if (score !== attempt().score) progress.attempt(index, { submitted: answer, score });
      },
    );
  }

  return {
    get answer() {
      return attempt().draft ?? attempt().submitted ?? blank;
    },
    get changed() {
      return !!attempt().draft && !!attempt().submitted;
    },
    get hints() {
      return attempt().hints ?? 0;
    },
    get queries() {
      return this.answer.queries ?? [];
    },
    get mark() {
      return task.value?.mark;
    },
    get marking() {
      return task.running;
    },
    get fault() {
      return task.running ? undefined : task.fault?.message;
    },
    write: (draft) => progress.attempt(index, { draft }),
    showHints: (hints) => progress.attempt(index, { hints }),
    submit: (answer) => markAnswer(answer, true),
    stop: () => task.stop("stopped"),
    preview: grade,
    async ask(query) {
      const { queries } = this;
      const replies = await repliesTo([...queries, query]);
      const known = query.format
        ? queries.some(({ format, text }) => format === query.format && text === query.text)
        : replies.slice(0, -1).some(({ text, right }) => !right && text === replies.at(-1)?.text);
      if (!known) this.write({ ...this.answer, queries: [...queries, query] });
      return !known;
    },
    replies(signal) {
      return repliesTo(this.queries, signal);
    },
    watch: () =>
      computed(() => JSON.stringify(attempt().submitted)).subscribe(() => {
        const { submitted } = attempt();
        if (submitted && !same(submitted, task.value?.of)) markAnswer(submitted, false);
      }),
  };
}

export function browserWorkbook(progress: Progress): Workbook {
  const variant = (index: number) => ({ set: progress.set, index, seed: progress.saved.value.seed });
  return {
    title: progress.set.title ?? "",
    get entries() {
      const { attempts } = progress.saved.value;
      return progress.set.items.map(({ title = "", rename, lesson }, i) => ({
        title,
        renamed: rename,
        opens: !!lesson,
        score: attempts[i]?.score,
      }));
    },
    get score() {
      return progress.score.value;
    },
    get at() {
      return progress.saved.value.at;
    },
    get edition() {
      const { seed, attempts } = progress.saved.value;
      return `${seed} ${progress.starts.value} ${attempts.map(({ draw }) => draw)}`;
    },
    turn: (at) => progress.change({ at }),
    pose: (index, signal) => engine.call("pose", variant(index), { signal }),
    open: (index, blank) => deskOf(progress, variant(index), blank),
  };
}
