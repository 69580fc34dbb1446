package stochastic

import (
	"cmp"
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// countedEscape is the count that a state keeps back, as if it had been reached once more.
	countedEscape = 1
	// typedEscape is what a state with given probabilities keeps back for all that it has not.
	// It is small enough to leave the scores of members as they are, to the digits shown.
	typedEscape = 1e-12
	// poolEscape is the share that a pool passes on to the symbols' overall shares.
	poolEscape = 1.0 / 16
	// maxPool is the most states in a pool, and so bounds the work for a symbol.
	maxPool = 8
)

// ending stands for the end of a string, among the symbols that may follow a state.
const ending word.Symbol = -2

// A smoothing gives each state a distribution over the symbols, an unknown one and the end, in
// which none has probability 0. It interpolates, from the automaton's own weights alone:
//
//  1. the weights of the state;
//  2. those of the pool of the last symbol: the states that its arcs enter most;
//  3. the symbols' shares of all weight;
//  4. equal shares.
//
// After a missing arc the state is unknown, and the pool of its symbol stands in for it. The symbols
// that follow narrow that down by Bayes' rule, mostly to one state again, so one fault is paid for once.
// Each prediction depends only on what was read before, so all strings together have probability 1.
type smoothing struct {
	a      *Automaton
	escape float64
	pools  []belief // by symbol
	// The overall shares.
	symbols       []float64
	ends, unknown float64
}

// A belief is a few states, with probabilities that add up to 1.
type belief []guess

type guess struct {
	state automaton.State
	p     float64
}

func (b belief) normalise() {
	sum := 0.0
	for _, g := range b {
		sum += g.p
	}
	for i := range b {
		b[i].p /= sum
	}
}

func smooth(a *Automaton) *smoothing {
	size := a.Alphabet().Len()
	s := &smoothing{a: a, escape: typedEscape, pools: make([]belief, size), symbols: make([]float64, size)}
	if a.counted {
		s.escape = countedEscape
	}
	var places hashing.Table[uint64, int] // by symbol and state, in the pools
	sum := 1.0
	for q := range automaton.State(a.Len()) {
		s.ends, sum = s.ends+a.ends[q], sum+a.totals[q]
		for i, arc := range a.Arcs(q) {
			pool := &s.pools[arc.Symbol]
			s.symbols[arc.Symbol] += a.weights[q][i]
			place, found := places.Put(hashing.Pair(arc.Symbol, arc.To))
			if !found {
				*place, *pool = len(*pool), append(*pool, guess{state: arc.To})
			}
			// An arc that was never seen is more like the rare ones than their traffic says.
			(*pool)[*place].p += math.Sqrt(a.weights[q][i])
		}
	}
	s.unknown = 1 / float64(size+2) / sum
	s.ends = s.ends/sum + s.unknown
	for symbol, pool := range s.pools {
		s.symbols[symbol] = s.symbols[symbol]/sum + s.unknown
		pool = slices.DeleteFunc(pool, func(g guess) bool { return a.totals[g.state] == 0 })
		slices.SortStableFunc(pool, func(g, h guess) int { return cmp.Compare(h.p, g.p) })
		s.pools[symbol] = slices.Clone(pool[:min(len(pool), maxPool)])
		s.pools[symbol].normalise()
	}
	return s
}

// walk calls pay with the bits of each symbol of w, and then with those of the end.
func (s *smoothing) walk(w word.Word, pay func(bits float64)) {
	var room [2][maxPool]guess
	now, next := append(belief(room[0][:0]), guess{s.a.Start(), 1}), belief(room[1][:0])
	var pool belief
	for _, symbol := range w {
		var p float64
		p, next = s.read(now, pool, symbol, next[:0])
		pay(-math.Log2(p))
		if pool = nil; uint(symbol) < uint(len(s.pools)) {
			pool = s.pools[symbol]
		}
		switch {
		case len(next) > 0:
			next.normalise()
			now, next = next, now
		case len(pool) > 0:
			now = append(now[:0], pool...)
		} // A symbol that no arc reads is taken for an insertion.
	}
	p, _ := s.read(now, pool, ending, nil)
	pay(-math.Log2(p))
}

// read returns the probability of a symbol, given the pool of the one before. It appends to next
// the states that the symbol's arcs lead to, each with its part of that.
func (s *smoothing) read(now, pool belief, symbol word.Symbol, next belief) (float64, belief) {
	p, escaped := 0.0, s.escape*s.pooled(pool, symbol)
	for _, g := range now {
		weight, to := s.weight(g.state, symbol)
		part := g.p * (weight + escaped) / (s.a.totals[g.state] + s.escape)
		p += part
		if to == automaton.None {
			continue
		}
		if i := slices.IndexFunc(next, func(h guess) bool { return h.state == to }); i >= 0 {
			next[i].p += part
		} else {
			next = append(next, guess{to, part})
		}
	}
	return p, next
}

// pooled returns the probability of a symbol after the states of a pool, which may be empty.
func (s *smoothing) pooled(pool belief, symbol word.Symbol) float64 {
	p := s.unknown
	if symbol == ending {
		p = s.ends
	} else if uint(symbol) < uint(len(s.symbols)) {
		p = s.symbols[symbol]
	}
	if len(pool) > 0 {
		p *= poolEscape
	}
	for _, g := range pool {
		weight, _ := s.weight(g.state, symbol)
		p += (1 - poolEscape) * g.p * weight / s.a.totals[g.state]
	}
	return p
}

// weight returns the weight of a symbol after q, and where its arc leads, if there is one.
func (s *smoothing) weight(q automaton.State, symbol word.Symbol) (float64, automaton.State) {
	if symbol == ending {
		return s.a.ends[q], automaton.None
	}
	if i, ok := find(s.a.DFA, q, symbol); ok {
		return s.a.weights[q][i], s.a.Arcs(q)[i].To
	}
	return 0, automaton.None
}
