package distributional

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/cfg"
)

func nested(n int) string { return strings.Repeat("a", n) + strings.Repeat("b", n) }

// randomLines returns strings over the first letters, with lengths drawn evenly from a range.
func randomLines(count, letters, least, most int) (lines []string) {
	random := rand.New(rand.NewPCG(1, 1))
	for range count {
		line := make([]byte, least+random.IntN(most-least+1))
		for i := range line {
			line[i] = byte('a' + random.IntN(letters))
		}
		lines = append(lines, string(line))
	}
	return lines
}

// taskOf returns the task of some examples, with a teacher unless the target is nil.
func taskOf(target model.Language, lines ...string) learn.Task {
	task := learn.Task{Sample: must(samples.Read(strings.Join(lines, "\n"), "", nil))}
	if target != nil {
		task.Teacher = teacher.Of(target, task.Sample.Alphabet)
	}
	return task
}

func TestLongExamplesGiveFewRulesForLittleWork(t *testing.T) {
	var ladder []string
	for n := range 100 {
		ladder = append(ladder, nested(n+1))
	}
	for _, c := range []struct {
		name    string
		learner learn.Learner
		task    learn.Task
		rules   int
		work    int64
	}{
		{"one nested example", Congruential, taskOf(anbn, nested(30)), 4, 120e6},
		{"two nested examples", Congruential, taskOf(anbn, nested(24), nested(25)), 4, 95e6},
		{"every nested example", Substitutable, taskOf(nil, ladder...), 3, 35e6},
		{"all strings alike", Substitutable, taskOf(nil, append(randomLines(60, 2, 1, 100), "a", "b", "ab")...), 3, 18e6},
		{"no strings alike", Substitutable, taskOf(nil, randomLines(60, 4, 100, 200)...), 200, 45e6},
	} {
		c.task.Budget = budget.New(budget.Unlimited, nil)
		rules := len(modelOf(c.learner.Learn(c.task)).(*cfg.Grammar).Rules())
		if work := c.task.Budget.Spent(); rules > c.rules || work > c.work {
			t.Errorf("%s, %s: %d rules for %d units of work", c.learner.ID, c.name, rules, work)
		}
	}
}

// The hypothesis for these is wrong, and most of its rules are needed to say how.
func TestDualStaysWithinItsSize(t *testing.T) {
	task := taskOf(palindromes, "aa", "bb", "abba", "baab", "ababa", "abbaabba", "babaabab")
	if rules := len(modelOf(Dual.Learn(task)).(*cfg.Grammar).Rules()); rules > 400 {
		t.Errorf("%d rules", rules)
	}
}

func TestMCFGWork(t *testing.T) {
	task := presentation(markedCopy, 24, nil)
	task.Budget = budget.New(budget.Unlimited, nil)
	must(MCFG.Learn(task))
	if work := task.Budget.Spent(); work > 4e6 {
		t.Errorf("%d units of work", work)
	}
}
