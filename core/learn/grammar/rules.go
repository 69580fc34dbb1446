package grammar

import (
	"cmp"
	"slices"

	"github.com/gramfold/gramfold/core/internal/hashing"
)

// A symbol is a token if it is positive and a nonterminal if it is negative. Zero is no symbol.
type symbol int16

// start is the start symbol of every grammar.
const start symbol = -1

func nonterminal(index int) symbol { return ^symbol(index) }

// index numbers the nonterminals from 0.
func (s symbol) index() int { return int(^s) }

// An item is one place of a right side: X, X?, X+, X*, or a list of X with a separator.
type item struct {
	symbol    symbol
	separator symbol // only in a loop
	optional  bool
	loop      bool
}

func (it item) plain() bool { return !it.optional && !it.loop }

func isList(it item) bool { return it.separator != 0 }

// pair returns two rounds of a loop.
func (it item) pair() []item { return sequence(it.symbol, it.separator, it.symbol) }

// covers reports whether it derives all that other does, by its form alone.
func (it item) covers(other item) bool {
	return it.symbol == other.symbol && (it.optional || !other.optional) &&
		(!other.loop || it.loop && it.separator == other.separator)
}

// around returns it with inner in place of its symbol, if one item can say that.
func (it item) around(inner item) (item, bool) {
	inner.optional = inner.optional || it.optional
	if !it.loop {
		return inner, true
	}
	ok := !inner.loop || inner.separator == it.separator
	inner.loop, inner.separator = true, it.separator
	return inner, ok
}

// key packs an item into a number that sorts the more general first.
func (it item) key() uint64 {
	key := uint64(uint16(it.symbol)^0x8000)<<16 | uint64(uint16(it.separator))
	if !it.optional {
		key |= 1 << 33
	}
	if !it.loop {
		key |= 1 << 32
	}
	return key
}

// A rule's body is shared between grammars, and never changed in place.
type rule struct {
	head symbol
	body []item
}

// unit returns the symbol that is the whole body, or 0.
func (r rule) unit() symbol {
	if len(r.body) == 1 && r.body[0].plain() {
		return r.body[0].symbol
	}
	return 0
}

// required counts the items that are not optional.
func required(body []item) (n int) {
	for _, it := range body {
		if !it.optional {
			n++
		}
	}
	return n
}

// generality counts the ways in which a body is more than a string of tokens.
func generality(body []item) (n int) {
	for _, it := range body {
		if it.symbol < 0 {
			n++
		}
		if !it.plain() {
			n++
		}
	}
	return n
}

// compareRules puts the short and general rules of a head first. The parser prefers earlier rules, so one that
// others make needless goes unused.
func compareRules(a, b rule) int {
	if a.head != b.head {
		return cmp.Compare(b.head, a.head)
	}
	if c := cmp.Compare(required(a.body), required(b.body)); c != 0 {
		return c
	}
	if c := cmp.Compare(generality(b.body), generality(a.body)); c != 0 {
		return c
	}
	return slices.CompareFunc(a.body, b.body, func(x, y item) int { return cmp.Compare(x.key(), y.key()) })
}

// A grammar is context-free, with options and loops on its right sides. No nonterminal derives the empty word.
// A group in brackets is a nonterminal that is used once, and a class is one whose rules are single tokens.
type grammar struct {
	rules []rule // sorted by [compareRules], once the grammar is tidy
	heads int    // the number of nonterminals
}

// draft returns a copy to edit.
func (g *grammar) draft() *grammar {
	return &grammar{rules: append(make([]rule, 0, len(g.rules)+3), g.rules...), heads: g.heads}
}

// of returns the rules of a nonterminal in a tidy grammar.
func (g *grammar) of(head symbol) []rule {
	from := slices.IndexFunc(g.rules, func(r rule) bool { return r.head == head })
	to := from
	for to < len(g.rules) && g.rules[to].head == head {
		to++
	}
	return g.rules[from:to]
}

// size counts the items.
func (g *grammar) size() (n int) {
	for _, r := range g.rules {
		n += len(r.body)
	}
	return n
}

// uses counts the places at which each nonterminal is called.
func (g *grammar) uses(counts []int) []int {
	counts = zeroed(counts, g.heads)
	for _, r := range g.rules {
		for _, it := range r.body {
			if it.symbol < 0 {
				counts[it.symbol.index()]++
			}
			if it.separator < 0 {
				counts[it.separator.index()]++
			}
		}
	}
	return counts
}

// hash is the same for grammars that differ only in the numbers of their nonterminals and the order of their rules.
// Each round colours a nonterminal by its rules under the colours of the round before.
func (g *grammar) hash() uint64 {
	var buffers [2][maxHeads]uint64
	colours, next := buffers[0][:g.heads], buffers[1][:g.heads]
	colours[0] = hashing.Golden
	colour := func(s symbol) uint64 {
		if s < 0 {
			return colours[s.index()]
		}
		return uint64(s) + 1
	}
	for range min(g.heads, 3) {
		copy(next, colours)
		for _, r := range g.rules {
			h := uint64(1)
			for _, it := range r.body {
				h = hashing.Extend(h+it.key()>>32, colour(it.symbol)+colour(it.separator)<<20)
			}
			next[r.head.index()] += hashing.Mix(h)
		}
		colours, next = next, colours
	}
	sum := colours[0]
	for _, c := range colours {
		sum += hashing.Mix(c)
	}
	return sum
}

// zeroed returns n zero values, in the memory of s if that is large enough.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
