package learn

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// Learn checks the task, fills in the defaults and runs the learner.
func (l Learner) Learn(task Task) (*Result, error) {
	if l.Run == nil {
		return nil, fmt.Errorf("the learner %q has no Run", l.ID)
	}
	task, err := l.complete(task)
	if err != nil {
		return nil, err
	}
	return l.Run(task)
}

// Tell checks the task, fills in the defaults, and gives its listener the steps from the sample to m.
func (l Learner) Tell(task Task, m model.Model) error {
	if l.Retell == nil {
		return fmt.Errorf("%s cannot give the steps to a finished model: set the task's Listen and call Learn", l.ID)
	}
	task, err := l.complete(task)
	if err != nil || task.Listen == nil {
		return err
	}
	return l.Retell(task, m)
}

// complete returns a task that has every setting, a sample over its teacher's alphabet, and all that l needs.
func (l Learner) complete(task Task) (_ Task, err error) {
	if task.Settings, err = l.resolve(task.Settings); err != nil {
		return task, err
	}
	if task.Sample, err = l.sampleOf(task); err != nil {
		return task, err
	}
	switch s, needs := task.Sample, l.Needs; {
	case needs.Equivalence && task.Adequate == nil:
		err = word.Errorf(0, "%s needs a teacher to answer its queries", l.ID)
	case needs.Equivalence && s.Outputs != nil && !task.Adequate.Mealy():
		err = &word.Error{Source: word.Examples, Message: "the examples are pairs, but the teacher is not a Mealy machine"}
	case !needs.Examples:
	case len(s.Positive) > 0 && (s.Outputs != nil) != needs.Pairs:
		message := " takes pairs, such as “input -> output”, and these examples have no outputs"
		if s.Outputs != nil {
			message = " does not learn from pairs: choose mealy, fst or ostia, or put -> in double quotes where it is a symbol"
		}
		err = &word.Error{Source: word.Examples, Line: int(s.Positive[0].Line), Message: l.ID + message}
	case needs.Membership && task.Teacher == nil:
		err = word.Errorf(0, "%s needs a teacher to say which other strings are in the language", l.ID)
	case len(s.Positive) == 0:
		err = NoExamples()
	}
	return task, err
}

// sampleOf returns the task's sample, or an empty one, over the alphabet of the teacher that l will ask.
func (l Learner) sampleOf(task Task) (*word.Sample, error) {
	s := cmp.Or(task.Sample, &word.Sample{})
	var alphabet *word.Alphabet
	switch {
	case task.Adequate != nil && (l.Needs.Equivalence || l.Needs.Any):
		alphabet = task.Adequate.Alphabet()
	case task.Teacher != nil && (l.Needs.Membership || l.Needs.Any):
		alphabet = task.Teacher.Alphabet()
	}
	if s.Alphabet == nil {
		given := *s
		given.Alphabet = cmp.Or(alphabet, word.NewAlphabet())
		s = &given
	}
	for _, examples := range [][]word.Example{s.Positive, s.Negative} {
		for _, e := range examples {
			if !within(e.Word, s.Alphabet) || s.Outputs != nil && !within(e.Output, s.Outputs) {
				return nil, &word.Error{
					Source: e.Place().Source, Line: int(e.Line), Message: "an example has a symbol that its alphabet lacks",
				}
			}
		}
	}
	if alphabet == nil || slices.Equal(alphabet.Names(), s.Alphabet.Names()) {
		return s, nil
	}
	if alphabet.Union(s.Alphabet).Len() > alphabet.Len() {
		return nil, word.Errorf(0, "the sample has a symbol that the teacher's alphabet lacks")
	}
	return s.Over(alphabet), nil
}

func within(w word.Word, alphabet *word.Alphabet) bool {
	for _, symbol := range w {
		if uint(symbol) >= uint(alphabet.Len()) {
			return false
		}
	}
	return true
}

// NoExamples returns the error for a sample that has no example.
func NoExamples() error {
	return &word.Error{Source: word.Examples, Message: "there are no examples to learn from"}
}
