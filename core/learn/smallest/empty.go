package smallest

// A sample seldom says whether the empty word is a member. The searches leave it open,
// since a model that is twisted to exclude it is no better for that. Each result is
// then offered with and without it, where that is simply written, and the judge picks.
// If the lines were drawn at random, the shortest member would have come up, so it is out.

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/model/regex"
)

// eliminationWork is enough to turn an automaton of a dozen states into an expression.
const eliminationWork = 1 << 18

// forms returns those of a model's two forms that the sample allows.
func (p *problem) forms(with, without model.Language) []model.Language {
	switch {
	case len(p.examples[0]) == 0:
		return []model.Language{with}
	case p.drawn:
		return []model.Language{without}
	}
	return []model.Language{with, without}
}

// expressionForms returns the forms of an expression whose DFA is t.
func (p *problem) expressionForms(term *ebnf.Term, t *table) []model.Language {
	with, without := ebnf.Of(p.alphabet, term).Expression(), ebnf.Of(p.alphabet, withPluses(term)).Expression()
	if empty, _ := without.Accepts(nil, nil); empty && p.drawn {
		if e, err := regex.FromAutomaton(budget.New(eliminationWork, nil), p.minimal(t.withoutEmpty()).NFA()); err == nil {
			without = e
		}
	}
	return p.forms(with, without)
}

// withoutEmpty returns t with a new start that has the arcs of the old one, and is not final.
func (t *table) withoutEmpty() *table {
	u := &table{t.letters, slices.Concat(t.next[:t.letters], t.next), slices.Concat([]bool{false}, t.final)}
	for at, to := range u.next {
		if to != dead {
			u.next[at]++
		}
	}
	return u
}

// withPluses returns t with each star that is the whole of it, or of an alternative, made a plus.
func withPluses(t *ebnf.Term) *ebnf.Term {
	alternatives := slices.Clone(t.Alternatives())
	for i, a := range alternatives {
		if a.Op == ebnf.RepeatOp && a.Min == 0 {
			alternatives[i] = ebnf.Repeat(a.Items[0], 1, a.Max)
		}
	}
	return ebnf.Choice(slices.DeleteFunc(alternatives, (*ebnf.Term).IsEmptyWord)...)
}
