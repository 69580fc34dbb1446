package judge

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// favouriteBits is the price of saying that the examples keep to a few symbols of their classes.
const favouriteBits = 2

// withFavourites returns the cheaper of a grammar's score and that of its narrowed form.
func (j *Judge) withFavourites(b *budget.Budget, g *ebnf.Grammar, score Score) (Score, error) {
	narrow := j.narrowed(g)
	if narrow == nil {
		return score, nil
	}
	other, err := j.scoreForm(b, narrow)
	other.Model += favouriteBits
	return cheaper(score, other), err
}

// narrowed returns a grammar whose classes have only the symbols that the examples use, where that is
// a third of them or less. It returns nil if there is no such class. People fill a slot for any letter
// with p, q and r, and a model should not pay for the others at each use.
func (j *Judge) narrowed(g *ebnf.Grammar) *ebnf.Grammar {
	used := make([]bool, g.Alphabet.Len())
	for _, w := range j.in(g.Alphabet) {
		for _, s := range w {
			if s == word.Unknown {
				return nil
			}
			used[s] = true
		}
	}
	kept := func(class *ebnf.Term) word.Word {
		seen := slices.DeleteFunc(slices.Clone(class.Symbols), func(s word.Symbol) bool { return !used[s] })
		if len(seen) == 0 || 3*len(seen) > len(class.Symbols) {
			return class.Symbols
		}
		return seen
	}
	names, changed := slices.Clone(j.sample.Alphabet.Names()), false
	for _, r := range g.Rules {
		r.Body.Walk(func(t *ebnf.Term) {
			symbols := kept(t)
			names, changed = append(names, g.Alphabet.Spell(symbols)...), changed || len(symbols) < len(t.Symbols)
		})
	}
	if !changed || g.Alphabet.IsOpen() {
		return nil
	}
	narrow := &ebnf.Grammar{Alphabet: word.NewAlphabet(names...), Rules: slices.Clone(g.Rules)}
	mapping := g.Alphabet.Mapping(narrow.Alphabet)
	for i, r := range g.Rules {
		narrow.Rules[i].Body = r.Body.WithClasses(func(class *ebnf.Term) *ebnf.Term {
			return ebnf.Class(kept(class).Map(mapping)...)
		})
	}
	return narrow
}
