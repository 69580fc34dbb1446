package distributional

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

const paper = "Clark (2010), Towards general algorithms for grammatical inference"

var literalOption = learn.Option{
	Name: "literal", Label: "As in the paper", Type: learn.Switch, Default: "false",
	Help: "run the paper's own procedure, with only its misprints mended",
}

// withTeacher returns the Run function of a learner that has a teacher. If a program
// turns out to be flaky, the run starts again, with each answer settled by vote.
func withTeacher[P, T comparable](newSystem func(*learning) system[P, T]) func(learn.Task) (*learn.Result, error) {
	return func(task learn.Task) (*learn.Result, error) {
		stops := newStops(task)
		for {
			result, err := runLoop(task, stops, newSystem)
			if errors.Is(err, teacher.ErrRevised) {
				continue
			}
			_, negative := errors.AsType[*learn.Failure](err)
			if err != nil && !negative {
				return stops.conclude(err)
			}
			var hypothesis model.Language
			if result != nil {
				hypothesis = result.Language()
			}
			switch failed := audit(task, hypothesis); {
			case result != nil && errors.Is(failed, budget.ErrExhausted):
				result.Complete = false
				return result, nil
			case failed != nil:
				return nil, failed
			case !task.Teacher.Revise():
				return result, err
			}
		}
	}
}

// runLoop learns from the start.
//
// The loop tests an example before it rebuilds, so its last hypothesis may reject
// its own sample. Rebuilding first would cure that, but learns some languages
// later. So the loop keeps the paper's order, and a copy of its state is repaired.
func runLoop[P, T comparable](
	task learn.Task, stops *stops, newSystem func(*learning) system[P, T],
) (*learn.Result, error) {
	l := newLearning(task)
	l.stops, stops.examples, stops.wrong = stops, l.examples, l.wrong
	l.scheduleReview()
	defer l.limit(task.Settings.Int(learn.Effort.Name))()
	l.begin(func() string { return "putting the sample to the teacher" })
	shortestFirst := *task.Sample
	shortestFirst.Positive, shortestFirst.Negative = word.Sorted(task.Sample.Positive), word.Sorted(task.Sample.Negative)
	if l.asked(task.Teacher.CheckSample(l.task.Budget, &shortestFirst)); l.err != nil {
		return nil, l.err
	}
	task.Teacher.Revise() // Nothing has been learned yet, so there is no need to start again.
	a := newLoop(l, newSystem(l))
	conclude := func() *loop[P, T] {
		l.begin(func() string { return "fitting the hypothesis to the whole sample" })
		if task.Settings.Bool("literal") || a.rejected() == nil && a.acceptedNegative() == nil {
			return a
		}
		return a.repaired(newSystem(l))
	}
	a.replay(func() (model.Model, error) { return conclude().answer() })
	return conclude().result()
}

// acceptedNegative returns a counter-example that the hypothesis derives, or nil.
func (a *loop[P, T]) acceptedNegative() *example {
	if i := slices.IndexFunc(a.wrong, func(e example) bool { return a.Derives(e.Example) }); i >= 0 {
		return &a.wrong[i]
	}
	return nil
}

// repaired returns a copy of a that fits its sample as well as the system can: the
// counter-examples give tests, and if an example is rejected, Q takes in all of E.
func (a *loop[P, T]) repaired(s system[P, T]) *loop[P, T] {
	b := &loop[P, T]{learning: a.learning, system: s, e: a.e, absorbed: a.absorbed}
	for _, p := range a.q.items {
		b.q.add(p)
	}
	for _, t := range a.x.items {
		b.x.add(t)
	}
	for _, e := range a.wrong {
		b.IncreaseX(e, b.x.add)
	}
	if a.rejected() == nil {
		b.Make(&b.q, &b.x)
		if b.rejected() == nil {
			return b
		}
	}
	b.absorb()
	b.Make(&b.q, &b.x)
	return b
}

// missed returns the examples that the hypothesis rejects.
func (a *loop[P, T]) missed() []example {
	return slices.DeleteFunc(slices.Clone(a.e[a.derived:]), func(e example) bool { return a.Derives(e.Example) })
}

// answer returns the hypothesis. Unless the run is literal, an example that the
// rules over Q cannot derive gets a lexical rule, which is certain.
func (a *loop[P, T]) answer() (model.Model, error) {
	var extra []example
	if !a.task.Settings.Bool("literal") {
		extra = a.missed()
	}
	if a.err != nil {
		return nil, a.err
	}
	m, err := a.Hypothesis().model(a.task.Budget, extra)
	if !a.ok(err) {
		return nil, a.err
	}
	return m, nil
}

func (a *loop[P, T]) result() (*learn.Result, error) {
	missed, negative := a.missed(), a.acceptedNegative()
	m, err := a.answer()
	if err != nil {
		return nil, err
	}
	result := learn.Found(m)
	result.Stats = a.sizes()
	literal := a.task.Settings.Bool("literal")
	switch {
	case len(missed) > 0 && literal:
		result.Notes = append(result.Notes, "This hypothesis contradicts its sample: it rejects "+a.listed(missed)+".")
	case len(missed) > 0:
		result.Notes = append(result.Notes,
			"No rules over these primitives derive "+a.listed(missed)+", so each has a rule of its own.")
	}
	switch {
	case negative != nil && literal:
		result.Notes = append(result.Notes, "This hypothesis contradicts its sample: it accepts "+a.name(*negative)+".")
	case negative != nil:
		return nil, &learn.Failure{
			Message: fmt.Sprintf("the counter-example %s is derived by rules that no test refutes yet; "+
				"more examples give more tests", a.name(*negative)),
			Places: []word.Place{negative.Place()},
		}
	}
	return result, nil
}

// listed names the first of some examples, and counts the rest.
func (l *learning) listed(examples []example) string {
	if len(examples) == 1 {
		return l.name(examples[0])
	}
	return l.name(examples[0]) + " and " + word.Counted(len(examples)-1, "other example")
}
