// The server under load. The load comes from Go, since Node's client is slower than the server.

import { execFileSync } from "node:child_process";
import { edge } from "./edge.ts";

function load(tool: string): void {
  execFileSync("go", ["run", "-tags=tools", `./cmd/tools/bench/${tool}`, "build/bin/gramfold"], {
    stdio: "inherit",
  });
}

export async function links(): Promise<void> {
  load("load");
  await edge();
}

export async function lecture(): Promise<void> {
  load("lecture");
}
