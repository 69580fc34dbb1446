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
// answers were surprising. If the hypothesis agrees with every answer, it asks nothing. Otherwise it
// confirms those that are contradicted. If one stands, or the hypothesis is nil, it confirms the earliest too, on
// which most was built. It stops at the first that casts doubt on the rest, so call [Teacher.Revise] next.
func (t *Teacher) Audit(b *budget.Budget, hypothesis model.Language) error {
	if t.Steady() || t.election.doubted {
		return nil
	}
	var doubtful []word.Word
	explained := false
	if hypothesis != nil {
		doubtful, explained = t.contradicted(b.Within(auditWork), hypothesis)
	}
	for _, w := range doubtful {
		before, _ := t.Known(w)
		after, err := t.Confirm(b, w)
		if err != nil || t.election.doubted {
			return err
		}
		explained = explained && after != before
	}
	if explained {
		return nil
	}
	return t.confirmEach(b, t.earliest(audited-len(doubtful)))
}

// Review confirms the first n answers, or as many as an audit would, while a learner is still at work.
// If that casts doubt on the rest, it returns [ErrRevised].
func (t *Teacher) Review(b *budget.Budget, n int) error {
	if t.Steady() {
		return nil
	}
	if err := t.confirmEach(b, t.earliest(min(n, audited))); err != nil || !t.Revise() {
		return err
	}
	return ErrRevised
}

// earliest returns the first n words that were asked about.
func (t *Teacher) earliest(n int) (words []word.Word) {
	for w := range t.answers.all {
		if len(words) == n {
			break
		}
		words = append(words, slices.Clone(w))
	}
	return words
}

// confirmEach stops at the first answer that casts doubt on the rest.
func (t *Teacher) confirmEach(b *budget.Budget, words []word.Word) error {
	for _, w := range words {
		if _, err := t.Confirm(b, w); err != nil || t.election.doubted {
			return err
		}
	}
	return nil
}

// contradicted returns some words whose answers a hypothesis contradicts, and whether it has no others.
func (t *Teacher) contradicted(b *budget.Budget, hypothesis model.Language) (words []word.Word, all bool) {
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
	return words, true
}
