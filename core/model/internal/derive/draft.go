package derive

import "slices"

// A Draft is a tree that is being built from the top down. It is a whole derivation at
// every stage, since an open node holds a tree until it is expanded.
type Draft struct {
	// Open holds the places of the nodes that may still be expanded.
	Open []**Tree
	root *Tree
	made []*Tree // parents first
}

// NewDraft returns a draft whose one open node holds t.
func NewDraft(t *Tree) *Draft {
	d := &Draft{root: t}
	d.Open = []**Tree{&d.root}
	return d
}

// Expand puts a tree of the same nonterminal in the place of an open node. Its children
// become the last open nodes, in order.
func (d *Draft) Expand(open int, t *Tree) {
	node, last := &Tree{Rule: t.Rule, Children: slices.Clone(t.Children)}, len(d.Open)-1
	*d.Open[open], d.made = node, append(d.made, node)
	d.Open[open] = d.Open[last]
	d.Open = d.Open[:last]
	for i := range node.Children {
		d.Open = append(d.Open, &node.Children[i])
	}
}

// Finish returns the tree. The draft must not be used again.
func (d *Draft) Finish() *Tree {
	for _, node := range slices.Backward(d.made) {
		node.measure()
	}
	return d.root
}
