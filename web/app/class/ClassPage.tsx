import { Lazy } from "../ui/Lazy.tsx";
import type { ClassAddress } from "./address.ts";
import { Choosing, Teaching } from "./teacher/entry.tsx";

/** The view that a class's address leads to. Another address starts it anew. */
export function ClassPage({ address }: { address: ClassAddress }) {
  const key = JSON.stringify(address);
  if (address.role === "teacher") return <Teaching key={key} id={address.id} secret={address.key} />;
  if (address.role === "choose") return <Choosing key={key} secret={address.key} />;
  return (
    <Lazy load={() => import("./student/Student.tsx")}>{({ Student }) => <Student address={address} />}</Lazy>
  );
}
