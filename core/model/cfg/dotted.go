package cfg

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/word"
)

// A dot is a place in a rule: before one of its symbols, or at its end. The
// dots of a rule are consecutive.
type dot int32

// end is what follows the last dot of a rule.
const end Symbol = math.MaxInt32

// dotted holds the productive rules in the form that charts use. Leaving the
// others out means that every item of a chart can be finished.
type dotted struct {
	*yields
	rules []Rule
	next  []Symbol // by dot
	rule  []int32  // by dot
	// The first dots of each nonterminal's rules. Those before a terminal are
	// sorted by it, so that a large lexicon costs only a binary search.
	lexical, phrasal [][]dot
	corners          map[Symbol][]Symbol          // A, for each A → α X β with α nullable
	openers          []atomic.Pointer[bitset.Set] // the cache of opening
	charts           sync.Pool                    // a teacher parses millions of short words
}

func (g *Grammar) dotRules() *dotted {
	d := &dotted{
		yields: g.yields(), rules: g.rules,
		lexical: make([][]dot, g.Len()), phrasal: make([][]dot, g.Len()),
		corners: map[Symbol][]Symbol{}, openers: make([]atomic.Pointer[bitset.Set], g.alphabet.Len()),
	}
	for i, r := range g.rules {
		if !d.productive(r) {
			continue
		}
		firsts := d.phrasal
		if len(r.Right) > 0 && r.Right[0].IsTerminal() {
			firsts = d.lexical
		}
		firsts[r.Left] = append(firsts[r.Left], dot(len(d.next)))
		d.next = append(append(d.next, r.Right...), end)
		for len(d.rule) < len(d.next) {
			d.rule = append(d.rule, int32(i))
		}
		for _, x := range r.Right {
			d.corners[x] = append(d.corners[x], r.Left)
			if !d.nullable(x) {
				break
			}
		}
	}
	for _, dots := range d.lexical {
		slices.SortStableFunc(dots, func(p, q dot) int { return cmp.Compare(d.next[q], d.next[p]) })
	}
	return d
}

// isFirst reports whether p is the first dot of its rule.
func (d *dotted) isFirst(p dot) bool { return p == 0 || d.next[p-1] == end }

// startingWith returns the first dots of the rules a → t β.
func (d *dotted) startingWith(a, t Symbol) []dot {
	dots := d.lexical[a]
	if t == anything {
		return dots
	}
	from, _ := slices.BinarySearchFunc(dots, t, func(p dot, t Symbol) int { return cmp.Compare(t, d.next[p]) })
	to := from
	for to < len(dots) && d.next[dots[to]] == t {
		to++
	}
	return dots[from:to]
}

// opening returns the nonterminals that derive a word that starts with s.
func (d *dotted) opening(s word.Symbol) bitset.Set {
	if known := d.openers[s].Load(); known != nil {
		return *known
	}
	var set bitset.Set
	for stack := []Symbol{Terminal(s)}; len(stack) > 0; {
		for _, a := range d.corners[pop(&stack)] {
			if !set.Has(int(a)) {
				set.Add(int(a))
				stack = append(stack, a)
			}
		}
	}
	d.openers[s].Store(&set)
	return set
}
