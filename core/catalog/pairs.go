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
	mealyWork       = 600_000_000
	mealySymbolWork = 100
	fstWork         = 500_000
)

// trialSymbols is the size of the part on which rules are tried against a transducer.
const trialSymbols = 4000

// pairEntries lists the contest for pairs. As in [entries], the papers' learners come first.
func pairEntries(in Input) (plan []Attempt) {
	enter := func(l learn.Learner, entry Entry, finds string) {
		entry.Blind = true
		plan = append(plan, Attempt{Learner: l, Entry: &entry, Why: "It finds " + finds + "."})
	}
	const remembers = "a transducer, whose states remember what it has read"
	const machine = "a machine with an output for each input symbol"
	forms, traced := in.Sample.Alphabet.Tagged(), in.asTraces()
	mealy := Entry{Work: mealyWork + mealySymbolWork*in.pairedSymbols(), Decisive: traced == surelyTraces}
	switch traced {
	case onlyTraces:
		return []Attempt{{Learner: doubting(merging.Mealy)[0], Why: "The lines are traces, and this finds " + machine + "."}}
	case surelyTraces, likelyTraces:
		enter(merging.Mealy, mealy, machine)
	case notTraces, perhapsTraces:
	}
	switch {
	case in.Target != nil: // The target is a transducer, so the search for one is not cut short.
		enter(merging.OSTIA, Entry{}, remembers)
	case !forms:
		enter(merging.OSTIA, Entry{Work: ostiaWork + ostiaSymbolWork*in.pairedSymbols()}, remembers)
	}
	if !forms && in.hasEachSymbolAlone() {
		enter(distributional.FST, Entry{Work: fstWork}, "a transducer that need not be deterministic")
	}
	enter(doubting(rewriting.Learner)[0], Entry{Trial: true}, "rules that change a part of a word, and copy the rest")
	if traced == perhapsTraces {
		mealy.Reserve = true
		enter(merging.Mealy, mealy, machine)
	}
	if !forms && in.Target == nil {
		enter(merging.OSTIA, Entry{Reserve: true, Slow: true}, remembers)
	}
	return plan
}

// failsTrial reports whether some model explains a large sample already, in fewer bits than the attempt needs
// for a part of it. On a function that needs memory, a search for rules would be long and in vain.
func (c *contest) failsTrial(attempt Attempt, task learn.Task) bool {
	stride := int(c.pairedSymbols() / trialSymbols)
	if stride < 2 || !c.answered() {
		return false
	}
	attempt.Entry = &Entry{Blind: true}
	for examples := range slices.Chunk(word.Sorted(c.Sample.Positive), stride) {
		attempt.Entry.Part = append(attempt.Entry.Part, examples[0])
	}
	found, _, err := c.try(attempt, c.Recommend(attempt), task, AttemptWork)
	if err != nil {
		return true
	}
	score, err := c.judge.Score(c.Budget(judgeWork), found.Language())
	return err != nil || score.Bits() > c.ranked()[0].rank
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
