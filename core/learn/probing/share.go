package probing

import (
	"cmp"
	"slices"

	"github.com/gramfold/gramfold/core/model/ebnf"
)

const (
	// ruleCost is what a rule of its own must save, in the size of terms.
	ruleCost = 2
	// maxRun is the longest part of a sequence that is looked for in others.
	maxRun = 10
	// maxShared bounds the rules that sharing adds.
	maxShared = 100
)

// share makes a rule of each part that several terms have: some alternatives, or a run of factors.
// The part that saves the most comes first.
func share(g *ebnf.Grammar, isSpace func(*ebnf.Term) bool, isFixed func(ebnf.Rule) bool) {
	ranks := map[uint64]int{}
	for range maxShared {
		var terms []*ebnf.Term
		for i, r := range g.Rules {
			if !isFixed(r) {
				g.Rules[i].Body = rewritten(r.Body, func(t *ebnf.Term) *ebnf.Term { return ordered(t, ranks) })
				g.Rules[i].Body.Walk(func(t *ebnf.Term) { terms = append(terms, t) })
			}
		}
		part := commonest(terms, isSpace)
		if part == nil {
			return
		}
		rule := slices.IndexFunc(g.Rules, func(r ebnf.Rule) bool { return ebnf.Equal(r.Body, part) })
		if rule < 0 {
			rule, g.Rules = len(g.Rules), append(g.Rules, ebnf.Rule{Body: part})
		}
		for i, r := range g.Rules {
			if i != rule && !isFixed(r) {
				g.Rules[i].Body = rewritten(r.Body, func(t *ebnf.Term) *ebnf.Term { return replaced(t, part, ebnf.Call(rule)) })
			}
		}
	}
}

// rewritten applies f to each term within t, and then to t.
func rewritten(t *ebnf.Term, f func(*ebnf.Term) *ebnf.Term) *ebnf.Term {
	return f(t.With(func(item *ebnf.Term) *ebnf.Term { return rewritten(item, f) }))
}

// ordered puts the alternatives of a choice in the order in which they were first met, so that equal choices
// look alike.
func ordered(t *ebnf.Term, ranks map[uint64]int) *ebnf.Term {
	if t.Op != ebnf.ChoiceOp {
		return t
	}
	for _, item := range t.Items {
		ranks[item.Hash()] = cmp.Or(ranks[item.Hash()], len(ranks)+1)
	}
	byRank := func(a, b *ebnf.Term) int { return ranks[a.Hash()] - ranks[b.Hash()] }
	if slices.IsSortedFunc(t.Items, byRank) {
		return t
	}
	return ebnf.Choice(slices.SortedFunc(slices.Values(t.Items), byRank)...)
}

func isIn(terms []*ebnf.Term) func(*ebnf.Term) bool {
	return func(t *ebnf.Term) bool {
		return slices.ContainsFunc(terms, func(u *ebnf.Term) bool { return t.Hash() == u.Hash() })
	}
}

// commonest returns the part of some terms whose rule would save the most, or nil if none would pay.
func commonest(terms []*ebnf.Term, isSpace func(*ebnf.Term) bool) (best *ebnf.Term) {
	most := ruleCost
	consider := func(part *ebnf.Term, uses int) {
		if saving := (uses-1)*(part.Size()-1) - 1; saving > most {
			best, most = part, saving
		}
	}
	type run struct {
		hash uint64
		size int
	}
	uses := map[run]int{}
	var choices []*ebnf.Term
	for _, t := range terms {
		switch t.Op {
		case ebnf.ChoiceOp:
			choices = append(choices, t)
		case ebnf.RepeatOp:
			if uses[run{t.Hash(), 0}]++; t.Size() > 2 {
				consider(t, uses[run{t.Hash(), 0}])
			}
		case ebnf.SequenceOp:
			for i := range t.Items {
				var key run
				for j := i; j < min(len(t.Items), i+maxRun); j++ {
					key = run{(key.hash ^ t.Items[j].Hash()) * 0x9e3779b97f4a7c15, key.size + t.Items[j].Size()}
					if uses[key]++; j > i+count(isSpace(t.Items[j])) && uses[key] > 1 && !isSpace(t.Items[i]) {
						consider(ebnf.Sequence(t.Items[i:j+1]...), uses[key])
					}
				}
			}
		default:
		}
	}
	tried := map[uint64]bool{}
	for i, t := range choices {
		for _, u := range choices[:i] {
			common := slices.DeleteFunc(slices.Clone(t.Items), func(item *ebnf.Term) bool { return !isIn(u.Items)(item) })
			if len(common) < 2 {
				continue
			}
			if part := ebnf.Choice(common...); !tried[part.Hash()] {
				tried[part.Hash()] = true
				n := 0
				for _, v := range choices {
					n += count(hasAll(v.Items, common))
				}
				consider(part, n)
			}
		}
	}
	return best
}

func hasAll(terms, some []*ebnf.Term) bool {
	return !slices.ContainsFunc(some, func(t *ebnf.Term) bool { return !isIn(terms)(t) })
}

// replaced returns t with a call in the place of a part of it.
func replaced(t, part, call *ebnf.Term) *ebnf.Term {
	switch {
	case ebnf.Equal(t, part):
		return call
	case t.Op == ebnf.ChoiceOp && part.Op == ebnf.ChoiceOp && hasAll(t.Items, part.Items):
		return ebnf.Choice(append([]*ebnf.Term{call}, slices.DeleteFunc(slices.Clone(t.Items), isIn(part.Items))...)...)
	case t.Op == ebnf.SequenceOp && part.Op == ebnf.SequenceOp:
		row, n := t.Items, len(part.Items)
		for i := 0; i+n <= len(row); i++ {
			if slices.EqualFunc(row[i:i+n], part.Items, ebnf.Equal) {
				row = slices.Concat(row[:i], []*ebnf.Term{call}, row[i+n:])
			}
		}
		return ebnf.Sequence(row...)
	}
	return t
}
