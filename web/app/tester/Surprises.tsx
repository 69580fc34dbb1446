/** The test strings, ranked by how unlikely the model finds them. */

import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Verdict, View } from "../engine/messages.ts";
import { Term } from "../terms/Term.tsx";
import { Button } from "../ui/Button.tsx";
import { goToLine, line } from "./running.ts";
import { verdicts, withheld, wordFor } from "./verdicts.ts";
import "./surprises.css";

type Scored = Verdict & Required<Pick<Verdict, "surprise">>;

/** This many rows lay out within a frame. */
const page = 40;
/** Symbols are shown this far before and after the worst. */
const reach = 24;
/** A symbol that costs this many bits has the full shade. */
const darkestBits = 12;

function Shaded({ symbols, accepted, surprise: { each, worst } }: Scored) {
  const from = Math.max(0, worst - reach);
  const to = Math.min(symbols.length + (worst === symbols.length ? 1 : 0), worst + reach + 1);
  return (
    <>
      {from > 0 && "…"}
      {each.slice(from, to).map((bits, i) => {
        const Tag = from + i === worst ? "mark" : "span";
        const shade = { "--shade": `${Math.round(100 * Math.min(1, bits / darkestBits))}%` };
        return (
          <Tag key={from + i} style={shade} data-astray={Tag === "mark" && !accepted}>
            {symbols[from + i] ?? <i>end</i>}
          </Tag>
        );
      })}
      {to < symbols.length && "…"}
    </>
  );
}

export function Surprises({ view: { traits } }: { view: View }) {
  const limit = useSignal(page);
  const all = verdicts.value;
  const ranked = useMemo(
    () =>
      all.filter((each): each is Scored => !!each.surprise).sort((x, y) => y.surprise.bits - x.surprise.bits),
    [all],
  );
  if (ranked.length === 0 || withheld.value)
    return <p class="aside">Type or paste test strings to see which are the least likely, and where.</p>;
  return (
    <>
      <table class="surprises" aria-label="Test strings by surprise" data-words={traits.words}>
        <thead>
          <tr>
            <th scope="col">Line</th>
            <th scope="col">String</th>
            <th scope="col">
              <Term of="surprise">Bits</Term>
            </th>
          </tr>
        </thead>
        <tbody>
          {ranked.slice(0, limit.value).map((each) => (
            <tr key={each.line} aria-current={each.line === line.value}>
              <td>{each.line}</td>
              <td>
                <button
                  type="button"
                  title={`${wordFor(each)}. ${each.surprise.reason}`}
                  onClick={() => goToLine(each.line)}
                >
                  <Shaded {...each} />
                </button>
              </td>
              <td>{each.surprise.bits.toFixed(1)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {ranked.length > limit.value && (
        <Button label={`Show more of the ${ranked.length}`} onClick={() => (limit.value += page)} />
      )}
    </>
  );
}
