package statement

import (
	"cmp"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/model/regex"
	"github.com/gramfold/gramfold/core/word"
)

// regularForms returns the expression that eliminating the states of n gives, and those that say what its
// members end with or contain. Some may be nil.
func regularForms(b *budget.Budget, n *automaton.NFA) []*ebnf.Grammar {
	if n == nil || n.Transitions() > maxParts {
		return nil
	}
	e, err := regex.FromAutomaton(b.Within(stepWork), n)
	if err != nil || len(e.Nodes()) > maxParts {
		return nil
	}
	g := ebnf.FromExpression(e)
	if g != nil {
		g = ebnf.Of(g.Alphabet, inOrder(g.Rules[0].Body))
	}
	return []*ebnf.Grammar{g, searching(b, e.NFA(), false), searching(b, e.NFA(), true)}
}

// inOrder sorts each choice of a term with no calls, by size and then by first symbol.
func inOrder(t *ebnf.Term) *ebnf.Term {
	items := make([]*ebnf.Term, len(t.Items))
	for i, item := range t.Items {
		items[i] = inOrder(item)
	}
	switch t.Op {
	case ebnf.SequenceOp:
		return ebnf.Sequence(items...)
	case ebnf.RepeatOp:
		return ebnf.Repeat(items[0], t.Min, t.Max)
	case ebnf.ChoiceOp:
		slices.SortStableFunc(items, func(x, y *ebnf.Term) int {
			return cmp.Or(x.Size()-y.Size(), slices.Compare(firstClass(x), firstClass(y)))
		})
		return ebnf.Choice(items...)
	default:
		return t
	}
}

func firstClass(t *ebnf.Term) word.Word {
	for len(t.Items) > 0 {
		t = t.Items[0]
	}
	return t.Symbols
}

// searching returns the language of n as anything and then one of a few words, and if it may go on anything again.
// Eliminating states hides that: [ab]*abb comes out as (b*a)+bb. It takes the words from the first members, and
// returns nil unless the guess is exact.
func searching(b *budget.Budget, n *automaton.NFA, goesOn bool) *ebnf.Grammar {
	const maxWords, maxMembers, maxLength = 4, 16, 12
	var words []word.Word
	var choices []*ebnf.Term
	seen := 0
	b = b.Within(stepWork / 8)
	err := n.Words(b, maxLength, func(w word.Word) bool {
		if !slices.ContainsFunc(words, func(part word.Word) bool { return holds(w, part, goesOn) }) {
			words, choices = append(words, w), append(choices, ebnf.Literal(w))
		}
		seen++
		return seen < maxMembers && len(words) <= maxWords
	})
	if err != nil || len(words) > maxWords {
		return nil
	}
	symbols := make(word.Word, n.Alphabet().Len())
	for s := range symbols {
		symbols[s] = word.Symbol(s)
	}
	anything := ebnf.Repeat(ebnf.Class(symbols...), 0, ebnf.Unbounded)
	body := ebnf.Sequence(anything, ebnf.Choice(choices...))
	if goesOn {
		body = ebnf.Sequence(body, anything)
	}
	guess := ebnf.Of(n.Alphabet(), body)
	if witness, err := automaton.Difference(b, n, guess.Expression().NFA()); err != nil || witness != nil {
		return nil
	}
	return guess
}

// holds reports whether w ends with part or, if it may go on, has it anywhere.
func holds(w, part word.Word, goesOn bool) bool {
	for end := len(w); end >= len(part) && (goesOn || end == len(w)); end-- {
		if slices.Equal(w[end-len(part):end], part) {
			return true
		}
	}
	return false
}
