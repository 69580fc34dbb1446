package mcfg

import (
	"cmp"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/word"
)

// A Source is a model whose language is that of a multiple context-free grammar. A
// [cfg.Source] need not be one as well.
type Source interface {
	// MCFG returns that grammar, or nil if this model knows of none.
	MCFG() *Grammar
}

// Of returns the grammar of a [Source], or nil.
func Of(m model.Model) *Grammar {
	if s, ok := m.(Source); ok {
		return s.MCFG()
	}
	return nil
}

// MCFG implements [Source].
func (g *Grammar) MCFG() *Grammar { return g }

// ContextFree implements [cfg.Source].
func (g *Grammar) ContextFree(*budget.Budget) (*cfg.Grammar, error) { return g.CFG(), nil }

// WhyNotContextFree gives the reason when [Grammar.ContextFree] gives nil.
func (*Grammar) WhyNotContextFree() string {
	return "a nonterminal has several parts, so the language may not be context-free"
}

// Heading implements [model.RuleSet].
func (*Grammar) Heading() string { return "Multiple context-free grammar" }

// NumRules implements [model.RuleSet].
func (g *Grammar) NumRules() int { return len(g.Rules()) }

// ListRules implements [model.RuleSet].
func (g *Grammar) ListRules(terminal model.Speller, add func(left, right string)) {
	for _, r := range g.Rules() {
		left, children := g.Show(r,
			func(name string) string { return name },
			func(name string) string { return terminal(name, strings.Contains(name, ",")) })
		add(left, cmp.Or(strings.Join(children, " "), word.Empty))
	}
	if len(g.Rules()) == 0 {
		add(g.Nonterminals()[g.Start()].Name, "∅")
	}
}
