package catalog

import (
	"slices"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/counts"
	"github.com/gramfold/gramfold/core/learn/distributional"
	"github.com/gramfold/gramfold/core/learn/formats"
	"github.com/gramfold/gramfold/core/learn/grammar"
	"github.com/gramfold/gramfold/core/learn/merging"
	"github.com/gramfold/gramfold/core/learn/smallest"
	"github.com/gramfold/gramfold/core/learn/unification"
	"github.com/gramfold/gramfold/core/word"
)

// An Entry says how a learner takes part in the contest.
type Entry struct {
	// Work is its share of the contest's budget. With none it runs to its own end.
	Work int64
	// Lead is a start, in bits, that its models have over the others.
	Lead float64
	// Slow is set if the best model so far is reported before it runs.
	Slow bool
	// Blind is set in the first round, where learners do not see the counter-examples.
	Blind bool
	// Reserve is set if it runs only when no other learner has a model that fits.
	Reserve bool
}

// A search for a lexicon is not begun on a sample with more symbols than these,
// in all or in one example: it would seldom end in time.
const (
	searchSymbols = 20_000
	searchLength  = 60
)

// The shares of work. A million units take a few milliseconds.
const (
	quickWork  = 4_000_000
	searchWork = 150_000_000
)

// lexiconLead keeps a lexicon for sentences unless another model is clearly better. The judge
// knows nothing of parts of speech, and the search for a lexicon does.
const lexiconLead = 20

// entries lists the contest's two rounds. Where models have one language the earlier
// learner's stays, so the papers' come first, and the quick ones before the slow.
func entries(in Input) []Attempt {
	first := round(in, false)
	for _, attempt := range first {
		attempt.Entry.Blind = true
	}
	if len(in.Sample.Negative) == 0 {
		return first
	}
	return append(first, round(in, true)...)
}

func round(in Input, labelled bool) (plan []Attempt) {
	enter := func(l learn.Learner, settings learn.Settings, entry Entry, finds string) {
		plan = append(plan, Attempt{Learner: l, Settings: settings, Entry: &entry, Why: "It finds " + finds + "."})
	}
	switch searchable := in.searchable(); {
	case searchable && in.sentences():
		enter(unification.Categorial, learn.Settings{"prefer": "natural"}, Entry{Lead: lexiconLead}, "a lexicon for sentences")
	case searchable:
		enter(unification.Flat, nil, Entry{Work: quickWork}, "nesting as well as loops")
	}
	enter(formats.Format, nil, Entry{}, "a format of digits, letters and keywords")
	enter(counts.Learner, nil, Entry{}, "counts that are tied and parts that are copied")
	enter(smallest.Expression, nil, Entry{Slow: true}, "a short regular expression")
	enter(smallest.Automaton, nil, Entry{Slow: true}, "an automaton with few states")
	enter(grammar.Learner, nil, Entry{Slow: true}, "a small grammar, with nesting and lists")
	if labelled {
		enter(merging.EDSM, nil, Entry{}, "a small DFA between the examples and the counter-examples")
		// The paper's tree is no more accurate, and saved work that names auto rests on this one.
		enter(merging.RPNI, learn.Settings{"tree": "augmented"}, Entry{Reserve: true}, "a DFA for any labels, quickly")
	} else {
		enter(merging.Testable, learn.Settings{"k": "2"}, Entry{}, "which symbols may follow each other")
		enter(merging.Testable, learn.Settings{"k": "3"}, Entry{}, "which runs of three symbols occur")
		enter(merging.Reversible, learn.Settings{"k": "1"}, Entry{}, "the loops of an automaton")
	}
	if in.sentences() && in.searchable() {
		enter(distributional.Substitutable, nil, Entry{Work: quickWork}, "the phrases that share a context")
	}
	return plan
}

// searchable reports whether a search for a categorial grammar may be begun.
func (in Input) searchable() bool {
	examples := in.Sample.Positive
	if len(examples) > searchSymbols || in.longest() > searchLength || in.hasEmptyWord() {
		return false
	}
	symbols := 0
	for _, e := range word.Sorted(slices.Clone(examples)) { // Repeats cost a search nothing.
		symbols += len(e.Word)
	}
	return symbols <= searchSymbols
}
