// Package formats learns the regular expression that a person means by a few
// dates, prices, names or log lines.
//
// Paper: none. The choice among formats is by description length (Rissanen 1978).
//
// Method: the lines are a column of strings. A column is one slot, or is cut into
// smaller ones: at a separator, between runs of digits and letters, into the items
// of a list, or into two forms. A beam search finds the cheapest plan of cuts. Package
// lexical then fits each slot, and counter-examples add the fewest limits that keep them out.
//
// Class: regular languages. Guarantee: the result fits the sample; none is given
// of identification. Cost: the search sees a part of bounded size, to which lines
// that it fails are added, so a run is linear in the sample.
package formats

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/internal/lexical"
	"github.com/gramfold/gramfold/core/learn/judge"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// Format is the learner of formats.
var Format = learn.Learner{
	ID:      "format",
	Title:   "Format, as a regular expression",
	Summary: "Finds the digits, letters, keywords, optional parts and lists of dates, codes, names or log lines.",
	Paper:   "After Rissanen 1978, Modeling by shortest data description",
	Needs:   learn.Strings,
	Gives:   learn.Expression,
	Options: []learn.Option{{
		Name: "widths", Label: "Widths", Type: learn.Choice, Default: "likely", Choices: []string{"likely", "seen", "any"},
		Help: "how long a number, a word or a list may be: as the examples suggest, only as they show, or any length",
	}, learn.Effort},
	Lexical: true,
	Run:     run,
}

const (
	// maxLength bounds an example. No format is longer, and the search needs several lines.
	maxLength = 1000
	// searchedSymbols is the size of the part of a sample that is searched first, and
	// addedSymbols that of the failed lines that each of at most maxRounds adds.
	searchedSymbols, addedSymbols, maxRounds = 3000, 600, 12
	// searchWork, some ten milliseconds, is spent on wider beams, and narrowWork on counter-examples.
	searchWork, narrowWork = 3_000_000, 100_000_000
	// rivals is how many plans are fitted to the counter-examples, or offered as runners-up.
	rivals = 4
)

var (
	errTooLarge = budget.Exhausted("the expression would be too large")
	errNoFormat = budget.Exhausted("no format was found that takes the examples and keeps out the counter-examples")
)

// A learner is one run.
type learner struct {
	learn.Task
	judge *judge.Judge
}

// An offer is a pattern with its place before the judge.
type offer struct {
	*pattern
	learn.Candidate
	rivals []*pattern
}

func run(task learn.Task) (*learn.Result, error) {
	for _, e := range task.Sample.Positive {
		if len(e.Word) > maxLength {
			return nil, budget.Exhausted(fmt.Sprintf("an example%s has %d symbols, and this learner's limit is %d",
				learn.Where(e), len(e.Word), maxLength))
		}
	}
	r := &learner{Task: task, judge: judge.New(task.Sample)}
	var offers []offer
	for _, l := range lexicons(task.Sample) {
		patterns, err := r.patterns(l)
		if err != nil {
			return nil, err
		}
		if len(patterns) == 0 {
			continue
		}
		o := offer{pattern: patterns[0], rivals: patterns[1:]}
		if o.Candidate, err = r.candidate(o.pattern); err != nil {
			return nil, err
		}
		offers = append(offers, o)
	}
	slices.SortStableFunc(offers, func(x, y offer) int { return cmp.Compare(x.Bits, y.Bits) })
	if len(offers) == 0 || math.IsInf(offers[0].Bits, 1) {
		return nil, errNoFormat
	}
	best := offers[0]
	if r.Haste > 0 {
		return &learn.Result{Candidates: []learn.Candidate{best.Candidate}}, nil
	}
	if r.Report != nil {
		r.Report(learn.Progress{Text: "weighing other formats", Best: func() *learn.Result {
			return &learn.Result{Candidates: []learn.Candidate{best.Candidate}}
		}})
	}
	best.tell(r.Listen)
	return &learn.Result{Candidates: r.withRunnersUp(offers), Complete: true}, nil
}

// lexicons returns the ways to see a sample: in classes, and, if it uses a few letters
// or bits over and over as a textbook's does, with each symbol standing for itself.
func lexicons(sample *word.Sample) []*lexical.Lexicon {
	const few, often = 6, 3
	l := lexical.New(sample)
	uses, total := map[word.Symbol]bool{}, 0
	for _, e := range l.Sample.Positive {
		for _, s := range e.Word {
			if l.Kind(s) == lexical.Sign {
				continue
			}
			uses[s], total = true, total+1
			if len(uses) > few || l.Kind(s) == lexical.Digit && l.Alphabet().Name(s) > "2" {
				return []*lexical.Lexicon{l}
			}
		}
	}
	if total == 0 || total < often*len(uses) {
		return []*lexical.Lexicon{l}
	}
	return []*lexical.Lexicon{lexical.Plain(sample), l}
}

// patterns returns the best patterns over one lexicon. The first fits the sample, and
// the others at least the part that was searched.
func (r *learner) patterns(l *lexical.Lexicon) ([]*pattern, error) {
	all, unwanted := wordsOf(l.Sample.Positive), wordsOf(l.Sample.Negative)
	effort := int64(r.Settings.Int(learn.Effort.Name))
	lines, narrowing := judge.Part(all, searchedSymbols), r.Budget.Within(effort*narrowWork)
	for range maxRounds {
		plans, err := findPlans(r.Budget, l, lines, effort*searchWork, r.Haste)
		if err != nil {
			return nil, err
		}
		patterns := r.fitted(l, plans)
		missed, err := r.missed(patterns[0], lines, all)
		if err == nil && missed == nil {
			if patterns, err = narrowAll(narrowing, patterns, unwanted); err == nil && patterns != nil {
				missed, err = r.missed(patterns[0], lines, all)
			}
		}
		if missed == nil || err != nil {
			return patterns, err
		}
		lines, _ = lexical.Tally(append(lines, judge.Part(missed, addedSymbols)...))
	}
	return nil, nil
}

// wordsOf returns the distinct words of some examples, shortest first.
func wordsOf(examples []word.Example) []word.Word {
	distinct := word.Distinct(examples)
	words := make([]word.Word, len(distinct))
	for i, e := range distinct {
		words[i] = e.Word
	}
	return slices.CompactFunc(words, slices.Equal)
}

// missed returns the examples that a pattern for some of them rejects.
func (r *learner) missed(p *pattern, lines, all []word.Word) ([]word.Word, error) {
	if len(lines) == len(all) {
		return nil, nil
	}
	return p.sift(r.Budget, all, false, len(all))
}

// fitted returns the patterns of the first few plans that differ, with the widths that the option asks for.
func (r *learner) fitted(l *lexical.Lexicon, plans []*plan) (patterns []*pattern) {
	var terms []*ebnf.Term
	for _, plan := range plans {
		p := newPattern(l, plan)
		switch r.Settings["widths"] {
		case "seen":
			p = p.varied(keepWidths)
		case "any":
			p = p.varied(freeWidths).varied(freeCounts)
		}
		term := p.term(0, len(p.parts))
		if !slices.ContainsFunc(terms, func(t *ebnf.Term) bool { return ebnf.Equal(t, term) }) {
			patterns, terms = append(patterns, p), append(terms, term)
		}
		if len(patterns) == rivals {
			break
		}
	}
	return patterns
}

// narrowAll returns the patterns that can be made to reject the unwanted words, the cheapest first.
func narrowAll(b *budget.Budget, patterns []*pattern, unwanted []word.Word) (kept []*pattern, _ error) {
	for i, p := range patterns {
		q, err := p.narrowed(b, unwanted)
		switch {
		case err != nil:
			return nil, err
		case i == 0 && q == p: // The counter-examples have nothing to say.
			return patterns, nil
		case q != nil:
			kept = append(kept, q)
		}
	}
	slices.SortStableFunc(kept, func(p, q *pattern) int { return cmp.Compare(p.cost, q.cost) })
	return kept, nil
}

// candidate returns the model of a pattern with the judge's bits, which are infinite unless it fits.
func (r *learner) candidate(p *pattern) (learn.Candidate, error) {
	e := p.expression()
	if e == nil {
		return learn.Candidate{Bits: math.Inf(1)}, nil
	}
	bits, err := r.judge.Bits(r.Budget, e)
	return learn.Candidate{Model: e, Bits: bits}, err
}
