package merging

// Paper: Carrasco and Oncina, "Learning stochastic regular grammars by means of a
// state merging method", 1994, in the red-blue form of de la Higuera's
// "Grammatical Inference".
//
// Class: the probabilistic deterministic automata, from a sample that was drawn from
// one. Guarantee: the result fits the sample, and its counts are those of the examples.
// Cost: a test for each pair of a state and an arc of the result, at most; and folds
// that are linear in all, since only a merge that is made is folded.
//
// Departures, unless literal is set:
//   - The blue state that most examples reach goes first, since most is known of it.
//   - The test is on the ratio of likelihoods, and not Hoeffding's bound on each
//     symbol, which is blind to a difference between rare ones. See [likelihood].
//   - Of the merges that pass, the likeliest is made, and not the first. That matters
//     most for rare states, which pass nearly every test.
//   - A small sample is learned at several tolerances. See [pickTolerance].
//
// The paper has no counter-examples. Here they forbid merges, as in RPNI.

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
)

// Alergia merges states whose counts are alike.
var Alergia = learn.Learner{
	ID:      "alergia",
	Title:   "State merging by frequency (ALERGIA)",
	Summary: "Merges states after which the same things happen about as often, and gives each edge a probability.",
	Paper:   "Carrasco and Oncina 1994, Learning stochastic regular grammars by means of a state merging method",
	Needs:   learn.Strings,
	Gives:   learn.PFA,
	Options: []learn.Option{{
		Name: "tolerance", Label: "Tolerance (%)", Type: learn.Number, Min: 1, Max: 100_000,
		Help: "how far counts may differ in a merge, in percent of the usual limit; more gives fewer states",
	}, {
		Name: "literal", Label: "As in the paper", Type: learn.Switch, Default: "false",
		Help: "run the paper's own procedure, with only its misprints mended",
	}},
	Run: runAlergia,
}

// A countTest decides whether a blue state and a red one have the same future.
type countTest interface {
	// begin makes blue the state under test.
	begin(blue state)
	// passes tests it against a red node. The higher the score, the better the merge.
	passes(red node) (score float64, ok bool, work int)
	// explain gives the figures of that test, as the end of a sentence.
	explain(red node) string
}

// An alergia is one run.
type alergia struct {
	*frequencies
	test countTest
	// targets holds, by symbol, the red states that its arcs enter so far, and
	// entering how many arcs do, by symbol and red state.
	targets  [][]int32
	entering hashing.Table[uint64, int32]
	choices  []choice
}

// A choice is a red state that has passed the test.
type choice struct {
	red   int32
	score float64
}

func runAlergia(task learn.Task) (*learn.Result, error) {
	percent := task.Settings.Int("tolerance")
	if percent == 0 {
		percent = pickTolerance(task)
	}
	result, err := mergeByCounts(task, percent)
	if err == nil {
		result.Stats = append(result.Stats, model.Property{Key: "tolerance", Value: strconv.Itoa(percent)})
	}
	return result, err
}

// mergeByCounts is the paper's loop, with a tolerance in percent.
func mergeByCounts(task learn.Task, percent int) (*learn.Result, error) {
	literal, tolerance := task.Settings.Bool("literal"), float64(percent)/100
	a := &alergia{targets: make([][]int32, task.Sample.Alphabet.Len())}
	f, err := newFringeWith(task, false, func(f *fringe) payload {
		a.frequencies = newFrequencies(f, !literal)
		return a.frequencies
	})
	if err != nil {
		return nil, err
	}
	f.objection = a.objectionTo
	choose := a.likeliest
	if literal {
		a.test, choose = &hoeffding{frequencies: a.frequencies, tolerance: tolerance}, a.first
	} else {
		a.test = newLikelihood(a.frequencies, tolerance)
	}
	for blue, found := a.take(); found && a.withinBudget(); blue, found = a.take() {
		a.test.begin(blue)
		red, fits := choose(blue)
		switch {
		case !a.withinBudget():
		case fits:
			a.merge(red, blue, func() string { return a.figures(red, blue) })
			a.enter(red, blue)
		default:
			a.promote(blue, noMergeFits)
			a.enter(int32(len(a.reds)-1), blue)
		}
	}
	return f.result()
}

// enter records that the arc into blue now leads to a red state.
func (a *alergia) enter(red int32, blue state) {
	arcs, found := a.entering.Put(hashing.Pair(blue.symbol, red))
	*arcs++
	if !found {
		a.targets[blue.symbol] = append(a.targets[blue.symbol], red)
	}
}

// first returns the oldest red state that blue can merge into.
func (a *alergia) first(blue state) (red int32, fits bool) {
	for ; int(red) < len(a.reds) && a.withinBudget(); red++ {
		if _, ok := a.try(red, blue); ok && a.allowed(red, blue) {
			return red, true
		}
	}
	return 0, false
}

const (
	// oldest is how many red states every blue one is tested against. They were the most frequent.
	oldest = 16
	// rare is the count below which a state says too little to be worth a test against all the rest.
	rare = 100
	// strangeness is the weight of a state that no arc with a symbol enters yet, where each such arc adds 1.
	strangeness = 0.05
)

// likeliest returns the red state that best predicts what follows blue, given where
// the other arcs with blue's symbol lead. A rare blue state is tested first against
// only the oldest and those that such arcs enter, and nearly always fits one.
func (a *alergia) likeliest(blue state) (red int32, fits bool) {
	a.choices = a.choices[:0]
	arcsInto := func(red int32) int32 {
		arcs, _ := a.entering.Get(hashing.Pair(blue.symbol, red))
		return arcs
	}
	consider := func(red, arcs int32) {
		if score, ok := a.try(red, blue); ok {
			a.choices = append(a.choices, choice{red, score + sharedLogTables().log2(float64(arcs)+strangeness)})
		}
	}
	for red := range int32(min(oldest, len(a.reds))) {
		consider(red, arcsInto(red))
	}
	for _, red := range a.targets[blue.symbol] {
		if red >= oldest {
			consider(red, arcsInto(red))
		}
	}
	if a.total(blue.node) < rare {
		if red, fits = a.bestAllowed(blue); fits {
			return red, true
		}
	}
	for red := int32(oldest); int(red) < len(a.reds) && a.withinBudget(); red++ {
		if arcsInto(red) == 0 {
			consider(red, 0)
		}
	}
	return a.bestAllowed(blue)
}

// bestAllowed returns the best of the choices that no counter-example forbids, and drops the better ones.
func (a *alergia) bestAllowed(blue state) (red int32, fits bool) {
	order := func(c, d choice) int { return cmp.Or(cmp.Compare(d.score, c.score), cmp.Compare(c.red, d.red)) }
	if len(a.sample.Negative) == 0 && len(a.choices) > 0 {
		return slices.MinFunc(a.choices, order).red, true
	}
	slices.SortFunc(a.choices, order)
	for ; len(a.choices) > 0 && a.withinBudget(); a.choices = a.choices[1:] {
		if a.allowed(a.choices[0].red, blue) {
			return a.choices[0].red, true
		}
	}
	return 0, false
}

// allowed reports whether a merge leaves every counter-example rejected.
func (a *alergia) allowed(red int32, blue state) bool {
	return len(a.sample.Negative) == 0 || a.evidence(red, blue) != refused
}

// try runs the test, and tells a listener of a failure.
func (a *alergia) try(red int32, blue state) (score float64, ok bool) {
	score, ok, work := a.test.passes(a.reds[red].node)
	_ = a.task.Budget.Spend(work) // [fringe.withinBudget] sees the error.
	if !ok && a.listening() {
		a.tellFailure(red, blue)
	}
	return score, ok
}
