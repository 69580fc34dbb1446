package merging

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// maxFailures is the most red states at which each failed test is a step. Beyond it
	// they would outnumber the merges by far.
	maxFailures = 12
	// maxCounts is how many of a state's counts a sentence gives.
	maxCounts = 4
)

// tellFailure reports that blue and a red state fail the test.
func (a *alergia) tellFailure(red int32, blue state) {
	if len(a.reds) <= maxFailures {
		a.tell(a.refusal(red, blue), onPair(a.prefix(a.reds[red]), a.prefix(blue), step.Refused))
	}
}

// objectionTo says why the state under test fails against a red one, or returns "" if it passes.
func (a *alergia) objectionTo(red int32, blue state) string {
	if _, ok, _ := a.test.passes(a.reds[red].node); ok {
		return ""
	}
	return a.figures(red, blue)
}

// figures gives the counts of the state under test and of a red one, and what the test makes of them.
func (a *alergia) figures(red int32, blue state) string {
	n := a.reds[red].node
	return fmt.Sprintf("its counts are (%s) against (%s), and %s", a.recount(blue.node), a.recount(n), a.test.explain(n))
}

// recount lists the most frequent things that follow n, with their counts.
func (f *frequencies) recount(n node) string {
	type tally struct {
		symbol word.Symbol
		count  int32
	}
	var all []tally
	f.outcomes(n, func(s word.Symbol, _ node, count int32) { all = append(all, tally{s, count}) })
	if len(all) > maxCounts {
		slices.SortStableFunc(all, func(t, u tally) int { return cmp.Compare(u.count, t.count) })
	}
	var parts []string
	rest := f.total(n)
	for _, t := range all[:min(len(all), maxCounts)] {
		parts, rest = append(parts, fmt.Sprintf("%s ×%d", f.outcomeName(t.symbol), t.count)), rest-t.count
	}
	if rest > 0 {
		parts = append(parts, fmt.Sprintf("others ×%d", rest))
	}
	return strings.Join(parts, ", ")
}

func (f *frequencies) outcomeName(s word.Symbol) string {
	if s == ending {
		return "the end"
	}
	return f.quote(word.Word{s})
}
