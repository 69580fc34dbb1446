package grammars

import (
	"fmt"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/stochastic"
	"github.com/gramfold/gramfold/core/word"
)

// ReadPCFG reads a probabilistic grammar as NLTK writes one: "S -> NP VP [1.0]". Every
// alternative ends with its probability, and those of each left side add up to 1.
func ReadPCFG(text string, options map[string]string) (*stochastic.Grammar, error) {
	t := newCFGText()
	g, err := t.parse(text, options)
	if err != nil {
		return nil, err
	}
	return t.weigh(g)
}

// ReadAnyCFG gives what [ReadPCFG] does if it can, and otherwise passes over any weights.
func ReadAnyCFG(text string, options map[string]string) (model.Model, error) {
	t := newCFGText()
	g, err := t.parse(text, options)
	if err != nil {
		return nil, err
	}
	if p, err := t.weigh(g); err == nil {
		return p, nil
	}
	return g, nil
}

// weigh puts the weights of the text on the grammar that was built from it. Those of a repeated rule add up.
func (t *cfgText) weigh(g *cfg.Grammar) (*stochastic.Grammar, error) {
	weights, sums := map[string]float64{}, map[string]float64{}
	key := func(r cfg.Rule) string { return fmt.Sprint(r.Left, r.Right) }
	for _, rule := range t.rules {
		weight, ok := word.ReadWeight(rule.weight)
		if !ok {
			return nil, word.Errorf(rule.line,
				`each alternative of %s must end with a probability from 0 to 1, as in "S -> NP VP [0.5]"`, rule.left)
		}
		weights[key(rule.built)] += weight.Value
		sums[rule.left] += weight.Value
	}
	if !t.plain || len(t.classes) > 0 {
		return nil, word.Errorf(0, "a grammar with probabilities has plain rules: it cannot use EBNF, or a class")
	}
	if len(t.rules) == 0 {
		return nil, word.Errorf(0, `the grammar has no rules; write one such as "S -> 'a' S [0.5] | 'b' [0.5]"`)
	}
	for _, rule := range t.rules {
		if sum := sums[rule.left]; !stochastic.AddsUp(sum) {
			return nil, word.Errorf(rule.line, "the probabilities of %s add up to %.6g, not 1", rule.left, sum)
		}
	}
	probability := func(a cfg.Symbol, i int) float64 { return min(1, weights[key(g.RulesOf(a)[i])]) }
	return stochastic.NewGrammar(g, probability), nil
}

// plainOf returns a grammar's rules, and their weights if it has any.
func plainOf(s cfg.Source) (*cfg.Grammar, func(cfg.Symbol) []float64) {
	g, _ := s.ContextFree(nil)
	if p, ok := s.(interface{ Weights(a cfg.Symbol) []float64 }); ok {
		return g, p.Weights
	}
	return g, nil
}
