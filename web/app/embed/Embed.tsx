import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { classAddress } from "../class/address.ts";
import { ClassPage } from "../class/ClassPage.tsx";
import { Drawn, Legend, stale } from "../diagram/Drawn.tsx";
import { highlight } from "../diagram/light.ts";
import { drawing } from "../diagram/picture.ts";
import { leaveWheel, type Viewport } from "../diagram/viewport.ts";
import { Zoom } from "../diagram/Zoom.tsx";
import { opened } from "../exercise/opened.ts";
import { Study } from "../exercise/Study.tsx";
import { linkTo } from "../share/address.ts";
import { linkFault } from "../share/link.ts";
import { busy } from "../store/busy.ts";
import { awaitingLink } from "../store/work.ts";
import { runLights } from "../tester/running.ts";
import { Tests } from "../tester/Tests.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Notice } from "../ui/Notice.tsx";
import { Poster } from "./Poster.tsx";
import "./embed.css";

/** The test strings. While the reader is among them, the one under the cursor is lit on the diagram. */
function Trial() {
  const focused = useSignal(false);
  useEffect(() => highlight(() => (focused.value ? runLights() : [])), []);
  return (
    <div
      class="embed-tests"
      onFocusIn={() => (focused.value = true)}
      onFocusOut={() => (focused.value = false)}
    >
      <Tests />
    </div>
  );
}

function Live() {
  const controls = useRef<Viewport>(null);
  const waiting = awaitingLink.value || (busy.value && drawing.value === undefined);
  return (
    <>
      <div class="figure" data-stale={stale.value} onWheelCapture={leaveWheel}>
        <Legend />
        <Drawn controls={controls} />
        {waiting && <Poster />}
      </div>
      {!awaitingLink.value && <Trial />}
      <div class="embed-zoom">
        <Zoom controls={controls} />
      </div>
    </>
  );
}

/** A link's diagram and test strings, for a frame in someone's notes. */
export function Embed() {
  if (classAddress.value) return <ClassPage address={classAddress.value} />;
  if (opened.value) return <Study set={opened.value} />;
  return (
    <main class="embed">
      <h1 class="unseen">Gramfold</h1>
      {linkFault.value ? <Notice fault text={linkFault.value} /> : <Live />}
      <a class="embed-open" href={linkTo(location.hash)} target="_blank" rel="noopener">
        Open in Gramfold
        <Icon name="outward" />
      </a>
    </main>
  );
}
