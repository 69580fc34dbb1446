// Package query holds the active learners, which need no sample: they ask a teacher
// about words, and put hypotheses to it until it has no counter-example.
//
// A DFA and a Mealy machine both give each word an output, so one implementation
// serves both. They differ only in whether the empty suffix tells states apart.
package query

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

var options = []learn.Option{
	{
		Name: "max-states", Label: "Most states", Type: learn.Number, Min: 1, Max: 10_000_000,
		Help: "stop at the first wrong hypothesis that has this many states; by default a target that may not be regular " +
			"gets a fixed amount of work",
	},
	{
		Name: "trials", Label: "Trials", Type: learn.Number, Min: 1, Max: 100_000_000,
		Help: "how many random tests a hypothesis must pass when the teacher is a program or a grammar; " +
			"by default more for a larger one, and for one that cost more to learn",
	},
	{Name: "seed", Label: "Seed", Type: learn.Number, Default: "1", Max: math.MaxInt32, Help: "the seed of those tests"},
}

// A target that may not be regular could be learned for ever. Unless max-states is
// set it gets openWork, which is seconds; a grammar also stops at irregularStates.
const (
	openWork        = 1 << 30
	irregularStates = 32
)

// An algorithm is L* or L#. It records its errors in [learning].
type algorithm interface {
	// hypothesis asks until it has a machine.
	hypothesis() *teacher.Machine
	// refine takes a word whose output the last hypothesis gets wrong.
	refine(h *teacher.Machine, w word.Word)
	table() *step.Table
	states() int
	// wordOf returns the word that stands for a state.
	wordOf(q int) word.Word
}

// learning is the state of one run. It keeps its first error, so inner loops need
// only check err now and then.
type learning struct {
	task       learn.Task
	teacher    *teacher.Adequate
	budget     *budget.Budget
	symbols    int
	algorithm  algorithm
	shown      *teacher.Machine // the last hypothesis
	best       *teacher.Machine // the last that fits the sample
	reported   *teacher.Machine // the last best that a report offered
	changes    changes
	nextReport int64 // the work at which to report next
	nextBest   int64 // and to offer the best
	err        error
}

func withTeacher(newAlgorithm func(*learning) algorithm) func(learn.Task) (*learn.Result, error) {
	return func(task learn.Task) (*learn.Result, error) {
		l := &learning{task: task, teacher: task.Adequate, symbols: task.Adequate.Alphabet().Len()}
		limit, work := task.Settings.Int("max-states"), int64(budget.Unlimited)
		if assurance := l.teacher.Assurance(); limit == 0 && assurance == teacher.Irregular {
			limit, work = irregularStates, openWork/4
		} else if limit == 0 && assurance == teacher.Tested {
			work = openWork
		}
		l.budget = task.Budget.Within(work)
		for {
			l.algorithm = newAlgorithm(l)
			result := l.run(cmp.Or(limit, math.MaxInt))
			switch {
			case l.err == nil:
				return result, nil
			case !errors.Is(l.err, teacher.ErrRevised):
				return l.interrupted()
			}
			l.err, l.shown, l.changes = nil, nil, changes{}
		}
	}
}

// run learns from the start, and returns nil if it has an error.
func (l *learning) run(maxStates int) *learn.Result {
	sample := l.checkedSample()
	var w word.Word
	refuted := false
	for l.err == nil {
		h := l.algorithm.hypothesis()
		if l.err != nil {
			break
		}
		l.propose(h)
		if refuted && l.wrong(h, w) {
			l.tell(func() string {
				l.lightPath(w, step.Refused)
				return "The hypothesis is still wrong on " + l.name(w) + ", so that serves again."
			})
			l.algorithm.refine(h, w)
			continue
		}
		w, refuted = l.firstMistake(h, sample)
		if !refuted {
			l.best = h
			w, refuted = l.refute(h)
			switch {
			case l.err != nil:
				continue
			case !refuted:
				return l.accepted(h)
			case h.States >= maxStates:
				how := fmt.Sprintf("at %s, and the result is still wrong on %s", word.Counted(h.States, "state"), l.name(w))
				return l.cutShort(h, how, l.irregularityNote("A larger max-states goes further."))
			}
		}
		l.tell(func() string { return l.explainMistake(h, w) })
		l.algorithm.refine(h, w)
	}
	return nil
}

// interrupted ends a run that has an error, with the last hypothesis that fits the
// sample if there is one. Only the learner's own limit of work casts doubt on the
// target: a time-out says nothing about it.
func (l *learning) interrupted() (*learn.Result, error) {
	cause, advice := l.err, ""
	if l.budget.Err() != nil && l.task.Budget.Err() == nil {
		cause, advice = budget.Exhausted("out of work"), l.irregularityNote("Setting max-states lifts the limit of work.")
	}
	switch {
	case !errors.Is(cause, budget.ErrExhausted):
		return nil, cause
	case l.best == nil:
		return nil, fmt.Errorf("%w, before any hypothesis fitted the sample.%s", cause, advice)
	}
	return l.cutShort(l.best, "early ("+cause.Error()+")"+unaccepted, advice), nil
}

const unaccepted = ", and the result is its last hypothesis, which the teacher has not accepted"

// ok records an error, and reports whether there has been none.
func (l *learning) ok(err error) bool {
	if l.err == nil {
		l.err = err
	}
	return l.err == nil
}

// ask is a membership query.
func (l *learning) ask(p teacher.Prefix, suffix word.Word) (output teacher.Output) {
	if l.err == nil {
		output, l.err = l.teacher.Ask(l.budget, p, suffix)
	}
	return output
}

// confirm has the teacher settle a surprising answer, and reports whether the run may go on.
func (l *learning) confirm(w word.Word) bool {
	return l.err == nil && l.ok(l.teacher.Confirm(l.budget, w))
}

func (l *learning) wrong(h *teacher.Machine, w word.Word) bool {
	_, output := h.Run(w)
	return output != l.ask(teacher.Prefix{}, w) && l.err == nil
}

// refute is an equivalence query.
func (l *learning) refute(h *teacher.Machine) (w word.Word, found bool) {
	if l.err == nil {
		var err error
		w, found, err = l.teacher.Refute(l.budget, h, teacher.Plan{
			Seed: l.task.Settings.Int("seed"), Tests: l.task.Settings.Int("trials"), Progress: func() { l.spend(0) },
		})
		l.ok(err)
	}
	if found && !l.wrong(h, w) {
		l.ok(fmt.Errorf("the teacher gave %s as a counter-example, but its own answer agrees with the hypothesis", l.name(w)))
	}
	return w, found
}

func (l *learning) accepted(h *teacher.Machine) *learn.Result {
	var notes []string
	switch l.teacher.Assurance() {
	case teacher.Proved, teacher.Vouched:
		l.tell(func() string { return "The teacher has no counter-example, so this is the result." })
	case teacher.Tested, teacher.Irregular:
		l.tell(func() string { return "No test finds a counter-example, so this is the result." })
		notes = []string{fmt.Sprintf("Equivalence was tested, not proved: the result passed a conformance test of "+
			"%s with seed %d. Set trials higher to test more.",
			word.Counted(l.teacher.Passed(), "random string"), l.task.Settings.Int("seed"))}
	}
	return l.result(h, notes...)
}

// irregularityNote returns what to add when a limit is reached, if the target is not known to be regular.
func (l *learning) irregularityNote(remedy string) string {
	if a := l.teacher.Assurance(); a != teacher.Tested && a != teacher.Irregular {
		return ""
	}
	return " The target may not be regular: equivalence was a conformance test, " +
		"and no finite machine may pass it. " + remedy
}

func (l *learning) cutShort(h *teacher.Machine, how, advice string) *learn.Result {
	result := l.result(h, "Learning stopped "+how+"."+advice)
	result.Complete = false
	return result
}

func (l *learning) result(h *teacher.Machine, notes ...string) *learn.Result {
	result := learn.Found(l.teacher.Model(h))
	result.Stats, result.Notes = l.counts(), notes
	result.AddVotes(l.teacher.Votes())
	return result
}

func (l *learning) counts() []model.Property {
	counts := l.teacher.Counts()
	stats := []model.Property{
		{Key: "membership-queries", Value: strconv.Itoa(counts.Queries)},
		{Key: "query-symbols", Value: strconv.Itoa(counts.Symbols)},
		{Key: "equivalence-queries", Value: strconv.Itoa(counts.Equivalences)},
	}
	if counts.TestQueries > 0 {
		stats = append(stats,
			model.Property{Key: "test-queries", Value: strconv.Itoa(counts.TestQueries)},
			model.Property{Key: "test-symbols", Value: strconv.Itoa(counts.TestSymbols)})
	}
	return stats
}
