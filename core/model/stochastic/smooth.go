package stochastic

import (
	"math"

	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// typedEscape is what a state with given probabilities keeps back for all that it has not.
// It is small enough to leave the scores of members as they are, to the digits shown.
const typedEscape = 1e-12

// A smoothing keeps back a share of each state's probability, and spreads it evenly over
// the symbols, an unknown one and the end.
type smoothing struct{ a *Automaton }

func smooth(a *Automaton) *smoothing { return &smoothing{a} }

// walk calls pay with the bits of each symbol of w, and then with those of the end.
func (s *smoothing) walk(w word.Word, pay func(bits float64)) {
	q := s.a.Start()
	for _, symbol := range w {
		weight, next := 0.0, q
		if i, ok := find(s.a.DFA, q, symbol); ok {
			weight, next = s.a.weights[q][i], s.a.Arcs(q)[i].To
		}
		pay(s.bits(q, weight))
		q = next
	}
	pay(s.bits(q, s.a.ends[q]))
}

func (s *smoothing) bits(q automaton.State, weight float64) float64 {
	escape := typedEscape
	if s.a.counted {
		escape = 1
	}
	return -math.Log2((weight + escape/float64(s.a.Alphabet().Len()+2)) / (s.a.totals[q] + escape))
}
