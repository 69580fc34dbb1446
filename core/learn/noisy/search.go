// Package noisy finds a small DFA that explains nearly all the labels of a sample.
//
// Class: the regular languages, as a heuristic. It looks for the shortest description of an automaton and of
// the labels that it gets wrong. State merging gives a start, hill climbing mends it, and states are split at
// random to leave a local optimum. Guarantee: none but that equal samples give equal results. Cost: a pass over
// the prefix tree for each move, within a fixed amount of work since the last gain.
package noisy

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// A Fit is an automaton, and how well it explains a sample.
type Fit struct {
	DFA *automaton.DFA
	// Bits describes the automaton and the labels that it gets wrong.
	Bits float64
	// Baseline is the Bits of giving every string the commoner label.
	Baseline float64
	// Clustered is set if the wrong labels gather in some states, as they do where the automaton is at fault.
	Clustered bool
}

// Options adjust a search. They may be zero.
type Options struct {
	// Share is the share of labels that is expected to be wrong, and Strict makes it a limit to strive for.
	Share  float64
	Strict bool
	// Quick gives up ten times sooner.
	Quick bool
	// Improved, if not nil, is called with each automaton that is better than those before.
	Improved func(*automaton.DFA)
}

const (
	// patience is the work that a search spends after its last gain: about a seventh of a second.
	patience = 60_000_000
	// faultPatience multiplies it while the wrong labels do not look like noise.
	faultPatience = 5
	// maxWork is how many times its patience a search may take in all.
	maxWork = 12
	// maxTries ends the search of a small sample sooner, after so many climbs without a gain.
	maxTries = 400
	// maxKicks is how many times in a row a split may fail before the search starts afresh.
	maxKicks = 8
	// firstPart is how many strings of a large sample are searched first. Each later part is eight times larger.
	firstPart = 4000
)

type search struct {
	*data
	budget   *budget.Budget
	random   *rand.Rand
	work     int64
	deadline int64
	at       []state
	ends     [math.MaxUint8 + 1]tally
	best     machine
	bestCost cost
	atFault  bool // the errors of the best do not look like noise
	alphabet *word.Alphabet
	options  Options
}

func (s *search) spend(work int) {
	s.work += int64(work)
	_ = s.budget.Spend(work) // [search.running] sees the error.
}

func (s *search) running() bool { return s.work < s.deadline && s.budget.Err() == nil }

// Search returns the best automaton that it finds. A string may have both labels. The error is the budget's.
func Search(b *budget.Budget, sample *word.Sample, options Options) (Fit, error) {
	items, symbols := distinct(sample), max(sample.Alphabet.Len(), 1)
	s := &search{
		budget: b, random: rand.New(rand.NewPCG(1, 1)), best: make(machine, symbols+1),
		alphabet: sample.Alphabet, options: options,
	}
	for part := firstPart; s.data == nil || len(s.items) < len(items); part *= 8 {
		s.data = newData(spread(items, part), symbols)
		s.at = make([]state, len(s.parent))
		if options.Quick {
			s.explore(patience/10, maxWork/4, maxTries/10)
		} else {
			s.explore(patience, maxWork, maxTries)
		}
		if b.Err() != nil {
			return Fit{}, b.Err()
		}
	}
	return Fit{
		DFA: s.dfa(s.best), Bits: toBits(s.price(byErrors, s.best)), Clustered: s.clustered(s.run(s.best)),
		Baseline: toBits(s.price(byErrors, make(machine, symbols+1))),
	}, nil
}

// explore improves s.best until it has spent so much work, or so many climbs, without a gain, and for
// at most so many times that work.
func (s *search) explore(patience, times int64, tries int) {
	patience = max(patience, 40*int64(len(s.at))) // A large sample gets time for a few climbs.
	s.deadline = s.work + times*patience
	s.keep(s.best, s.price(byErrors, s.best))
	records := [...]cost{byErrors: math.MaxInt64, byEntropy: math.MaxInt64}
	idle, gained := 0, s.work
	patient := func() bool {
		if s.atFault && !s.options.Quick {
			return idle < tries && s.work-gained < faultPatience*patience
		}
		return idle < tries && s.work-gained < patience
	}
	for i := 0; s.running() && (patient() || i < 2); i++ {
		by := byEntropy
		if i%3 == 2 || s.options.Strict && i > 0 {
			by = byErrors
		}
		current, currentCost := s.start(i), cost(math.MaxInt64)
		for m, kicks := current, 0; ; m = s.kicked(current) {
			m = s.improve(by, m)
			c := s.price(by, m)
			idle, kicks = idle+1, kicks+1
			if c < currentCost-bit {
				kicks = 0
			}
			if c <= currentCost {
				current, currentCost = m, c
			}
			better := c-nearRecord < records[by] && s.offer(s.improve(byErrors, slices.Clone(m)))
			if better || by == byEntropy && c < records[by]-nearRecord/2 {
				idle, gained = 0, s.work
			}
			if records[by] = min(records[by], c); kicks == maxKicks || !patient() || !s.running() {
				break
			}
		}
	}
}

// nearRecord is how far behind the best by its measure a machine may be, and still lead to the best by errors.
const nearRecord = 16 * bit

func (s *search) keep(m machine, c cost) {
	ends := s.run(m)
	s.best, s.bestCost = m, c
	s.atFault = len(ends) == 1 || errorsOf(ends) > s.total.sum()/6 || s.clustered(ends)
}

// offer keeps m if it is the best so far, and reports whether it is.
func (s *search) offer(m machine) bool {
	c := s.price(byErrors, m)
	if c >= s.bestCost {
		return false
	}
	s.keep(m, c)
	if s.options.Improved != nil {
		work := s.work // A listener must not change the course of the search.
		s.options.Improved(s.dfa(m))
		s.work = work
	}
	return true
}

// start returns the machine to begin with for the ith time: merged, the best so far, or random.
func (s *search) start(i int) machine {
	most := min(maxStates, 4+int(s.total.sum())/(20*s.symbols))
	switch mergeable := len(s.parent)*s.symbols <= maxCells; {
	case i == 0 && mergeable:
		return s.merged(s.newEvidence(0.06, 0.5), most)
	case i%4 == 1:
		return slices.Clone(s.best)
	case i%4 == 2 && mergeable:
		return s.merged(s.newEvidence(0.02+0.15*s.random.Float64(), 0.8*s.random.Float64()), most)
	}
	n := 2 + s.random.IntN(min(most, 12))
	m := make(machine, n*s.symbols+1)
	for arc := range m {
		m[arc] = state(s.random.IntN(n))
	}
	return m
}

// kicked returns m with some states split, which gives the climb room.
func (s *search) kicked(m machine) machine {
	m = slices.Clone(m)
	for range min(1+s.random.IntN(4+s.states(m)), math.MaxUint8-s.states(m)) {
		m = s.split(m, s.random.IntN(len(m)))
	}
	return m
}
