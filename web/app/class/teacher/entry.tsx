/** The ways into a teacher's views, whose code loads on first use. */

import { Lazy } from "../../ui/Lazy.tsx";

export function Teaching({ id, secret }: { id: string; secret: string }) {
  return (
    <Lazy load={() => import("./Markbook.tsx")}>
      {({ Markbook }) => <Markbook id={id} secret={secret} />}
    </Lazy>
  );
}

export function Choosing({ secret }: { secret: string }) {
  return <Lazy load={() => import("./Chooser.tsx")}>{({ Chooser }) => <Chooser secret={secret} />}</Lazy>;
}
