package merging

// Paper: Lang, Pearlmutter and Price, "Results of the Abbadingo One DFA learning
// competition and a new evidence-driven state merging algorithm", 1998: the
// blue-fringe algorithm.
//
// Class: the regular languages, as a heuristic. Guarantee: the result fits the
// sample. Cost: after each merge, a fold for each pair of a red and a blue state
// that has never been refused. Merges only add labels and arcs, so a refusal
// is permanent; and a promotion changes no evidence. With a large alphabet a
// merge leaves most evidence as it was, and that is kept: see [agenda].
//
// Ties go to the blue state with the first prefix, and then to the oldest red one.
//
// Departure, unless literal is set: merges with overwhelming evidence share one
// round of scoring. See [mergeBest].

import (
	"cmp"
	"container/heap"
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/learn"
)

// EDSM makes the merge with the most evidence.
var EDSM = learn.Learner{
	ID:      "edsm",
	Title:   "State merging by evidence (EDSM)",
	Summary: "Always makes the merge that most labels agree with, and so needs fewer examples than RPNI.",
	Paper:   "Lang, Pearlmutter and Price 1998, Results of the Abbadingo One DFA learning competition",
	Needs:   learn.Labelled,
	Gives:   learn.DFA,
	Options: []learn.Option{{
		Name: "literal", Label: "As in the paper", Type: learn.Switch, Default: "false",
		Help: "run the paper's own procedure, with only its misprints mended",
	}},
	Run: func(task learn.Task) (*learn.Result, error) { return runLabelled(task, true, edsm) },
}

// A candidate is a blue state with what is known of its merges.
type candidate struct {
	state
	number   int32   // in its [agenda]
	open     []int32 // the red states that have not refused it, oldest first
	listed   int32   // how many red states have been put in open
	scored   int     // how many of open have been tried since the last merge
	best     int32   // of those, the first with the most evidence
	evidence int32
	rank     int32   // of its prefix, when it was scored
	known    []int32 // by red state: one more than the evidence, if an [agenda] keeps it
	place    int     // one more than its index among the scored of an [agenda], or 0
}

// score tries c's open merges, until enough have succeeded since the last merge.
func (c *candidate) score(f *agenda, enough int) {
	for ; int(c.listed) < len(f.reds); c.listed++ {
		c.open = append(c.open, c.listed)
	}
	next := c.scored
	for ; next < len(c.open) && c.scored < enough && f.withinBudget(); next++ {
		red := c.open[next]
		evidence := f.cachedEvidence(c, red)
		if evidence == refused {
			continue
		}
		if c.scored == 0 || evidence > c.evidence {
			c.best, c.evidence = red, evidence
		}
		c.open[c.scored] = red
		c.scored++
	}
	c.open = slices.Delete(c.open, c.scored, next)
}

func edsm(fr *fringe) {
	f := newAgenda(fr)
	for len(f.waiting)+len(f.scored)+len(f.fresh) > 0 {
		for _, s := range f.fresh {
			f.admit(s)
		}
		f.fresh = f.fresh[:0]
		slices.SortFunc(f.waiting, func(c, d *candidate) int { return cmp.Compare(f.rank[c.node], f.rank[d.node]) })
		_ = f.task.Budget.Spend(16 * len(f.waiting)) // [fringe.withinBudget] sees the error.
		i := slices.IndexFunc(f.waiting, func(c *candidate) bool {
			c.score(f, 1)
			return c.scored == 0
		})
		if !f.withinBudget() {
			return
		}
		if i >= 0 {
			f.promote(f.waiting[i].state, noMergeFits)
			f.waiting = slices.Delete(f.waiting, i, i+1)
			f.reopen()
			continue
		}
		for _, c := range f.waiting {
			c.score(f, len(f.reds))
			c.rank = f.rank[c.node]
			heap.Push(&f.scored, c)
		}
		f.waiting = f.waiting[:0]
		if !f.withinBudget() {
			return
		}
		mergeBest(f)
	}
}

// overwhelming is evidence that a wrong merge does not gather by chance: where
// labels are as good as random, each that agrees halves the odds.
const overwhelming = 64

// mergeBest makes the best merge of a round, and those that are nearly as good
// and beyond doubt.
func mergeBest(f *agenda) {
	best := f.scored.take()
	var sure []*candidate
	for len(f.scored) > 0 && f.scored[0].evidence >= max(overwhelming, best.evidence/2) &&
		!f.task.Settings.Bool("literal") {
		sure = append(sure, f.scored.take())
	}
	f.commit(best, func() string {
		return fmt.Sprintf("the number of labels that agree is %d, and no other merge has more", best.evidence)
	})
	for _, c := range sure {
		if len(c.open) == 1 && f.withinBudget() && f.evidence(c.best, c.state) != refused {
			f.commit(c, func() string { return fmt.Sprintf("at least %d labels agree, and it fits no other state", c.evidence) })
			continue
		}
		c.scored, f.waiting = 0, append(f.waiting, c)
	}
}
