package merging

import (
	"cmp"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/priority"
	"github.com/gramfold/gramfold/core/word"
)

// root is the first node. It is no node's child, so it also ends a list of them.
const root int32 = 0

// A piece is part of an [onwardTree]'s text.
type piece struct{ at, size int32 }

func (p piece) from(n int32) piece { return piece{p.at + n, p.size - n} }

// A treeNode is a state together with the arc that was made to enter it.
type treeNode struct {
	symbol         word.Symbol
	child, sibling int32 // children are sorted by symbol
	owner          int32 // the node whose child it is now
	to             int32 // where the arc leads: to this node, until it is merged
	out, ending    piece
	final, kept    bool
}

// An onwardTree is the prefix tree of a sample's inputs, with each output symbol
// as near to the root as it can be. Merging turns it into a transducer: it moves
// arcs from node to node and undoes that, which a trie.Trie cannot do.
type onwardTree struct {
	budget   *budget.Budget
	nodes    []treeNode
	parents  []int32                // in the tree as built
	text     word.Word              // the outputs, and then whatever merges have joined
	frontier *priority.Queue[int32] // the unkept children of kept nodes
	// skips holds, for a node with many children, some of them in order, as the upper
	// level of a skip list. An entry is valid only while the node is its owner,
	// since a merge may be undone.
	skips map[int32][]int32
	// These belong to the current merge.
	log      []change
	folds    []fold
	adopted  []int32
	conflict conflict
}

func newOnwardTree(b *budget.Budget, sample *word.Sample) (*onwardTree, error) {
	read, written := 1, 0
	for _, e := range sample.Positive {
		read, written = read+len(e.Word), written+len(e.Output)
	}
	t := &onwardTree{
		budget: b, frontier: priority.New(cmp.Less[int32]), skips: map[int32][]int32{},
		nodes: make([]treeNode, 1, read), parents: make([]int32, 1, read), text: make(word.Word, 0, 2*written),
	}
	// At first a node's out is the common prefix of all the outputs below it.
	for _, e := range sample.Positive {
		if err := b.Spend(8 * (len(e.Word) + len(e.Output) + 1)); err != nil {
			return nil, err
		}
		whole, n := piece{int32(len(t.text)), int32(len(e.Output))}, root
		t.text = append(t.text, e.Output...)
		for _, s := range e.Word {
			before, next := t.find(n, s)
			if next != root && t.nodes[next].symbol == s {
				n = next
				t.nodes[n].out.size = commonPrefix(t.spell(t.nodes[n].out), e.Output)
				continue
			}
			added := int32(len(t.nodes))
			t.nodes = append(t.nodes, treeNode{symbol: s, sibling: next, owner: n, to: added, out: whole})
			t.parents = append(t.parents, n)
			if before == root {
				t.nodes[n].child = added
			} else {
				t.nodes[before].sibling = added
			}
			n = added
		}
		if t.nodes[n].final && !slices.Equal(t.spell(t.nodes[n].ending), e.Output) {
			return nil, word.Errorf(int(e.Line), "%s has two outputs", sample.Alphabet.Excerpt(e.Word))
		}
		t.nodes[n].final, t.nodes[n].ending = true, whole
	}
	for i := len(t.nodes) - 1; i > 0; i-- {
		n := &t.nodes[i]
		if n.final {
			n.ending = n.ending.from(n.out.size)
		}
		n.out = n.out.from(t.nodes[t.parents[i]].out.size)
	}
	t.renumber()
	return t, nil
}

// renumber puts the nodes in the order of their prefixes, shortest first. The
// states that merges visit again and again then lie together in memory.
func (t *onwardTree) renumber() {
	old := t.nodes
	t.nodes = append(make([]treeNode, 0, len(old)), old[root])
	for n := root; int(n) < len(t.nodes); n++ {
		c := t.nodes[n].child
		if c != root {
			t.nodes[n].child = int32(len(t.nodes))
		}
		for ; c != root; c = old[c].sibling {
			child, number := old[c], int32(len(t.nodes))
			child.to, child.owner, t.parents[number] = number, n, n
			if child.sibling != root {
				child.sibling = number + 1
			}
			t.nodes = append(t.nodes, child)
		}
	}
	clear(t.skips)
}

// stride is the longest walk along children that is faster than a search of the skips.
const stride = 16

// walk goes on from a child towards the first whose symbol is at least s, for a
// stride at most. It returns where it stops, and the child before that.
func (t *onwardTree) walk(before, child int32, s word.Symbol) (_, _ int32, arrived bool) {
	for range stride {
		if child == root || t.nodes[child].symbol >= s {
			return before, child, true
		}
		before, child = child, t.nodes[child].sibling
	}
	return before, child, false
}

// find returns the first child of n whose symbol is at least s, and the one before.
func (t *onwardTree) find(n int32, s word.Symbol) (before, child int32) {
	before, child, arrived := t.walk(root, t.nodes[n].child, s)
	for !arrived {
		before = t.skip(n, before, s)
		before, child, arrived = t.walk(before, t.nodes[before].sibling, s)
	}
	return before, child
}

// skip returns the last of n's skips that comes before s. If that is no further on
// than the given child, the child is added to the skips and returned.
func (t *onwardTree) skip(n, child int32, s word.Symbol) int32 {
	skips := t.skips[n]
	i, _ := slices.BinarySearchFunc(skips, s, func(m int32, s word.Symbol) int { return int(t.nodes[m].symbol - s) })
	for ; i > 0 && t.nodes[skips[i-1]].owner != n; i-- {
		skips = slices.Delete(skips, i-1, i)
	}
	if i > 0 && t.nodes[skips[i-1]].symbol >= t.nodes[child].symbol {
		child = skips[i-1]
	} else {
		skips = slices.Insert(skips, i, child)
	}
	t.skips[n] = skips
	return child
}

// prefix returns the input that n was made for.
func (t *onwardTree) prefix(n int32) (w word.Word) {
	for ; n != root; n = t.parents[n] {
		w = append(w, t.nodes[n].symbol)
	}
	slices.Reverse(w)
	return w
}

func (t *onwardTree) spell(p piece) word.Word { return t.text[p.at : p.at+p.size] }

// concat copies nothing if the pieces are neighbours, as they are along one example.
func (t *onwardTree) concat(p, q piece) piece {
	switch {
	case p.size == 0:
		return q
	case q.size == 0 || p.at+p.size == q.at:
		return piece{p.at, p.size + q.size}
	}
	t.text = append(append(t.text, t.spell(p)...), t.spell(q)...)
	return piece{int32(len(t.text)) - p.size - q.size, p.size + q.size}
}

func commonPrefix(u, v word.Word) int32 { return int32(word.CommonPrefix(u, v)) }
