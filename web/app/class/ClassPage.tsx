import { Notice } from "../ui/Notice.tsx";
import type { ClassAddress } from "./address.ts";

/** The view that a class's address leads to. Another address starts it anew. */
export function ClassPage({ address }: { address: ClassAddress }) {
  const key = JSON.stringify(address);
  return <Notice key={key} fault text="This release cannot show a class." />;
}
