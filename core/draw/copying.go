package draw

import (
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/transducer"
	"github.com/gramfold/gramfold/core/word"
)

// minCopiedClass is as many symbols as are shorter in a class than in a list.
const minCopiedClass = 2

// copyingLabel shows the arcs between two states of a transducer that copies any symbol. Most of its arcs
// copy, so those have no output, as in its text, and the symbols that are treated alike share a class.
func (m *Machine) copyingLabel(from, to automaton.State) string {
	var outputs []word.Word // with the other symbol for a copy
	var groups [][]transducer.Arc
	for _, arc := range m.outputs.Arcs(from) {
		if arc.To != to {
			continue
		}
		out := m.generalOutput(from, arc)
		i := slices.IndexFunc(outputs, func(w word.Word) bool { return slices.Equal(w, out) })
		if i < 0 {
			i, outputs, groups = len(outputs), append(outputs, out), append(groups, nil)
		}
		groups[i] = append(groups[i], arc)
	}
	var texts []string
	for i, arcs := range groups {
		var output string
		switch {
		case slices.Equal(outputs[i], word.Word{m.outputs.Outputs().Other()}):
		case len(arcs) == 1:
			output = ":" + m.written(arcs[0].Out)
		default:
			output = ":" + m.written(outputs[i])
		}
		for _, in := range m.copyingInputs(from, arcs) {
			texts = append(texts, in+output)
		}
	}
	return strings.Join(texts, ", ")
}

// generalOutput returns the output of an arc, with the other symbol where it copies.
func (m *Machine) generalOutput(from automaton.State, arc transducer.Arc) word.Word {
	t := m.outputs
	for _, other := range t.On(from, t.Alphabet().Other()) {
		if t.Covers(other, arc) {
			return other.Out
		}
	}
	if last := len(arc.Out) - 1; last >= 0 && arc.Out[last] == transducer.CopyOf(arc.In, t.Alphabet(), t.Outputs()) {
		return append(slices.Clone(arc.Out[:last]), t.Outputs().Other())
	}
	return arc.Out
}

// copyingInputs shows what some arcs from a state read: "any other" if that is every letter that its other arcs do not.
func (m *Machine) copyingInputs(from automaton.State, arcs []transducer.Arc) []string {
	alphabet := m.domain.Alphabet()
	var symbols word.Word
	for _, arc := range arcs {
		symbols = append(symbols, arc.In)
	}
	symbols = slices.Compact(symbols)
	if !slices.Contains(symbols, alphabet.Other()) {
		unfit := func(s word.Symbol) bool { return s == automaton.Epsilon || !word.IsGrapheme(alphabet.Name(s)) }
		if len(symbols) < minCopiedClass || slices.ContainsFunc(symbols, unfit) {
			return Abridge(alphabet, symbols, symbolText)
		}
		return []string{alphabet.ClassOf(symbols).String()}
	}
	isRest, excluded := symbols[0] != automaton.Epsilon, word.Class{Negated: true}
	for s := range word.Symbol(alphabet.Len()) {
		n := len(m.outputs.On(from, s))
		if _, here := slices.BinarySearch(symbols, s); here {
			isRest = isRest && n == 1
		} else if !alphabet.IsTag(s) {
			isRest, excluded.Names = isRest && n > 0, append(excluded.Names, alphabet.Name(s))
		}
	}
	switch {
	case symbols[0] == automaton.Epsilon:
		return Abridge(alphabet, symbols, symbolText)
	case excluded.Names == nil:
		return []string{"any symbol"}
	case isRest:
		return []string{"any other"}
	}
	return []string{excluded.String()}
}
