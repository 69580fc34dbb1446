package format

import (
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/cfg"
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
	a := stochastic.New(d, s.Counted,
		func(q automaton.State, i int) float64 { return weights[move{q, d.Arcs(q)[i].Symbol}] },
		func(q automaton.State) float64 { return ends[q] })
	if !a.AddsUp() {
		c.fail("its weights are not whole counts, or not probabilities that add up to 1 in each state")
	}
	return a
}

// weights checks that each is a count or a probability.
func (c *checker) weights(weights []float64) {
	for _, weight := range weights {
		if weight < 0 || weight > stochastic.MaxCount {
			c.fail("%v is not a count or a probability", weight)
		}
	}
}

// weigh puts the saved weights on the rules, whose order within each left side is that of the file.
func (s *savedCFG) weigh(c *checker, g *cfg.Grammar) model.Model {
	if c.kind != model.PCFG || len(s.Weights) != len(s.Rules) || len(g.Rules()) != len(s.Rules) || c.alphabet.IsOpen() {
		c.fail("a grammar with weights is of kind pcfg, lists its symbols, and has one weight for each of its distinct rules")
		return nil
	}
	c.weights(s.Weights)
	weights, sums := make([][]float64, g.Len()), make([]float64, g.Len())
	for i, rule := range s.Rules {
		weights[*rule.Left] = append(weights[*rule.Left], s.Weights[i])
		sums[*rule.Left] += s.Weights[i]
	}
	for a, sum := range sums {
		if weights[a] != nil && !stochastic.AddsUp(sum) {
			c.fail("the probabilities of %s add up to %.6g, not 1", word.Excerpt(s.Nonterminals[a]), sum)
		}
	}
	return stochastic.NewGrammar(g, func(a cfg.Symbol, i int) float64 { return weights[a][i] })
}
