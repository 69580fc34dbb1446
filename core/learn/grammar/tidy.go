package grammar

import "slices"

// maxHeads bounds the nonterminals of a grammar, so that a set of them is one machine word. Nobody means more.
const maxHeads = 64

// tidy brings a draft to its normal form, in which no nonterminal is unreachable or could be written in place at no
// cost. It reports whether the draft is a grammar: no body may be empty, or optional throughout.
func (g *grammar) tidy() bool {
	if g.heads > maxHeads {
		return false
	}
	for again := true; again; {
		if !g.dropIdle() {
			return false
		}
		slices.SortFunc(g.rules, compareRules)
		g.rules = slices.CompactFunc(g.rules, func(a, b rule) bool {
			return a.head == b.head && slices.Equal(a.body, b.body)
		})
		again = g.inline()
	}
	return g.renumber() && g.separatesByTokens()
}

// dropIdle removes the rules A → A and those that the start does not reach. It writes A → A+ as A → A A, which
// gives no string endless derivations.
func (g *grammar) dropIdle() bool {
	var calls [maxHeads]uint64
	for i, r := range g.rules {
		if required(r.body) == 0 || len(r.body) > maxTokens {
			return false
		}
		for _, it := range r.body {
			calls[r.head.index()] |= bitOf(it.symbol) | bitOf(it.separator)
		}
		if it := r.body[0]; len(r.body) == 1 && it.symbol == r.head && it.loop {
			g.rules[i].body = it.pair()
		}
	}
	reached := bitOf(start)
	for before := uint64(0); before != reached; {
		before = reached
		for a, called := range calls[:g.heads] {
			if reached>>a&1 != 0 {
				reached |= called
			}
		}
	}
	g.rules = slices.DeleteFunc(g.rules, func(r rule) bool { return reached&bitOf(r.head) == 0 || r.unit() == r.head })
	return true
}

// bitOf returns the set that holds s if it is a nonterminal, and is otherwise empty.
func bitOf(s symbol) uint64 {
	if s >= 0 {
		return 0
	}
	return 1 << s.index()
}

// sequence returns the body of the given symbols, leaving out any zero.
func sequence(symbols ...symbol) []item {
	body := make([]item, 0, len(symbols))
	for _, s := range symbols {
		if s != 0 {
			body = append(body, item{symbol: s})
		}
	}
	return body
}

// inline writes one needless nonterminal in place, and reports whether there was one.
func (g *grammar) inline() bool {
	var usesBuffer, rules, first [maxHeads]int
	uses := g.uses(usesBuffer[:0])
	for i, r := range slices.Backward(g.rules) {
		rules[r.head.index()]++
		first[r.head.index()] = i
	}
	for i, r := range g.rules {
		if other := r.unit(); other != 0 && rules[r.head.index()] == 1 && (r.head != start || other < 0) {
			g.rules = slices.Delete(g.rules, i, i+1)
			g.merge(r.head, other)
			return true
		}
		for at, it := range r.body {
			if it.symbol >= start || it.symbol == r.head || uses[it.symbol.index()] != 1 {
				continue
			}
			if r.unit() != 0 {
				g.merge(it.symbol, r.head)
				return true
			}
			if rules[it.symbol.index()] == 1 && g.unfold(i, at, g.rules[first[it.symbol.index()]].body) {
				return true
			}
		}
	}
	return false
}

// renumber closes the gaps among the nonterminals, and reports whether each one that is called has a rule.
func (g *grammar) renumber() bool {
	var defined, called uint64
	for _, r := range g.rules {
		defined |= bitOf(r.head)
		for _, it := range r.body {
			called |= bitOf(it.symbol) | bitOf(it.separator)
		}
	}
	if called|bitOf(start) != defined {
		return false
	}
	heads := 0
	for a := range g.heads {
		if defined>>a&1 == 0 {
			continue
		}
		if a != heads {
			g.merge(nonterminal(a), nonterminal(heads))
		}
		heads++
	}
	g.heads = heads
	return true
}

// separatesByTokens reports whether no separator calls a nonterminal. Nobody means a list whose commas are phrases.
func (g *grammar) separatesByTokens() bool {
	var separators, callers uint64
	for _, r := range g.rules {
		for _, it := range r.body {
			separators |= bitOf(it.separator)
			if it.symbol < 0 || it.loop {
				callers |= bitOf(r.head)
			}
		}
	}
	return separators&callers == 0
}
