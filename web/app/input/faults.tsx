import { computed, type ReadonlySignal } from "@preact/signals";
import type { Mark } from "../editor/marks.ts";
import type { Fault } from "../engine/messages.ts";
import { sentence } from "../store/engine.ts";
import { learning, overruled } from "../store/result.ts";
import { choose } from "../store/work.ts";
import { Button } from "../ui/Button.tsx";
import { Notice } from "../ui/Notice.tsx";

/** The text that a fault is about, by the engine's name for it. With no name it is the main one. */
function sourceOf({ source }: { source?: string }): string {
  return source || "examples";
}

/** The lines of one text that are at fault. */
export function faultMarks(fault: Fault | undefined, source?: string): Mark[] {
  return [...(fault ? [fault] : []), ...(fault?.places ?? [])]
    .filter((place) => !source || sourceOf(place) === source)
    .flatMap(({ line }): Mark[] => (line ? [{ line, kind: "fault" }] : []));
}

export function learningMarks(source: string): ReadonlySignal<Mark[]> {
  return computed(() => [
    ...faultMarks(learning.fault, source),
    ...overruled.value
      .filter((place) => place.source === source)
      .map(({ line }): Mark => ({ line, kind: "overruled", note: "overruled" })),
  ]);
}

/** The fault of the last run, if it belongs under the given text. */
export function learningFault(source: string): Fault | undefined {
  const fault = learning.fault;
  return fault && sourceOf(fault) === source ? fault : undefined;
}

/** A reading is an option of the reader, but for the one that allows a string both labels. */
function chooseReading(option: string, value: string): void {
  choose(option === "errors" ? "settings" : "reader", option, value);
}

interface Props {
  fault: Fault | undefined;
  /** Called with the reading that is chosen. By default it goes into the work. */
  onReading?: (option: string, value: string) => void;
}

/** A fault's message, with a button for each way to read an ambiguous text. */
export function FaultNotice({ fault, onReading = chooseReading }: Props) {
  if (!fault || fault.kind === "cancelled" || fault.question) return null;
  const where = fault.line ? `Line ${fault.line}${fault.column ? `, column ${fault.column}` : ""}: ` : "";
  return (
    <Notice fault text={where + sentence(fault.message)}>
      {fault.readings?.map(({ meaning, option, value }) => (
        <Button key={meaning} label={meaning} onClick={() => onReading(option, value)} />
      ))}
    </Notice>
  );
}
