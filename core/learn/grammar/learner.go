// Package grammar searches for the smallest context-free grammar of a few examples.
package grammar

// Paper: Stolcke and Omohundro, "Inducing probabilistic grammars by Bayesian model merging", ICGI 1994. A grammar that
// lists the examples is rewritten, by naming spans and merging symbols, towards the shortest description of the sample.
//
// Class: the context-free languages that have small grammars. Guarantee: the result fits the sample. It is the best
// that was found, and is not proved smallest. Cost: a fixed amount of work, which the option "effort" multiplies.
//
// Departures: right sides have options, loops and lists, each a single move, and some moves narrow. The search also
// starts from the nesting of brackets, runs at several levels of tokens, and on a large sample takes the shortest
// examples, adding those that its grammar lacks.

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/internal/lexical"
	"github.com/gramfold/gramfold/core/learn/judge"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// The values of the option "tokens".
const (
	byAny    = "auto"
	bySymbol = "symbols"
	byRun    = "runs"
)

// Learner is the learner of small context-free grammars.
var Learner = learn.Learner{
	ID:      "grammar",
	Title:   "Smallest grammar",
	Summary: "Finds a small context-free grammar, with lists, options and classes, for nested or recursive examples.",
	Paper:   "Stolcke and Omohundro 1994, Inducing probabilistic grammars by Bayesian model merging",
	Needs:   learn.Strings,
	Lexical: true,
	Gives:   learn.CFG,
	Options: []learn.Option{{
		Name: "tokens", Label: "Tokens", Type: learn.Choice, Default: byAny, Choices: []string{byAny, bySymbol, byRun},
		Help: "whether each symbol stands for itself, or numbers, names and quotations stand for any of their kind",
	}, learn.Effort},
	Run: run,
}

const (
	// firstRound, about 3 ms, is the work of each level before they are first compared. Each round doubles it.
	firstRound = 1 << 20
	// firstMargin is how many bits a level may then be behind the best and go on. Each round halves it.
	firstMargin = 120.0
	// typedWork bounds the search of a sample that is searched whole, and largeWork that of any other.
	typedWork, largeWork = 42 << 20, 160 << 20
	// flatWork is for everyday text with no brackets, which is mostly a format, or else has a very small grammar.
	flatWork = 8 << 20
	// maxSymbols bounds the part of a sample that is cut into tokens. The result is checked on all of it.
	maxSymbols = 6000
	// maxFinalists is how many languages of the best level go to the judge. Any other level sends one.
	maxFinalists = 5
)

// A finalist is a candidate as a model, with the bits that the judge gives it.
type finalist struct {
	level     *level
	candidate *candidate
	model     model.Language
	bits      float64
}

// A job is one run of the learner.
type job struct {
	learn.Task
	judge   *judge.Judge
	lexicon *lexical.Lexicon
	words   []word.Word // the distinct examples that are cut into tokens, shortest first
	shown   *finalist   // the last that was reported
	leading float64     // the standing that another must beat to be reported
}

func run(task learn.Task) (*learn.Result, error) {
	j := &job{Task: task, judge: judge.New(task.Sample), lexicon: lexical.New(task.Sample), leading: math.Inf(1)}
	mapping := task.Sample.Alphabet.Mapping(j.lexicon.Alphabet())
	for _, w := range judge.Part(j.judge.Examples(), maxSymbols) {
		j.words = append(j.words, w.Map(mapping))
	}
	if len(j.judge.Examples()) == 1 && len(j.words[0]) == 0 {
		return learn.Found(ebnf.Of(task.Sample.Alphabet, ebnf.Sequence()).CFG()), nil
	}
	levels := j.levels(task.Settings["tokens"])
	if len(levels) == 0 {
		return nil, budget.Exhausted(fmt.Sprintf("grammar needs an example of at most %d tokens", maxTokens))
	}
	finalists := j.contest(levels, nil)
	// Counter-examples steer the search only if its answer accepts one, so that those it rejects change nothing.
	if negative := j.lexicon.Sample.Negative; len(negative) > 0 && (finalists == nil || !j.fits(finalists[0])) {
		finalists = j.contest(levels, negative)
		// One that differs from an example only within a token needs the finest level.
		if !slices.ContainsFunc(finalists, j.fits) && task.Settings["tokens"] == byAny {
			finalists = j.contest(j.levels(bySymbol), negative)
		}
	}
	return j.result(finalists)
}

func (j *job) levels(grain string) []*level {
	if len(j.words[0]) > maxSymbols {
		return nil
	}
	return levels(j.lexicon, j.words, grain)
}

// fits reports whether a finalist fits the whole sample. With the budget at its end none does.
func (j *job) fits(f finalist) bool {
	fits, _ := j.judge.Fits(j.Budget, f.model)
	return fits
}

// contest searches the levels in rounds, and leaves off those that fall behind. It returns the finalists, best first.
func (j *job) contest(levels []*level, negative []word.Example) []finalist {
	effort, limit := j.Settings.Int("effort"), int64(0)
	var all []*search
	for _, l := range levels {
		s := newSearch(j.Budget, l, l.refuted(negative), effort)
		limit = max(limit, s.deserves())
		if all == nil {
			j.report(s, 0)
		}
		all = append(all, s)
	}
	limit = cmp.Or(j.Haste, limit*int64(effort))
	active, left, round, margin := slices.Clone(all), limit, int64(effort)*firstRound, firstMargin
	for len(active) > 0 && left > 0 && j.Budget.Err() == nil {
		share := min(round, left/int64(len(active))+1)
		var going []*search
		for _, s := range active {
			before := s.spent
			if ended := s.run(before + share); !ended {
				going = append(going, s)
			}
			left -= s.spent - before
		}
		slices.SortStableFunc(all, func(a, b *search) int { return cmp.Compare(a.standing(), b.standing()) })
		j.report(all[0], 1-float64(max(left, 0))/float64(limit))
		active = slices.DeleteFunc(going, func(s *search) bool {
			return len(s.pool) > 0 && s.standing() > all[0].standing()+margin
		})
		round, margin = 2*round, margin/2
	}
	if j.Haste > 0 { // The last that was reported is the answer.
		return nil
	}
	return j.finalists(all)
}

// deserves returns the work that a sample is worth, going by one of its levels.
func (s *search) deserves() int64 {
	isBracket := func(depth int8) bool { return depth != 0 }
	switch {
	case len(s.part) < len(s.examples):
		return largeWork
	case s.code == &everyday && s.lexicon.Alphabet().Graphemes() && !slices.ContainsFunc(s.brackets, isBracket):
		return flatWork
	}
	return typedWork
}

// standing returns the bits of the best grammar of a search, with those of its level.
func (s *search) standing() float64 {
	if len(s.pool) == 0 {
		return math.Inf(1)
	}
	return s.level.bits + s.pool[0].whole
}

// finalists returns the answer of some searches, which are in the order of their standing, and then its runners-up.
func (j *job) finalists(searches []*search) (finalists []finalist) {
	for i, s := range searches {
		candidates := s.pool[:min(1, len(s.pool))]
		if i == 0 {
			candidates = s.finalists(maxFinalists)
		}
		for _, c := range candidates {
			finalists = append(finalists, j.judged(s.level, c))
		}
	}
	// The judge would believe a grammar that fits the accidents of a few lines, so none is offered that it would put
	// before the answer.
	if k := slices.IndexFunc(finalists, finalist.derivesAll); k >= 0 {
		answer := finalists[k]
		finalists = slices.DeleteFunc(finalists[k:], func(f finalist) bool { return f.bits < answer.bits })
	}
	// Lines that repeat may be all that there is. The estimate does not count them, but the judge does.
	repeats := len(j.Sample.Positive) > len(j.judge.Examples())
	if len(searches) > 0 && repeats && len(searches[0].examples) <= partExamples {
		l := searches[0].level
		finalists = append(finalists, j.judged(l, &candidate{grammar: listing(stringsOf(l.examples))}))
	}
	return finalists
}

// derivesAll reports whether a finalist derives the examples that the judge scores, of which some may have been too
// long for the search.
func (f finalist) derivesAll() bool { return !math.IsInf(f.bits, 1) }

func (j *job) judged(l *level, c *candidate) finalist {
	f := finalist{level: l, candidate: c, model: l.writer(c.grammar).form().CFG(), bits: math.Inf(1)}
	if score, err := j.judge.Score(j.Budget, f.model); err == nil {
		f.bits = score.Bits()
	}
	return f
}

// report tells of progress, and of the best grammar of a search if that is the best so far and fits the sample.
func (j *job) report(s *search, done float64) {
	progress := learn.Progress{Text: "rewriting grammars", Done: done}
	if s.standing() < j.leading {
		f := finalist{level: s.level, candidate: s.pool[0], model: s.writer(s.pool[0].grammar).form().CFG()}
		if j.fits(f) {
			j.shown, j.leading = &f, s.standing()
			progress.Best = func() *learn.Result { return &learn.Result{Candidates: []learn.Candidate{{Model: f.model}}} }
		}
	}
	if j.Report != nil {
		j.Report(progress)
	}
}

// result ranks the finalists. If the budget has ended, the last grammar that was found to fit stands for them.
func (j *job) result(finalists []finalist) (*learn.Result, error) {
	models := make([]model.Language, len(finalists))
	for i, f := range finalists {
		models[i] = f.model
	}
	ranked, _ := j.judge.Rank(j.Budget, models) // Its only error is that of the budget.
	if len(ranked) == 0 && j.shown != nil {
		ranked, finalists = []learn.Candidate{{Model: j.shown.model}}, []finalist{*j.shown}
	}
	if len(ranked) == 0 {
		return nil, cmp.Or(j.Budget.Err(), budget.Exhausted("no small grammar was found that fits the sample"))
	}
	if j.Listen != nil {
		f := finalists[slices.IndexFunc(finalists, func(f finalist) bool { return f.model == ranked[0].Model })]
		f.level.tell(j.Listen, f.candidate)
	}
	return &learn.Result{Candidates: ranked, Complete: j.Budget.Err() == nil}, nil
}
