import { signal } from "@preact/signals";
import { keys, readJSON, remove, write } from "../../store/storage.ts";

/**
 * Values by name, kept in the browser's storage or, where that fails, in memory.
 * Each has a key of its own there, so that two tabs cannot overwrite each other's.
 */
export class Locker<T> {
  readonly #prefix: string;
  readonly #items = signal<Record<string, T>>({});
  readonly #unkept = new Map<string, T>();

  constructor(prefix: string) {
    this.#prefix = prefix;
    this.reload();
  }

  get items(): Readonly<Record<string, T>> {
    return this.#items.value;
  }

  /** Whether a reload would lose something. */
  get fragile(): boolean {
    return Object.keys(this.items).some((name) => this.#unkept.has(name));
  }

  put(name: string | number, value: T): void {
    if (write(this.#prefix + name, JSON.stringify(value))) this.#unkept.delete(`${name}`);
    else this.#unkept.set(`${name}`, value);
    this.reload();
  }

  delete(name: string | number): void {
    remove(this.#prefix + name);
    this.#unkept.delete(`${name}`);
    this.reload();
  }

  /** Takes up what another tab has changed. */
  reload(): void {
    const stored = keys(this.#prefix).map((key) => [key.slice(this.#prefix.length), readJSON<T>(key)]);
    this.#items.value = Object.fromEntries([...stored.filter(([, value]) => value), ...this.#unkept]);
  }
}
