package stochastic

import (
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// AddsUp reports whether a sum of typed probabilities is 1 but for their rounding, as with three times 0.33.
func AddsUp(sum float64) bool { return math.Abs(sum-1) < 0.0101 }

// CheckWeight refuses a number on the given line that is no count or, unless counted, no probability.
func CheckWeight(w word.Weight, counted bool, line int) error {
	switch {
	case w.Value < 0:
		return word.Errorf(line, "%v is negative, and so no count or probability", w.Value)
	case counted && w.Value > MaxCount:
		return word.Errorf(line, "%v is too large: a count is at most %d", w.Value, int64(MaxCount))
	case !counted && w.Value > 1:
		return word.Errorf(line, "%v is more than 1: give probabilities throughout, or whole counts throughout", w.Value)
	}
	return nil
}

// Endless returns a state that an arc on a path from the start enters, and after which no string
// ends, or [automaton.None]. With such a state the probabilities of all strings add up to less than 1.
func (a *Automaton) Endless() automaton.State {
	live, trim := map[string]bool{}, a.NFA().Trim()
	for q := range automaton.State(trim.Len()) {
		live[trim.Name(q)] = true
	}
	for q := range automaton.State(a.Len()) {
		for _, arc := range a.Arcs(q) {
			if (q == a.Start() || live[a.Name(q)]) && !live[a.Name(arc.To)] {
				return arc.To
			}
		}
	}
	return automaton.None
}

// AddsUp reports whether the counts are whole or, with probabilities, whether those of
// each state that has any add up to 1.
func (a *Automaton) AddsUp() bool {
	broken := func(x float64) bool { return x != math.Trunc(x) }
	for q, total := range a.totals {
		if a.counted && (broken(a.ends[q]) || slices.ContainsFunc(a.weights[q], broken)) ||
			!a.counted && total > 0 && !AddsUp(total) {
			return false
		}
	}
	return true
}
