package merging

import (
	"math"

	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/internal/priority"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/stochastic"
	"github.com/gramfold/gramfold/core/word"
)

// ending stands for the end of a string, among the symbols that may follow a state.
const ending word.Symbol = -1

// frequencies are the payload that makes a fringe a frequency automaton. They also
// keep its blue states in order, since the order may depend on them.
type frequencies struct {
	*fringe
	// counts holds, for each cell of the table, how often the examples take its arc or,
	// in the column of labels, end at its node.
	counts []row

	largestFirst bool // or else first by prefix
	blues        []blue
	blueOf       hashing.Table[uint32, int32] // by node: its index in blues
	// queue holds indexes in blues, each below its key. A key only ever falls, so all
	// but the first entry of a state come after it has been taken.
	queue *priority.Queue[int64]
}

// A blue is a state with its latest key in the queue, or [taken].
type blue struct {
	state
	key int32
}

const taken = -1

// newFrequencies counts the examples in a fringe in which nothing has been merged.
func newFrequencies(fr *fringe, largestFirst bool) *frequencies {
	f := &frequencies{
		fringe: fr, counts: make([]row, len(fr.rows)), largestFirst: largestFirst,
		queue: priority.New(func(x, y int64) bool { return x < y }),
	}
	for _, r := range f.repeats {
		f.counts[r.node][labelColumn] = r.lines
	}
	for n := node(len(f.rows) - 1); n >= start; n-- { // A node's successors have higher numbers.
		r, ends := f.rows[n], int32(0)
		if r[labelColumn] > 0 {
			ends = max(1, f.counts[n][labelColumn])
		}
		f.counts[n] = row{f.total(r[0]), f.total(r[1]), ends}
	}
	return f
}

// total returns how often the examples reach n.
func (f *frequencies) total(n node) int32 {
	c := &f.counts[n]
	return c[0] + c[1] + c[labelColumn]
}

// follow returns the state that s leads to from n, or none, and how often s follows n.
func (f *frequencies) follow(n node, s word.Symbol) (to node, count int32) {
	if s == ending {
		return none, f.counts[n][labelColumn]
	}
	for bit := f.width - 1; bit > 0 && n != none; bit-- {
		n = f.rows[n][s>>bit&1]
	}
	if n == none {
		return none, 0
	}
	return f.rows[n][s&1], f.counts[n][s&1]
}

// outcomes calls visit with the end, if an example ends in n, and then with each arc of n.
func (f *frequencies) outcomes(n node, visit func(s word.Symbol, to node, count int32)) {
	if count := f.counts[n][labelColumn]; count > 0 {
		visit(ending, none, count)
	}
	f.arcs(n, f.width, 0, func(s word.Symbol, to node) {
		_, count := f.follow(n, s)
		visit(s, to, count)
	})
}

func (f *frequencies) absorb(pairs []pair) {
	for _, p := range pairs {
		into, from := &f.counts[p.into], f.counts[p.from]
		*into = row{into[0] + from[0], into[1] + from[1], into[labelColumn] + from[labelColumn]}
	}
	for _, p := range pairs {
		if i, isBlue := f.blueOf.Get(uint32(p.into)); isBlue {
			f.enqueue(i)
		}
	}
}

// enqueue moves a blue state forward in the queue, if its key has fallen. One that only
// counter-examples reach waits until a merge brings it an example.
func (f *frequencies) enqueue(i int32) {
	b := &f.blues[i]
	key := f.rank[b.node]
	if f.largestFirst {
		key = math.MaxInt32 - f.total(b.node)
	}
	if key < b.key {
		b.key = key
		f.queue.Push(int64(key)<<32 | int64(i))
	}
}

// take returns the next blue state, which the caller must merge or promote.
func (f *frequencies) take() (next state, found bool) {
	for _, s := range f.fresh {
		i, _ := f.blueOf.Put(uint32(s.node))
		*i, f.blues = int32(len(f.blues)), append(f.blues, blue{s, hidden})
		f.enqueue(*i)
	}
	f.fresh = f.fresh[:0]
	for f.queue.Len() > 0 {
		if b := &f.blues[f.queue.Pop()&math.MaxInt32]; b.key != taken {
			b.key = taken
			return b.state, true
		}
	}
	return state{}, false
}

func (f *frequencies) annotate(d *automaton.DFA) model.Model {
	nodes := make([]node, d.Len())
	nodes[d.Start()] = start
	for q := range automaton.State(d.Len()) { // They are numbered breadth first.
		for _, arc := range d.Arcs(q) {
			nodes[arc.To], _ = f.follow(nodes[q], arc.Symbol)
		}
	}
	weight := func(q automaton.State, s word.Symbol) float64 {
		_, count := f.follow(nodes[q], s)
		return float64(count)
	}
	return stochastic.New(d, true, func(q automaton.State, i int) float64 { return weight(q, d.Arcs(q)[i].Symbol) },
		func(q automaton.State) float64 { return weight(q, ending) })
}
