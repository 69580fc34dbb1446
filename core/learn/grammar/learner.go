// Package grammar searches for the smallest context-free grammar of a few examples.
package grammar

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

var (
	// firstRound is the work of each level before the judge first compares them. Each round doubles it.
	firstRound int64 = 1 << 20
	// patience is the work after which a search that has found nothing better ends.
	patience = 60
	// typedWork bounds the search of a sample that is searched whole, and largeWork that of any other.
	typedWork, largeWork int64 = 36 << 20, 160 << 20
	// firstMargin is how many bits a level may be behind the best and go on. Each round halves it.
	firstMargin = 120.0

	// maxSymbols bounds the part of a sample that is cut into tokens. The result is checked on all of it.
	maxSymbols = 6000
	// maxFinalists is how many languages of the best level go to the judge.
	maxFinalists = 5
)

// A finalist is a candidate that the judge has seen.
type finalist struct {
	search    *search
	candidate *candidate
	form      *ebnf.Grammar
	model     model.Language
	bits      float64
}

// A job is one run of the learner.
type job struct {
	learn.Task
	judge    *judge.Judge
	lexicon  *lexical.Lexicon
	levels   []*level
	judged   []finalist
	reported float64 // the bits of the last model that was reported
}

func run(task learn.Task) (*learn.Result, error) {
	j := &job{Task: task, judge: judge.New(task.Sample), lexicon: lexical.New(task.Sample), reported: math.Inf(1)}
	words := j.words()
	if len(words[len(words)-1]) == 0 {
		return learn.Found(ebnf.Of(task.Sample.Alphabet, ebnf.Sequence()).CFG()), nil
	}
	j.levels = levels(j.lexicon, words, task.Settings["tokens"])
	if len(j.levels) == 0 {
		return nil, budget.Exhausted(fmt.Sprintf("grammar needs an example of at most %d tokens", maxTokens))
	}
	finalists := j.contest(nil)
	// Counter-examples steer the search only if its answer accepts one, so that those it rejects change nothing.
	if len(finalists) > 0 && len(task.Sample.Negative) > 0 {
		if fits, _ := j.judge.Fits(task.Budget, finalists[0].model); !fits {
			finalists = append(j.contest(j.lexicon.Sample.Negative), finalists...)
		}
	}
	return j.result(finalists)
}

// words returns the distinct examples that are cut into tokens, shortest first, over the alphabet of the lexicon.
func (j *job) words() (words []word.Word) {
	mapping := j.Sample.Alphabet.Mapping(j.lexicon.Alphabet())
	for _, w := range judge.Part(j.judge.Examples(), maxSymbols) {
		words = append(words, w.Map(mapping))
	}
	return words
}

// contest searches all levels in rounds, and leaves off those that fall behind. It returns the finalists, best first.
func (j *job) contest(negative []word.Example) []finalist {
	effort, limit := int64(j.Settings.Int("effort")), typedWork
	var all []*search
	for _, l := range j.levels {
		s := newSearch(j.Budget, l, l.refuted(negative))
		if len(s.part) < len(s.examples) {
			limit = largeWork
		}
		all = append(all, s)
	}
	active, left, margin := slices.Clone(all), effort*limit, firstMargin
	for round := effort * firstRound; len(active) > 0 && left > 0 && j.Budget.Err() == nil; round, margin = 2*round, margin/2 {
		share := min(round, left/int64(len(active))+1)
		active = slices.DeleteFunc(active, func(s *search) bool {
			before := s.spent
			ended := s.run(before+share, int(effort)*patience)
			left -= s.spent - before
			j.report(s, 1-float64(left)/float64(effort*limit))
			return ended
		})
		slices.SortStableFunc(all, func(a, b *search) int { return cmp.Compare(a.standing(), b.standing()) })
		active = slices.DeleteFunc(active, func(s *search) bool {
			return len(s.pool) > 0 && s.standing() > all[0].standing()+margin
		})
	}
	debug(all)
	var finalists []finalist
	for i, s := range all {
		n := 1
		if i == 0 {
			n = maxFinalists
		}
		for _, c := range s.finalists(n) {
			finalists = append(finalists, j.judgement(s, c))
		}
	}
	// What the estimate finds far-fetched may be a runner-up, but not the answer.
	return slices.DeleteFunc(finalists, func(f finalist) bool {
		return f.bits < finalists[0].bits && f.search.level.bits+f.candidate.whole > all[0].standing()+f.search.doubt
	})
}

// refuted returns the counter-examples that a grammar over the level's tokens could tell from the examples.
func (l *level) refuted(negative []word.Example) (refuted [][]symbol) {
	for _, e := range word.Sorted(negative) {
		tokens := l.read(e.Word)
		isSame := func(e example) bool { return slices.Equal(e.tokens, tokens) }
		if len(tokens) > 0 && len(refuted) < 200 && !slices.ContainsFunc(l.examples, isSame) {
			refuted = append(refuted, tokens)
		}
	}
	return refuted
}

// standing returns the bits of the best grammar, with those of its level.
func (s *search) standing() float64 {
	if len(s.pool) == 0 {
		return math.Inf(1)
	}
	return s.level.bits + s.pool[0].whole
}

func (j *job) judgement(s *search, c *candidate) finalist {
	if k := slices.IndexFunc(j.judged, func(f finalist) bool { return f.candidate == c }); k >= 0 {
		return j.judged[k]
	}
	f := finalist{search: s, candidate: c, form: s.writer(c.grammar).form(), bits: math.Inf(1)}
	f.model = f.form.CFG()
	if score, err := j.judge.Score(j.Budget, f.model); err == nil {
		f.bits = score.Bits()
	}
	j.judged = append(j.judged, f)
	return f
}

// report tells of progress, and of the best grammar of a search if that is the best so far and fits the sample.
func (j *job) report(s *search, done float64) {
	if j.Report == nil {
		return
	}
	progress := learn.Progress{Text: "rewriting grammars", Done: min(done, 1)}
	if s.standing() < j.reported {
		f := j.judgement(s, s.pool[0])
		if fits, _ := j.judge.Fits(j.Budget, f.model); fits {
			j.reported = s.standing()
			progress.Best = func() *learn.Result {
				return &learn.Result{Candidates: []learn.Candidate{{Model: f.model, Bits: f.bits}}}
			}
		}
	}
	j.Report(progress)
}

func (j *job) result(finalists []finalist) (*learn.Result, error) {
	models := make([]model.Language, len(finalists))
	for i, f := range finalists {
		models[i] = f.model
	}
	ranked, err := j.judge.Rank(j.Budget, models)
	if err != nil {
		return nil, err
	}
	if len(ranked) == 0 {
		return nil, budget.Exhausted("no small grammar was found that fits the sample")
	}
	if j.Listen != nil {
		f := finalists[slices.IndexFunc(finalists, func(f finalist) bool { return f.model == ranked[0].Model })]
		f.search.tell(j.Listen, f.candidate)
	}
	return &learn.Result{Candidates: ranked, Complete: j.Budget.Err() == nil}, nil
}

var debug = func([]*search) {}
