import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { useTitle } from "../../shell/title.ts";
import { useTask } from "../../store/useTask.ts";
import { studentFragment } from "../address.ts";
import { arrive, type Outsider } from "./arrive.ts";
import { Classroom } from "./Classroom.tsx";
import { Door } from "./Door.tsx";
import { Seat } from "./seat.ts";
import "./student.css";

/** A class as a student has it: the door, and then the work. */
export function Student({ address }: { address: { id: string; key?: string } }) {
  const { id } = address;
  const task = useTask<Seat | Outsider>();
  const joined = useSignal(false);
  const showAddress = (key?: string) => history.replaceState(null, "", `#${studentFragment(id, key)}`);

  function enter(key?: string, fresh = false): void {
    joined.value = fresh;
    showAddress(key);
    task.forget();
    task.run(async (signal) => {
      const found = await arrive(id, key);
      signal.throwIfAborted();
      if (!("key" in found)) return found;
      const seat = new Seat(id, found);
      // The key leaves the address, which students pass on, unless a reload would then lose it.
      if (seat.remembered) showAddress();
      return seat;
    });
  }
  useLayoutEffect(() => enter(address.key), [address]);

  const { value } = task;
  useEffect(() => {
    if (!(value instanceof Seat)) return;
    value.open(() => enter());
    return () => value.close();
  }, [value]);
  useTitle((value instanceof Seat ? value.view.value : value?.view)?.title || "Class");

  if (value instanceof Seat) return <Classroom seat={value} joined={joined.value} onLeft={() => enter()} />;
  return <Door id={id} outsider={value} fault={task.fault?.message} onJoined={(key) => enter(key, true)} />;
}
