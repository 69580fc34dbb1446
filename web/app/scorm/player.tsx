// The script of a SCORM package. It shows exercise.json, which stands beside it.

import "../ui/base.css";
import { render } from "preact";
import { faultOf } from "../engine/client.ts";
import { Lesson } from "../exercise/Lesson.tsx";
import { engine, sentence } from "../store/engine.ts";
import { Notice } from "../ui/Notice.tsx";
import { findPlatform, reportHeight } from "./platform.ts";
import { Session } from "./session.ts";
import "./player.css";

const blocked =
  "These exercises need WebAssembly, which this site or this browser blocks. Try another browser, or ask " +
  "your teacher for a link to them. A site allows it with 'wasm-unsafe-eval' in its Content-Security-Policy.";

const alone =
  "No course platform answered, so your mark will not reach a gradebook. Open the exercises again " +
  "from your course, or download your answers and hand them in.";

function Banner({ text, fault }: { text: string; fault?: boolean }) {
  return (
    <aside class="player-banner">
      <Notice text={text} fault={fault} />
    </aside>
  );
}

/** It stays in view, since a platform's frame shows only a part of the page. */
function Warning({ session }: { session: Session }) {
  const text = session.warning.value;
  if (!text) return null;
  return (
    <aside class="player-banner player-warning">
      <Notice fault text={text} />
    </aside>
  );
}

async function play(): Promise<void> {
  const response = await fetch("exercise.json");
  if (!response.ok) throw new Error(`exercise.json gave status ${response.status}`);
  const set = await engine.call("set", { text: await response.text() });
  const platform = findPlatform();
  const session = platform && Session.start(platform, set);
  render(
    <>
      {!session && <Banner fault text={alone} />}
      <Lesson set={set} seed={session?.seed} keeper={session} />
      {session && <Warning session={session} />}
    </>,
    document.body,
  );
}

if (!window.outdated) {
  render(<Banner text="Loading the exercises…" />, document.body);
  reportHeight();
  play().catch((error: unknown) => {
    const { message } = faultOf(error);
    const text = /WebAssembly/.test(message) ? blocked : `The exercises did not load: ${sentence(message)}`;
    render(<Banner fault text={text} />, document.body);
  });
}
