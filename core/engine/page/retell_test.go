package page

import (
	"slices"
	"testing"

	"github.com/gramfold/gramfold/core/engine"
)

func TestStepsEndInTheCandidateAskedFor(t *testing.T) {
	for _, learner := range []string{"flat", "categorial"} {
		run := engine.LearnRequest{Learner: learner, Examples: "ab\naabb\naaabbb"}
		candidates := call[LearnResponse](t, engine.Host{}, "learn", run).Candidates
		if len(candidates) < 2 {
			t.Fatalf("%s has no runner-up", learner)
		}
		for _, c := range candidates {
			list := call[StepsResponse](t, engine.Host{}, "steps", StepsRequest{Run: run, Of: c.Model}).Steps
			last := call[StepResponse](t, engine.Host{}, "step", StepRequest{Run: run, Of: c.Model, Index: len(list) - 1})
			if last.Model != c.Model || !slices.ContainsFunc(list, func(s StepSummary) bool { return s.Unification != nil }) {
				t.Errorf("%s: %d steps end in %s, not %s", learner, len(list), last.Model, c.Model)
			}
		}
	}
}
