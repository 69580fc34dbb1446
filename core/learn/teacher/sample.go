package teacher

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/word"
)

// CheckSample asks about the examples and then the counter-examples. It fails at the
// first line that the teacher denies, and denies again.
func (t *Teacher) CheckSample(b *budget.Budget, s *word.Sample) error {
	examples := slices.Concat(s.Positive, s.Negative)
	words := make([]word.Word, len(examples))
	for i, e := range examples {
		words[i] = e.Word
	}
	if err := t.Prefetch(b, words); err != nil {
		return err
	}
	for i, e := range examples {
		positive := i < len(s.Positive)
		member, err := t.Member(b, e.Word)
		if err == nil && member != positive {
			member, err = t.Confirm(b, e.Word)
		}
		if err != nil {
			return err
		}
		if denial := Denial(positive, member); denial != "" {
			if n := t.Votes().Overruled; n > 0 {
				denial += "; the teacher is flaky, and asking again overruled " + word.Counted(n, "answer")
			}
			return &word.Error{Source: e.Place().Source, Line: int(e.Line), Message: word.Excerpt(s.Format(e)) + " " + denial}
		}
	}
	return nil
}

// Denial says how an answer contradicts a line of the sample, or is "" if it does not.
func Denial(example, member bool) string {
	switch {
	case example == member:
		return ""
	case member:
		return "is a counter-example, but the teacher accepts it"
	}
	return "is an example, but the teacher rejects it"
}
