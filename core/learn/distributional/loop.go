// Package distributional holds the learners that class substrings by the
// contexts in which they occur, after Clark (2010), "Towards general algorithms
// for grammatical inference".
//
// The paper's point is that they are one algorithm. A learner keeps primitives
// Q, each of which stands for a set of strings, and tests X. Its hypothesis is
// every rule over Q that no test refutes. More primitives only add rules, and
// more tests only remove them, so the loop in this file identifies in the limit
// every language that has a finite kernel (Theorem 1). Each row of Table 1 is a
// [system] in a file of its own.
package distributional

import (
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// A system is one row of Table 1, with primitives of type P and tests of type T.
// It holds the current hypothesis. Once [learning] has an error, its answers are
// ignored, and its methods need only return soon.
type system[P, T comparable] interface {
	InitQ(add func(P))
	InitX(add func(T))
	// IncreaseQ gives one example's part of the paper's IncreaseQ(E).
	IncreaseQ(e example, add func(P))
	IncreaseX(e example, add func(T))
	// Make brings the hypothesis up to date. Both sets only grow, so it may build
	// on its last call. It returns false only if the language is unchanged.
	Make(q *set[P], x *set[T]) (changed bool)
	Derives(e word.Example) bool

	// Hypothesis returns the hypothesis as it stands. Later calls of Make leave that as it is.
	Hypothesis() hypothesis
	// Rules and Table show the hypothesis as made, and ask the teacher nothing.
	Rules() *step.Rules
	Table(viewport) *step.Table
}

// A set keeps its members in the order added.
type set[E comparable] struct {
	items  []E
	places map[E]int32
}

func (s *set[E]) add(e E) {
	if s.places == nil {
		s.places = map[E]int32{}
	}
	if _, found := s.places[e]; !found {
		s.places[e], s.items = int32(len(s.items)), append(s.items, e)
	}
}

// A loop is the state of Algorithm 1.
type loop[P, T comparable] struct {
	*learning
	system[P, T]
	q set[P]
	x set[T]
	e []example
	// absorbed counts the first examples of E, whose primitives are in Q, and
	// derived those that the hypothesis is known to derive.
	absorbed, derived int
}

// newLoop is lines 1 to 4.
func newLoop[P, T comparable](l *learning, s system[P, T]) *loop[P, T] {
	a := &loop[P, T]{learning: l, system: s}
	s.InitQ(a.q.add)
	s.InitX(a.x.add)
	s.Make(&a.q, &a.x)
	return a
}

// present is lines 6 to 11. It returns the example that made Q grow, if any.
func (a *loop[P, T]) present(e example) (rejected *example) {
	a.beginExample(e)
	a.e = append(a.e, e)
	rejected = a.rejected()
	if rejected != nil {
		a.absorb()
	}
	a.IncreaseX(e, a.x.add)
	if a.Make(&a.q, &a.x) {
		a.derived = 0
	}
	return rejected
}

// rejected returns a member of E that the hypothesis does not derive, or nil. The
// newest is the likeliest, and the older are parsed again only after a change.
func (a *loop[P, T]) rejected() *example {
	for i := len(a.e) - 1; i >= a.derived && a.err == nil; i-- {
		if !a.Derives(a.e[i].Example) {
			return &a.e[i]
		}
	}
	a.derived = len(a.e)
	return nil
}

// absorb is line 9.
func (a *loop[P, T]) absorb() {
	a.beforeGrowth()
	for ; a.absorbed < len(a.e); a.absorbed++ {
		a.IncreaseQ(a.e[a.absorbed], a.q.add)
	}
}

// replay presents the run's examples in turn. The steps that it reports show
// what answer makes of the loop's state.
func (a *loop[P, T]) replay(answer func() (model.Model, error)) {
	a.tell(answer, len(a.q.items), len(a.x.items), "Before any example, Q and X hold only what every language needs.")
	for i, e := range a.examples {
		primitives, tests := len(a.q.items), len(a.x.items)
		rejected := a.present(e)
		a.progress(i + 1)
		if a.err != nil {
			return
		}
		if a.stops != nil {
			a.stops.keep(a.Hypothesis(), i+1, a.task.Budget.Spent())
		}
		if a.task.Listen != nil {
			a.tell(answer, primitives, tests, a.reason(e, rejected, len(a.q.items)-primitives, len(a.x.items)-tests))
		}
	}
}

func (a *loop[P, T]) reason(e example, rejected *example, primitives, tests int) string {
	name, gain := a.name(e), "X gains "+word.Counted(tests, "test")
	switch {
	case rejected == nil:
		return fmt.Sprintf("The hypothesis already derives %s, so Q stays; %s.", name, gain)
	case rejected.number == e.number:
		return fmt.Sprintf("The hypothesis rejects %s, so Q gains %s; %s.", name, word.Counted(primitives, "primitive"), gain)
	}
	return fmt.Sprintf("The hypothesis derives %s but has lost %s, so Q gains %s; %s.", name, a.name(*rejected),
		word.Counted(primitives, "primitive"), gain)
}

// tell reports a step that began with the given numbers of primitives and tests.
func (a *loop[P, T]) tell(answer func() (model.Model, error), primitives, tests int, reason string) {
	if a.task.Listen == nil || a.err != nil {
		return
	}
	table := func() *step.Table { return a.Table(viewport{a.task.Window, primitives, tests}) }
	answer = sync.OnceValues(answer)
	lights := func() []step.Light { return a.lightExample(answer) }
	a.task.Listen(step.Step{
		Reason: reason, Examples: len(a.e), Model: answer, Facts: a.facts, Table: table, Rules: a.Rules, Lights: lights,
	})
}

// lightExample lights the path of the latest example, if the hypothesis is a machine.
func (a *loop[P, T]) lightExample(answer func() (model.Model, error)) []step.Light {
	m, err := answer()
	if err != nil || len(a.e) == 0 {
		return nil
	}
	return step.Along(m, a.e[len(a.e)-1].Word, step.Focus)
}

// facts gives the sizes of Q and X, and whatever else the system knows of them.
func (a *loop[P, T]) facts() []model.Property {
	facts := a.sizes()
	if s, ok := a.system.(interface{ Facts() []model.Property }); ok {
		return slices.Concat(facts, s.Facts())
	}
	return facts
}

func (a *loop[P, T]) sizes() []model.Property {
	return []model.Property{
		{Key: "primitives", Value: strconv.Itoa(len(a.q.items))}, {Key: "tests", Value: strconv.Itoa(len(a.x.items))},
	}
}
