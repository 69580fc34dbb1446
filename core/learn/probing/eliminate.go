package probing

import (
	"slices"

	"github.com/gramfold/gramfold/core/model/ebnf"
)

// A node is a state whose arcs read terms. It has one arc at most to each node.
type node struct {
	state *state
	arcs  []arc
	loop  *ebnf.Term // the arc to itself, or nil
	from  []*node
	call  *ebnf.Term // of its rule, if it has one
}

type arc struct {
	term *ebnf.Term
	to   *node
}

// join adds a way from one node to another.
func (w *writer) join(n *node, t *ebnf.Term, to *node) {
	switch i := slices.IndexFunc(n.arcs, func(a arc) bool { return a.to == to }); {
	case to == n && n.loop == nil:
		n.loop = t
	case to == n:
		n.loop = factored(n.loop, t)
	case i >= 0:
		n.arcs[i].term = factored(n.arcs[i].term, t)
	default:
		n.arcs, to.from = append(n.arcs, arc{t, to}), append(to.from, n)
	}
}

// cut removes the arc from one node to another, and returns its term.
func (n *node) cut(to *node) *ebnf.Term {
	i := slices.IndexFunc(n.arcs, func(a arc) bool { return a.to == to })
	t := n.arcs[i].term
	n.arcs = slices.Delete(n.arcs, i, i+1)
	to.from = slices.DeleteFunc(to.from, func(m *node) bool { return m == n })
	return t
}

// factored returns one of some terms, with their common ends taken out.
func factored(terms ...*ebnf.Term) *ebnf.Term {
	return ebnf.Of(nil, ebnf.Choice(terms...)).Factored().Rules[0].Body
}

func (n *node) loops() *ebnf.Term {
	if n.loop == nil {
		return ebnf.Sequence()
	}
	return ebnf.Repeat(n.loop, 0, ebnf.Unbounded)
}

// eliminate removes each node that has one way in or one way out, the cheapest first. The others become rules.
func (w *writer) eliminate() {
	nodes := slices.Clone(w.order)
	for {
		best, least := -1, 0
		for i, n := range nodes {
			if cost, ok := n.cost(); ok && (best < 0 || cost <= least) {
				best, least = i, cost
			}
		}
		if best < 0 {
			break
		}
		w.bypass(nodes[best])
		nodes = slices.Delete(nodes, best, best+1)
	}
	for _, n := range nodes {
		var ways []*ebnf.Term
		for _, a := range n.arcs {
			if a.to == w.end {
				ways = append(ways, a.term)
			} else {
				ways = append(ways, ebnf.Sequence(a.term, w.call(a.to)))
			}
		}
		rule := w.call(n).Rule
		w.rules[rule].Body = ebnf.Sequence(n.loops(), factored(ways...))
	}
}

// endsItem reports whether n stands after the items of a list: its one source leads nowhere else, and it leads back.
func (n *node) endsItem() bool {
	return len(n.from) == 1 && len(n.from[0].arcs) == 1 && slices.Contains(n.from[0].from, n)
}

// cost says how much is written twice if n goes, and whether it may.
func (n *node) cost() (int, bool) {
	switch {
	case n.call != nil || len(n.from) > 1 && len(n.arcs) > 1:
		return 0, false
	case len(n.from) <= 1 && len(n.arcs) <= 1:
		return 0, true
	case n.endsItem():
		return 1, true
	}
	return len(n.from) + len(n.arcs), true
}

func (w *writer) bypass(n *node) {
	through := n.loops()
	if n.endsItem() {
		source := n.from[0]
		item := w.shared(ebnf.Sequence(source.loops(), source.cut(n), through))
		source.loop, through = nil, ebnf.Sequence()
		w.join(source, ebnf.List(item, n.cut(source)), n)
	}
	sources, arcs := slices.Clone(n.from), slices.Clone(n.arcs)
	for i, a := range arcs {
		if n.cut(a.to); len(sources) > 1 {
			arcs[i].term, through = w.shared(ebnf.Sequence(through, a.term)), ebnf.Sequence()
		}
	}
	for _, source := range sources {
		t := ebnf.Sequence(source.cut(n), through)
		if len(arcs) > 1 {
			t = w.shared(t)
		}
		for _, a := range arcs {
			w.join(source, ebnf.Sequence(t, a.term), a.to)
		}
	}
}

// shared returns a term that is about to be written twice, as a rule unless it is small.
func (w *writer) shared(t *ebnf.Term) *ebnf.Term {
	if t.Size() <= 4 {
		return t
	}
	return w.named("", t)
}
