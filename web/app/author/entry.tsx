/** The way into the author's view, whose code loads on first use. */

import { signal } from "@preact/signals";
import { embedded } from "../share/address.ts";
import { read, write } from "../store/storage.ts";
import { awaitingLink } from "../store/work.ts";
import { Button } from "../ui/Button.tsx";
import { Lazy } from "../ui/Lazy.tsx";

const key = "gramfold:v1:authoring";

/** Whether this tab shows the author's view. A reload keeps it, and a link leaves it. */
export const authoring = signal(!embedded && read(key, "sessionStorage") === "true");

function show(on: boolean): void {
  authoring.value = on;
  write(key, `${on}`, "sessionStorage");
}

awaitingLink.subscribe((awaiting) => awaiting && authoring.peek() && show(false));

export function AuthorButton() {
  return <Button label="Set exercises" icon="pencil" tone="quiet" onClick={() => show(true)} />;
}

export function Authoring() {
  const leave = () => show(false);
  return (
    <Lazy load={() => import("./Author.tsx")} actions={<Button label="Back to the page" onClick={leave} />}>
      {({ Author }) => <Author onLeave={leave} />}
    </Lazy>
  );
}
