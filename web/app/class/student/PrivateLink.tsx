/** The dialogs that give a student their private link. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { linkTo } from "../../share/address.ts";
import { CopyField } from "../../share/Ways.tsx";
import { Button } from "../../ui/Button.tsx";
import { count } from "../../ui/count.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { studentFragment } from "../address.ts";
import { forget } from "./memory.ts";
import type { Seat } from "./seat.ts";

interface Props {
  seat: Seat;
  onClose: () => void;
}

interface LinkProps extends Props {
  title: string;
  text: string;
  warning?: string;
  /** The buttons. */
  children: ComponentChildren;
}

function LinkDialog({ seat, title, text, warning, onClose, children }: LinkProps) {
  const said = useSignal("");
  return (
    <Dialog title={title} class="private-link" onClose={onClose}>
      <p>{text}</p>
      <CopyField
        label="Private link"
        text={linkTo(studentFragment(seat.id, seat.key))}
        onCopy={(_, copied) => (said.value = copied ? "Link copied" : "The link is selected: copy it")}
      >
        Keep it to yourself: anyone who has it can work in your name.
      </CopyField>
      {warning && <Notice fault text={warning} />}
      <footer>
        <p role="status">{said.value}</p>
        {children}
      </footer>
    </Dialog>
  );
}

export function Welcome({ seat, onClose }: Props) {
  const memory = seat.remembered ? "This browser remembers you." : "This browser will not remember you.";
  return (
    <LinkDialog
      seat={seat}
      title="Keep your private link"
      text={`${memory} This link brings back your work on any device, so save it somewhere that you will find it.`}
      onClose={onClose}
    >
      <Button label="Continue" tone="primary" onClick={onClose} />
    </LinkDialog>
  );
}

function unsentWarning({ stalled, waiting, outbox, sketches }: Seat): string | undefined {
  if (waiting.length === 0 && !(stalled.value && Object.keys(sketches.items).length > 0)) return undefined;
  const what = waiting.length > 0 ? count(waiting.length, "answer") : "your last changes";
  const fate =
    outbox.fragile || sketches.fragile
      ? "If you leave now, that work is lost."
      : "That work stays in this browser, and is sent when you next open your link here.";
  return `The server has yet to get ${what}. ${fate}`;
}

/** For a shared computer. */
export function Leaving({ seat, onClose, onLeft }: Props & { onLeft: () => void }) {
  useEffect(() => void seat.send(), [seat]);
  function leave(): void {
    forget(seat.id);
    onLeft();
  }
  return (
    <LinkDialog
      seat={seat}
      title="Leave this computer?"
      text="This browser will forget you. Your work stays in the class, and you need your private link to return to it."
      warning={unsentWarning(seat)}
      onClose={onClose}
    >
      <Button label="Stay" onClick={onClose} />
      <Button label="Leave" tone="primary" onClick={leave} />
    </LinkDialog>
  );
}
