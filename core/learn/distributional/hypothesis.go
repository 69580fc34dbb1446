package distributional

import (
	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/cfg"
)

// A hypothesis is that of a system at one moment. It asks the teacher nothing.
type hypothesis struct {
	// build returns it with a lexical rule S → w for each of the extra examples.
	build func(extra []example) (model.Model, error)
	// tidy makes what build returned easier to read, and keeps its language.
	tidy func(*budget.Budget, model.Model) (model.Model, error)
}

// model builds and tidies.
func (h hypothesis) model(b *budget.Budget, extra []example) (model.Model, error) {
	m, err := h.build(extra)
	if err != nil {
		return nil, err
	}
	return h.tidy(b, m)
}

// grammarHypothesis returns that of a grammar whose start is on no right side.
func grammarHypothesis(g *cfg.Grammar) hypothesis {
	return hypothesis{
		build: func(extra []example) (model.Model, error) {
			b := cfg.NewBuilder(g.Alphabet())
			for a := range cfg.Symbol(g.Len()) {
				b.Nonterminal(g.Name(a))
			}
			for _, r := range g.Rules() {
				b.Add(r.Left, r.Right...)
			}
			for _, e := range extra {
				b.Add(g.Start(), terminals(e.Word)...)
			}
			return b.Build(g.Start()).Trim(), nil
		},
		tidy: func(b *budget.Budget, m model.Model) (model.Model, error) {
			reduced, _, err := m.(*cfg.Grammar).Reduce(b)
			return reduced, err
		},
	}
}
