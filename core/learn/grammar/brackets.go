package grammar

import "slices"

// brackets says, by token, how it changes the depth of nesting. Only the pairs that balance in every example count,
// and no move parts a pair.
type brackets []int8

func (b brackets) of(s symbol) int {
	if s <= 0 {
		return 0
	}
	return int(b[s])
}

func (b brackets) has(s symbol) bool { return b.of(s) != 0 }

// balanced reports whether a span of a balanced body is balanced itself.
func (b brackets) balanced(span []item) bool {
	depth := 0
	for _, it := range span {
		if depth += b.of(it.symbol); depth < 0 {
			return false
		}
	}
	return depth == 0
}

// end returns where the part of a body that begins at an item ends: after that item, or after the bracket that
// closes it. That is 0 for a closing bracket.
func (b brackets) end(body []item, at int) int {
	depth := 0
	for k, it := range body[at:] {
		if depth += b.of(it.symbol); depth <= 0 {
			return (at + k + 1) * (depth + 1)
		}
	}
	return 0
}

// findBrackets keeps those of some pairs of tokens that nest properly in all the strings.
func findBrackets(tokens int, pairs [][2]symbol, strings [][]symbol) brackets {
	b := make(brackets, tokens+1)
	var kept [][2]symbol
	for _, pair := range pairs {
		with := append(slices.Clip(kept), pair)
		if !slices.ContainsFunc(strings, func(w []symbol) bool { return !nests(with, w) }) {
			kept, b[pair[0]], b[pair[1]] = with, 1, -1
		}
	}
	return b
}

func nests(pairs [][2]symbol, w []symbol) bool {
	var awaited []symbol
	for _, t := range w {
		for _, pair := range pairs {
			switch last := len(awaited) - 1; {
			case t == pair[0]:
				awaited = append(awaited, pair[1])
			case t != pair[1]:
			case last < 0 || awaited[last] != t:
				return false
			default:
				awaited = awaited[:last]
			}
		}
	}
	return len(awaited) == 0
}

// listing returns the grammar that has a rule for each string.
func listing(strings [][]symbol) *grammar {
	g := &grammar{heads: 1}
	for _, w := range strings {
		g.rules = append(g.rules, rule{start, sequence(w...)})
	}
	return g
}

// skeleton returns the grammar in which each pair of brackets may hold whatever it holds in any of the strings.
// It is nil if they have none.
func (b brackets) skeleton(strings [][]symbol) *grammar {
	g := listing(strings)
	groups := make([]int, len(b)) // by opening bracket, its rule
	for i := 0; i < len(g.rules); i++ {
		for at := 0; at < len(g.rules[i].body) && !slices.Contains(groups[1:], i+1); at++ {
			body := g.rules[i].body
			open, end := body[at].symbol, b.end(body, at)
			if !b.has(open) {
				continue
			}
			if groups[open] == 0 {
				g.define(sequence(open, g.define(), body[end-1].symbol))
				groups[open] = len(g.rules)
			}
			group := g.rules[groups[open]-1]
			if inside := body[at+1 : end-1]; len(inside) == 0 {
				group.body[1].optional = true
			} else {
				g.rules = append(g.rules, rule{group.body[1].symbol, inside})
			}
			g.splice(i, at, end, item{symbol: group.head})
		}
	}
	if g.heads == 1 {
		return nil
	}
	for i, r := range g.rules {
		isEmpty := func(it item) bool {
			return it.symbol < 0 && !slices.ContainsFunc(g.rules, func(other rule) bool { return other.head == it.symbol })
		}
		g.rules[i].body = slices.DeleteFunc(slices.Clone(r.body), isEmpty)
	}
	return g
}
