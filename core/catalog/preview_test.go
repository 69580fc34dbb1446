package catalog_test

import (
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/catalog"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/judge"
)

// listened runs auto with a listener. It returns the early answers, the work before the first, and the result.
func listened(t *testing.T, examples, counter string) (early []*learn.Result, work int64, last *learn.Result) {
	t.Helper()
	lines := strings.NewReplacer("  ", "\n").Replace
	job, err := engine.Prepare(engine.Host{},
		engine.LearnRequest{Learner: "auto", Examples: lines(examples), CounterExamples: lines(counter)}, engine.Oracle{})
	if err != nil {
		t.Fatal(err)
	}
	start := job.Selection.Start
	job.Selection.Start = func(l learn.Learner, pick *catalog.Recommendation, task learn.Task) (*learn.Result, error) {
		result, err := start(l, pick, task)
		if early == nil {
			work += task.Budget.Spent()
		}
		return result, err
	}
	job.Report = func(p learn.Progress) {
		if p.Best == nil {
			return
		}
		early = append(early, p.Best())
		if fits, _ := judge.New(job.Sample).Fits(nil, early[len(early)-1].Language()); !fits {
			t.Errorf("%s: an early answer does not fit", examples)
		}
	}
	if last, err = job.Run(); err != nil {
		t.Fatal(err)
	}
	return early, work, last
}

func TestTheFirstAnswerIsEarlyAndChangesNoResult(t *testing.T) {
	samples := [][2]string{{"ab  abab  ababab", "aabb"}, {"10-20  5-7  100-250", "33"}}
	for _, c := range typed {
		samples = append(samples, [2]string{c.examples})
	}
	for _, c := range samples {
		early, work, last := listened(t, c[0], c[1])
		if len(early) != 1 || work > 3_000_000 { // A whole search by flat or format takes more.
			t.Errorf("%s: %d early answers, the first after %d units of work", c[0], len(early), work)
		}
		if silent, _ := auto(t, c[0], c[1]); saved(t, silent.Language()) != saved(t, last.Language()) {
			t.Errorf("%s: a listener changes the result", c[0])
		}
	}
}

func TestTheFirstAnswerFindsNestingAndCounts(t *testing.T) {
	for _, examples := range []string{
		"{}  {3}  {1;2}  {{5};{6;7}}  {8;9;0}  {{}}  {4;{2;{1}}}", "xyz  xxyyzz  xxxyyyzzz",
	} {
		if early, _, last := listened(t, examples, ""); !judge.Alike(nil, early[0].Language(), last.Language()) {
			t.Errorf("%s: the first answer is not the last", examples)
		}
	}
}
