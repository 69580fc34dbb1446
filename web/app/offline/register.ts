import { busy } from "../store/busy.ts";
import { engine } from "../store/engine.ts";

/** The page is idle once it has had no work for this long. */
const quietMs = 500;
/** A long run does not put off the download for longer than this. */
const patienceMs = 10_000;

async function idle(): Promise<void> {
  let quiet: ReturnType<typeof setTimeout> | undefined;
  let unsubscribe = (): void => {};
  await new Promise((resolve) => {
    setTimeout(resolve, patienceMs);
    unsubscribe = busy.subscribe((working) => {
      clearTimeout(quiet);
      if (!working) quiet = setTimeout(resolve, quietMs);
    });
  });
  unsubscribe();
}

/** Keeps the site for use without a network, where the browser allows it. The page works the same if not. */
export async function keepOffline(): Promise<void> {
  try {
    // Once the engine answers, its file is in the browser's cache, and is not downloaded twice.
    await engine.call("catalog", {});
    await idle();
    await navigator.serviceWorker.register(new URL("../offline.js", import.meta.url));
  } catch {
    // Plain HTTP, sandboxed frames and some private windows have no service workers.
  }
}
