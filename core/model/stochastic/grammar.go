package stochastic

import (
	"slices"
	"strconv"
	"sync"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/word"
)

// A Grammar is a probabilistic context-free grammar. The probability of a rule is its
// share of the weights of the rules with its left side.
type Grammar struct {
	*cfg.Grammar
	weights [][]float64 // by nonterminal, in the order of its rules
	totals  []float64
	binary  func() *binary
}

// NewGrammar puts weight(a, i) on the rule g.RulesOf(a)[i].
func NewGrammar(g *cfg.Grammar, weight func(a cfg.Symbol, i int) float64) *Grammar {
	p := &Grammar{Grammar: g, weights: make([][]float64, g.Len()), totals: make([]float64, g.Len())}
	for a := range cfg.Symbol(g.Len()) {
		for i := range g.RulesOf(a) {
			p.weights[a] = append(p.weights[a], weight(a, i))
			p.totals[a] += p.weights[a][i]
		}
	}
	p.binary = sync.OnceValue(p.binarise)
	return p
}

// Grammar returns the right-linear grammar that gives each string the same probability.
func (a *Automaton) Grammar() *Grammar {
	b := cfg.NewBuilder(a.Alphabet())
	for q := range automaton.State(a.Len()) {
		b.Nonterminal(a.Name(q))
	}
	for q := range automaton.State(a.Len()) {
		for _, arc := range a.Arcs(q) {
			b.Add(cfg.Symbol(q), cfg.Terminal(arc.Symbol), cfg.Symbol(arc.To))
		}
		if a.IsFinal(q) {
			b.Add(cfg.Symbol(q))
		}
	}
	return NewGrammar(b.Build(cfg.Symbol(a.Start())), func(q cfg.Symbol, i int) float64 {
		if i == len(a.weights[q]) {
			return a.ends[q] / a.totals[q]
		}
		return a.weights[q][i] / a.totals[q]
	})
}

// Kind returns [model.PCFG].
func (*Grammar) Kind() model.Kind { return model.PCFG }

// Heading implements [model.RuleSet].
func (*Grammar) Heading() string { return "Probabilistic context-free grammar" }

// Weights returns the weights of the rules of a, in their order. The caller must not change them.
func (g *Grammar) Weights(a cfg.Symbol) []float64 { return g.weights[a] }

// ListRules implements [model.RuleSet]. Each right side ends with its probability, as in NLTK.
func (g *Grammar) ListRules(terminal model.Speller, add func(left, right string)) {
	weights := make(map[string][]float64, g.Len())
	for a := range cfg.Symbol(g.Len()) {
		weights[g.Name(a)] = g.weights[a]
	}
	g.Grammar.ListRules(terminal, func(left, right string) {
		if rest := weights[left]; len(rest) > 0 {
			right, weights[left] = right+" ["+strconv.FormatFloat(rest[0], 'g', 4, 64)+"]", rest[1:]
		}
		add(left, right)
	})
}

// LogProbability implements [model.Probabilistic]. For a member it is the inside probability:
// the sum over all parses.
func (g *Grammar) LogProbability(b *budget.Budget, w word.Word) (float64, error) {
	each, err := g.Surprisals(b, w)
	sum := 0.0
	for _, bits := range each {
		sum -= bits
	}
	return sum, err
}

// stepsPerSymbol bounds a derivation that rewrites without writing symbols, and may never end.
const stepsPerSymbol = 32

// Sample implements [model.Probabilistic] by a leftmost derivation.
func (g *Grammar) Sample(b *budget.Budget, uniform func() float64, maxLength int) (word.Word, bool, error) {
	w, pending := word.Word{}, []cfg.Symbol{g.Start()}
	for steps := stepsPerSymbol * (maxLength + g.Len()); len(pending) > 0 && len(w) <= maxLength; steps-- {
		x := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; x.IsTerminal() {
			w = append(w, x.Letter())
			continue
		}
		if err := b.Spend(4 + len(g.weights[x])); err != nil {
			return nil, false, err
		}
		i := pick(g.weights[x], uniform()*g.totals[x])
		if i == len(g.weights[x]) || steps < 0 {
			return nil, false, nil
		}
		for _, y := range slices.Backward(g.RulesOf(x)[i].Right) {
			pending = append(pending, y)
		}
	}
	return w, len(w) <= maxLength, nil
}
