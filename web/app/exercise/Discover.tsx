import { useRef, useState } from "preact/hooks";
import { faultOf } from "../engine/client.ts";
import type { ExerciseQuery, Fault, Reply } from "../engine/messages.ts";
import { sentence } from "../store/engine.ts";
import { useAnswer } from "../store/useTask.ts";
import { Button } from "../ui/Button.tsx";
import { count } from "../ui/count.ts";
import { Field } from "../ui/Field.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Notice } from "../ui/Notice.tsx";
import { Build } from "./Build.tsx";
import { type ControlProps, isBlank } from "./control.ts";
import { StringBox } from "./StringBox.tsx";

export function Said({ query, reply: { text, accepted, right } }: { query?: ExerciseQuery; reply: Reply }) {
  const yes = query?.format ? !!right : accepted;
  return (
    <li data-yes={yes}>
      <Icon name={yes ? "check" : "close"} />
      <span>
        {query?.format && (right ? "Your model was right" : "Your model was wrong: ")}
        {!right && <code>{text}</code>}
        {!right && (accepted ? " is in" : " is out")}
      </span>
    </li>
  );
}

/** Questions about a hidden language, within their budget, and then a model of it. */
export function Discover(props: ControlProps) {
  const { posed, desk, answer } = props;
  const { queries } = desk;
  const asking = useRef(false);
  const [text, setText] = useState("");
  const [refusal, setRefusal] = useState<Fault | undefined>(undefined);
  const log = useAnswer((signal) => desk.replies(signal), [desk, JSON.stringify(queries)]);
  const left = posed.queries ? Math.max(0, posed.queries - queries.length) : undefined;
  const spent = left === 0 || desk.closed;

  /** A question that cannot be read, or was asked before, costs nothing. */
  async function ask(query: ExerciseQuery): Promise<void> {
    if (asking.current || spent || isBlank(query)) return;
    asking.current = true;
    try {
      if (!(await desk.ask(query))) throw new Error("the list already has the answer");
      if (!query.format) setText((typed) => (typed === query.text ? "" : typed));
      setRefusal(undefined);
    } catch (error) {
      setRefusal(faultOf(error));
    }
    asking.current = false;
  }

  return (
    <>
      <Field title="Questions">
        <div class="exercise-row">
          <StringBox
            label="String to ask about"
            value={text}
            disabled={spent}
            onChange={setText}
            onEnter={() => ask({ text })}
          />
          <Button label="Ask" disabled={spent} onClick={() => ask({ text })} />
          <Button
            label="Ask if my model is right"
            disabled={spent || isBlank(answer)}
            onClick={() => ask({ format: answer.format, text: answer.text })}
          />
          <span class="hint" role="status">
            {left === undefined
              ? `${count(queries.length, "question")} asked`
              : `${count(left, "question")} left`}
          </span>
        </div>
        {refusal && <Notice fault text={`That was not counted: ${sentence(refusal.message)}`} />}
        {log.fault && <Notice fault text={`The replies cannot be shown: ${sentence(log.fault.message)}`} />}
        <ol class="replies" aria-label="Replies" aria-live="polite">
          {log.value?.map((reply, i) => (
            <Said key={i} query={queries[i]} reply={reply} />
          ))}
        </ol>
      </Field>
      <Build {...props} />
    </>
  );
}
