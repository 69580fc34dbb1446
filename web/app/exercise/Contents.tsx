import { useSignal } from "@preact/signals";
import { useInView } from "../run/useInView.ts";
import { useAnswer } from "../store/useTask.ts";
import { Icon } from "../ui/Icon.tsx";
import { Line } from "./Prose.tsx";
import type { Entry, Workbook } from "./workbook.ts";

function Score({ score, waiting }: Entry) {
  if (waiting)
    return (
      <span class="hint contents-waiting">
        <Icon name="clock" />
        <span class="unseen">, waiting to be sent</span>
      </span>
    );
  if (score === undefined) return null;
  if (score === null) return <span class="hint">no score</span>;
  return (
    <span class="hint">
      {score === 100 ? <Icon name="check" /> : <span aria-hidden="true">{score}</span>}
      <span class="unseen">{score === 100 ? ", solved" : `, scored ${score}`}</span>
    </span>
  );
}

/** An exercise's title, in this student's letters. */
function Title({ book, index, entry }: { book: Workbook; index: number; entry: Entry }) {
  const { title, renamed } = entry;
  const { value, current } = useAnswer(
    (signal) => (renamed ? book.pose(index, signal) : undefined),
    [book, index, book.edition],
  );
  return <Line text={(current ? value?.title : title) || `Exercise ${index + 1}`} />;
}

/** The exercises with their scores. Where there is no margin for the list, it folds away. */
export function Contents({ book, onTurn }: { book: Workbook; onTurn: (index: number) => void }) {
  const { at, entries, score } = book;
  const open = useSignal(false);
  const list = useInView<HTMLOListElement>("[aria-current]", at);
  const solved = entries.filter(({ score }) => score === 100).length;
  function turn(index: number): void {
    open.value = false;
    onTurn(index);
  }
  return (
    <nav class="contents" aria-label="Contents">
      <div class="contents-progress">
        <p class="hint">
          <span>
            {solved} of {entries.length} solved
          </span>
          <span>{score === null ? "No score" : `Score ${score}`}</span>
        </p>
        {score !== null && <progress aria-label="Score of the set" max={100} value={score} />}
      </div>
      <button
        type="button"
        class="button quiet"
        aria-expanded={open.value}
        onClick={() => (open.value = !open.value)}
      >
        <Icon name="book" />
        Contents
      </button>
      <ol ref={list}>
        {entries.map((entry, i) => (
          <li key={i} class={entry.opens ? "opens" : undefined}>
            <button type="button" aria-current={i === at ? "step" : undefined} onClick={() => turn(i)}>
              <span class="hint">{i + 1}</span>
              <span>
                <Title book={book} index={i} entry={entry} />
              </span>
              <Score {...entry} />
            </button>
          </li>
        ))}
      </ol>
    </nav>
  );
}
