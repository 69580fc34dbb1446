package compare

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model/internal/derive"
	"github.com/gramfold/gramfold/core/word"
)

// shrink returns a word, no longer than w, that only side i has. It cuts down the
// derivation, if there is one, and then the word itself, as far as the budget goes.
func (s *search) shrink(b *budget.Budget, i int, w word.Word, derivation *derive.Tree) word.Word {
	holds := func(shorter word.Word, source int) bool {
		has, err := s.ask(b, shorter, source)
		if err != nil || !has[i] || has[1-i] {
			return false
		}
		w = shorter
		return true
	}
	treeHolds := func(t *derive.Tree) bool {
		shorter, ok := t.Spell(b)
		return ok && holds(shorter, i)
	}
	// Each cut starts where the last one was made: those before it would fail again.
	for from := 0; derivation != nil; {
		derivation, from = prune(b, s.sides[i].deriver, derivation, from, treeHolds)
	}
	// Runs of each length are cut out: halving while they are long, and then all lengths.
	const everyLength = 8
	for n := len(w); n > 0 && b.Err() == nil; n = max(n/2, min(n-1, everyLength)) {
		for at := 0; at+n <= len(w) && b.Err() == nil; {
			if !holds(slices.Concat(w[:at], w[at+n:]), -1) {
				at += max(1, n/everyLength)
			}
		}
	}
	return w
}

// prune returns the first shorter tree that holds, or nil. It takes the nodes breadth
// first from the given one, and says where to go on. For each it tries the node alone in
// its shortest context, the shortest tree in its place, and the node in the place of its
// nearest ancestor of the same nonterminal.
func prune(
	b *budget.Budget, d *derive.Deriver, root *derive.Tree, from int, holds func(*derive.Tree) bool,
) (_ *derive.Tree, next int) {
	type node struct {
		*derive.Tree
		parent, child int
	}
	nodes := []node{{root, -1, 0}}
	replace := func(at int, t *derive.Tree) *derive.Tree {
		for ; at > 0 && b.Spend(32) == nil; at = nodes[at].parent {
			t = nodes[nodes[at].parent].With(nodes[at].child, t)
		}
		return t
	}
	cuts := func(t *derive.Tree) bool { return b.Err() == nil && t.Length < root.Length && holds(t) }
	for at := 0; at < len(nodes) && b.Spend(32) == nil; at++ {
		n := nodes[at]
		for child, t := range n.Children {
			if t.Length > 0 {
				nodes = append(nodes, node{t, at, child})
			}
		}
		if at < from {
			continue
		}
		if t := d.FromStart.Embed(b, n.Tree); cuts(t) {
			return t, 0
		}
		if least := d.Least[n.Rule.Left]; least.Length < n.Length {
			if t := replace(at, least); cuts(t) {
				return t, at
			}
		}
		up := n.parent
		for up >= 0 && nodes[up].Rule.Left != n.Rule.Left && b.Spend(1) == nil {
			up = nodes[up].parent
		}
		if up >= 0 {
			if t := replace(up, n.Tree); cuts(t) {
				return t, up
			}
		}
	}
	return nil, 0
}
