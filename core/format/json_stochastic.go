package format

import (
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/stochastic"
	"github.com/gramfold/gramfold/core/word"
)

// A savedStochastic is a DFA with a weight for each transition and each final state, in their order.
type savedStochastic struct {
	savedFinite
	Counted bool      `json:"counted"`
	Weights []float64 `json:"weights,omitempty"`
	Ends    []float64 `json:"ends,omitempty"`
}

func saveStochastic(h header, a *stochastic.Automaton) *savedStochastic {
	s := &savedStochastic{savedFinite: *saveFinite(h, a), Counted: a.Counted()}
	for q := range automaton.State(a.Len()) {
		s.Weights = append(s.Weights, a.Weights(q)...)
		if a.IsFinal(q) {
			s.Ends = append(s.Ends, a.End(q))
		}
	}
	return s
}

func (s *savedStochastic) restore(c *checker) model.Model {
	d, _ := s.savedFinite.restore(c).(*automaton.DFA)
	if len(s.Weights) != len(s.Transitions) || len(s.Ends) != len(s.Final) {
		c.fail("it needs one weight for each transition and each final state")
	}
	c.weights(s.Weights)
	c.weights(s.Ends)
	if c.err != nil {
		return nil
	}
	type move struct {
		from   automaton.State
		symbol word.Symbol
	}
	weights, ends := make(map[move]float64, len(s.Weights)), make([]float64, d.Len())
	for i, e := range s.Transitions {
		weights[move{automaton.State(*e.From), c.symbol(e.Symbol)}] += s.Weights[i]
	}
	for i, q := range s.Final {
		ends[*q] += s.Ends[i]
	}
	return stochastic.New(d, s.Counted,
		func(q automaton.State, i int) float64 { return weights[move{q, d.Arcs(q)[i].Symbol}] },
		func(q automaton.State) float64 { return ends[q] })
}

// weights checks that each is a count or a probability.
func (c *checker) weights(weights []float64) {
	for _, weight := range weights {
		if weight < 0 || weight > stochastic.MaxCount {
			c.fail("%v is not a count or a probability", weight)
		}
	}
}
