import { type Signal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { unsaved } from "../drafts/Drafts.tsx";
import { FaultNotice } from "../input/faults.tsx";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { openFiles, openPastedLog, type Refusal, refusal } from "./opening.ts";
import "./files.css";

/** Takes dropped files and long pasted logs before an editor can. Says whether a file is over the page. */
function useDrop(): Signal<boolean> {
  const over = useSignal(false);
  useEffect(() => {
    const done = new AbortController();
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      over.value = event.type === "dragover" || (event.type === "dragleave" && !!event.relatedTarget);
      if (event.type === "drop") openFiles([...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, handle, { capture: true, signal: done.signal });
    }
    addEventListener("paste", openPastedLog, { capture: true, signal: done.signal });
    return () => done.abort();
  }, [over]);
  return over;
}

function Refused({ file, reader, fault }: Refusal) {
  const title = fault.readings ? `How is ${file.name} meant?` : `${file.name} did not open`;
  return (
    <Dialog title={title} class="refused" onClose={() => (refusal.value = undefined)}>
      <FaultNotice
        fault={fault}
        onReading={(option, value) => openFiles([file], { ...reader, [option]: value })}
      />
      <p class="aside">Your work is as you left it.</p>
    </Dialog>
  );
}

export function Open() {
  const input = useRef<HTMLInputElement>(null);
  const over = useDrop();
  const picked = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    openFiles([...(currentTarget.files ?? [])]);
    currentTarget.value = ""; // The same file may be picked again.
  };
  return (
    <>
      <Button label="Open" icon="folder" tone="quiet" onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden onChange={picked} />
      {over.value && (
        <div class="drop">
          <b>Drop to open</b>
          <p>
            A sample as text, CSV or TSV, an event log as CSV or XES, a model such as .jff, .dot, .att, .cfg,
            .cg, .re or .json, or exercises
          </p>
          {!unsaved.value && <p class="aside">What you have written is kept in Earlier work.</p>}
        </div>
      )}
      {refusal.value && <Refused {...refusal.value} />}
    </>
  );
}
