package catalog

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
)

// Source returns the place in the plan of the attempt by the given learner that offers a candidate, or -1 if the
// learner has none. A learner may be in the plan several times, with other settings or without the
// counter-examples. All but the last of those are run to find out.
func (s Selection) Source(learner string, is func(learn.Candidate) bool) int {
	last := -1
	for i, attempt := range s.Plan {
		if attempt.Learner.ID != learner {
			continue
		}
		if last >= 0 {
			result, err := s.Replay(last, learn.Task{})
			if err == nil && slices.ContainsFunc(result.Candidates, is) {
				break
			}
		}
		last = i
	}
	return last
}

// Replay runs one attempt of the plan alone, as the selection ran it, and returns its learner's own result.
func (s Selection) Replay(attempt int, task learn.Task) (*learn.Result, error) {
	result, _, err := s.try(s.Plan[attempt], s.Recommend(s.Plan[attempt]), task, budget.Unlimited)
	return result, err
}
