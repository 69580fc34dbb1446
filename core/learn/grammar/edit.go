package grammar

// The edits of a draft, from which the moves are made.

import (
	"math/bits"
	"slices"
)

// define adds a nonterminal with the given bodies.
func (g *grammar) define(bodies ...[]item) symbol {
	head := nonterminal(g.heads)
	g.heads++
	for _, body := range bodies {
		g.rules = append(g.rules, rule{head, body})
	}
	return head
}

// splice puts some items in place of the items from..to-1 of rule i.
func (g *grammar) splice(i, from, to int, items ...item) {
	body := g.rules[i].body
	g.rules[i].body = slices.Concat(body[:from], items, body[to:])
}

// unfold puts a body in place of the symbol of one item, and reports whether that needs no group.
func (g *grammar) unfold(i, at int, body []item) bool {
	it := g.rules[i].body[at]
	if it.plain() {
		g.splice(i, at, at+1, body...)
		return true
	}
	joined, ok := it.around(body[0])
	if !ok || len(body) > 1 {
		return false
	}
	g.splice(i, at, at+1, joined)
	return true
}

// rename writes one symbol for another in the body of rule i.
func (g *grammar) rename(i int, from, to symbol) {
	if !slices.ContainsFunc(g.rules[i].body, func(it item) bool { return it.symbol == from || it.separator == from }) {
		return
	}
	body := slices.Clone(g.rules[i].body)
	for k := range body {
		if body[k].symbol == from {
			body[k].symbol = to
		}
		if body[k].separator == from {
			body[k].separator = to
		}
	}
	g.rules[i].body = body
}

// merge makes a nonterminal and another symbol one. The start keeps its number.
func (g *grammar) merge(from, to symbol) {
	if from == start {
		from, to = to, from
	}
	for i := range g.rules {
		g.rename(i, from, to)
		if g.rules[i].head == from {
			g.rules[i].head = to
		}
	}
}

// match returns where the longest span of body from at that the pattern covers ends, or 0.
func match(pattern, body []item, at int) int {
	if !pattern[0].optional && pattern[0].symbol != body[at].symbol {
		return 0
	}
	ends := uint64(1) << at
	for _, p := range pattern {
		var next uint64
		for rest := ends; rest != 0; rest &= rest - 1 {
			for k := bits.TrailingZeros64(rest); k < len(body) && p.covers(body[k]); k = p.nextRound(body, k+1) {
				next |= 2 << k
			}
		}
		if p.optional {
			next |= ends
		}
		if ends = next; ends == 0 {
			return 0
		}
	}
	return bits.Len64(ends) - 1
}

// nextRound returns where the next round of a loop would begin, after one that ends at k. That is the end of the
// body if there can be none.
func (it item) nextRound(body []item, k int) int {
	switch {
	case it.loop && it.separator == 0:
		return k
	case it.loop && k < len(body) && body[k] == item{symbol: it.separator}:
		return k + 1
	}
	return len(body)
}

// reduce writes head for each span that the pattern covers, left to right, except for whole bodies of head itself.
// It reports whether there was such a span.
func (g *grammar) reduce(pattern []item, head symbol) (found bool) {
	single := rule{body: pattern}.unit()
	for i := range g.rules {
		if before := g.rules[i]; single != 0 {
			if before.head != head || before.unit() != single {
				g.rename(i, single, head)
				found = found || &before.body[0] != &g.rules[i].body[0]
			}
			continue
		}
		for at := 0; at < len(g.rules[i].body); at++ { //nolint:intrange // The body shrinks.
			r := g.rules[i]
			if end := match(pattern, r.body, at); end > at && (r.head != head || end-at < len(r.body)) {
				g.splice(i, at, end, item{symbol: head})
				found = true
			}
		}
	}
	return found
}

// adopt makes a span one more body of head, and writes head wherever the span stands.
func (g *grammar) adopt(head symbol, span []item) {
	g.reduce(span, head)
	g.rules = append(g.rules, rule{head, span})
}

// name returns one symbol for a span, which then stands wherever the span did. An empty span is no symbol.
func (g *grammar) name(span []item) symbol {
	if len(span) == 0 {
		return 0
	}
	if len(span) == 1 {
		return span[0].symbol
	}
	head := g.define()
	g.adopt(head, span)
	return head
}

// fold writes a loop for each run of its rounds in rule i, though the run be of one round.
func (g *grammar) fold(i int, loop item) {
	for at := 0; at < len(g.rules[i].body); at++ { //nolint:intrange // The body shrinks.
		body, widest := g.rules[i].body, loop
		if body[at].symbol != loop.symbol {
			continue
		}
		widest.optional = true
		end := match([]item{widest}, body, at)
		if end <= at {
			continue
		}
		inside := required(body[at:end])
		widest.optional = inside == 0 || loop.optional && inside < required(body)
		g.splice(i, at, end, widest)
	}
}

// place puts a span, with the option and loop of an item, in place of the items from..to-1 of rule i.
func (g *grammar) place(i, from, to int, like item, span []item) {
	like.symbol = g.define(span)
	g.splice(i, from, to, like)
}
