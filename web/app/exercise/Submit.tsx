import { sentence } from "../store/engine.ts";
import { Button } from "../ui/Button.tsx";
import { count } from "../ui/count.ts";
import { Icon } from "../ui/Icon.tsx";
import { Notice } from "../ui/Notice.tsx";
import type { Desk } from "./workbook.ts";

interface Props {
  desk: Desk;
  disabled: boolean;
  onSubmit: () => void;
}

/** The button that submits an answer, and what has become of the last one. */
export function Submit({ desk, disabled, onSubmit }: Props) {
  const { marking, changed, fault, delivery, attemptsLeft, closed } = desk;
  const sending = delivery?.state === "sending";
  const standing = desk.mark ? " The mark below is for your earlier answer." : "";
  return (
    <>
      <div class="exercise-row">
        <Button label="Submit" tone="primary" disabled={disabled} onClick={onSubmit} />
        <span class="exercise-receipt" aria-live="polite">
          {delivery?.state === "received" && !changed && (
            <>
              <Icon name="check" />
              Handed in
            </>
          )}
        </span>
        {(marking || sending) && (
          <div class="exercise-row exercise-wait">
            <span class="aside">{sending ? "Sending…" : "Marking…"}</span>
            {desk.stop && <Button label="Stop" icon="stop" onClick={desk.stop} />}
          </div>
        )}
        {!marking && changed && <span class="hint">Changed since you submitted it.</span>}
        {(closed || attemptsLeft !== undefined) && (
          <span class="hint exercise-attempts">
            {closed ? "Closed" : `${attemptsLeft ? count(attemptsLeft, "attempt") : "No attempts"} left`}
          </span>
        )}
      </div>
      {delivery?.state === "waiting" && (
        <p class="exercise-waiting" role="status">
          <Icon name="clock" />
          <span>
            <b>Waiting to be sent.</b> {delivery.why}
          </span>
        </p>
      )}
      {delivery?.state === "refused" && (
        <Notice fault text={`Not handed in: ${sentence(delivery.why)}${standing}`} />
      )}
      {fault && <Notice fault text={`The answer was not marked: ${sentence(fault)}`} />}
    </>
  );
}
