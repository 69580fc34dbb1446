import { useSignal } from "@preact/signals";
import { Confirm } from "../../exercise/Confirm.tsx";
import { Button } from "../../ui/Button.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { useAction } from "./action.ts";

interface Props {
  label: string;
  question: string;
  /** What would follow. */
  text: string;
  /** The label of the button that goes ahead. */
  consent: string;
  action: () => Promise<unknown>;
  tone?: "quiet" | "danger";
}

/** A button for what cannot be undone, which asks first. */
export function Guarded({ label, question, text, consent, action, tone }: Props) {
  const asking = useSignal(false);
  const { run, fault } = useAction("That was not done");
  const close = () => (asking.value = false);
  return (
    <>
      <Button label={label} tone={tone} onClick={() => (asking.value = true)} />
      {asking.value && (
        <Confirm title={question} text={text} onClose={close}>
          {fault && <Notice fault text={fault} />}
          <Button label="Cancel" onClick={close} />
          <Button label={consent} tone="danger" onClick={() => run(() => action().then(close))} />
        </Confirm>
      )}
    </>
  );
}
