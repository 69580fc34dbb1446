package merging

// A merge that is made early rests on little, since the states that follow it are still trees. If it is wrong,
// later states have to tell its traces apart again, and the machine grows. So a part of the machine is taken
// out at random and learned again, now beside all the rest, and the result is kept if it takes fewer bits.

import (
	"math/rand/v2"
	"slices"
)

var (
	extra    = 2
	noise    = 1
	pSplit   = 0.0
	pShare   = 0.5
	patience = 100
	pRare    = 1.0
	pMode    = 0
	slack    = 0.0
)

// repair returns the best plan that it finds from a first one.
func (s *traceSearch) repair(best *tracePlan, work int64) *tracePlan {
	random := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // The same traces must give the same machine.
	limit, current := s.budget.Spent()+work, best
	for idle := 0; idle < patience && s.budget.Spent() < limit && s.budget.Err() == nil; idle++ {
		keep, split := s.ruin(current, random)
		kept := slices.Clone(current.next)
		for at := range kept {
			if !keep(at) {
				kept[at] = unsettled
			}
		}
		s.moore, s.prior = current.moore, current.prior
		s.restore(kept)
		for i := range s.haste {
			s.haste[i] = uint8(random.IntN(noise))
		}
		if blue, found := s.busiest(); found && (split || random.Float64() < pSplit) {
			s.promote(blue.node)
		}
		if !s.complete(current.states + extra) {
			continue
		}
		p := s.plan()
		if p.bits < current.bits+slack {
			current = p
		}
		if p.bits < best.bits-1 {
			idle = 0
		}
		if p.bits < best.bits {
			best = p
		}
	}
	return best
}

// ruin chooses the transitions of a plan to keep.
func (s *traceSearch) ruin(p *tracePlan, random *rand.Rand) (keep func(int) bool, split bool) {
	gone := make([]bool, len(p.next))
	busy := slices.DeleteFunc(slices.Sorted(slices.Values(p.traffic)), func(n int32) bool { return n == 0 })
	rare := busy[int(random.Float64()*pRare*float64(len(busy)))]
	mode := min(1, random.IntN(3))
	if pMode > 0 {
		mode = pMode - 1
	}
	switch mode {
	case 0:
		for range 1 + random.IntN(3) {
			q := int32(random.IntN(p.states))
			for at, to := range p.next {
				gone[at] = gone[at] || to == q
			}
		}
	case 1:
		share := random.Float64() * pShare
		for at, to := range p.next {
			gone[at] = int(to) != at/s.symbols && random.Float64() < share
		}
	case 2:
		for range 100 {
			if at := random.IntN(len(gone)); p.traffic[at] >= rare && int(p.next[at]) != at/s.symbols {
				gone[at] = true
				break
			}
		}
		split = true
	}
	return func(at int) bool { return !gone[at] && p.traffic[at] >= rare }, split
}
