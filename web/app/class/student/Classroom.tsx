import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { Pages } from "../../exercise/Pages.tsx";
import { toggleTheme } from "../../shell/theme.ts";
import { sentence } from "../../store/engine.ts";
import { Button } from "../../ui/Button.tsx";
import { capitalised, count } from "../../ui/count.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { KeptAnswers } from "./KeptAnswers.tsx";
import { Leaving, Welcome } from "./PrivateLink.tsx";
import type { Seat } from "./seat.ts";
import { classWorkbook } from "./workbook.ts";

interface Props {
  seat: Seat;
  /** Whether the student has joined just now. */
  joined: boolean;
  onLeft: () => void;
}

/** Says that the server is out of reach, and what waits for it. */
function Connection({ seat: { stalled, waiting, barred } }: { seat: Seat }) {
  const shown = stalled.value && (waiting.length > 0 || !barred.value);
  return (
    <span class="classroom-connection" role="status">
      {shown && <Icon name="clock" />}
      {shown && (waiting.length > 0 ? `${count(waiting.length, "answer")} waiting` : "Offline")}
    </span>
  );
}

/** The exercises of a class, for a student who is in it. */
export function Classroom({ seat, joined, onLeft }: Props) {
  const book = useMemo(() => classWorkbook(seat), [seat]);
  const dialog = useSignal<"link" | "leave" | undefined>(joined ? "link" : undefined);
  const { student, platform, closed } = seat.view.value;
  const barred = seat.barred.value;
  const close = () => (dialog.value = undefined);
  return (
    <div class="classroom">
      <Pages
        book={book}
        buttons={
          <>
            <Connection seat={seat} />
            <span class="classroom-name">{student}</span>
            {!platform && (
              <Button label="Private link" icon="link" tone="quiet" onClick={() => (dialog.value = "link")} />
            )}
            <Button label="Switch between light and dark" icon="theme" bare onClick={toggleTheme} />
            {!platform && (
              <Button label="Leave" icon="leave" tone="quiet" onClick={() => (dialog.value = "leave")} />
            )}
          </>
        }
        above={
          <>
            {barred && <Notice fault text={capitalised(sentence(barred))} />}
            {closed && <Notice text="This class is closed. You can read your work, but not hand in more." />}
          </>
        }
        below={
          <KeptAnswers
            answers={seat.unsent.filter(({ refusal }) => refusal)}
            onDiscard={(id) => seat.outbox.delete(id)}
          />
        }
      />
      {dialog.value === "link" && <Welcome seat={seat} onClose={close} />}
      {dialog.value === "leave" && <Leaving seat={seat} onClose={close} onLeft={onLeft} />}
    </div>
  );
}
