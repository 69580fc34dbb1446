import { sentence } from "../../store/engine.ts";
import { useTask } from "../../store/useTask.ts";

/** Something that a button has the server do, one at a time. `failure` begins the sentence that reports a fault. */
export function useAction(failure: string) {
  const task = useTask<never>();
  return {
    running: task.running,
    fault: task.fault && !task.running ? `${failure}: ${sentence(task.fault.message)}` : undefined,
    run(action: () => Promise<unknown>): void {
      if (!task.running) task.run(() => action().then(() => undefined));
    },
  };
}
