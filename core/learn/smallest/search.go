package smallest

import (
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// maxKept is how many languages go to the judge.
	maxKept = 8
	// margin is how far behind the best a model may be and still be looked for. The
	// judge's score differs from the estimate, and the runners-up are wanted too.
	margin = 10 * bit
	// tie is how far behind the best a model may be and still come first, if the judge prefers it.
	tie = 4 * bit
)

// A found model fits the sample.
type found struct {
	// forms holds the model, and perhaps the same without the empty word.
	forms        []model.Language
	dfa          *automaton.DFA // of the members that are not empty
	size         int            // in states, or in parts
	bits, sample cost           // in all, and for the sample
}

// A search is what the two searches share: the work that is left, and the best models so far.
type search struct {
	*problem
	task        learn.Task
	work, limit int64
	kept        []found // best first, one for each language
	tried       int     // models
	census      census
	// unit is the price of a unit of size: 0, or overriding.
	unit cost
	told model.Language // the best model as of the last step
}

// spend records work, and reports whether there may be more.
func (s *search) spend(work int) bool {
	s.work += int64(work)
	return s.task.Budget.Spend(work) == nil && s.work <= s.limit
}

// bound is the cost from which a model is of no interest.
func (s *search) bound() cost {
	switch len(s.kept) {
	case 0:
		return math.MaxInt64
	case maxKept:
		return min(s.kept[0].bits+margin, s.kept[maxKept-1].bits)
	}
	return s.kept[0].bits + margin
}

// offer keeps a model that fits the sample, if it is among the best. t is its DFA, and s.census has counted it.
func (s *search) offer(t *table, size int, price cost, forms func() []model.Language) bool {
	f := found{size: size, sample: s.sampleBits(s.census.members)}
	f.bits = cost(size)*s.unit + price + f.sample
	if f.bits >= s.bound() {
		return false
	}
	s.spend(500 + 50*len(t.next))
	f.dfa = t.withoutEmpty().dfa(s.alphabet, s.symbols)
	if !s.finite && f.dfa.Extent() != automaton.Infinite {
		return false
	}
	if i := slices.IndexFunc(s.kept, func(g found) bool { return g.sample == f.sample && s.same(f, g) }); i >= 0 {
		if s.kept[i].bits <= f.bits {
			return false
		}
		s.kept = slices.Delete(s.kept, i, i+1)
	}
	f.forms = forms()
	place := 0
	for place < len(s.kept) && s.kept[place].bits <= f.bits {
		place++
	}
	s.kept = slices.Insert(s.kept, place, f)
	s.kept = s.kept[:min(len(s.kept), maxKept)]
	return true
}

func (s *search) same(f, g found) bool {
	s.spend(1000)
	witness, err := automaton.Difference(s.task.Budget, f.dfa.NFA(), g.dfa.NFA())
	return witness == nil && err == nil
}

// fits reports whether t accepts the examples and no counter-example.
func (s *search) fits(t *table) bool {
	accepts := func(w word.Word) bool {
		s.spend(len(w) + 2)
		return t.accepts(w)
	}
	return !slices.ContainsFunc(s.examples, func(w word.Word) bool { return !accepts(w) }) &&
		!slices.ContainsFunc(s.counters, accepts)
}
