package teacher

import (
	"math/rand/v2"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/word"
)

// A tester draws the tests of a hypothesis, by the randomised Wp-method: each goes to a state,
// walks on at random, and ends with a suffix that checks where it has come to.
//
// A state that the hypothesis lacks is most often behind transitions that do something. In a
// protocol most do not: they stay where they are, or end the session. So most walks weigh the transitions.
type tester struct {
	*Machine
	mealy        bool
	random       *rand.Rand
	access       []word.Word
	observations [][]observation
	sinks        []bool
	// weights holds the running total of the transitions' weights.
	weights []int
	drawn   int
}

func newTester(b *budget.Budget, h *Machine, mealy bool, seed int) (*tester, error) {
	observations, err := h.identifiers(b)
	if err != nil {
		return nil, err
	}
	t := &tester{
		Machine: h, mealy: mealy, access: h.accessWords(), observations: observations,
		// A learner that starts again comes to the same hypothesis, and then needs no new tests.
		random: rand.New(rand.NewPCG(uint64(seed), uint64(h.States))), //nolint:gosec // Tests must repeat.
	}
	for q := range int32(h.States) {
		next := h.Next[int(q)*h.Symbols:][:h.Symbols]
		t.sinks = append(t.sinks, !slices.ContainsFunc(next, func(to int32) bool { return to != q }))
	}
	t.weigh()
	return t, nil
}

// A transition weighs 1. Unless it leads to a sink, it gains movingWeight if it changes the
// state, and shares rareWeight with those on its symbol that have the same effect.
const (
	movingWeight = 2
	rareWeight   = 16
)

// weigh favours a transition that leads on to another state, and one that few with its symbol are like.
func (t *tester) weigh() {
	type effect struct {
		symbol int
		to     int32 // or -1, for a loop
		output Output
	}
	effectOf := func(at int) effect {
		e := effect{at % t.Symbols, t.Next[at], t.Out[at]}
		if int(e.to) == at/t.Symbols {
			e.to = -1
		}
		return e
	}
	alike, total := map[effect]int{}, 0
	for at := range t.Next {
		alike[effectOf(at)]++
	}
	for at := range t.Next {
		e := effectOf(at)
		total++
		if !t.sinks[t.Next[at]] {
			total += rareWeight / alike[e]
			if e.to >= 0 {
				total += movingWeight
			}
		}
		t.weights = append(t.weights, total)
	}
}

// weighted draws a transition from those in a range of the table.
func (t *tester) weighted(from, to int) int {
	before := 0
	if from > 0 {
		before = t.weights[from-1]
	}
	at, _ := slices.BinarySearch(t.weights[from:to], before+1+t.random.IntN(t.weights[to-1]-before))
	return from + at
}

// mostChecks bounds the checks in one test of a Mealy machine. A reset costs more than a
// symbol, so a test goes on to check further states, once the short ones have passed.
const mostChecks = 4

// next returns a test. The first are short, and so are their counter-examples.
func (t *tester) next() word.Word {
	t.drawn++
	if t.drawn%4 == 0 || !t.mealy && t.drawn%2 == 0 {
		q, steps := int32(t.random.IntN(t.States)), 1+t.random.IntN(min(2+t.drawn/8, 8<<t.random.IntN(5)))
		w, _ := t.identify(t.roam(slices.Clone(t.access[q]), q, steps))
		return w
	}
	at := t.weighted(0, len(t.weights))
	w, q := append(slices.Clone(t.access[at/t.Symbols]), word.Symbol(at%t.Symbols)), t.Next[at]
	w, q = t.identify(t.explore(w, q, t.random.IntN(3)))
	for checks := 1; t.mealy && checks < min(mostChecks, 1+t.drawn/16) && !t.sinks[q]; checks++ {
		w, q = t.identify(t.explore(w, q, 1+t.random.IntN(3)))
	}
	return w
}

// explore appends a walk from q along weighted transitions.
func (t *tester) explore(w word.Word, q int32, steps int) (word.Word, int32) {
	for range steps {
		at := t.weighted(int(q)*t.Symbols, int(q+1)*t.Symbols)
		w, q = append(w, word.Symbol(at%t.Symbols)), t.Next[at]
	}
	return w, q
}

// mostLoops bounds the symbols that one check tries for loops.
const mostLoops = 16

// identify appends a suffix that tells q from other states, most often from those most like it.
func (t *tester) identify(w word.Word, q int32) (word.Word, int32) {
	if t.mealy && !t.sinks[q] { // Symbols that should leave the state as it is check it many times over.
		for _, s := range t.random.Perm(t.Symbols)[:min(mostLoops, (3*t.Symbols+3)/4)] {
			if to, _ := t.Step(q, word.Symbol(s)); to == q {
				w = append(w, word.Symbol(s))
			}
		}
	}
	if own := t.observations[q]; len(own) > 0 && (t.mealy || t.random.IntN(4) > 0) {
		suffix := own[min(t.random.IntN(2*len(own)), len(own)-1)].suffix
		q, _ = t.from(q, suffix)
		w = append(w, suffix...)
	}
	if t.mealy { // Each further symbol is a further check.
		return t.explore(w, q, t.random.IntN(3))
	}
	return w, q
}

// roam appends a random walk from q, in one of several manners. Some walks keep to
// two or three symbols, or repeat each, which is how factors and counters are found.
// Others avoid the symbols that do nothing or end the session.
func (t *tester) roam(w word.Word, q int32, steps int) (word.Word, int32) {
	random := t.random
	var few []word.Symbol
	draw := func() word.Symbol {
		if len(few) > 0 {
			return few[random.IntN(len(few))]
		}
		return word.Symbol(random.IntN(t.Symbols))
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
		to, _ := t.Step(q, s)
		for tries := 0; tries < 4 && (wary && t.sinks[to] || restless && to == q); tries++ {
			s = draw()
			to, _ = t.Step(q, s)
		}
		q, w = to, append(w, s)
	}
	return w, q
}
