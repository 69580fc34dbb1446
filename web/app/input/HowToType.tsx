import { useSignal } from "@preact/signals";
import { Dialog } from "../ui/Dialog.tsx";

const forms = [
  ["A string", "aabb", "Each character is a symbol."],
  ["A sentence", "John loves a cat", "With spaces, each word is a symbol."],
  ["The empty word", "ε", "Press the ε in the box, or type eps."],
  ["With labels", "+ aabb\n- aab", "A plus to accept and a minus to reject, on every line."],
  ["A pair", "cat -> cats", "An input and its output, to learn the rules that turn one into the other."],
  ["A word form", "walk\twalked\tV;PST", "Lemma, form and tags, with tabs between. Test it with: jump V;PST"],
  ["With brackets", "[[a man] runs]", "Brackets mark the phrases."],
  [
    "A structure",
    "FA(FA(a, man), runs)",
    "FA applies the left part to the right, and BA the right to the left.",
  ],
];

/** A reminder of what a line of a sample can be. */
export function HowToType() {
  const shown = useSignal(false);
  return (
    <>
      <button type="button" class="how-to-type hint" onClick={() => (shown.value = true)}>
        How to type
      </button>
      {shown.value && (
        <Dialog title="How to type examples" onClose={() => (shown.value = false)}>
          <dl class="line-forms">
            {forms.map(([name, line, meaning]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>
                  <code>{line}</code>
                  <span class="hint">{meaning}</span>
                </dd>
              </div>
            ))}
          </dl>
          <p class="aside">
            One example a line. You can also paste a table from a spreadsheet, with its headings.
          </p>
        </Dialog>
      )}
    </>
  );
}
