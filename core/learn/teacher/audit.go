package teacher

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// auditWork, under a second, bounds the search for answers that a hypothesis contradicts.
	auditWork = 1 << 27
	// audited is how many answers are confirmed. A program that errs once in a
	// thousand gives them all twice alike in one run of 3,000.
	audited = 4000
)

// Audit looks for a flaky program behind a finished hypothesis, for a learner that cannot tell which
// answers were surprising. If the hypothesis agrees with every answer, it asks nothing. Otherwise, or if the
// hypothesis is nil, it confirms those that are contradicted and then the earliest, on which most was built.
// It stops at the first that casts doubt on the rest, so call [Teacher.Revise] next.
func (t *Teacher) Audit(b *budget.Budget, hypothesis model.Language) error {
	if t.Steady() {
		return nil
	}
	var doubtful []word.Word
	if hypothesis != nil {
		var agrees bool
		if doubtful, agrees = t.contradicted(b.Within(auditWork), hypothesis); agrees {
			return nil
		}
	}
	for w := range t.answers.all {
		if len(doubtful) == audited {
			break
		}
		doubtful = append(doubtful, slices.Clone(w))
	}
	for _, w := range doubtful {
		if _, err := t.Confirm(b, w); err != nil || t.election.doubted {
			return err
		}
	}
	return nil
}

// contradicted returns some words whose answers a hypothesis contradicts, and whether it is seen to agree with all.
func (t *Teacher) contradicted(b *budget.Budget, hypothesis model.Language) (words []word.Word, agrees bool) {
	mapping := t.alphabet.Mapping(hypothesis.Alphabet())
	for w, member := range t.answers.all {
		accepted, err := hypothesis.Accepts(b, w.Map(mapping))
		if err != nil || len(words) == audited/2 {
			return words, false
		}
		if accepted != member {
			words = append(words, slices.Clone(w))
		}
	}
	return words, words == nil
}
