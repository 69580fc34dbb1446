import type { Span } from "../engine/messages.ts";
import "./statement.css";

/** A written line, with its signs and names set apart from its symbols. A sign explains itself if it has a meaning. */
export function Spans({ line, meanings }: { line: Span[]; meanings?: Record<string, string> }) {
  return (
    <code>
      {line.map(({ text, role }, i) => (
        <span key={i} class={`as-${role}`} title={role === "symbol" ? undefined : meanings?.[text.trim()]}>
          {text}
        </span>
      ))}
    </code>
  );
}
