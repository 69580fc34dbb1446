// Package counts learns counts and copies, such as aⁿbⁿcⁿ and ww, from a few examples.
package counts

// Paper: Angluin, "Finding patterns common to a set of strings", JCSS 21(1), 1980, for the
// patterns with a repeated variable. The rest fits linear relations to counts.
//
// Class: the languages of package pattern that have a relation between counts, or a copy.
// Guarantee: the result fits the sample, and each of its relations holds at more points than it has
// parameters. Cost: each way to cut the examples is checked in about linear time, and few are tried.
//
// Departure: the paper takes a longest pattern. Here the judge chooses, a variable ranges over a
// class, and a copy may be reversed or mapped.

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/judge"
	"github.com/gramfold/gramfold/core/model/pattern"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// Learner finds runs with related lengths, related counts in any order, and copies.
var Learner = learn.Learner{
	ID:      "counts",
	Title:   "Counts and copies",
	Summary: "Finds counts that are tied to each other, as in aⁿbⁿcⁿ, and parts that are copied, as in ww.",
	Paper:   "Angluin 1980, Finding patterns common to a set of strings",
	Needs:   learn.Strings,
	Gives:   learn.Pattern,
	Options: []learn.Option{{
		Name: "find", Label: "Look for", Type: learn.Choice, Default: "all",
		Choices: []string{"all", "runs", "totals", "copies"},
		Help:    "runs with related lengths, related totals of symbols in any order, or copies of a part",
	}, {
		Name: "longest-unit", Label: "Longest unit", Type: learn.Number, Default: "12", Min: 1, Max: 100,
		Help: "the most symbols in the unit that a run repeats",
	}, learn.Effort},
	Run: run,
}

const (
	// searchWork, a few tens of milliseconds, bounds each of the three searches, with symbolWork more for
	// each symbol that they read.
	searchWork = 1 << 23
	symbolWork = 32
	// The searches read the shortest examples: this many symbols of them, and at least fewExamples.
	searchedSymbols = 4000
	fewExamples     = 6
	// judgingWork is charged for each pattern, whatever the size of the sample, so a search judges about 200.
	judgingWork = 40_000
	// finalists is how many patterns are told apart by a string.
	finalists = 6
)

// A search collects the patterns that fit a sample.
type search struct {
	learn.Task
	judge    *judge.Judge
	alphabet *word.Alphabet
	words    []word.Word // the distinct examples that are searched, shortest first
	unread   word.Word   // the symbols that only the other examples have
	b        *budget.Budget

	covers  map[string][]string // what namedCover has given
	offered map[string]bool
	found   []finding // the best first
	// pending makes the step that shows the cut behind the next patterns, until it has been told.
	pending func() step.Step
}

type finding struct {
	*pattern.Pattern
	bits float64
}

func run(task learn.Task) (*learn.Result, error) {
	s := newSearch(task)
	complete, work := true, searchWork+symbolWork*int64(len(slices.Concat(s.words...)))
	for _, stage := range []struct {
		name string
		run  func()
	}{{"runs", s.findRuns}, {"totals", s.findTotals}, {"copies", s.findCopies}} {
		if find := task.Settings["find"]; len(s.words) < 2 || find != "all" && find != stage.name {
			continue
		}
		s.b = task.Budget.Within(cmp.Or(task.Haste, work*int64(task.Settings.Int("effort"))))
		stage.run()
		complete = complete && s.b.Err() == nil
	}
	if err := task.Budget.Err(); err != nil && (s.found == nil || !errors.Is(err, budget.ErrExhausted)) {
		return nil, err
	}
	switch {
	case s.found != nil:
		return s.result(complete), nil
	case !complete:
		return nil, budget.Exhausted("no counts or copies were found within the effort")
	case len(s.words) < 2:
		return nil, &learn.Failure{Message: "one example cannot show that counts are tied or parts copied: give a few"}
	}
	return nil, &learn.Failure{Message: "no tied counts or copied parts were found that fit the whole sample, " +
		"and that enough examples bear out"}
}

func newSearch(task learn.Task) *search {
	s := &search{Task: task, judge: judge.New(task.Sample), alphabet: task.Sample.Alphabet}
	s.covers, s.offered = map[string][]string{}, map[string]bool{}
	room, read := searchedSymbols, make([]bool, s.alphabet.Len())
	for _, w := range slices.SortedFunc(slices.Values(s.judge.Examples()), word.Compare) {
		room -= len(w)
		searched := room >= 0 || len(s.words) < fewExamples
		if searched {
			s.words = append(s.words, w)
		}
		for _, symbol := range w {
			if !searched && !read[symbol] {
				s.unread = append(s.unread, symbol)
			}
			read[symbol] = true
		}
	}
	return s
}

// offer considers a pattern, and the same without the empty word if no one least value takes that out.
func (s *search) offer(spec pattern.Spec) {
	p := s.consider(spec)
	if p == nil || len(spec.Counters)+len(spec.Variables()) < 2 {
		return
	}
	if hasEmpty, _ := p.Accepts(nil, nil); hasEmpty {
		spec.NonEmpty = true
		s.consider(spec)
	}
}

// consider keeps a pattern if it fits the whole sample. It returns nil unless the pattern is new.
func (s *search) consider(spec pattern.Spec) *pattern.Pattern {
	_ = s.b.Spend(2000 + 64*s.alphabet.Len()) // Each search looks at the budget between offers.
	p, err := pattern.New(spec, s.alphabet)
	if err != nil || s.offered[p.String()] || s.b.Err() != nil {
		return nil
	}
	s.offered[p.String()] = true
	_ = s.b.Spend(judgingWork)
	if bits, err := s.judge.Bits(s.Budget, p); err == nil && !math.IsInf(bits, 1) {
		s.keep(p, bits)
	}
	return p
}

func (s *search) keep(p *pattern.Pattern, bits float64) {
	at := len(s.found)
	for at > 0 && s.found[at-1].bits > bits {
		at--
	}
	s.found = slices.Insert(s.found, at, finding{p, bits})
	if at > 0 {
		return
	}
	s.tell(p, bits)
	if s.Report != nil {
		s.Report(learn.Progress{Text: "looking for counts and copies", Best: func() *learn.Result {
			return &learn.Result{Candidates: []learn.Candidate{{Model: p, Bits: bits}}}
		}})
	}
}

func (s *search) result(complete bool) *learn.Result {
	var ranked []learn.Candidate
	for _, f := range s.found[:min(len(s.found), finalists)] {
		ranked = append(ranked, learn.Candidate{Model: f.Pattern, Bits: f.bits})
	}
	return &learn.Result{Candidates: judge.Distinguish(s.Budget, ranked), Complete: complete}
}

// symbolsOf returns the symbols of some words, in order and each once.
func symbolsOf(words ...word.Word) word.Word {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(words...))))
}

// distinct returns the number of different rows.
func distinct[R ~[]E, E cmp.Ordered](rows []R) int {
	return len(slices.CompactFunc(slices.SortedFunc(slices.Values(rows), slices.Compare), slices.Equal))
}

// appendLiteral adds symbols to the items, as part of the last if that is a literal too.
func appendLiteral(items []pattern.Item, names []string) []pattern.Item {
	last := len(items) - 1
	switch {
	case len(names) == 0:
		return items
	case last >= 0 && items[last].IsLiteral():
		items[last].Unit = slices.Concat(items[last].Unit, names)
		return items
	}
	return append(items, pattern.Literal(names...))
}
