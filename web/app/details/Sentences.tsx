import type { View } from "../engine/messages.ts";
import { count } from "../ui/count.ts";
import { Missing } from "./Missing.tsx";

/** Whether a model is about sentences. The lexicon of a finite automaton over characters is not. */
export function hasSentences({ traits, figure }: View): boolean {
  const finite = !!figure?.edges?.every(({ kind }) => kind === "word");
  return !!traits.words || (!!traits.lexicon && !finite);
}

export function Sentences({ view }: { view: View }) {
  const { sentences, moreSentences, missing, traits } = view;
  const size = count(sentences.length, traits.outputs ? "pair" : hasSentences(view) ? "sentence" : "string");
  return (
    <>
      {!missing?.sentences && (
        <p class="aside">
          {moreSentences
            ? `The first ${size}, shortest first.`
            : `${traits.outputs ? "It" : "The language"} has ${size}.`}
        </p>
      )}
      <ol class="sentences">
        {sentences.map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ol>
      <Missing view={view} part="sentences" />
    </>
  );
}
