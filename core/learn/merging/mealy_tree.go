package merging

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/logarithm"
	"github.com/gramfold/gramfold/core/word"
)

// A traceStep is a prefix of some inputs, or a transition that such prefixes end with.
type traceStep struct {
	in, out  word.Symbol
	traffic  int32   // how many steps of the distinct traces it stands for
	surprise float32 // the bits of its output, given its input
}

// A tracePrefix is a node of the prefix tree. Each comes after its parent.
type tracePrefix struct {
	traceStep
	parent int32
}

// A traceNode is a transition, and also the state that it leads to unless that is red. Node 0 leads to the
// start. It follows no other, so it also stands for "none".
type traceNode struct {
	traceStep
	child, sibling int32
	state          int32 // the red state that it leads to, or [unsettled]
}

const unsettled = -1

// A traceTree is a prefix tree of traces in the course of merging. Unlike a [tree], it has outputs on its
// transitions, counts their traffic, and can be made afresh with any part of a machine settled.
type traceTree struct {
	budget   *budget.Budget
	symbols  int
	prefixes []tracePrefix
	images   []int32 // the node of each prefix, when the tree was last made
	nodes    []traceNode
	// reds holds the node of each red state, and rows[q*symbols+s] the transition from q on s.
	reds, rows []int32
	// haste multiplies the traffic at each place in rows, modulo its length, by a power of two.
	haste [256]uint8
	trail []traceChange
	pairs [][2]int32
}

// A traceChange is what a number was before a fold.
type traceChange struct {
	cell *int32
	old  int32
}

// newTraceTree takes traces that do not contradict each other. Call [traceTree.restore] next.
func newTraceTree(b *budget.Budget, traces *word.Traces, symbols int) (*traceTree, error) {
	size, last := 1, word.Word(nil)
	for _, e := range traces.Sorted {
		size, last = size+len(e.Word)-word.CommonPrefix(last, e.Word), e.Word
	}
	t := &traceTree{budget: b, symbols: symbols, prefixes: make([]tracePrefix, 1, size), images: make([]int32, size)}
	if t.prefixes[0].out = word.Unknown; traces.Lead == 1 {
		t.prefixes[0].out = traces.Sorted[0].Output[0]
	}
	path, last := []int32{0}, nil
	for _, e := range traces.Sorted {
		path, last = path[:1+word.CommonPrefix(last, e.Word)], e.Word
		for i := len(path) - 1; i < len(e.Word); i++ {
			path = append(path, int32(len(t.prefixes)))
			t.prefixes = append(t.prefixes, tracePrefix{traceStep{in: e.Word[i], out: e.Output[traces.Lead+i]}, path[i]})
		}
		for _, n := range path {
			t.prefixes[n].traffic++
		}
		if err := b.Spend(1 + 4*len(e.Word)); err != nil {
			return nil, err
		}
	}
	t.weighOutputs()
	return t, nil
}

// weighOutputs gives an output the mean of two chances: its share of the transitions on its input, and one
// in as many as that input has outputs. The first alone would make nothing of a sink's outputs.
func (t *traceTree) weighOutputs() {
	type tally struct {
		out   word.Symbol
		count int
		bits  float32
	}
	tallies, totals := make([][]tally, t.symbols), make([]int, t.symbols)
	find := func(n tracePrefix) *tally {
		i, found := slices.BinarySearchFunc(tallies[n.in], n.out, func(x tally, s word.Symbol) int { return int(x.out - s) })
		if !found {
			tallies[n.in] = slices.Insert(tallies[n.in], i, tally{out: n.out})
		}
		return &tallies[n.in][i]
	}
	for _, n := range t.prefixes[1:] {
		find(n).count++
		totals[n.in]++
	}
	for in, row := range tallies {
		for i, x := range row {
			row[i].bits = float32(1 + logarithm.Of(totals[in]*len(row)) - logarithm.Of(x.count*len(row)+totals[in]))
		}
	}
	for i, n := range t.prefixes[1:] {
		t.prefixes[i+1].surprise = find(n).bits
	}
}

func (t *traceTree) row(q int32) []int32 { return t.rows[int(q)*t.symbols:][:t.symbols] }

func (t *traceTree) set(cell *int32, value int32) {
	t.trail = append(t.trail, traceChange{cell: cell, old: *cell})
	*cell = value
}

// restore makes the tree afresh, and settles the transitions of a plan that it reaches. The plan may have none.
func (t *traceTree) restore(plan []int32) {
	t.nodes = append(t.nodes[:0], traceNode{traceStep: t.prefixes[0].traceStep})
	t.reds, t.rows, t.haste = t.reds[:0], t.rows[:0], [len(t.haste)]uint8{}
	t.promote(0)
	targets := newPlanTargets(plan, t.symbols)
	for i := 1; i < len(t.prefixes); i++ {
		p := &t.prefixes[i]
		before := t.images[p.parent]
		m := t.after(before, p.in)
		if m != 0 {
			t.nodes[m].traffic += p.traffic
			t.images[i] = m
			continue
		}
		m, t.trail = int32(len(t.nodes)), t.trail[:0]
		t.nodes, t.images[i] = append(t.nodes, traceNode{traceStep: p.traceStep, state: unsettled}), m
		t.adopt(before, m)
		if to := targets.of(t.nodes[before].state, p.in); to != unsettled {
			t.settle(m, to)
		}
	}
	_ = t.budget.Spend(len(t.prefixes) + 4*len(t.nodes)) // The search sees the error.
}

// planTargets numbers the states of a plan in the order in which they become red.
type planTargets struct {
	plan, numbers, planned []int32
	symbols                int
}

func newPlanTargets(plan []int32, symbols int) *planTargets {
	numbers := slices.Repeat([]int32{unsettled}, 1+len(plan)/max(symbols, 1))
	numbers[0] = 0
	return &planTargets{plan: plan, numbers: numbers, planned: []int32{0}, symbols: symbols}
}

// of returns the red state to which the plan leads from q, which may be the next to be, or else [unsettled].
func (p *planTargets) of(q int32, in word.Symbol) int32 {
	if q == unsettled || p.plan == nil {
		return unsettled
	}
	to := p.plan[int(p.planned[q])*p.symbols+int(in)]
	if to == unsettled {
		return unsettled
	}
	if p.numbers[to] == unsettled {
		p.numbers[to], p.planned = int32(len(p.planned)), append(p.planned, to)
	}
	return p.numbers[to]
}

// promote makes a node the next red state.
func (t *traceTree) promote(n int32) {
	q := int32(len(t.reds))
	t.reds, t.rows = append(t.reds, n), append(t.rows, make([]int32, t.symbols)...)
	t.nodes[n].state = q
	for c := t.nodes[n].child; c != 0; c = t.nodes[c].sibling {
		t.row(q)[t.nodes[c].in] = c
	}
}

// after returns the transition on s that follows transition n.
func (t *traceTree) after(n int32, s word.Symbol) int32 {
	if q := t.nodes[n].state; q != unsettled {
		return t.rows[int(q)*t.symbols+int(s)]
	}
	c := t.nodes[n].child
	for c != 0 && t.nodes[c].in != s {
		c = t.nodes[c].sibling
	}
	return c
}

// adopt makes transition c follow transition n.
func (t *traceTree) adopt(n, c int32) {
	if q := t.nodes[n].state; q != unsettled {
		t.set(&t.row(q)[t.nodes[c].in], c)
		return
	}
	t.set(&t.nodes[c].sibling, t.nodes[n].child)
	t.set(&t.nodes[n].child, c)
}

// A traceClash is two transitions that a merge would join, and whose outputs differ.
type traceClash struct{ kept, folded int32 }

// fold leads a blue transition to red state q, and folds its tree into the machine, breadth first so that a
// clash is met early. The evidence is the surprise of the outputs that agree.
func (t *traceTree) fold(blue, q int32) (evidence float64, clash traceClash) {
	t.trail = t.trail[:0]
	t.set(&t.nodes[blue].state, q)
	t.pairs = append(t.pairs[:0], [2]int32{blue, blue})
	for i := 0; i < len(t.pairs) && clash.folded == 0; i++ {
		into := t.pairs[i][0]
		for c := t.nodes[t.pairs[i][1]].child; c != 0; {
			from := t.nodes[c]
			switch same := t.after(into, from.in); {
			case same == 0:
				t.adopt(into, c)
			case t.nodes[same].out != from.out:
				clash, from.sibling = traceClash{same, c}, 0
			default:
				evidence += float64(from.surprise)
				t.pairs = append(t.pairs, [2]int32{same, c})
			}
			c = from.sibling
		}
	}
	_ = t.budget.Spend(4 + 4*len(t.pairs)) // The search sees the error.
	return evidence, clash
}

// try is [traceTree.fold], and changes nothing.
func (t *traceTree) try(blue, q int32) (evidence float64, clash traceClash) {
	evidence, clash = t.fold(blue, q)
	for _, c := range slices.Backward(t.trail) {
		*c.cell = c.old
	}
	return evidence, clash
}

// settle leads a blue transition to a red state that it fits, or to a new one.
func (t *traceTree) settle(blue, q int32) {
	if int(q) == len(t.reds) {
		t.promote(blue)
		return
	}
	if t.label(q) == word.Unknown {
		t.nodes[t.reds[q]].out = t.nodes[blue].out
	}
	t.fold(blue, q)
	for _, p := range t.pairs[1:] {
		t.nodes[p[0]].traffic += t.nodes[p[1]].traffic
	}
}

// label returns the output of a state of a Moore machine. That of the start may be [word.Unknown].
func (t *traceTree) label(q int32) word.Symbol { return t.nodes[t.reds[q]].out }

// A traceBlue is a transition that leaves a red state, and is not settled.
type traceBlue struct{ node, from int32 }

// busiest returns the blue transition with the most traffic, if there is one and the budget has not run out.
func (t *traceTree) busiest() (blue traceBlue, found bool) {
	most := int64(0)
	for at, m := range t.rows {
		if n := &t.nodes[m]; n.state == unsettled {
			if traffic := int64(n.traffic) << t.haste[at%len(t.haste)]; traffic > most {
				blue, most = traceBlue{m, int32(at / t.symbols)}, traffic
			}
		}
	}
	return blue, most > 0 && t.budget.Spend(len(t.rows)/2) == nil
}
