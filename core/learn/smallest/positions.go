package smallest

import (
	"slices"

	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/model/regex"
)

// maxSubsets bounds the DFA of an expression. "The eighth letter from the end" needs this many states.
const maxSubsets = 1<<8 + 1

// positions is Glushkov's automaton of an expression of the pool. A set of its states
// is one number: bit 0 is the start, and each other bit a class in the expression.
type positions struct {
	follow  []uint64
	reading [maxLetters]uint64 // the positions whose class has a letter
	subsets []uint64
}

// A fragment says how the matches of an expression can begin and end.
type fragment struct {
	first, last uint64
	empty       bool
}

// determinise makes t the DFA of a node, and reports whether it has at most maxSubsets states.
func (g *positions) determinise(nodes []node, root int32, t *table) bool {
	g.follow, g.reading = append(g.follow[:0], 0), [maxLetters]uint64{}
	whole := g.concat(fragment{first: 1, last: 1}, g.visit(nodes, root))
	g.subsets, t.next, t.final = append(g.subsets[:0], 1), t.next[:0], t.final[:0]
	for q := 0; q < len(g.subsets) && len(g.subsets) <= maxSubsets; q++ {
		var follow uint64
		for at := range (bitset.Set{g.subsets[q]}).All {
			follow |= g.follow[at]
		}
		t.final = append(t.final, g.subsets[q]&whole.last != 0)
		for _, reading := range g.reading[:t.letters] {
			to := slices.Index(g.subsets, follow&reading)
			if to < 0 && follow&reading != 0 {
				to, g.subsets = len(g.subsets), append(g.subsets, follow&reading)
			}
			t.next = append(t.next, state(to))
		}
	}
	return len(g.subsets) <= maxSubsets
}

// visit recurses no deeper than maxSize.
func (g *positions) visit(nodes []node, at int32) fragment {
	n := nodes[at]
	if n.op == regex.Symbol {
		position := uint64(1) << len(g.follow)
		g.follow = append(g.follow, 0)
		for letter := range (bitset.Set{uint64(n.left)}).All {
			g.reading[letter] |= position
		}
		return fragment{first: position, last: position}
	}
	x := g.visit(nodes, n.left)
	switch n.op {
	case regex.Concat:
		return g.concat(x, g.visit(nodes, n.right))
	case regex.Union:
		y := g.visit(nodes, n.right)
		return fragment{x.first | y.first, x.last | y.last, x.empty || y.empty}
	case regex.Plus, regex.Star:
		g.concat(x, x)
	}
	x.empty = x.empty || n.op != regex.Plus
	return x
}

// concat lets y follow x.
func (g *positions) concat(x, y fragment) fragment {
	for at := range (bitset.Set{x.last}).All {
		g.follow[at] |= y.first
	}
	whole := fragment{x.first, y.last, x.empty && y.empty}
	if x.empty {
		whole.first |= y.first
	}
	if y.empty {
		whole.last |= x.last
	}
	return whole
}
