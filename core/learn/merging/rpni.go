package merging

// Paper: Oncina and García, "Inferring regular languages in polynomial updated
// time", 1992, in the red-blue form of de la Higuera's "Grammatical Inference".
// The tree is that of the examples, a state goes by the first prefix that it holds,
// and a merge is refused if the automaton would accept a counter-example.
//
// Class: the regular languages, in the limit from examples and counter-examples.
// Guarantee: the result fits the sample, and is the target's minimal DFA once the
// sample holds a characteristic set. Cost: a fold for each pair of a state and an
// arc of the result. A fold is linear at worst, and a [sieve] spares most wrong ones.
//
// The paper runs every counter-example after each merge. Here each hangs from the
// automaton, in hidden nodes, at the state where it finds no arc. A fold then meets
// just those that it could make accepted, and refuses the same merges.
//
// Departure, only with the augmented tree: those nodes are states like any other.

import (
	"cmp"
	"math"

	"github.com/gramfold/gramfold/core/internal/priority"
	"github.com/gramfold/gramfold/core/learn"
)

// RPNI makes the first merge that fits.
var RPNI = learn.Learner{
	ID:      "rpni",
	Title:   "State merging in order (RPNI)",
	Summary: "Merges each state of the prefix tree into the first one that no counter-example forbids.",
	Paper:   "Oncina and García 1992, Inferring regular languages in polynomial updated time",
	Needs:   learn.Labelled,
	Gives:   learn.DFA,
	Options: []learn.Option{{
		Name: "tree", Label: "Prefix tree", Type: learn.Choice,
		Default: "examples", Choices: []string{"examples", "augmented"},
		Help: "the paper's tree is that of the examples; an augmented one has states for the counter-examples too",
	}},
	Run: func(task learn.Task) (*learn.Result, error) {
		return runLabelled(task, task.Settings["tree"] == "augmented", rpni)
	},
}

const noMergeFits = "it can merge into none of the states kept so far"

func runLabelled(task learn.Task, augmented bool, strategy func(*fringe)) (*learn.Result, error) {
	f, err := newFringe(task, augmented)
	if err != nil {
		return nil, err
	}
	strategy(f)
	result, err := f.result()
	if err == nil && len(task.Sample.Negative) == 0 {
		result.Notes = append(result.Notes, "With no counter-examples every merge is allowed. "+
			"Add some, or choose a learner that needs none, such as reversible or testable.")
	}
	return result, err
}

func rpni(f *fringe) {
	blues, order := map[node]state{}, priority.New(cmp.Less[int64]) // nodes, each below its rank
	enqueue := func(n node) {
		if f.rank[n] != hidden { // It waits until a merge brings it a prefix of an example.
			order.Push(int64(f.rank[n])<<32 | int64(n))
		}
	}
	var sifter sieve
	for f.withinBudget() {
		for _, s := range f.fresh {
			blues[s.node] = s
			enqueue(s.node)
		}
		f.fresh = f.fresh[:0]
		if order.Len() == 0 {
			return
		}
		blue, waits := blues[node(order.Pop()&math.MaxInt32)]
		if !waits {
			continue
		}
		delete(blues, blue.node)
		red := f.firstFit(&sifter, blue)
		if !f.withinBudget() {
			return
		}
		if red < 0 {
			f.promote(blue, noMergeFits)
			continue
		}
		f.merge(red, blue, func() string { return "no counter-example forbids it" })
		for n := range f.advanced { // Its older entry comes later in the queue, and is ignored then.
			if _, waits := blues[n]; waits {
				enqueue(n)
			}
		}
	}
}
