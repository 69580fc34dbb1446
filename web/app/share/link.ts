/** Links: opening the one in the address, and making one of the present work. */

import { effect, signal } from "@preact/signals";
import { classAddress, parseClassAddress } from "../class/address.ts";
import { faultOf } from "../engine/client.ts";
import type { Fault, LinkState, OpenResponse } from "../engine/messages.ts";
import { courseFragment, openCourse, opened } from "../exercise/opened.ts";
import { gallery } from "../gallery/entries.ts";
import { engine, sentence } from "../store/engine.ts";
import { named } from "../store/linked.ts";
import { candidate, learning, outcome, view } from "../store/result.ts";
import { Task } from "../store/task.ts";
import { awaitingLink, draft, open } from "../store/work.ts";
import { embedded, shortID } from "./address.ts";
import { expand } from "./short.ts";
import type { Shared } from "./Ways.tsx";

/** Why the address's link did not open. */
export const linkFault = signal<string | undefined>(undefined);

/** A link waits this long for a run to end, and then goes without a model. */
const timeoutMs = 2000;

export function learnerIdle(): Promise<void> {
  return new Promise<void>((resolve) => {
    const dispose = effect(() => {
      if (!learning.running && !awaitingLink.value) resolve();
    });
    setTimeout(() => {
      dispose();
      resolve();
    }, timeoutMs);
  });
}

export async function packWork(): Promise<Shared> {
  await learnerIdle();
  const { work, entry, pinned } = draft.value;
  // A link holds the chosen result. The selected step is made again from that.
  const result = learning.current ? outcome.value?.candidates[candidate.value]?.model : undefined;
  const interim = pinned ? work.interim : !!result && (learning.running || !!learning.fault);
  const request = { state: { ...work, entry, interim }, model: result && (await named(result, work)) };
  const { fragment } = await engine.call("share", request);
  return {
    fragment,
    title: (request.model && view.value?.figure?.title) || "Gramfold",
    holds: "your text, the settings and the model",
    drawable: !!request.model && !!view.value?.dot && !view.value.large,
  };
}

function inputOf({ learner, examples, counterExamples, source, teacher }: LinkState): string {
  const texts = [learner, examples, counterExamples, source?.text, teacher?.target?.text];
  return JSON.stringify(texts.map((text) => text?.trimEnd() ?? ""));
}

/** The gallery entry that a link names, unless that has other input in this release. */
function entryOf(work: LinkState): string | undefined {
  return gallery.find(({ id, state }) => id === work.entry && inputOf(state) === inputOf(work))?.id;
}

async function unpack(fragment: string): Promise<OpenResponse> {
  if (fragment === courseFragment) return openCourse();
  const id = shortID(fragment);
  return engine.call("open", { fragment: id === undefined ? fragment : await expand(id) });
}

/**
 * Opens the address's link, now and whenever it changes. The link leaves the address at the first edit,
 * except in an embed, which has nothing else to reload.
 */
export function followLinks(): void {
  let linked = draft.peek();
  const opening = new Task<OpenResponse | Fault>();

  function show(answer: OpenResponse | Fault): void {
    linkFault.value = "state" in answer ? undefined : `The link did not open: ${sentence(answer.message)}`;
    opened.value = "state" in answer ? answer.state.exercise : undefined;
    awaitingLink.value = !!opened.value;
    if (!("state" in answer) || opened.value) return;
    const { state, model, sample } = answer;
    linked = { work: state, entry: entryOf(state), pinned: model ? { model, sample } : undefined };
    open(linked);
  }

  function follow(): void {
    const fragment = location.hash.slice(1);
    awaitingLink.value = !!fragment;
    // A class's address may hold a key, so it goes neither to the engine nor into a draft.
    classAddress.value = parseClassAddress(fragment);
    const isLink = !!fragment && !classAddress.value;
    if (!isLink) opened.value = undefined;
    opening.run(() => (isLink ? unpack(fragment).catch(faultOf) : undefined), show);
  }

  draft.subscribe((now) => {
    if (embedded || now.work === linked.work || !location.hash || awaitingLink.peek()) return;
    history.replaceState(null, "", location.pathname + location.search);
  });
  addEventListener("hashchange", follow);
  follow();
}
