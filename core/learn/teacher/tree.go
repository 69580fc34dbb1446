package teacher

import (
	"slices"

	"github.com/gramfold/gramfold/core/word"
)

// A Node is a word in a [Tree]. Nodes are numbered in the order added, so each
// comes after its parent.
type Node int32

// Root is the empty word. It is no node's child, so it also stands for "none".
const Root Node = 0

// A Tree holds words by their prefixes, each with its output if that is known.
// Most nodes have one child at most; only the others get a row of children.
// With the hash table of a trie.Trie instead, L* takes 3.6 times as long on 5,000
// states, and four times the memory.
type Tree struct {
	symbols int
	nodes   []node
	rows    []Node
}

type node struct {
	parent Node
	symbol word.Symbol
	child  Node // the only child, or the complement of a place in rows
	output Output
}

// NewTree returns the tree of the empty word, over the given number of symbols.
func NewTree(symbols int) *Tree { return &Tree{symbols: symbols, nodes: []node{{output: Unasked}}} }

// Len returns the number of nodes.
func (t *Tree) Len() int { return len(t.nodes) }

// Output returns the output of n, or [Unasked].
func (t *Tree) Output(n Node) Output { return t.nodes[n].output }

// Set records the output of n.
func (t *Tree) Set(n Node, output Output) { t.nodes[n].output = output }

// Parent returns the node that leads to n, and by which symbol.
func (t *Tree) Parent(n Node) (Node, word.Symbol) { return t.nodes[n].parent, t.nodes[n].symbol }

// Child returns the node that s leads to from n, or [Root].
func (t *Tree) Child(n Node, s word.Symbol) Node {
	switch child := t.nodes[n].child; {
	case child < 0:
		return t.rows[int(^child)+int(s)]
	case child != Root && t.nodes[child].symbol == s:
		return child
	}
	return Root
}

// Span returns a range of symbols outside which n has no child.
func (t *Tree) Span(n Node) (from, to word.Symbol) {
	switch child := t.nodes[n].child; {
	case child < 0:
		return 0, word.Symbol(t.symbols)
	case child != Root:
		return t.nodes[child].symbol, t.nodes[child].symbol + 1
	}
	return 0, 0
}

// Grow is [Tree.Child], and adds the child if it is missing.
func (t *Tree) Grow(n Node, s word.Symbol) Node {
	added := Node(len(t.nodes))
	switch child := t.nodes[n].child; {
	case child < 0:
		slot := &t.rows[int(^child)+int(s)]
		if *slot != Root {
			return *slot
		}
		*slot = added
	case child == Root:
		t.nodes[n].child = added
	case t.nodes[child].symbol == s:
		return child
	default:
		at := len(t.rows)
		t.rows = roomy(t.rows, t.symbols)[:at+t.symbols]
		t.rows[at+int(t.nodes[child].symbol)], t.rows[at+int(s)] = child, added
		t.nodes[n].child = ^Node(at)
	}
	if len(t.nodes) == cap(t.nodes) {
		t.nodes = roomy(t.nodes, 1)
	}
	t.nodes = append(t.nodes, node{parent: n, symbol: s, output: Unasked})
	return added
}

// roomy makes room for n more. It grows in large steps, where append would add a
// quarter and so spend much of a run copying the tree.
func roomy[T any](s []T, n int) []T {
	if len(s)+n <= cap(s) {
		return s
	}
	const ample = 1 << 21
	size := len(s) + n
	return append(make([]T, 0, max(2*size, min(8*size, ample))), s...)
}

// Known returns the output of the word that w leads to from n, or [Unasked].
func (t *Tree) Known(n Node, w word.Word) Output {
	for _, s := range w {
		n = t.Child(n, s)
		if n == Root {
			return Unasked
		}
	}
	return t.Output(n)
}

// Path returns the word that leads from a node to one below it.
func (t *Tree) Path(from, to Node) (w word.Word) {
	for ; to != from; to = t.nodes[to].parent {
		w = append(w, t.nodes[to].symbol)
	}
	slices.Reverse(w)
	return w
}

// Conflict returns a word of the tree whose output h gets wrong. states is scratch space.
func (t *Tree) Conflict(h *Machine, states *[]int32) (word.Word, bool) {
	reached := slices.Grow((*states)[:0], len(t.nodes))[:len(t.nodes)]
	*states, reached[0] = reached, 0
	for n := Root + 1; int(n) < len(reached); n++ {
		at := &t.nodes[n]
		var output Output
		reached[n], output = h.Step(reached[at.parent], at.symbol)
		if output != at.output && at.output != Unasked {
			return t.Path(Root, n), true
		}
	}
	return nil, false
}
