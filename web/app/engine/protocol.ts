// What passes between the client and its worker. Bodies are JSON text.

import type { Parts } from "./download.ts";

/** To the worker. */
export type Order =
  | { type: "start"; parts: Parts; whole: boolean }
  | { type: "call"; id: number; operation: string; body: string }
  | { type: "cancel"; id: number };

/** From the worker. Each call ends with one "response" or one "fault". */
export type Report =
  | { type: "ready"; whole: boolean }
  | { type: "dead"; body: string }
  | { type: "progress" | "response" | "fault"; id: number; body: string };
