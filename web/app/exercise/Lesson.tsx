import type { ComponentChildren } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { ExerciseSet } from "../engine/messages.ts";
import { sentence } from "../store/engine.ts";
import { useAnswer } from "../store/useTask.ts";
import { Notice } from "../ui/Notice.tsx";
import { browserWorkbook } from "./browser.ts";
import { HandIn } from "./HandIn.tsx";
import { browserKeeper, type Keeper } from "./keeper.ts";
import { Pages } from "./Pages.tsx";
import { Progress } from "./progress.ts";

interface Props {
  set: ExerciseSet;
  /** Picks the variants. By default one is drawn at the first visit, and kept with the answers. */
  seed?: string;
  /** By default the browser's storage. */
  keeper?: Keeper;
  /** Leaves out the masthead and the download, to stand within another view. */
  preview?: boolean;
  /** Buttons for the masthead. */
  children?: (progress: Progress) => ComponentChildren;
}

/** A set of exercises that this browser poses and marks. */
export function Lesson(props: Props) {
  const { set, keeper: given } = props;
  const { value, fault, current } = useAnswer(() => (given ? undefined : browserKeeper(set)), [set, given]);
  const keeper = given ?? (current ? value : undefined);
  if (keeper) return <Kept {...props} keeper={keeper} />;
  return fault ? <Notice fault text={`Your kept answers did not open: ${sentence(fault.message)}`} /> : null;
}

function Kept({ set, seed, keeper, preview, children }: Props & { keeper: Keeper }) {
  const progress = useMemo(() => new Progress(set, keeper, seed), [set, seed, keeper]);
  useEffect(() => {
    const done = new AbortController();
    progress.watch(done.signal);
    return () => done.abort();
  }, [progress]);
  const book = useMemo(() => browserWorkbook(progress), [progress]);
  return (
    <Pages
      book={book}
      preview={preview}
      buttons={children?.(progress)}
      below={progress.loss.value && <Notice fault text={progress.loss.value} />}
      foot={!preview && <HandIn progress={progress} />}
    />
  );
}
