package catalog

import (
	"slices"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/distributional"
	"github.com/gramfold/gramfold/core/learn/judge"
	"github.com/gramfold/gramfold/core/learn/merging"
	"github.com/gramfold/gramfold/core/learn/rewriting"
	"github.com/gramfold/gramfold/core/word"
)

// OSTIA's share is ostiaWork, and ostiaSymbolWork for each symbol of the pairs. Where a sample shows
// its transducer, most merges succeed and take 9 to 15 units a symbol. Words of a language take 60 or more.
const (
	ostiaWork       = 150_000
	ostiaSymbolWork = 18
	fstWork         = 500_000
)

// Against a transducer that explains the pairs, rules have only the work that a few of them take to find. Many
// would not win, and on a function that needs memory the search for them is long.
const (
	rewriteWork       = 2_000_000
	rewriteSymbolWork = 200
)

// pairEntries lists the contest for pairs. As in [entries], the papers' learners come first.
func pairEntries(in Input) (plan []Attempt) {
	enter := func(l learn.Learner, entry Entry, finds string) {
		entry.Blind = true
		plan = append(plan, Attempt{Learner: l, Entry: &entry, Why: "It finds " + finds + "."})
	}
	const remembers = "a transducer, whose states remember what it has read"
	forms, symbols := in.Sample.Alphabet.Tagged(), in.pairedSymbols()
	switch {
	case in.Target != nil: // The target is a transducer, so the search for one is not cut short.
		enter(merging.OSTIA, Entry{}, remembers)
	case !forms:
		enter(merging.OSTIA, Entry{Work: ostiaWork + ostiaSymbolWork*symbols}, remembers)
	}
	if !forms && in.hasEachSymbolAlone() {
		enter(distributional.FST, Entry{Work: fstWork}, "a transducer that need not be deterministic")
	}
	rules := Entry{Challenge: rewriteWork + rewriteSymbolWork*symbols}
	enter(rewriting.Learner, rules, "rules that change a part of a word, and copy the rest")
	if !forms && in.Target == nil {
		enter(merging.OSTIA, Entry{Reserve: true, Slow: true}, remembers)
	}
	return plan
}

func (in Input) pairedSymbols() (n int64) {
	for _, e := range in.Sample.Positive {
		n += int64(len(e.Word) + len(e.Output) + 1)
	}
	return n
}

// hasEachSymbolAlone reports whether each symbol is an input. Clark's learner needs the outputs of all short inputs.
func (in Input) hasEachSymbolAlone() bool {
	alone := make([]bool, in.Sample.Alphabet.Len())
	for _, e := range in.Sample.Positive {
		if len(e.Word) == 1 && e.Word[0] != word.Unknown {
			alone[e.Word[0]] = true
		}
	}
	return !slices.Contains(alone, false)
}

// doubting returns the learners of pairs, each made to say when its model only memorises them.
func doubting(learners ...learn.Learner) []learn.Learner {
	for i, l := range learners {
		learners[i].Run = func(task learn.Task) (*learn.Result, error) {
			result, err := l.Run(task)
			if err == nil {
				result.Doubt = judge.New(task.Sample).Doubt(task.Budget, result.Candidates)
			}
			return result, err
		}
	}
	return learners
}
