package teacher

import (
	"math/rand/v2"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/word"
)

// A Plan says how to test a hypothesis that cannot be compared exactly.
type Plan struct {
	Seed  int
	Tests int
}

// The members of an irregular target that are tried first. Random words seldom
// meet a sparse language.
const (
	listedMembers = 300
	listedLength  = 200
	listingWork   = 1 << 24
)

// conform is the randomised Wp-method: each test goes to a state, walks on at
// random, and ends with a suffix that checks where it has come to.
func (t *Adequate) conform(b *budget.Budget, h *Machine, plan Plan) (w word.Word, found bool, err error) {
	for _, w := range t.firstMembers(b) {
		if _, output := h.Run(w); output != Yes {
			return w, true, nil
		}
	}
	if h.Symbols == 0 {
		return nil, false, nil
	}
	random := rand.New(rand.NewPCG(uint64(plan.Seed), uint64(h.States))) //nolint:gosec // Tests must repeat.
	access := h.accessWords()
	observations, err := h.identifiers(b)
	if err != nil {
		return nil, false, err
	}
	for i := range plan.Tests {
		// Half of the walks are about two steps, which finds a state that hides behind one
		// transition. The others grow, so that the first counter-examples are short.
		steps := [...]int{1, 2, 2, 2, 2, 3}[random.IntN(6)]
		if i%2 == 1 {
			steps = 1 + random.IntN(min(2+i/8, 8<<random.IntN(5)))
		}
		q := int32(random.IntN(h.States))
		w, q = randomWalk(random, h, append(w[:0], access[q]...), q, steps)
		if own := observations[q]; len(own) > 0 && (t.mealy || random.IntN(4) > 0) {
			w = append(w, own[min(random.IntN(2*len(own)), len(own)-1)].suffix...)
		}
		if t.mealy { // Each further symbol is a further check.
			q, _ = h.Run(w)
			w, _ = randomWalk(random, h, w, q, random.IntN(4))
		}
		if n, err := t.mistake(b, h, w); n >= 0 || err != nil {
			return w[:max(n, 0)], err == nil, err
		}
	}
	return nil, false, nil
}

// randomWalk appends a random walk from q, in one of several manners. Some walks keep to
// two or three symbols, or repeat each, which is how factors and counters are found.
// In a protocol most symbols do nothing or end the session, so others avoid those.
func randomWalk(random *rand.Rand, h *Machine, w word.Word, q int32, steps int) (word.Word, int32) {
	var few []word.Symbol
	draw := func() word.Symbol {
		if len(few) > 0 {
			return few[random.IntN(len(few))]
		}
		return word.Symbol(random.IntN(h.Symbols))
	}
	manner := random.IntN(8)
	if manner < 2 {
		few = []word.Symbol{draw(), draw(), draw()}[:2+manner]
	}
	repeats, wary, restless := manner == 2, manner >= 4, manner >= 5
	for i := range steps {
		s := draw()
		if repeats && i > 0 && random.IntN(8) > 0 {
			s = w[len(w)-1]
		}
		to, _ := h.Step(q, s)
		for tries := 0; tries < 4 && (wary && h.sink(to) || restless && to == q); tries++ {
			s = draw()
			to, _ = h.Step(q, s)
		}
		q, w = to, append(w, s)
	}
	return w, q
}

func (m *Machine) sink(q int32) bool {
	return !slices.ContainsFunc(m.Next[int(q)*m.Symbols:][:m.Symbols], func(to int32) bool { return to != q })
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
