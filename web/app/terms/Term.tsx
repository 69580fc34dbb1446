import type { ComponentChildren } from "preact";

/** Words that explain themselves. `of` is the anchor of a heading in docs/glossary.md. */
export function Term({ of, children }: { of: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/useSemanticElements: a button is a box, which a line may part from its comma.
    <span role="button" tabIndex={0} class="term" data-term={of}>
      {children}
    </span>
  );
}

/** How terms are spelt in running text. Those with an everyday sense too, such as "call", are left out. */
const spellings: Record<string, string> = {
  "recursive-automaton": "recursive automat(?:on|a)",
  category: "categor(?:y|ies)",
  "description-length": "most briefly",
  dfa: "DFA",
  frame: "frames",
  "held-out": "held[ -]out",
  hypothesis: "hypothesis",
  lexicon: "lexicon",
  "mealy-machine": "Mealy machine",
  nonterminal: "nonterminals?",
  "prefix-tree": "prefix tree",
  "runner-up": "runner-up",
  structure: "structures?",
  transducer: "transducer",
  unify: "unif(?:y|ies|ied|ying)",
};

const terms = Object.keys(spellings);
const spelt = new RegExp(
  `\\b(?:${Object.values(spellings)
    .map((each) => `(${each})`)
    .join("|")})\\b`,
  "gi",
);

/** A sentence in which the first use of each term explains itself. */
export function Explained({ text }: { text: string | undefined }) {
  const parts: ComponentChildren[] = [];
  const seen = new Set<string>();
  let end = 0;
  for (const match of text?.matchAll(spelt) ?? []) {
    const term = terms.find((_, i) => match[i + 1]) ?? "";
    if (seen.has(term)) continue;
    seen.add(term);
    parts.push(text?.slice(end, match.index), <Term of={term}>{match[0]}</Term>);
    end = match.index + match[0].length;
  }
  return <>{[...parts, text?.slice(end)]}</>;
}
