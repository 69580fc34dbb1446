package stochastic

import (
	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// A Source is a model whose states have counts or probabilities.
type Source interface{ Stochastic() *Automaton }

// Of returns the probabilistic automaton that m is, or nil.
func Of(m model.Model) *Automaton {
	if s, ok := m.(Source); ok {
		return s.Stochastic()
	}
	return nil
}

// Stochastic implements [Source].
func (a *Automaton) Stochastic() *Automaton { return a }

// Strings returns the sum of the weights of the ends: how many strings were counted.
func (a *Automaton) Strings() (sum float64) {
	for _, count := range a.ends {
		sum += count
	}
	return sum
}

// visitWork bounds the sweeps that estimate visits. Only loops that strings go round
// thousands of times need more, and their states are the busiest by then.
const visitWork = 1 << 23

// Visits returns how many times a string is in each state, on average.
func (a *Automaton) Visits() []float64 {
	visits := make([]float64, a.Len())
	if a.counted {
		strings := max(1, a.Strings())
		for q, total := range a.totals {
			visits[q] = total / strings
		}
		return visits
	}
	waiting := make([]float64, a.Len()) // the probability that has entered each state, and not yet left it
	waiting[a.Start()] = 1
	for work, moved := 0, 1.0; moved > 1e-12 && work < visitWork; work += a.Len() + a.Transitions() {
		moved = 0
		for q := range automaton.State(a.Len()) {
			mass := waiting[q]
			visits[q], moved, waiting[q] = visits[q]+mass, moved+mass, 0
			for i, arc := range a.Arcs(q) {
				waiting[arc.To] += float64(mass * (a.weights[q][i] / a.totals[q])) // Rounded alike on every processor.
			}
		}
	}
	return visits
}

// Sample implements [model.Probabilistic].
func (a *Automaton) Sample(b *budget.Budget, uniform func() float64, maxLength int) (word.Word, bool, error) {
	w := word.Word{}
	for q := a.Start(); len(w) <= maxLength; {
		if err := b.Spend(4 + len(a.weights[q])); err != nil {
			return nil, false, err
		}
		i := pick(a.weights[q], uniform()*a.totals[q])
		if i == len(a.weights[q]) {
			return w, a.IsFinal(q), nil
		}
		w, q = append(w, a.Arcs(q)[i].Symbol), a.Arcs(q)[i].To
	}
	return nil, false, nil
}

// pick lays the weights end to end, and returns the place of the one that covers a point, or else their number.
func pick(weights []float64, point float64) int {
	for i, weight := range weights {
		if point < weight {
			return i
		}
		point -= weight
	}
	return len(weights)
}
