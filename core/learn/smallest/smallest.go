// Package smallest searches for a small expression or DFA outright, which suits a few strings
// over a few symbols. State merging needs hundreds of strings, because it never takes a merge back.
//
// Class: the regular languages. Guarantee: the result fits the sample. With "prefer" set
// to "smallest", a complete result is a smallest one: to find that is NP-hard (Gold 1978).
// Otherwise size is weighed against how many other strings a model accepts, so that examples
// alone are enough, and the judge ranks the best few. Cost: exponential in the size of the
// result, within a fixed amount of work.
package smallest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/judge"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

var prefer = learn.Option{
	Name: "prefer", Label: "Prefer", Type: learn.Choice, Choices: []string{"compact", "smallest"}, Default: "compact",
	Help: "compact weighs a model's size against how far it goes beyond the examples; smallest goes by size first",
}

// Expression is the learner of small regular expressions.
var Expression = learn.Learner{
	ID:      "expression",
	Title:   "Smallest regular expression",
	Summary: "Tries regular expressions in order of size, which suits a few strings over a few symbols.",
	Paper:   "Valizadeh and Berger (2023), Search-based regular expression inference on a GPU",
	Needs:   learn.Strings,
	Gives:   learn.Expression,
	Options: []learn.Option{prefer, learn.Effort},
	Run: func(task learn.Task) (*learn.Result, error) {
		return run(task, "expression", (*search).searchExpressions)
	},
}

// Automaton is the learner of small DFAs.
var Automaton = learn.Learner{
	ID:      "automaton",
	Title:   "Smallest automaton",
	Summary: "Tries each way to fold the examples into a few states, which suits a few strings over a few symbols.",
	Paper:   "Biermann and Feldman (1972), On the synthesis of finite-state machines from samples of their behavior",
	Needs:   learn.Strings,
	Gives:   learn.DFA,
	Options: []learn.Option{prefer, {
		Name: "max-states", Label: "Most states", Type: learn.Number, Min: 1, Max: maxStates,
		Help: "the most states that the automaton may have, not counting a dead one",
	}, learn.Effort},
	Run: func(task learn.Task) (*learn.Result, error) { return run(task, "automaton", (*search).searchAutomata) },
}

// The work of a search. Examples alone are explained by a small model or by none, and
// each symbol of theirs makes a model dearer to weigh. Counter-examples can force a larger one.
const (
	baseWork     = 5_000_000
	symbolWork   = 20_000
	labelledWork = 60_000_000
)

// run searches on the examples alone, and again with the counter-examples only if the
// result accepts one. So a counter-example that the result rejects changes nothing.
func run(task learn.Task, noun string, find func(*search) (complete bool)) (*learn.Result, error) {
	sample := task.Sample
	if err := checkSize(sample); err != nil {
		return nil, err
	}
	result, err := solve(task, &word.Sample{Alphabet: sample.Alphabet, Positive: sample.Positive}, noun, find)
	if err != nil {
		return nil, err
	}
	if w, wrong := acceptedCounter(sample, result.Language()); wrong {
		say(task, fmt.Sprintf("The best %s for the examples alone accepts the counter-example %s, so the search starts "+
			"again with the counter-examples.", noun, sample.Alphabet.Excerpt(w)), result.Language(), w, step.Refused)
		if result, err = solve(task, sample, noun, find); err != nil {
			return nil, err
		}
	}
	result.Candidates = judge.Distinguish(nil, slices.DeleteFunc(result.Candidates, func(c learn.Candidate) bool {
		m, _ := c.Model.(model.Language)
		_, wrong := acceptedCounter(sample, m)
		return wrong
	}))
	if d, ok := result.Language().(*automaton.DFA); ok && task.Listen != nil {
		tellArcs(task, d)
	}
	say(task, "This "+noun+" explains the sample best, so it is the result.", result.Language(), nil, "")
	return result, nil
}

// acceptedCounter returns the first counter-example that a model accepts, in the order of [word.Compare].
func acceptedCounter(sample *word.Sample, m model.Language) (first word.Word, found bool) {
	for _, e := range sample.Negative {
		if accepts, _ := m.Accepts(nil, e.Word); accepts && (!found || word.Compare(e.Word, first) < 0) {
			first, found = e.Word, true
		}
	}
	return first, found
}

// solve runs one search on the known part of the task's sample.
func solve(task learn.Task, known *word.Sample, noun string, find func(*search) bool) (*learn.Result, error) {
	p, err := newProblem(known)
	if err != nil {
		return nil, err
	}
	s := &search{problem: p, task: task, limit: min(baseWork+symbolWork*int64(p.size), labelledWork)}
	j := judge.New(known)
	if len(known.Negative) > 0 {
		s.limit, j, p.weight = labelledWork, j.Taught(), judge.TaughtShare*judge.Weight
	}
	s.limit *= int64(task.Settings.Int(learn.Effort.Name))
	if task.Settings[prefer.Name] == "smallest" {
		s.unit, p.finite, p.drawn = overriding, true, false
	}
	p.finite = p.finite || task.Settings.Int("max-states") > 0 && len(known.Negative) > 0

	complete := find(s)
	if len(s.kept) == 0 {
		return nil, s.failure(noun, complete)
	}
	// The few models are ranked even if time has run out, but not once the run is cancelled.
	if err := task.Budget.Err(); err != nil && !errors.Is(err, budget.ErrExhausted) {
		return nil, err
	}
	stats := []model.Property{{Key: "models tried", Value: strconv.Itoa(s.tried)}}
	if s.unit != 0 {
		stats = append(stats, model.Property{Key: "size", Value: strconv.Itoa(s.kept[0].size)})
	}
	return &learn.Result{Candidates: s.rank(j), Complete: complete, Stats: stats}, nil
}

func (s *search) failure(noun string, complete bool) error {
	switch {
	case s.task.Budget.Err() != nil:
		return s.task.Budget.Err()
	case complete && s.finite:
		return &learn.Failure{Message: fmt.Sprintf("no %s with at most %s fits the sample", noun,
			word.Counted(s.mostStates(), "state"))}
	}
	return budget.Exhausted("no small " + noun + " that fits the sample was found; more effort may find one")
}

// rank returns the models that are near the best, each in its better form, in the judge's
// order. Those that the search's own prices put well behind come after the others.
func (s *search) rank(j *judge.Judge) []learn.Candidate {
	var first, rest []learn.Candidate
	for _, f := range s.kept {
		switch behind := f.bits - s.kept[0].bits; {
		case behind < tie:
			first = append(first, s.judged(j, f))
		case behind < margin:
			rest = append(rest, s.judged(j, f))
		}
	}
	byBits := func(x, y learn.Candidate) int { return cmp.Compare(x.Bits, y.Bits) }
	slices.SortStableFunc(first, byBits)
	slices.SortStableFunc(rest, byBits)
	return append(first, rest...)
}

// judged returns the form of f that the judge prefers.
func (s *search) judged(j *judge.Judge, f found) (best learn.Candidate) {
	for _, m := range f.forms {
		bits, _ := j.Bits(nil, m) // With no budget there is no error. The judge limits its own work.
		if best.Model == nil || s.unit == 0 && bits < best.Bits {
			best = learn.Candidate{Model: m, Bits: bits}
		}
	}
	return best
}
