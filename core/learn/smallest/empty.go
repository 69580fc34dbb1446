package smallest

// A sample seldom says whether the empty word is a member. The searches leave it open,
// since a model that is twisted to exclude it is no better for that. Each result is
// then offered with and without it, where that is simply written, and the judge picks.

import (
	"slices"

	"github.com/gramfold/gramfold/core/model/ebnf"
)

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
