package catalog

import (
	"slices"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/counts"
	"github.com/gramfold/gramfold/core/learn/distributional"
	"github.com/gramfold/gramfold/core/learn/formats"
	"github.com/gramfold/gramfold/core/learn/grammar"
	"github.com/gramfold/gramfold/core/learn/judge"
	"github.com/gramfold/gramfold/core/learn/merging"
	"github.com/gramfold/gramfold/core/learn/smallest"
	"github.com/gramfold/gramfold/core/learn/unification"
	"github.com/gramfold/gramfold/core/word"
)

// An Entry says how a learner takes part in the contest.
type Entry struct {
	// Work is its share of the contest's budget. With none it runs to its own end.
	Work int64
	// Trial is set if it must first beat the best model so far on a part of a large sample of pairs.
	Trial bool
	// Lead is a start, in bits, that its models have over the others.
	Lead float64
	// RegularLead is added to it for a model that is regular.
	RegularLead float64
	// Preview is set if it also takes part in the preview.
	Preview bool
	// Slow is set if the best model so far is reported before it runs, unless the preview has given one.
	Slow bool
	// Blind is set in the first round, where learners do not see the counter-examples.
	Blind bool
	// Part, if not nil, is what it learns from in place of a large sample. The next attempt then has
	// Whole set, and runs only if this one's model would lead but rejects some other example.
	Part  []word.Example
	Whole bool
	// Reserve is set if it runs only when no other learner has a model that fits, and does more than memorise.
	Reserve bool
	// Plain is set if it merges states without looking for a simple model, which is quick.
	Plain bool
	// Counted is set if it takes part in the trial instead, and its model gets the counts of the examples.
	Counted bool
	// Handicap multiplies its cost there.
	Handicap float64
	// Decisive is set if the contest ends when its model does more than memorise.
	Decisive bool
}

// A search for a lexicon is not begun on a sample with more symbols than these,
// in all or in one example: it would seldom end in time.
const (
	searchSymbols = 20_000
	searchLength  = 60
)

// The shares of work. A million units take a few milliseconds.
const (
	quickWork      = 4_000_000
	reversibleWork = 20_000_000
	// briefWork is for a search that seldom has anything to find: in traces, or for a grammar in a
	// large sample of few symbols. If there is something, it is small.
	briefWork = 8_000_000
)

// Over this many symbols or fewer, a large sample has no format that an automaton would miss.
const fewSymbols = 4

// The judge sees only the model. A learner that chose it from few, or knew what to look for, is
// right more often at the same score, and these leads say by how many bits.
const (
	countsLead  = 5  // an exact relation among counts is seldom chance
	mergingLead = 6  // merging without counter-examples does not look for a simple model
	holderLead  = 30 // over many symbols, counter-examples refine the kind of model that the examples suggest
	statesLead  = 6  // over many characters, a small automaton mimics nesting or a format
	nestingLead = 3  // a few examples never nest deeply, so an automaton can always mimic them
	regularLead = 11 // where nothing nests, the learners of regular languages know better what to offer
)

// entries lists the contest's two rounds. Where models have one language the papers' stays,
// and otherwise the earlier learner's. The quick ones come before the slow.
func entries(in Input) []Attempt {
	part := judge.New(in.Sample).Judged()
	first := round(in, part, false)
	for _, attempt := range first {
		attempt.Entry.Blind = true
	}
	if len(in.Sample.Negative) == 0 {
		return append(first, trialEntries(in)...)
	}
	return slices.Concat(first, round(in, part, true), trialEntries(in))
}

// round lists one round. part is nil unless the sample is large.
func round(in Input, part []word.Example, labelled bool) (plan []Attempt) {
	enter := func(l learn.Learner, settings learn.Settings, entry Entry, finds string) {
		plan = append(plan, Attempt{Learner: l, Settings: settings, Entry: &entry, Why: "It finds " + finds + "."})
	}
	lexicon, traces, large := in.wantsLexicon(), in.traces(), part != nil
	// A search for a lexicon gives its own first answer, and no learner is quick on a large sample.
	preview := !labelled && !lexicon && !large
	search := func(l learn.Learner, entry Entry, finds string) {
		if large && !labelled {
			entry.Part = part
			enter(l, nil, entry, finds)
			entry.Part, entry.Whole, entry.Work = nil, true, 0
		}
		enter(l, nil, entry, finds)
	}
	if lexicon {
		natural := learn.Settings{"prefer": "natural"}
		enter(unification.Categorial, natural, Entry{Lead: in.lexiconLead()}, "a lexicon for sentences")
	}
	wide := in.Sample.Alphabet.Len() > fewSymbols
	states := 0.0
	if wide && !in.sentences() {
		states = -statesLead
	}
	flat := func(slow bool) {
		if !lexicon && !traces && in.searchable() {
			entry := Entry{Work: quickWork, Preview: preview && !wide, Slow: slow, Lead: states}
			enter(unification.Flat, nil, entry, "nesting as well as loops")
		}
	}
	format := func(slow bool) {
		if !lexicon && !traces && (!large || wide && !in.sentences()) {
			search(formats.Format, Entry{Preview: preview, Slow: slow}, "a format of digits, letters and keywords")
		}
	}
	first, second := flat, format
	if wide { // The first answer waits only for the one that is likelier to win.
		first, second = format, flat
	}
	first(false)
	tied := Entry{Preview: preview, Lead: countsLead}
	if lexicon { // A lexicon knows nothing of copies.
		tied.Lead = in.lexiconLead()
	}
	enter(counts.Learner, nil, tied, "counts that are tied and parts that are copied")
	second(true)
	brief := int64(0)
	if traces && !labelled {
		brief = briefWork
	}
	enter(smallest.Expression, nil, Entry{Work: brief, Slow: true}, "a short regular expression")
	enter(smallest.Automaton, nil, Entry{Work: brief, Slow: true, Lead: states}, "an automaton with few states")
	nesting := Entry{Slow: true, Lead: nestingLead, RegularLead: -regularLead}
	if lexicon { // Phrases make a grammar of sentences, whether they nest or not.
		nesting = Entry{Slow: true}
	}
	nesting.Work, nesting.Preview = brief, preview && (!wide || in.hasBrackets())
	if large && !wide {
		nesting.Work = briefWork
	}
	if !large || !labelled {
		search(grammar.Learner, nesting, "a small grammar, with nesting and lists")
	}
	if labelled {
		enter(merging.EDSM, nil, Entry{}, "a small DFA between the examples and the counter-examples")
		// The paper's tree is no more accurate, and saved work that names auto rests on this one.
		enter(merging.RPNI, learn.Settings{"tree": "augmented"}, Entry{Reserve: true}, "a DFA for any labels, quickly")
	} else {
		plain := Entry{Lead: -mergingLead, Plain: true}
		enter(merging.Testable, learn.Settings{"k": "2"}, plain, "which symbols may follow each other")
		if traces { // The trial has the rest.
			return plan
		}
		enter(merging.Testable, learn.Settings{"k": "3"}, plain, "which runs of three symbols occur")
		loops := Entry{Work: reversibleWork, Lead: -mergingLead, Plain: true}
		enter(merging.Reversible, learn.Settings{"k": "1"}, loops, "the loops of an automaton")
	}
	if lexicon {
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
	for _, e := range word.Distinct(examples) { // Repeats cost a search nothing.
		symbols += len(e.Word)
	}
	return symbols <= searchSymbols
}
