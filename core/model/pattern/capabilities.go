package pattern

import (
	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/mcfg"
)

// MCFG implements [mcfg.Source]. It returns nil if no small grammar is known.
func (p *Pattern) MCFG() *mcfg.Grammar { return p.grammar() }

// ContextFree implements [cfg.Source].
func (p *Pattern) ContextFree(*budget.Budget) (*cfg.Grammar, error) {
	if g := p.grammar(); g != nil {
		return g.CFG(), nil
	}
	return nil, nil
}

// WhyNotContextFree gives the reason when [Pattern.ContextFree] gives nil.
func (p *Pattern) WhyNotContextFree() string {
	if p.grammar() == nil {
		return "no small grammar is known for this pattern"
	}
	return "its counts or copies do not nest in pairs, so the language may not be context-free"
}

// rules returns the grammar in the form to show, or nil.
func (p *Pattern) rules() model.RuleSet {
	switch g := p.grammar(); {
	case g == nil:
		return nil
	case g.Dimension() == 1:
		return g.CFG()
	default:
		return g
	}
}

// Heading implements [model.RuleSet].
func (p *Pattern) Heading() string {
	if rules := p.rules(); rules != nil {
		return rules.Heading()
	}
	return "Pattern"
}

// NumRules implements [model.RuleSet].
func (p *Pattern) NumRules() int {
	if rules := p.rules(); rules != nil {
		return rules.NumRules()
	}
	return 1
}

// ListRules gives the rules of the pattern's grammar, or the pattern itself if it has none.
func (p *Pattern) ListRules(terminal model.Speller, add func(left, right string)) {
	if rules := p.rules(); rules != nil {
		rules.ListRules(terminal, add)
		return
	}
	add("S", p.Statement())
}
