package merging

import (
	"container/heap"

	"github.com/gramfold/gramfold/core/internal/paged"
)

// An agenda holds the blue states of EDSM, and knows whose evidence a merge may
// have changed: those with a fold that passed a node which the merge wrote to or
// removed.
type agenda struct {
	*fringe
	waiting []*candidate // those with merges left to try
	scored  ranking      // the rest
	// latest holds, by node, the head of its list of watches. It is nil if no
	// evidence is kept from one merge to the next.
	latest     []int32
	watches    paged.List[watch] // numbered from 1, so that 0 ends a list
	candidates []*candidate      // by their numbers
}

// A watch says that a candidate's evidence for one red state, or for all, rests on a node.
type watch struct {
	candidate int32
	red       int32
	earlier   int32
}

const (
	allReds = -1
	// watchedWidth is the fewest bits to a symbol at which keeping evidence pays.
	// With few symbols, nearly every fold meets every other.
	watchedWidth = 4
	// maxWatches keeps the lists within 96 MB.
	maxWatches = 1 << 23
)

func newAgenda(f *fringe) *agenda {
	a := &agenda{fringe: f}
	if f.width >= watchedWidth {
		a.latest = make([]int32, len(f.rows))
	}
	return a
}

// admit makes a blue state wait.
func (a *agenda) admit(s state) {
	c := &candidate{state: s, number: int32(len(a.candidates))}
	a.waiting, a.candidates = append(a.waiting, c), append(a.candidates, c)
}

// cachedEvidence returns the evidence for merging c into a red state, or [refused].
func (a *agenda) cachedEvidence(c *candidate, red int32) int32 {
	if int(red) < len(c.known) && c.known[red] != 0 {
		_ = a.task.Budget.Spend(1) // [fringe.withinBudget] sees the error.
		return c.known[red] - 1
	}
	evidence := a.evidence(red, c.state)
	if evidence == refused || a.latest == nil || a.watches.Len() >= maxWatches {
		return evidence
	}
	c.known = append(c.known, make([]int32, max(0, int(red)+1-len(c.known)))...)
	c.known[red] = evidence + 1
	// A fork is never removed, so it matters only where the fold found a gap in it.
	for _, gap := range a.trail {
		a.watch(gap.node(), c, red)
	}
	for _, p := range a.pairs {
		a.watch(p.from, c, allReds)
		if a.forkOf[p.into] == 0 {
			a.watch(p.into, c, red)
		}
	}
	return evidence
}

func (a *agenda) watchAt(i int32) *watch { return a.watches.At(i - 1) }

func (a *agenda) watch(n node, c *candidate, red int32) {
	last := a.latest[n]
	if last != 0 && a.watchAt(last).candidate == c.number && a.watchAt(last).red == red {
		return
	}
	a.watches.Append(watch{c.number, red, last})
	a.latest[n] = a.watches.Len()
}

// commit makes c's best merge, and forgets the evidence that it may have changed.
func (a *agenda) commit(c *candidate, reason func() string) {
	a.merge(c.best, c.state, reason)
	if a.latest == nil || a.watches.Len() >= maxWatches {
		for _, d := range a.scored {
			d.scored = 0
		}
		if a.watches.Len() > 0 {
			for _, d := range a.candidates {
				d.known = nil
			}
		}
		a.reopen()
		clear(a.latest)
		a.watches.Reset()
		return
	}
	a.invalidate(c.node)
	for _, written := range a.trail {
		a.invalidate(written.node())
	}
	for n := range a.advanced {
		a.invalidate(n)
	}
}

// invalidate forgets the evidence that rests on n.
func (a *agenda) invalidate(n node) {
	for i := a.latest[n]; i != 0; i = a.watchAt(i).earlier {
		c, red := a.candidates[a.watchAt(i).candidate], a.watchAt(i).red
		if red == allReds {
			clear(c.known)
		} else {
			c.known[red] = 0
		}
		if c.place != 0 {
			heap.Remove(&a.scored, c.place-1)
			c.scored, a.waiting = 0, append(a.waiting, c)
		}
	}
	a.latest[n] = 0
}

// reopen makes every candidate wait, as they do for a new red state.
func (a *agenda) reopen() {
	for _, c := range a.scored {
		c.place = 0
	}
	a.waiting, a.scored = append(a.waiting, a.scored...), a.scored[:0]
}

// A ranking is a heap of candidates: most evidence first, and then by prefix.
type ranking []*candidate

func (r ranking) Len() int { return len(r) }

func (r ranking) Less(i, j int) bool {
	return r[i].evidence > r[j].evidence || r[i].evidence == r[j].evidence && r[i].rank < r[j].rank
}

func (r ranking) Swap(i, j int) {
	r[i], r[j] = r[j], r[i]
	r[i].place, r[j].place = i+1, j+1
}

func (r *ranking) Push(x any) {
	*r = append(*r, x.(*candidate))
	x.(*candidate).place = len(*r)
}

func (r *ranking) Pop() any {
	c := (*r)[len(*r)-1]
	*r, c.place = (*r)[:len(*r)-1], 0
	return c
}

func (r *ranking) take() *candidate { return heap.Pop(r).(*candidate) }
