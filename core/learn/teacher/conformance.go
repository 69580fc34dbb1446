package teacher

import (
	"cmp"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/word"
)

// A Plan says how to test a hypothesis that cannot be compared exactly.
type Plan struct {
	Seed  int
	Tests int // or 0, for as many as suit the hypothesis and the teacher
	// Progress, if not nil, is called between tests.
	Progress func()
}

// tests returns how many tests a hypothesis must pass by default. A model is quick, and gets
// many. A program may be slow, so its number follows what the run has cost: the learner's
// queries, and the longest search that found a counter-example. A trace shows more than a bit.
func (t *Adequate) tests(h *Machine) int {
	cost := t.counts.Queries + 3*t.longestSearch
	switch {
	case t.assurance == Irregular || h.States == 1 && !t.mealy: // A sparse language looks like this.
		return 5000 + 200*len(h.Next)
	case t.mealy:
		return 500 + 20*len(h.Next) + cost
	}
	return 2000 + 80*len(h.Next) + cost
}

// Passed returns the number of tests that the last hypothesis has passed.
func (t *Adequate) Passed() int { return t.passed }

// mostAtOnce bounds the tests that are put to a source together. The batches grow to
// that slowly, so that few tests are wasted after the one that finds a counter-example.
const mostAtOnce = 64

// The members of an irregular target that are tried first. Random words seldom
// meet a sparse language.
const (
	listedMembers = 300
	listedLength  = 200
	listingWork   = 1 << 24
)

// conform is a conformance test.
func (t *Adequate) conform(b *budget.Budget, h *Machine, plan Plan) (w word.Word, found bool, err error) {
	for _, w := range t.firstMembers(b) {
		if _, output := h.Run(w); output != Yes {
			return w, true, nil
		}
	}
	if h.Symbols == 0 {
		return nil, false, nil
	}
	tester, err := newTester(b, h, t.mealy, plan.Seed)
	if err != nil {
		return nil, false, err
	}
	var batch []word.Word
	for tests := cmp.Or(plan.Tests, t.tests(h)); t.passed < tests; {
		batch = batch[:0]
		for range min(1+t.passed/8, mostAtOnce, tests-t.passed) {
			batch = append(batch, tester.next())
		}
		if err := t.askEach(b, batch); err != nil {
			return nil, false, err
		}
		for _, w := range batch {
			if n, err := t.mistake(b, h, w); err != nil {
				return nil, false, err
			} else if n >= 0 {
				t.longestSearch = max(t.longestSearch, t.passed)
				return w[:n], true, nil
			}
			t.passed++
			if plan.Progress != nil {
				plan.Progress()
			}
		}
	}
	return nil, false, nil
}

// askEach puts the new words among some to a program that gives one bit, which may run them in parallel.
func (t *Adequate) askEach(b *budget.Budget, words []word.Word) error {
	if t.election == nil || t.mealy {
		return nil
	}
	var unknown []word.Word
	var nodes []Node
	for _, w := range words {
		n := Root
		for _, s := range w {
			n = t.answers.Grow(n, s)
		}
		if t.answers.Output(n) != Unasked || slices.Contains(nodes, n) {
			continue
		}
		if err := b.Spend(programWork(w)); err != nil {
			return err
		}
		unknown, nodes = append(unknown, w), append(nodes, n)
	}
	if len(unknown) == 0 {
		return nil
	}
	answers, err := AcceptsEach(b, t.source, unknown)
	for i, member := range answers {
		t.count(len(unknown[i]))
		t.cast(nodes[i], outputOf(member))
	}
	return err
}

// mistake asks one query, and returns the length of a prefix of w that it shows h
// to get wrong, or -1. A program's answer needs no second asking if it is as h expects.
func (t *Adequate) mistake(b *budget.Budget, h *Machine, w word.Word) (_ int, err error) {
	if t.election == nil {
		_, err = t.Ask(b, Prefix{}, w)
	} else if err = b.Spend(8 + 4*len(w)); err == nil {
		err = t.settle(b, w, 1)
	}
	n, q := Root, int32(0)
	for i := 0; i < len(w) && err == nil; i++ {
		var output Output
		q, output = h.Step(q, w[i])
		n = t.answers.Child(n, w[i])
		if said := t.answers.Output(n); said == Unasked || said == output {
			continue
		}
		if err = t.Confirm(b, w[:i+1]); err == nil && t.answers.Output(n) != output {
			return i + 1, nil
		}
	}
	return -1, err
}

func (t *Adequate) firstMembers(b *budget.Budget) []word.Word {
	if t.language != nil {
		mapping := t.language.Alphabet().Mapping(t.alphabet)
		// If the limit cuts the list short, the members so far are still good tests.
		_ = t.language.Words(b.Within(listingWork), listedLength, func(w word.Word) bool {
			// The other symbol of an open target may have no counterpart here.
			w = w.Map(mapping)
			if !slices.Contains(w, word.Unknown) {
				t.members = append(t.members, w)
			}
			return len(t.members) < listedMembers
		})
		t.language = nil
	}
	return t.members
}
