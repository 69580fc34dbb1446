package machines

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/transducer"
	"github.com/gramfold/gramfold/core/word"
)

// WriteFST writes a transducer so that [ReadFST] gives back its states in order,
// with their names, and both of its alphabets.
func WriteFST(t *transducer.Transducer) string {
	text, whole := writeFST(t, true)
	if !whole {
		text, _ = writeFST(t, false)
	}
	return text
}

// writeFST writes outputs joined, or else with spaces and a list of their symbols.
// It reports whether joined outputs would read back as the same alphabet.
func writeFST(t *transducer.Transducer, joined bool) (text string, whole bool) {
	n, mark := t.Domain(), ":"
	if t.Kind() == model.Mealy {
		mark = "/"
	}
	read, written := make([]bool, t.Alphabet().Len()), make([]bool, t.Outputs().Len())
	whole = true
	output := func(w word.Word) string {
		if len(w) == 0 {
			return word.Empty
		}
		names := outputNames(t.Outputs(), w)
		if joined {
			all, plain := strings.Join(renamed(names, Copy, model.Same), ""), strings.Join(renamed(names, Copy, "x"), "")
			cut := cutCopying([]word.Token{{Text: all}}, t.Kind() == model.Mealy, t.Outputs())
			whole = whole && fstSyntax.quoteSymbol(plain) == plain && slices.Equal(cut, names)
			return all
		}
		for i, name := range names {
			if name != Copy {
				names[i] = fstSyntax.quoteSymbol(name)
			}
		}
		return strings.Join(renamed(names, Copy, model.Same), " ")
	}
	var names, starts, finals []string
	var head, ends, arcs strings.Builder
	var lines []machineLine // as they will be read, to see whether the order of states survives
	for q := range transducer.State(t.Len()) {
		name := n.Name(q)
		names = append(names, name)
		if n.IsStart(q) {
			starts, lines = append(starts, name), append(lines, machineLine{keyword: "start", names: []word.Token{{Text: name}}})
		}
		ending, final := t.Ending(q)
		for _, s := range ending {
			written[s] = true
		}
		if len(ending) > 0 {
			ends.WriteString("end " + fstSyntax.quote(name) + " " + output(ending) + "\n")
		} else if final {
			finals = append(finals, name)
		}
		var order []transducer.State
		labels := map[transducer.State][]string{}
		for _, arc := range t.Arcs(q) {
			for _, s := range arc.Out {
				written[s] = true
			}
		}
		for arc, in := range fstInputs(t, q) {
			if arc.In != automaton.Epsilon {
				read[arc.In] = true
			}
			if labels[arc.To] == nil {
				order = append(order, arc.To)
			}
			if !t.Copies() || !slices.Equal(arc.Out, word.Word{transducer.CopyOf(arc.In, t.Alphabet(), t.Outputs())}) {
				in += mark + output(arc.Out)
			}
			labels[arc.To] = append(labels[arc.To], in)
		}
		for _, to := range order {
			arcs.WriteString(fstSyntax.quote(name) + " " + strings.Join(labels[to],
				", ") + " -> " + fstSyntax.quote(n.Name(to)) + "\n")
			lines = append(lines, machineLine{from: name, names: []word.Token{{Text: n.Name(to)}}})
		}
	}
	if t.Kind() == model.Mealy {
		head.WriteString("mealy\n")
	}
	if first, moore := t.StartOutput(); moore {
		head.WriteString("moore " + cmp.Or(strings.Join(quoteAll(first, fstSyntax.quote), " "), word.Empty) + "\n")
	}
	fstSyntax.writeSymbols(&head, t.Alphabet(), read)
	if !joined {
		fstSyntax.writeNames(&head, "outputs", t.Outputs().Listed())
	}
	if !slices.Equal(machineStates(lines), names) || len(twins(names)) > 0 {
		fstSyntax.writeNames(&head, "states", names)
	}
	fstSyntax.writeNames(&head, "start", starts)
	if t.Kind() != model.Mealy && (len(finals) > 0 || ends.Len() == 0) {
		fstSyntax.writeNames(&head, "final", finals)
	}
	return head.String() + ends.String() + arcs.String(), whole && !slices.Contains(written, false)
}

// fstInputs yields the arcs from q, each with its input as written. An arc on the other
// symbol stands, as a negated class, for all that it covers.
func fstInputs(t *transducer.Transducer, q transducer.State) iter.Seq2[*transducer.Arc, string] {
	return func(yield func(*transducer.Arc, string) bool) {
		arcs, alphabet := t.Arcs(q), t.Alphabet()
		var others []transducer.Arc
		if alphabet.IsOpen() {
			others = t.On(q, alphabet.Other())
		}
		for i, arc := range arcs {
			alike := func(a transducer.Arc) bool { return t.Covers(arc, a) }
			covers := func(other transducer.Arc) bool { return t.Covers(other, arc) }
			in := word.Empty
			switch {
			case arc.In == automaton.Epsilon:
			case arc.In == alphabet.Other():
				var symbols word.Word
				for _, a := range arcs {
					if a.In != automaton.Epsilon && alike(a) {
						symbols = append(symbols, a.In)
					}
				}
				in, _ = negatedClass(alphabet, symbols)
			case slices.ContainsFunc(others, covers):
				continue
			default:
				in = fstSyntax.quoteSymbol(alphabet.Name(arc.In))
			}
			if !yield(&arcs[i], in) {
				return
			}
		}
	}
}
