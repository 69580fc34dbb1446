package merging

// A merge that is made early rests on little, since the states that follow it are still trees. If it is wrong,
// later states have to tell its traces apart again, and the machine grows. So a part of the machine is taken
// out at random and learned again, now beside all the rest, and the result is kept if it takes fewer bits.

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gramfold/gramfold/core/learn"
)

const (
	// repairWork is about a second.
	repairWork = 250_000_000
	// The search ends after leastPatience rounds with no gain, and rarePatience more for each transition that
	// has less than rareTraffic. A wrong machine has many such transitions.
	leastPatience = 10
	rarePatience  = 24
	rareTraffic   = 12
	// A round may go on from a machine that is slackBits worse than the last, or give up at extraStates more.
	slackBits   = 20.0
	extraStates = 4
	// mostHaste is the most doublings of a transition's traffic, which shuffle the order of a round.
	mostHaste = 3
)

// repair returns the best plan that it finds from a first one.
func (s *traceSearch) repair(task learn.Task, best *tracePlan) *tracePlan {
	random := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // The same traces must give the same machine.
	effort, start, current := task.Settings.Int("effort"), s.budget.Spent(), best
	for idle := 0; idle < effort*best.patience() && s.budget.Err() == nil; idle++ {
		done := float64(s.budget.Spent()-start) / repairWork / float64(effort)
		if done >= 1 {
			break
		} else if task.Report != nil && idle%leastPatience == 0 {
			task.Report(learn.Progress{Text: fmt.Sprintf("Repairing a machine of %d states", best.states), Done: done})
		}
		s.moore, s.prior = current.moore, current.prior
		s.restore(current.ruined(random, s.symbols))
		for i := range s.haste {
			s.haste[i] = uint8(random.IntN(mostHaste + 1))
		}
		if blue, found := s.busiest(); found && random.IntN(2) == 0 { // It may fit a state that it is not.
			s.promote(blue.node)
		}
		if !s.complete(current.states + extraStates) {
			continue
		}
		p := s.plan()
		if s.budget.Err() != nil {
			break
		}
		if p.bits < current.bits+slackBits && p.bits < best.bits+3*slackBits {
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

func (p *tracePlan) patience() int {
	rounds := leastPatience
	for _, n := range p.traffic {
		if 0 < n && n < rareTraffic {
			rounds += rarePatience
		}
	}
	return rounds
}

// ruined returns the plan's targets without those of the rarest transitions, and of some others that do not loop.
func (p *tracePlan) ruined(random *rand.Rand, symbols int) []int32 {
	kept := slices.Clone(p.next)
	taken := slices.DeleteFunc(slices.Sorted(slices.Values(p.traffic)), func(n int32) bool { return n == 0 })
	if len(taken) == 0 {
		return kept
	}
	rare, share := taken[random.IntN(len(taken))], random.Float64()/2
	for at, to := range kept {
		if p.traffic[at] < rare || int(to) != at/symbols && random.Float64() < share {
			kept[at] = unsettled
		}
	}
	return kept
}
