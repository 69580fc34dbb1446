package merging

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// A state is a red or blue node, with the arc that first led to it.
type state struct {
	node   node
	entry  cell  // holds the arc's last bit
	parent int32 // the index of the red state that the arc leaves, or -1
	symbol word.Symbol
}

// A fork is a red state, or a node on the way from it to its successors.
type fork struct {
	red    int32       // its index
	left   int32       // the bits still to be read
	symbol word.Symbol // those read so far
}

// A fringe is a prefix tree in the course of merging. Red states are states of
// the result. Their other successors are blue, and each is the root of a tree.
// A learner takes blue states from fresh, and merges or promotes each in the end.
// The automaton fits the sample after every step.
type fringe struct {
	*tree
	trial
	task   learn.Task
	reds   []state
	fresh  []state // blue states that the learner has yet to take
	forkOf []int32 // by node: one more than its index in forks, or 0
	forks  []fork
	// objection, if not nil, says why a merge is refused whatever its labels, or returns "".
	objection func(red int32, blue state) string
	// payload is nil if nodes carry only their labels.
	payload payload
	// firstPrefix holds the prefixes of the examples by rank, if steps name states by them.
	firstPrefix []word.Word

	folded     int   // nodes that merges have removed
	nextReport int64 // in units of work
}

// A payload is what a learner keeps at each node besides its label.
type payload interface {
	// absorb adds what each node of a merge held to the node that it was folded into.
	absorb([]pair)
	// annotate returns the automaton as it stands, given as d, with what its nodes carry.
	annotate(d *automaton.DFA) model.Model
}

// reportEvery is some tens of milliseconds of work.
const reportEvery = 1 << 23

// newFringe starts from the tree of the examples or, if augmented, of the whole sample.
func newFringe(task learn.Task, augmented bool) (*fringe, error) {
	return newFringeWith(task, augmented, nil)
}

// newFringeWith gives the nodes a payload, if load is not nil.
func newFringeWith(task learn.Task, augmented bool, load func(*fringe) payload) (*fringe, error) {
	t, err := newTree(task.Budget, task.Sample)
	if err != nil {
		return nil, err
	}
	f := &fringe{tree: t, task: task, forkOf: make([]int32, len(t.rows))}
	f.addRed(state{node: start, parent: -1})
	opening := prefixTree
	if !augmented {
		t.hideCounterExamples()
		opening = exampleTree
		if task.Listen != nil {
			f.firstPrefix = t.prefixesByRank()
		}
	}
	if load != nil {
		f.payload = load(f)
	}
	if f.listening() {
		f.tell(opening, nil)
	}
	return f, nil
}

func (f *fringe) addRed(s state) {
	f.reds = append(f.reds, s)
	f.addFork(s.node, fork{red: int32(len(f.reds) - 1), left: int32(f.width)})
}

func (f *fringe) addFork(n node, k fork) {
	f.forks = append(f.forks, k)
	f.forkOf[n] = int32(len(f.forks))
	for bit, next := range f.rows[n][:labelColumn] {
		if next != none {
			f.extend(k, cellOf(n, bit))
		}
	}
}

// extend finds the blue states behind a filled cell of a fork. It recurses no
// deeper than a symbol has bits.
func (f *fringe) extend(k fork, c cell) {
	k.left, k.symbol = k.left-1, k.symbol<<1|word.Symbol(c.column())
	if k.left > 0 {
		f.addFork(*f.at(c), k)
	} else {
		f.fresh = append(f.fresh, state{node: *f.at(c), entry: c, parent: k.red, symbol: k.symbol})
	}
}

// attempt merges blue into the red state of the given index, as a trial.
func (f *fringe) attempt(red int32, blue state) (evidence int32) {
	*f.at(blue.entry) = f.reds[red].node
	evidence = f.fold(f.rows, f.reds[red].node, blue.node)
	_ = f.task.Budget.Spend(8 + 2*len(f.pairs)) // [fringe.withinBudget] sees the error.
	return evidence
}

// evidence returns the evidence for a merge, or [refused], and changes nothing.
func (f *fringe) evidence(red int32, blue state) int32 {
	evidence := f.attempt(red, blue)
	last := f.pairs[len(f.pairs)-1]
	v, w := f.rows[last.into][labelColumn], f.rows[last.from][labelColumn]
	f.undo(f.rows)
	*f.at(blue.entry) = blue.node
	if evidence == refused && f.listening() {
		f.tellRefusal(f.reds[red], blue, v, w)
	}
	return evidence
}

// merge makes a merge that is not refused. The reason ends the step's sentence.
func (f *fringe) merge(red int32, blue state, reason func() string) {
	if f.listening() {
		f.tellDecision(blue, red, fmt.Sprintf("State %s can merge into %s: %s.", f.name(blue), f.name(f.reds[red]), reason()),
			onPair(f.prefix(f.reds[red]), f.prefix(blue), step.Focus))
	}
	f.attempt(red, blue)
	for _, p := range f.pairs {
		f.rank[p.into] = min(f.rank[p.into], f.rank[p.from])
	}
	f.folded += len(f.pairs)
	if f.payload != nil {
		f.payload.absorb(f.pairs)
	}
	// Forks that these cells add are complete already, so they must not be extended.
	known := int32(len(f.forks))
	for _, c := range f.trail {
		if i := f.forkOf[c.node()]; i != 0 && i <= known && c.column() != labelColumn {
			f.extend(f.forks[i-1], c)
		}
	}
	if f.listening() {
		f.tell(merged(f.name(blue), f.name(f.reds[red])), onEntry(f.prefix(blue)))
	}
}

// advanced yields the nodes to which the latest merge gave an earlier prefix.
func (f *fringe) advanced(yield func(node) bool) {
	for _, p := range f.pairs {
		if f.rank[p.into] == f.rank[p.from] && !yield(p.into) {
			return
		}
	}
}

// promote makes blue a state of the result. The reason ends the step's sentence.
func (f *fringe) promote(blue state, reason string) {
	f.addRed(blue)
	if f.listening() {
		f.tellDecision(blue, int32(len(f.reds)-1), fmt.Sprintf("State %s is kept: %s.", f.name(blue), reason),
			onEntry(f.prefix(blue)))
	}
}

// withinBudget reports progress, and whether there is budget left.
func (f *fringe) withinBudget() bool {
	if spent := f.task.Budget.Spent(); f.task.Report != nil && spent >= f.nextReport {
		f.nextReport = spent + reportEvery
		f.task.Report(learn.Progress{
			Text: fmt.Sprintf("%d states", len(f.reds)), Done: float64(f.folded+len(f.forks)) / float64(len(f.rows)),
		})
	}
	return f.task.Budget.Err() == nil
}

// prefix returns the word by which steps name s: the first prefix that it holds,
// as in the paper on RPNI, or else the path that first led to it.
func (f *fringe) prefix(s state) (w word.Word) {
	if f.firstPrefix != nil {
		return f.firstPrefix[f.rank[s.node]]
	}
	for ; s.parent >= 0; s = f.reds[s.parent] {
		w = append(w, s.symbol)
	}
	slices.Reverse(w)
	return w
}

// maxUnfinished is as many nodes as can be made an automaton, and written, within
// about a second of the end of the budget.
const maxUnfinished = 1 << 21

// result returns the minimal DFA of a finished run, or the automaton as it stands
// if the budget has run out. With a payload, states of one language may differ, and stay apart.
func (f *fringe) result() (*learn.Result, error) {
	var d *automaton.DFA
	if f.task.Budget.Err() == nil {
		d = f.dfa(false)
		if f.payload != nil {
			m := f.payload.annotate(d)
			conclude(f.task, m)
			return learn.Found(m), nil
		}
		if minimal, err := d.Minimise(f.task.Budget); err == nil {
			conclude(f.task, minimal)
			return learn.Found(minimal), nil
		}
	}
	err := f.task.Budget.Err()
	if !errors.Is(err, budget.ErrExhausted) {
		return nil, err
	}
	if len(f.rows)-f.folded > maxUnfinished {
		return nil, fmt.Errorf("%w, and the automaton so far is too large to give", err)
	}
	if d == nil {
		d = f.dfa(false)
	}
	note := fmt.Sprintf("Merging stopped early (%v). The automaton fits the sample, but only %d of its %d states are "+
		"settled.", err, len(f.reds), d.Len())
	return &learn.Result{Candidates: []learn.Candidate{{Model: f.annotated(d)}}, Notes: []string{note}}, nil
}
