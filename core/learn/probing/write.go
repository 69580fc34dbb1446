package probing

import (
	"slices"

	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// A writer turns the automaton into a grammar to read. Until the end each token is a rule, so that none is cut up.
type writer struct {
	*separation
	rules []ebnf.Rule
	calls map[uint64]*ebnf.Term // by the hash of the rule's body
	nodes map[*state]*node
	order []*node
	end   *node
}

// literalName marks the rule of a token. A rule that has no name yet gets one if it is worth keeping.
const literalName = "'"

// write returns the grammar, with some more members as they stand.
func (l *learning) write(more []word.Word) *ebnf.Grammar {
	w := &writer{rules: []ebnf.Rule{{Name: "input"}}, calls: map[uint64]*ebnf.Term{}, nodes: map[*state]*node{},
		end: &node{}}
	var inputs []*ebnf.Term
	if len(l.states) > 0 {
		a := l.reducedCopy()
		w.separation = l.separate(a)
		inputs = append(inputs, ebnf.Sequence(optional(w.spacing(a.states[0])), w.call(w.node(a.states[0]))))
		w.link()
		w.eliminate()
	}
	for _, text := range more {
		inputs = append(inputs, w.literal(text))
	}
	w.rules[0].Body = ebnf.Choice(inputs...)
	return l.tidy(&ebnf.Grammar{Alphabet: l.teacher.Alphabet(), Rules: w.rules})
}

// named returns a call of the rule that has a body.
func (w *writer) named(name string, body *ebnf.Term) *ebnf.Term {
	if w.calls[body.Hash()] == nil {
		w.calls[body.Hash()], w.rules = ebnf.Call(len(w.rules)), append(w.rules, ebnf.Rule{Name: name, Body: body})
	}
	return w.calls[body.Hash()]
}

func (w *writer) literal(text word.Word) *ebnf.Term {
	if len(text) == 0 {
		return ebnf.Sequence()
	}
	return w.named(literalName, ebnf.Literal(text))
}

func (w *writer) label(b *label) *ebnf.Term {
	indent := w.literal(slices.Repeat(w.unit, b.depth))
	switch {
	case b.indents && b.literal == nil:
		return ebnf.Sequence(w.gap(b), indent)
	case b.indents:
		return ebnf.Sequence(w.literal(b.literal.word), indent)
	case b.literal != nil:
		return w.literal(b.literal.word)
	case b.class != nil:
		return w.named(b.class.Name, b.class.Term)
	case b.gap:
		return w.gap(b)
	}
	content := w.call(w.node(b.entry))
	if b.bracket == w.phrase {
		w.rules[content.Rule].Name = "expression"
	}
	if b.bracket.isBare() {
		return content
	}
	if b.bracket == w.block {
		return w.named("", ebnf.Sequence(w.gap(w.newline), indent, content))
	}
	open, end := w.literal(b.bracket.open[0].word), w.literal(b.bracket.close[0].word)
	return w.named("", ebnf.Sequence(open, optional(w.spacing(b.entry)), content, end))
}

// call makes a node a rule.
func (w *writer) call(n *node) *ebnf.Term {
	if n.call == nil {
		n.call, w.rules = ebnf.Call(len(w.rules)), append(w.rules, ebnf.Rule{})
	}
	return n.call
}

func (w *writer) node(q *state) *node {
	if w.nodes[q] == nil {
		w.nodes[q] = &node{state: q}
		w.order = append(w.order, w.nodes[q])
	}
	return w.nodes[q]
}

// link gives each node the arcs of its state. Where a state has all those of another, one empty arc stands for them.
func (w *writer) link() {
	var own [][]arc
	for len(own) < len(w.order) {
		var arcs []arc
		q := w.order[len(own)].state
		for _, e := range q.edges {
			if !e.isSpacing() {
				arcs = append(arcs, arc{w.spaced(e), w.node(e.to)})
			}
		}
		if q.accepts {
			arcs = append(arcs, arc{ebnf.Sequence(), w.end})
		}
		own = append(own, arcs)
	}
	among := func(arcs []arc) func(arc) bool {
		return func(a arc) bool {
			return slices.ContainsFunc(arcs, func(b arc) bool { return a.to == b.to && ebnf.Equal(a.term, b.term) })
		}
	}
	for i, n := range w.order {
		var subsets []int
		for j, arcs := range own {
			if (len(arcs) < len(own[i]) || len(arcs) == len(own[i]) && j < i) && len(arcs) > 0 &&
				!slices.ContainsFunc(arcs, func(a arc) bool { return !among(own[i])(a) }) {
				subsets = append(subsets, j)
			}
		}
		slices.SortStableFunc(subsets, func(j, k int) int { return len(own[k]) - len(own[j]) })
		rest := slices.Clone(own[i])
		for _, j := range subsets {
			before := len(rest)
			if left := slices.DeleteFunc(slices.Clone(rest), among(own[j])); 2*(before-len(left)) > len(own[j]) {
				rest = left
				w.join(n, ebnf.Sequence(), w.order[j])
			}
		}
		for _, a := range rest {
			w.join(n, a.term, a.to)
		}
	}
}
