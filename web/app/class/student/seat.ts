/** One student's work in a class: what the server has, what it lacks, and the sending of that. */

import { batch, signal } from "@preact/signals";
import type { ExerciseAnswer, ExerciseQuery } from "../../engine/messages.ts";
import { type RequestOptions, request, ServerError } from "../api.ts";
import type { Item, Progress, Sketch, Submission, View, Work } from "../messages.ts";
import { lockersOf, recall, remember, type Unsent, type Visit, visitKey } from "./memory.ts";

/** A draft is sent when the typing has paused for this long. */
const pauseMs = 800;
const firstRetryMs = 1000;
const lastRetryMs = 15_000;
/** How often a page in view asks whether the teacher has changed anything. */
const refreshMs = 60_000;

function isRefusal(error: unknown): error is ServerError {
  return error instanceof ServerError && error.refused;
}

export class Seat {
  readonly id: string;
  readonly key: string;
  readonly view;
  readonly outbox;
  readonly sketches;
  readonly bookmark;
  /** Whether this browser will know the student at their next visit. */
  readonly remembered: boolean;
  /** Whether the last round of sending failed. */
  readonly stalled = signal(false);
  /** Why the key is no longer taken. What is waiting stays, for the student's next key. */
  readonly barred = signal<string | undefined>(undefined);

  readonly #closed = new AbortController();
  #round = Promise.resolve();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #retryMs = firstRetryMs;
  /** Whether the view should be asked for again. */
  #outdated;
  readonly #awaited = new Map<number, Promise<void>>();
  /** Sketches that the server would not take, as JSON. */
  readonly #declined = new Set<string>();

  constructor(id: string, { key, view, stale = false }: Visit) {
    this.id = id;
    this.key = key;
    this.#outdated = stale;
    this.view = signal(view);
    const { outbox, sketches, bookmark } = lockersOf(id, view);
    this.outbox = outbox;
    this.sketches = sketches;
    this.bookmark = bookmark;
    this.remembered = remember(id, { key, view });
  }

  /** Oldest first. */
  get unsent(): Unsent[] {
    return Object.values(this.outbox.items).sort((x, y) => x.made - y.made);
  }

  get waiting(): Unsent[] {
    return this.unsent.filter(({ refusal }) => !refusal);
  }

  item(slot: number): Item | undefined {
    return this.view.value.items.find((item) => item.slot === slot);
  }

  sketch(slot: number): Sketch {
    const { draft, hints } = this.sketches.items[slot] ?? this.item(slot)?.work ?? {};
    return { draft, hints };
  }

  /** Starts sending. `onLeft` is called if another tab gives this browser to someone else. */
  open(onLeft: () => void): void {
    const { signal } = this.#closed;
    const refresh = () => {
      this.#outdated ||= !document.hidden;
      this.send();
    };
    const clock = setInterval(refresh, refreshMs);
    signal.addEventListener("abort", () => clearInterval(clock));
    addEventListener("online", refresh, { signal });
    document.addEventListener("visibilitychange", refresh, { signal });
    const onStorage = ({ key }: StorageEvent) => {
      if (key === visitKey(this.id) && recall(this.id)?.key !== this.key) return onLeft();
      const before = this.#held();
      this.outbox.reload();
      this.sketches.reload();
      // What another tab has sent is now to be had from the server.
      const after = this.#held();
      if (before.some((name) => !after.includes(name))) this.#outdated = true;
      if (this.#outdated || this.waiting.length > 0) this.#sendIn(0);
    };
    addEventListener("storage", onStorage, { signal });
    const onUnload = (event: Event) => {
      this.send();
      if (this.outbox.fragile || (this.sketches.fragile && this.stalled.value)) event.preventDefault();
    };
    addEventListener("beforeunload", onUnload, { signal });
    this.send();
  }

  close(): void {
    this.#closed.abort();
    clearTimeout(this.#timer);
  }

  write(slot: number, change: Sketch): void {
    this.sketches.put(slot, { ...this.sketch(slot), ...change });
    this.#sendIn(pauseMs);
  }

  /** The answer takes the place of one that is still waiting, which then uses no attempt. */
  async submit(slot: number, answer: ExerciseAnswer): Promise<void> {
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const { posed, title = "" } = this.item(slot) ?? {};
    const replaced = this.waiting.filter((unsent) => unsent.slot === slot);
    batch(() => {
      this.outbox.put(id, { id, slot, title: posed?.title ?? title, answer, made: Date.now() });
      for (const { id } of replaced) this.outbox.delete(id);
    });
    await this.send();
    await this.#awaited.get(slot);
  }

  /** Says whether the query was new. */
  async ask(slot: number, query: ExerciseQuery): Promise<boolean> {
    const before = this.item(slot)?.work.queries?.length ?? 0;
    try {
      const { work } = await this.#call<Progress>("POST", ["work", slot, "queries"], { body: { query } });
      this.#take(slot, { queries: work.queries, replies: work.replies });
      return (work.queries?.length ?? 0) > before;
    } catch (error) {
      // If only the reply was lost, the log has it.
      this.#outdated = true;
      this.send();
      throw error;
    }
  }

  /** Sends all that the server lacks, after any round that is under way. A round that fails is tried again. */
  send(): Promise<void> {
    this.#round = this.#round.then(async () => {
      clearTimeout(this.#timer);
      if (this.#closed.signal.aborted || this.barred.value) return;
      try {
        for (const { id } of this.waiting) await this.#handIn(id);
        if (this.#outdated) await this.#refresh();
        for (const slot of Object.keys(this.sketches.items)) await this.#save(Number(slot));
        this.stalled.value = false;
        this.#retryMs = firstRetryMs;
        for (const { slot, work } of this.view.value.items) if (work.pending) this.#awaitMark(slot);
      } catch {
        this.#stall();
      }
    });
    return this.#round;
  }

  #held(): string[] {
    return [...this.waiting.map(({ id }) => id), ...Object.keys(this.sketches.items)];
  }

  #sendIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send(), ms);
  }

  /** The waits differ, so that a whole class does not return at one moment. */
  #stall(): void {
    this.stalled.value = true;
    this.#sendIn(this.#retryMs * (0.5 + Math.random() / 2));
    this.#retryMs = Math.min(2 * this.#retryMs, lastRetryMs);
  }

  async #call<T>(method: "GET" | "POST" | "PUT", path: (string | number)[], options?: RequestOptions) {
    try {
      return await request<T>(method, [this.id, ...path], { ...options, key: this.key });
    } catch (error) {
      if (!isRefusal(error) || error.status !== 401) throw error;
      this.barred.value = error.message;
      throw new Error(error.message);
    }
  }

  async #handIn(id: string): Promise<void> {
    const unsent = this.outbox.items[id];
    if (!unsent) return;
    const { slot, answer, made } = unsent;
    const body: Submission = { id, answer, age: Math.max(0, Date.now() - made) };
    try {
      const progress = await this.#call<Progress>("POST", ["work", slot, "answers"], { body });
      batch(() => {
        this.#takeMark(slot, progress);
        for (const other of this.unsent)
          if (other.slot === slot && other.made <= made) this.outbox.delete(other.id);
      });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      this.outbox.put(id, { ...unsent, refusal: error.message });
      this.#outdated = true;
    }
  }

  async #save(slot: number): Promise<void> {
    const sketch = this.sketches.items[slot];
    const text = JSON.stringify(sketch);
    if (!sketch || this.view.value.closed || this.#declined.has(slot + text)) return;
    try {
      // A browser refuses a large request that is to outlive the page.
      await this.#call("PUT", ["work", slot, "draft"], { body: text, keepalive: text.length < 16_000 });
      batch(() => {
        this.#take(slot, { draft: sketch.draft, hints: sketch.hints });
        if (JSON.stringify(this.sketches.items[slot]) === text) this.sketches.delete(slot);
      });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      this.#declined.add(slot + text);
      await this.#refresh();
    }
  }

  async #refresh(): Promise<void> {
    this.#outdated = false;
    const before = this.view.value;
    try {
      const view = await this.#call<View>("GET", []);
      // A mark or a reply that came meanwhile may be newer.
      if (this.view.value !== before) return await this.#refresh();
      if (before.closed && !view.closed) this.#declined.clear();
      this.#show(view);
    } catch (error) {
      this.#outdated = true;
      if (isRefusal(error)) this.barred.value = error.message;
      throw error;
    }
  }

  /** The server holds each request for a few seconds, so this runs beside the rounds. */
  #awaitMark(slot: number): void {
    const poll = async () => {
      while (this.item(slot)?.work.pending && !this.#closed.signal.aborted) {
        const progress = await this.#call<Progress>("GET", ["work", slot], { signal: this.#closed.signal });
        if (progress.work.attempts >= (this.item(slot)?.work.attempts ?? 0)) this.#takeMark(slot, progress);
        if (this.item(slot)?.work.pending)
          await new Promise((resolve) => setTimeout(resolve, firstRetryMs / 4));
      }
    };
    if (this.#awaited.has(slot)) return;
    const failed = () => {
      this.#outdated = true;
      this.#stall();
    };
    this.#awaited.set(
      slot,
      poll()
        .catch(failed)
        .finally(() => this.#awaited.delete(slot)),
    );
  }

  #takeMark(slot: number, { work: { attempts, answer, mark, pending }, score }: Progress): void {
    this.#take(slot, { attempts, answer, mark, pending }, score);
  }

  /** Takes only the part of a response that its request was about, since responses may cross. */
  #take(slot: number, change: Partial<Work>, score = this.view.value.score): void {
    const view = this.view.value;
    const items = view.items.map((item) =>
      item.slot === slot ? { ...item, work: { ...item.work, ...change } } : item,
    );
    this.#show({ ...view, items, score });
  }

  #show(view: View): void {
    this.view.value = view;
    if (recall(this.id)?.key === this.key) remember(this.id, { key: this.key, view });
  }
}
