// Package transducer holds finite-state transducers: general ones, which may be
// nondeterministic, subsequential ones, and Mealy machines.
//
// A transducer is an automaton over its inputs whose arcs and final states also
// write. Arcs are in one flat table, sorted by state and input. Whether it is a
// function, and whether it equals one, are decided exactly.
package transducer

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// A State is the number of a state, the same as in [Transducer.Domain].
type State = automaton.State

// An Arc is a transition, as seen from the state that it leaves.
type Arc struct {
	In  word.Symbol // or automaton.Epsilon
	To  State
	Out word.Word
}

// A Transducer is a [model.Transduction]. Make one with a [Builder].
type Transducer struct {
	kind          model.Kind
	domain        *automaton.NFA
	outputs       *word.Alphabet
	first         []int32 // the arcs of q are arcs[first[q]:first[q+1]]
	arcs          []Arc
	endings       []word.Word
	subsequential bool
	moore         bool
	startOutput   []string
}

// Kind returns [model.FST] or [model.Mealy].
func (t *Transducer) Kind() model.Kind { return t.kind }

// Alphabet returns the symbols that t reads.
func (t *Transducer) Alphabet() *word.Alphabet { return t.domain.Alphabet() }

// Outputs returns the symbols that t writes.
func (t *Transducer) Outputs() *word.Alphabet { return t.outputs }

// Domain returns t without its outputs: the same states, names, starts and finals.
func (t *Transducer) Domain() *automaton.NFA { return t.domain }

// Len returns the number of states.
func (t *Transducer) Len() int { return len(t.endings) }

// Transitions returns the number of arcs.
func (t *Transducer) Transitions() int { return len(t.arcs) }

// Subsequential reports whether t has one start state and never a choice of arcs.
func (t *Transducer) Subsequential() bool { return t.subsequential }

// Ending returns what t writes when the input ends in q, and whether it may.
func (t *Transducer) Ending(q State) (word.Word, bool) { return t.endings[q], t.domain.IsFinal(q) }

// StartOutput returns the output of the start state, if t stands for a Moore
// machine. Its arcs write the outputs of their targets, so no run writes this one.
func (t *Transducer) StartOutput() (names []string, moore bool) { return t.startOutput, t.moore }

// StartText is [Transducer.StartOutput] in sample syntax.
func (t *Transducer) StartText() string {
	outputs := word.NewAlphabet(t.startOutput...)
	return outputs.Format(outputs.Word(t.startOutput...))
}

// Lead returns what the outputs of a Moore machine are shown to begin with. That is the output of its start if
// its traces were written so, and otherwise nil.
func (t *Transducer) Lead() word.Word {
	if t.Alphabet().Notation().Traces != "moore" || len(t.startOutput) != 1 || !t.outputs.Has(t.startOutput[0]) {
		return nil
	}
	return t.outputs.Word(t.startOutput...)
}

// AsMoore returns t as a Moore machine whose start state has the given output.
func (t *Transducer) AsMoore(startOutput []string) *Transducer {
	same := *t
	same.moore, same.startOutput = true, startOutput
	return &same
}

// Arcs returns the arcs that leave q, by input. The caller must not change them.
func (t *Transducer) Arcs(q State) []Arc { return t.arcs[t.first[q]:t.first[q+1]] }

// On returns the arcs that leave q and read s.
func (t *Transducer) On(q State, s word.Symbol) []Arc {
	arcs := t.Arcs(q)
	if t.subsequential && s >= 0 && len(arcs) == t.Alphabet().Len() {
		return arcs[s : s+1]
	}
	from, _ := slices.BinarySearchFunc(arcs, s, func(a Arc, s word.Symbol) int { return cmp.Compare(a.In, s) })
	to := from
	for to < len(arcs) && arcs[to].In == s {
		to++
	}
	return arcs[from:to]
}

// Properties returns the transducer's sizes and classes.
func (t *Transducer) Properties(b *budget.Budget) []model.Property {
	functional := "unknown"
	switch w, found, err := t.Ambiguous(b); {
	case found:
		functional = "no: " + t.Alphabet().Format(w) + " has several outputs"
	case err == nil:
		functional = "yes"
	}
	properties := []model.Property{
		{Key: "states", Value: strconv.Itoa(t.Len())},
		{Key: "transitions", Value: strconv.Itoa(len(t.arcs))},
		{Key: "symbols", Value: strconv.Itoa(t.Alphabet().Len())},
		{Key: "output symbols", Value: strconv.Itoa(t.outputs.Len())},
		{Key: "subsequential", Value: model.YesNo(t.subsequential)},
		{Key: "functional", Value: functional},
		{Key: "domain", Value: string(t.domain.Extent())},
	}
	if t.moore {
		properties = append(properties, model.Property{Key: "output at the start", Value: t.StartText()})
	}
	return properties
}
