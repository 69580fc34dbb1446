package regex

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/priority"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// FromAutomaton returns an expression of the language of n, over the symbols
// that its members use. It eliminates states from n as given, from its minimal
// DFA and from that of its reverse, and keeps the shortest result. The shortest
// may be exponentially long: past [MaxNodes] the error matches
// [budget.ErrExhausted].
func FromAutomaton(b *budget.Budget, n *automaton.NFA) (*Expression, error) {
	n = n.Trim()
	if n.Len() == 0 {
		return New(narrowed(n.Alphabet(), nil), []Node{{Op: Nothing}}), nil
	}
	var best *term
	limit := MaxNodes
	for _, candidate := range candidates(b, n) {
		for _, turns := range orders(candidate) {
			t, err := eliminate(b, candidate, turns, limit)
			if err != nil {
				return nil, err
			}
			if t != nil {
				best, limit = t, t.size-1
			}
		}
	}
	if best == nil {
		return nil, budget.Exhausted(fmt.Sprintf(
			"the expression of these %d states would have more than %d symbols and operators, which is the limit",
			n.Len(), MaxNodes))
	}
	nodes := best.nodes()
	var used []string
	for _, node := range nodes {
		if node.Op == Symbol {
			used = append(used, n.Alphabet().Name(node.Symbol))
		}
	}
	alphabet := narrowed(n.Alphabet(), used)
	for i, node := range nodes {
		if node.Op == Symbol {
			nodes[i].Symbol = alphabet.Symbol(n.Alphabet().Name(node.Symbol))
		}
	}
	return New(alphabet, nodes), nil
}

// narrowed returns the part of an alphabet that has the used names. If the other
// symbol is used it is the whole, since what is listed says what that symbol is not.
func narrowed(a *word.Alphabet, used []string) *word.Alphabet {
	if a.IsOpen() && slices.Contains(used, a.Name(a.Other())) {
		return a
	}
	part := word.NewAlphabet(used...)
	part.SetNotation(a.Notation())
	return part
}

// candidates returns automata of the language of n. A minimal DFA that takes far
// more than linear work is too large to be of use, and is left out.
func candidates(b *budget.Budget, n *automaton.NFA) (all []*automaton.NFA) {
	work := 1<<16 + 256*int64(n.Transitions())
	if d, err := n.Minimal(b.Within(work)); err == nil {
		all = append(all, d.NFA())
	}
	if d, err := n.Reverse().Minimal(b.Within(work)); err == nil {
		all = append(all, d.Reverse())
	}
	return append(all, n)
}

// Every order of elimination is tried for an automaton of this size, which has 24 of them.
const fewStates, fewTransitions = 4, 16

// orders returns ways to give each state of n its turn. The first gives all the same, and so leaves it to [rank].
func orders(n *automaton.NFA) [][]int {
	unordered, all := [][]int{make([]int, n.Len())}, [][]int{nil}
	if n.Len() > fewStates || n.Transitions() > fewTransitions {
		return unordered
	}
	for turn := range n.Len() {
		var longer [][]int
		for _, order := range all {
			for at := range turn + 1 {
				longer = append(longer, slices.Insert(slices.Clone(order), at, turn))
			}
		}
		all = longer
	}
	return append(unordered, all...)
}

// An edge holds the alternatives between two states. They are united only when
// the edge is used, so that a wide union is built once.
type edge struct {
	choices []*term
	size    int64
}

// A vertex is a state of a generalised automaton. Its loop is not among the
// edges in and out, whose sizes are kept summed.
type vertex struct {
	in, out         map[int]*edge
	inSize, outSize int64
	loop            edge
	gone            bool
}

type elimination struct {
	*terms
	vertices []vertex
	turns    []int // of the states
	size     int64 // of all the edges
}

// slack is how far the edges together may outgrow the limit on the result,
// since uniting them may yet take out common factors.
const slack = 4

// eliminate is Brzozowski and McCluskey's state elimination on a trim automaton.
// It returns nil if the result would pass limit nodes.
func eliminate(b *budget.Budget, n *automaton.NFA, turns []int, limit int) (*term, error) {
	e := newElimination(n)
	e.turns = turns
	most := slack*int64(limit) + e.size
	next := priority.New(rank.before) // It may hold outdated ranks.
	for q := range n.Len() {
		next.Push(e.rank(q))
	}
	for next.Len() > 0 {
		r := next.Pop()
		if e.vertices[r.state].gone || r != e.rank(r.state) {
			continue
		}
		if e.size+r.growth > most {
			return nil, nil
		}
		for _, q := range e.remove(r.state) {
			if q < n.Len() {
				next.Push(e.rank(q))
			}
		}
		if err := b.Spend(e.work); err != nil {
			return nil, err
		}
		e.work = 0
	}
	if t := e.union(e.vertices[n.Len()].out[n.Len()+1].choices, factorDepth); t.size <= limit {
		return t, nil
	}
	return nil, nil
}

// newElimination adds to the states of n a source and a sink, in that order.
func newElimination(n *automaton.NFA) *elimination {
	e := &elimination{terms: newTerms(), vertices: make([]vertex, n.Len()+2)}
	for q := range e.vertices {
		e.vertices[q] = vertex{in: map[int]*edge{}, out: map[int]*edge{}}
	}
	for q := range automaton.State(n.Len()) {
		if n.IsStart(q) {
			e.add(n.Len(), e.empty, int(q))
		}
		if n.IsFinal(q) {
			e.add(int(q), e.empty, n.Len()+1)
		}
		for _, arc := range n.Arcs(q) {
			label := e.empty
			if arc.Symbol != automaton.Epsilon {
				label = e.intern(Symbol, arc.Symbol)
			}
			e.add(int(q), label, int(arc.To))
		}
	}
	return e
}

func (e *elimination) add(from int, t *term, to int) {
	p, r, size := &e.vertices[from], &e.vertices[to], int64(t.size)
	between := &p.loop
	if from != to {
		between = p.out[to]
		if between == nil {
			between = &edge{}
			p.out[to], r.in[from] = between, between
		}
		p.outSize += size
		r.inSize += size
	}
	between.choices, between.size = append(between.choices, t), between.size+size
	e.size += size
	e.work += 32
}

// remove replaces each path through q by an edge, and returns q's neighbours.
func (e *elimination) remove(q int) []int {
	v := &e.vertices[q]
	loop := e.star(e.union(v.loop.choices, factorDepth))
	sources, targets := slices.Sorted(maps.Keys(v.in)), slices.Sorted(maps.Keys(v.out))
	exits := make([]*term, len(targets))
	for i, r := range targets {
		exits[i] = e.union(v.out[r].choices, factorDepth)
		e.vertices[r].inSize -= v.out[r].size
		delete(e.vertices[r].in, q)
	}
	for _, p := range sources {
		entry := e.union(v.in[p].choices, factorDepth)
		e.vertices[p].outSize -= v.in[p].size
		delete(e.vertices[p].out, q)
		for i, r := range targets {
			e.add(p, e.concat(entry, loop, exits[i]), r)
		}
	}
	e.size -= v.inSize + v.outSize + v.loop.size
	*v = vertex{gone: true}
	return append(sources, targets...)
}

// A rank orders the states for removal: by turn, then by how much the edges would grow
// (Delgado and Morais's weight), then by their size, which joins a long chain
// in balanced halves.
type rank struct {
	growth, size int64
	turn, state  int
}

func (e *elimination) rank(q int) rank {
	v := &e.vertices[q]
	in, out := int64(len(v.in)), int64(len(v.out))
	return rank{v.inSize*(out-1) + v.outSize*(in-1) + v.loop.size*(in*out-1), v.inSize + v.outSize, e.turns[q], q}
}

func (r rank) before(s rank) bool {
	return cmp.Or(r.turn-s.turn, cmp.Compare(r.growth, s.growth), cmp.Compare(r.size, s.size), s.state-r.state) < 0
}
