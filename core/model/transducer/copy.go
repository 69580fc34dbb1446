package transducer

import (
	"slices"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// Copies reports whether t can copy a symbol that it does not list. Its output alphabet is then
// open. Only an arc that reads the other symbol may write it, and so writes what it has read.
func (t *Transducer) Copies() bool { return t.outputs.IsOpen() }

// Widen implements [model.Copier].
func (t *Transducer) Widen(names []string) model.Transduction {
	return t.Over(t.Alphabet().With(names...))
}

// Over returns t, state for state, over an alphabet that lists all of its inputs.
// An arc on the other symbol of an open alphabet reads each letter that it covers, and no tag.
func (t *Transducer) Over(wider *word.Alphabet) *Transducer {
	covers, outputs := t.Alphabet().Covers(wider), t.outputsOver(wider)
	b, written := NewBuilder(wider, outputs), t.outputs.Mapping(outputs)
	for q := range State(t.Len()) {
		b.AddState(t.domain.Name(q))
	}
	for _, q := range t.domain.Starts() {
		b.SetStart(q)
	}
	for q := range State(t.Len()) {
		if ending, final := t.Ending(q); final {
			b.SetFinal(q, ending.Map(written))
		}
		for _, arc := range t.Arcs(q) {
			if arc.In == automaton.Epsilon {
				b.AddArc(q, arc.In, arc.Out.Map(written), arc.To)
				continue
			}
			for _, s := range covers[arc.In] {
				if wider.IsTag(s) && arc.In == t.Alphabet().Other() {
					continue
				}
				if t.Copies() {
					written[t.outputs.Other()] = CopyOf(s, wider, outputs)
				}
				b.AddArc(q, s, arc.Out.Map(written), arc.To)
			}
		}
	}
	over := b.Transducer()
	over.kind, over.moore, over.startOutput = t.kind, t.moore, t.startOutput
	return over
}

// outputsOver returns what t writes if it reads a wider alphabet.
func (t *Transducer) outputsOver(wider *word.Alphabet) *word.Alphabet {
	if !t.Copies() {
		return t.outputs
	}
	outputs := t.outputs.With(slices.DeleteFunc(slices.Clone(wider.Listed()), t.Alphabet().Has)...)
	if wider.IsOpen() {
		return outputs
	}
	return word.NewAlphabet(outputs.Listed()...).WithNotation(outputs.Notation())
}

// CopyOf returns the output that copies an input symbol, or [word.Unknown] if there is none.
func CopyOf(s word.Symbol, inputs, outputs *word.Alphabet) word.Symbol {
	switch {
	case s == inputs.Other():
		return outputs.Other()
	case s < 0 || !outputs.Has(inputs.Name(s)):
		return word.Unknown
	}
	return outputs.Symbol(inputs.Name(s))
}

// Covers reports whether an arc does with its symbol what an arc on the other symbol does with any.
func (t *Transducer) Covers(other, arc Arc) bool {
	copied := CopyOf(arc.In, t.Alphabet(), t.outputs)
	return arc.In != automaton.Epsilon && other.To == arc.To &&
		slices.EqualFunc(other.Out, arc.Out, func(general, s word.Symbol) bool {
			return s == general || general == t.outputs.Other() && s == copied
		})
}

// Inputs returns an alphabet over which x and y differ, if they differ at all. If either copies,
// two new symbols take the place of the other one: with one, a copy of the first unlisted symbol
// of an input would pass for a copy of the second.
func Inputs(x, y *Transducer) *word.Alphabet {
	inputs := x.Alphabet().Union(y.Alphabet())
	if !x.Copies() && !y.Copies() {
		return inputs
	}
	names, all := inputs.Listed(), inputs.Union(x.outputs).Union(y.outputs)
	for range 2 {
		fresh := all.Name(all.Other())
		names, all = append(slices.Clip(names), fresh), all.With(fresh)
	}
	return word.NewAlphabet(names...).WithNotation(inputs.Notation())
}
