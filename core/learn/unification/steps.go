package unification

import (
	"errors"
	"slices"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/internal/story"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/categorial"
	"github.com/gramfold/gramfold/core/word"
)

// retellOn returns the function that tells how a grammar comes from a sample. A
// k of 0 stands for the option's.
func retellOn(allowed structures, k int) func(learn.Task, model.Model) error {
	return func(task learn.Task, m model.Model) error {
		g, ok := m.(*categorial.Grammar)
		if !ok {
			return errors.New("this learner gives only categorial grammars")
		}
		j, err := newJob(task, allowed)
		if err != nil {
			return err
		}
		s := j.story(max(k, task.Settings.Int("k")))
		s.Result = g
		if j.problem.flat {
			s.Flat = word.FA
			if !g.Unidirectional(word.FA) {
				s.Flat = word.BA
			}
		}
		return s.Tell()
	}
}

// tellFailure tells how the examples at fault come to clash, and returns failure.
func (j *job) tellFailure(k int, failure *learn.Failure) error {
	if j.task.Listen == nil {
		return failure
	}
	s := j.story(k)
	s.Flat = word.FA
	if !j.problem.classes[0].forward {
		s.Flat = word.BA
	}
	if failure.Places != nil {
		unrelated := func(e word.Example) bool { return !slices.Contains(failure.Places, e.Place()) }
		s.Examples = slices.DeleteFunc(s.Examples, unrelated)
		s.CounterExamples = slices.DeleteFunc(s.CounterExamples, unrelated)
	}
	if err := s.Tell(); err != nil {
		return err
	}
	return failure
}

func (j *job) story(k int) story.Story {
	s := story.Story{
		Listen: j.task.Listen, Budget: j.task.Budget, Alphabet: j.problem.alphabet,
		Known: j.problem.grammar(&j.problem.seed), Searched: k != 1 || !j.problem.determined(),
		K: k, Regular: j.problem.regular,
	}
	for _, e := range j.problem.positive {
		s.Examples = append(s.Examples, *e.Example)
	}
	for _, e := range j.problem.negative {
		s.CounterExamples = append(s.CounterExamples, *e.Example)
	}
	if j.task.Settings.Bool("literal") {
		slices.SortStableFunc(s.Examples, func(e, f word.Example) int { return int(e.Line - f.Line) })
	}
	return s
}
