import { useSignal } from "@preact/signals";
import { faultOf } from "../../engine/client.ts";
import { sentence } from "../../store/engine.ts";
import { Button } from "../../ui/Button.tsx";
import { capitalised, count } from "../../ui/count.ts";
import { Notice } from "../../ui/Notice.tsx";
import { request } from "../api.ts";
import type { Joined, Joining, View } from "../messages.ts";
import type { Outsider } from "./arrive.ts";
import { KeptAnswers } from "./KeptAnswers.tsx";

interface Props {
  id: string;
  /** Undefined until the server has answered. */
  outsider: Outsider | undefined;
  fault: string | undefined;
  onJoined: (key: string) => void;
}

function Join({ id, onJoined }: Pick<Props, "id" | "onJoined">) {
  const name = useSignal("");
  const sending = useSignal(false);
  const fault = useSignal<string | undefined>(undefined);

  async function join(event: Event): Promise<void> {
    event.preventDefault();
    if (sending.value) return;
    sending.value = true;
    fault.value = undefined;
    try {
      const body: Joining = { name: name.value.trim() };
      onJoined((await request<Joined>("POST", [id, "students"], { body })).key);
    } catch (error) {
      fault.value = capitalised(sentence(faultOf(error).message));
    }
    sending.value = false;
  }

  return (
    <form class="door-join" onSubmit={join}>
      <label class="caption" for="door-name">
        Your name
      </label>
      <div>
        <input
          id="door-name"
          class="control"
          autocomplete="name"
          aria-describedby="door-terms"
          required
          value={name.value}
          onInput={(event) => (name.value = event.currentTarget.value)}
        />
        <button type="submit" class="button primary">
          Join
        </button>
      </div>
      {fault.value && <Notice fault text={fault.value} />}
      <p id="door-terms" class="hint">
        Only your teacher sees this name and your answers.
      </p>
    </form>
  );
}

/** Why nobody can join here, if that is so. */
function shut({ platform, closed, locked }: View): string | undefined {
  if (platform) return "Open these exercises from your course.";
  if (closed) return "This class is closed.";
  return locked ? "This class takes no more students." : undefined;
}

/** The way into a class, or the reason why there is none. */
export function Door({ id, outsider, fault: crash, onJoined }: Props) {
  const { view, fault, unsent = [] } = outsider ?? {};
  const reason = fault?.message ?? crash;
  if (!outsider && !reason)
    return (
      <main class="door">
        <p class="aside exercise-wait">Opening the class…</p>
      </main>
    );
  const closed = view && shut(view);
  return (
    <main class="door">
      <div class="door-card">
        <header>
          <p class="caption">Gramfold class</p>
          <h1>{view ? view.title || "Exercises" : "The class did not open"}</h1>
          {view && (
            <p class="aside">
              {count(view.items.length, "exercise")}
              {view.attempts > 0 && `, with ${count(view.attempts, "attempt")} at each`}
            </p>
          )}
        </header>
        {reason && (
          <Notice fault text={capitalised(sentence(reason))}>
            {!fault?.refused && <Button label="Try again" onClick={() => location.reload()} />}
          </Notice>
        )}
        {closed && !(view.platform && reason) && <p class="door-shut">{closed}</p>}
        {view && !closed && <Join id={id} onJoined={onJoined} />}
        <KeptAnswers answers={unsent} />
        {view && !view.platform && (
          <p class="hint door-return">
            <b>Joined before?</b> Open your private link. If you have lost it, your teacher can give you a new
            one.
          </p>
        )}
      </div>
    </main>
  );
}
