/** A class as its teacher reaches it. */

import { signal } from "@preact/signals";
import { faultOf } from "../../engine/client.ts";
import { type RequestOptions, request, ServerError } from "../api.ts";
import type { Marks } from "../messages.ts";

/** The marks are fetched again this long after each answer, while the page can be seen. */
const refreshMs = 4000;

type Method = Parameters<typeof request>[0];

export class Classroom {
  readonly id: string;
  readonly #key: string;
  readonly marks = signal<Marks | undefined>(undefined);
  /** Why the marks may be out of date. A `final` one would come again. */
  readonly fault = signal<{ message: string; final: boolean } | undefined>(undefined);
  #fetching: AbortController | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #watching = false;

  constructor(id: string, key: string) {
    this.id = id;
    this.#key = key;
  }

  request<T = void>(method: Method, path: string[], options?: RequestOptions): Promise<T> {
    return request<T>(method, [this.id, ...path], { ...options, key: this.#key });
  }

  /** Makes a change, and resolves once the marks show it. */
  async change(method: Method, path: string[], body?: object): Promise<void> {
    await this.request(method, path, { body });
    await this.refresh();
  }

  /** Keeps the marks up to date, until the function that it returns is called. */
  watch(): () => void {
    const wake = () => document.hidden || this.refresh();
    this.#watching = true;
    document.addEventListener("visibilitychange", wake);
    this.refresh();
    return () => {
      this.#watching = false;
      document.removeEventListener("visibilitychange", wake);
      this.#cancel();
    };
  }

  async refresh(): Promise<void> {
    if (!this.#watching) return;
    this.#cancel();
    this.#fetching = new AbortController();
    const { signal } = this.#fetching;
    try {
      const marks = await this.request<Marks>("GET", ["marks"], { signal });
      if (signal.aborted) return;
      this.marks.value = withKnownRows(marks, this.marks.value);
      this.fault.value = undefined;
    } catch (error) {
      if (signal.aborted) return;
      this.fault.value = {
        message: faultOf(error).message,
        final: error instanceof ServerError && error.refused,
      };
    }
    if (!this.fault.value?.final)
      this.#timer = setTimeout(() => document.hidden || this.refresh(), refreshMs);
  }

  #cancel(): void {
    this.#fetching?.abort();
    clearTimeout(this.#timer);
  }
}

/** A row that has not changed stays the same object, so that it is not drawn again. */
function withKnownRows(marks: Marks, before: Marks | undefined): Marks {
  const known = new Map(before?.students.map((row) => [JSON.stringify(row), row]));
  return { ...marks, students: marks.students.map((row) => known.get(JSON.stringify(row)) ?? row) };
}
