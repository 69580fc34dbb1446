import type { ExerciseSet } from "../engine/messages.ts";
import { Open } from "../files/Open.tsx";
import { embedded, linkTo } from "../share/address.ts";
import { toggleTheme } from "../shell/theme.ts";
import { useTitle } from "../shell/title.ts";
import { Button } from "../ui/Button.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Lesson } from "./Lesson.tsx";
import { closeSet, withAnswers } from "./opened.ts";

/** A set on the site itself, with the ways out of it. */
export function Study({ set }: { set: ExerciseSet }) {
  useTitle(set.title || "Exercises");
  return (
    <Lesson set={set}>
      {(progress) =>
        embedded ? (
          <a
            class="embed-open"
            href={linkTo(withAnswers(location.hash, progress.file()))}
            target="_blank"
            rel="noopener"
          >
            Open in Gramfold
            <Icon name="outward" />
          </a>
        ) : (
          <>
            <Open />
            <Button label="Switch between light and dark" icon="theme" bare onClick={toggleTheme} />
            <Button label="Back to Gramfold" icon="close" tone="quiet" onClick={closeSet} />
          </>
        )
      }
    </Lesson>
  );
}
