package unification

import (
	"fmt"
	"slices"
	"sort"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/word"
)

// A diagnosis explains why no k-valued grammar fits, by solving parts of the
// problem: it finds a few examples that fit no grammar by themselves, and then
// the words that need more than k categories in those.
type diagnosis struct {
	problem    *problem
	structured bool // the user wrote structures, so messages quote them
	k          int
	budget     *budget.Budget
}

const (
	// diagnosisWork, about a second, suffices for 100,000 structures.
	diagnosisWork = 300_000_000
	// probeWork keeps one hard part from using that up.
	probeWork = diagnosisWork / 30
	// mostQuoted is how many examples a message quotes.
	mostQuoted = 6
)

// diagnose returns the failure of a job that was proved to have no solution.
func (j *job) diagnose(k int) *learn.Failure {
	d := diagnosis{j.problem, j.task.Sample.HasStructures(), k, j.task.Budget.Within(diagnosisWork)}
	failure := &learn.Failure{Message: "no " + j.class(k) + " fits the sample"}
	core := d.core()
	if core == nil {
		return failure
	}
	for _, e := range slices.Concat(core.positive, core.negative) {
		failure.Places = append(failure.Places, e.Place())
	}
	switch {
	case len(core.positive) == 0:
		failure.Message += ": the seed lexicon derives the counter-example " + d.quote(core.negative)
	case len(core.negative) > 0:
		failure.Message += fmt.Sprintf(": each one that derives %s also derives a counter-example, %s",
			d.quote(core.positive), d.quote(core.negative))
	default:
		failure.Message += ": " + d.clash(core) + " in " + d.quote(core.positive)
	}
	return failure
}

// probe returns a hypothesis that fits p with at most maxSlots categories for each
// word, or k if that is nil. If it finds none, it reports whether there is none.
func (d diagnosis) probe(p *problem, maxSlots []int32) (h *hypothesis, none bool) {
	if maxSlots == nil && d.k == 1 && p.determined() {
		h, err := p.rigid(d.budget)
		return h, h == nil && err == nil
	}
	s := newSearch(p, d.budget.Within(probeWork))
	s.effort = 0
	strategies := slices.DeleteFunc(p.strategies(d.k), func(st *strategy) bool { return st.damping != sizeOnly })
	for _, st := range strategies {
		copy(st.maxSlots, maxSlots)
	}
	s.deadline = probeWork
	complete := s.interleave(strategies)
	if best := s.solutions.best(); best != nil {
		return &best.hypothesis, false
	}
	return nil, complete
}

// core returns a minimal part of the problem that has no solution, or nil
// if the work runs out. Each pass finds the shortest prefix of
// the other examples that fails with those kept, and keeps its last.
func (d diagnosis) core() *problem {
	var kept []int // indexes into all
	all := slices.Concat(d.problem.positive, d.problem.negative)
	part := func(n int) *problem {
		split := min(n, len(d.problem.positive))
		p := d.problem.with(slices.Clip(all[:split]), slices.Clip(all[split:n]))
		for _, i := range slices.Backward(kept) {
			if i < len(d.problem.positive) {
				p.positive = append(p.positive, all[i])
			} else {
				p.negative = append(p.negative, all[i])
			}
		}
		return p
	}
	fails := func(n int) bool {
		_, none := d.probe(part(n), nil)
		return none
	}
	for rest := len(all); d.budget.Err() == nil; {
		low, high := 0, 0
		for high < rest && !fails(high) {
			low, high = high+1, min(rest, 2*high+1)
		}
		n := low + sort.Search(high-low, func(i int) bool { return fails(low + i) })
		if n == 0 {
			return part(0)
		}
		rest = n - 1
		kept = append(kept, rest)
	}
	return nil
}

// clash names the words that need more than k categories for core to fit. It
// lifts the limit for every word, and then restores it for each that fits within k.
func (d diagnosis) clash(core *problem) string {
	maxSlots := filled(nil, d.problem.alphabet.Len(), int32(maxK))
	h, _ := d.probe(core, maxSlots)
	if h == nil {
		return "the categories clash"
	}
	var words []word.Symbol
	for _, e := range core.positive {
		words = append(words, e.Word...)
	}
	slices.Sort(words)
	words = slices.Compact(words)
	for _, w := range slices.Backward(words) {
		maxSlots[w] = int32(d.k)
		if len(h.of(w)) <= d.k {
			continue
		}
		if tighter, _ := d.probe(core, maxSlots); tighter != nil {
			h = tighter
		} else {
			maxSlots[w] = maxK
		}
	}
	g := core.grammar(h)
	var clashes []string
	for _, w := range words {
		var names []string
		for _, c := range g.Categories(w) {
			names = append(names, g.Table().Display(c))
		}
		if len(names) > d.k {
			clashes = append(clashes, fmt.Sprintf("the categories of %s clash (it needs %s)",
				word.Excerpt(d.problem.alphabet.Name(w)), word.Enumerate(names)))
		}
	}
	if len(clashes) == 0 {
		return "the categories clash"
	}
	return word.Enumerate(clashes)
}

// quote lists examples with their lines.
func (d diagnosis) quote(examples []*example) string {
	examples = slices.SortedFunc(slices.Values(examples), func(e, f *example) int { return int(e.Line - f.Line) })
	var quoted []string
	for i, e := range examples {
		if i == mostQuoted {
			quoted = append(quoted, fmt.Sprintf("%d more", len(examples)-i))
			break
		}
		written := *e.Example
		if !d.structured {
			written.Shape = nil
		}
		text := (&word.Sample{Alphabet: d.problem.alphabet}).Format(written)
		quoted = append(quoted, word.Excerpt(text)+learn.Where(*e.Example))
	}
	return word.Enumerate(quoted)
}
