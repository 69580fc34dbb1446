package merging

// Paper: García and Vidal, "Inference of k-testable languages in the strict sense
// and application to syntactic pattern recognition", IEEE PAMI 12(9), 1990.
//
// Class: the strictly k-local languages, in which a string is judged by its
// windows of k symbols, its two ends counting as symbols. Guarantee: the result is
// the smallest one that holds the examples, so the class is identified in the limit
// from text. Cost: linear in the sample, and k for each arc of the result.
//
// Departure: the paper collects the windows and builds an automaton of them.
// Merging the prefixes that end in the same k-1 symbols gives the same one.

import (
	"fmt"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/word"
)

// Testable is the learner of the languages that are k-testable in the strict sense.
var Testable = learn.Learner{
	ID:      "testable",
	Title:   "k-testable automaton",
	Summary: "Accepts the strings whose every window of k symbols occurs in an example.",
	Paper:   "García and Vidal 1990, Inference of k-testable languages in the strict sense",
	Needs:   learn.Strings,
	Gives:   learn.DFA,
	Options: []learn.Option{{
		Name: "k", Label: "Window k", Type: learn.Number, Default: "2", Min: 1, Max: maxLookBack,
		Help: "how many neighbouring symbols are judged together; a larger k generalises less",
	}},
	Run: runTestable,
}

func runTestable(task learn.Task) (*learn.Result, error) {
	sample, k := task.Sample, task.Settings.Int("k")
	task.Sample = &word.Sample{Alphabet: sample.Alphabet, Positive: sample.Positive}
	learner := mergeByEndings
	if task.Listen == nil && k <= maxPasses {
		learner = collectWindows
	}
	result, err := learner(task, k)
	if err != nil {
		return nil, err
	}
	return fitting(result, sample, fmt.Sprintf("%d-testable", k))
}

// Up to this k, passes over the examples are quicker than their prefix tree, and need a tenth of its memory.
const maxPasses = 3

func collectWindows(task learn.Task, k int) (*learn.Result, error) {
	d, err := historyDFA(task, k, 0, false)
	if err != nil {
		return nil, err
	}
	return learn.Found(d), nil
}

func mergeByEndings(task learn.Task, k int) (*learn.Result, error) {
	f, err := newFringe(task, true)
	if err != nil {
		return nil, err
	}
	f.objection = func(int32, state) string { return "they differ in their last k−1 symbols" }
	size := (f.width + 7) / 8 // the bytes of a symbol
	endings := []string{""}   // by red state: its last k-1 symbols, or all it has
	redOf := map[string]int32{"": 0}
	var ending []byte
	for len(f.fresh) > 0 && f.withinBudget() {
		blue := f.fresh[0]
		f.fresh = f.fresh[1:]
		ending = append(ending[:0], endings[blue.parent]...)
		for i := range size {
			ending = append(ending, byte(blue.symbol>>(8*i)))
		}
		last := ending[max(0, len(ending)-(k-1)*size):]
		_ = task.Budget.Spend(32 + k) // [fringe.withinBudget] sees the error.
		if len(last) < (k-1)*size {   // No other prefix has this ending.
			endings = append(endings, string(last))
		} else if red, ok := redOf[string(last)]; ok {
			f.merge(red, blue, func() string {
				prefix := f.prefix(blue)
				return "both end in " + f.quote(prefix[len(prefix)-k+1:])
			})
			continue
		} else {
			endings = append(endings, string(last))
			redOf[endings[len(f.reds)]] = int32(len(f.reds))
		}
		f.promote(blue, "no state kept so far has the same last k−1 symbols")
	}
	return f.result()
}
