package exercise_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/catalog"
	"github.com/gramfold/gramfold/core/exercise"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/link"
)

func teaching(learner, target string, limits exercise.Limits) exercise.Exercise {
	return exercise.Exercise{
		Kind: exercise.Teach, Learner: learner, Limits: limits,
		Problem: exercise.Problem{Target: link.Source{Format: "re", Text: target}},
	}
}

func predicting(learner, sample, counter string, step int) exercise.Exercise {
	return exercise.Exercise{
		Kind: exercise.Predict, Learner: learner, Problem: exercise.Problem{Sample: sample, Counter: counter, Step: step},
	}
}

func discovering(target string, queries int) exercise.Exercise {
	e := teaching("", target, exercise.Limits{Queries: queries})
	e.Kind = exercise.Discover
	return e
}

func questions(texts ...string) (log []exercise.Query) {
	for _, text := range texts {
		log = append(log, exercise.Query{Text: text})
	}
	return log
}

// marked checks an answer's score and summary. A score of -1 is any below 100.
func marked(t *testing.T, e exercise.Exercise, answer exercise.Answer, score int, says string) exercise.Mark {
	t.Helper()
	mark, err := exercise.Grade(fullBudget(), e, answer)
	if err != nil || mark.Score != score && (score >= 0 || mark.Score == 100) || !strings.Contains(mark.Summary, says) {
		t.Errorf("%.80q: got %d, %q, %v; want %d, %q", answer.Text, mark.Score, mark.Summary, err, score, says)
	}
	return mark
}

func TestTeachMarksWhatTheLearnerMakes(t *testing.T) {
	e := teaching("rpni", "(ab)*", exercise.Limits{Examples: 3})
	marked(t, e, labelled("ε\nab", "a"), 100, "Right")
	marked(t, e, typed("\uFEFF+ λ\r\n+ a b\r\n+ ab\r\n- a\r\n"), 100, "Right")
	marked(t, e, labelled("ε\nab\nabab", "a"), 50, "too large")
	marked(t, e, labelled("ab\nba", "a"), 0, "“ba” is not in it")
	marked(t, e, labelled("ab", "abab"), 0, "no counter-example")
	marked(t, e, labelled("ab", "c"), 0, "“c” is not one of the symbols")
	marked(t, e, labelled("", "a"), 0, "no examples")
	if mark := marked(t, e, typed("ab"), -1, "too far"); mark.Model == "" || len(mark.Findings) == 0 {
		t.Errorf("the learner's result is not shown: %+v", mark)
	}
	marked(t, teaching("reversible", "a*", exercise.Limits{Symbols: 2}), typed("a\naa"), 50, "")
}

func TestTeachChecksStructures(t *testing.T) {
	e := teaching("rigid", "", exercise.Limits{})
	e.Target = link.Source{Format: "cg", Text: "a: S/B\nb: B"}
	marked(t, e, typed("FA(a, b)"), 100, "Right")
	marked(t, e, typed("BA(a, b)"), 0, "not one of its structures")

	// The learner gets a student's brackets.
	e = teaching("categorial", "abc", exercise.Limits{})
	e.Settings = learn.Settings{"k": "1"}
	if left, right := marked(t, e, typed("[[a b] c]"), 100, ""), marked(t, e, typed("[a [b c]]"), 100,
		""); left.Model == right.Model {
		t.Errorf("both give %s", left.Model)
	}
}

func TestVetOfLearnersExercises(t *testing.T) {
	for _, c := range []struct {
		exercise exercise.Exercise
		want     exercise.Solvability
		says     string
	}{
		{teaching("edsm", "(a|b)*abb", exercise.Limits{}), exercise.Solvable, "teaches it"},
		{teaching("regular", "(b|ab|aab)*(a|aa)?", exercise.Limits{Examples: 2}), exercise.Solvable, "teaches it"},
		{teaching("rpni", "(a|b)*abb", exercise.Limits{Examples: 2}), exercise.Unsettled, "over the limit"},
		{teaching("testable", "(aa)+", exercise.Limits{}), exercise.Unsolvable, "outside this learner’s class"},
		{teaching("flat", "a*", exercise.Limits{}), exercise.Unsolvable, "empty string"},
		{predicting("rpni", "a\naa", "", 99), exercise.Unsolvable, "is step 2"},
		{predicting("rigid", "FA(a, b)", "", 0), exercise.Unsolvable, "no merge"},
		{discovering("(a|b)*abb", 40), exercise.Solvable, "finds the language"},
		{discovering("(a|b)*abb", 2), exercise.Unsettled, "clues"},
	} {
		v, err := exercise.Vet(fullBudget(), c.exercise)
		if err != nil || v.Solvable != c.want || !strings.Contains(v.Reason, c.says) {
			t.Errorf("%s %s: got %s, %q, %v", c.exercise.Learner, c.exercise.Target.Text, v.Solvable, v.Reason, err)
		}
	}
	unknownOption := teaching("rpni", "a", exercise.Limits{})
	unknownOption.Settings = learn.Settings{"k": "2"}
	for _, e := range []exercise.Exercise{
		teaching("lstar", "a", exercise.Limits{}), teaching("auto", "a", exercise.Limits{}), teaching("ostia", "a",
			exercise.Limits{}), unknownOption,
	} {
		if _, err := exercise.Pose(fullBudget(), e); err == nil {
			t.Errorf("%s can be taught", e.Learner)
		}
	}
}

func TestPredictAMerge(t *testing.T) {
	e := predicting("rpni", "ab\naab\naaab", "b\na", 5)
	marked(t, e, typed("merge with a"), 100, "no counter-example forbids it")
	marked(t, e, typed(" a\r\n"), 100, "")
	marked(t, e, typed("λ"), 0, "the counter-example “b” would end in the same state as the example “aab”")
	marked(t, e, typed("Keep it apart."), 0, "does merge")
	marked(t, e, typed("ab"), 0, "cannot be read")
	marked(t, predicting("rpni", "aa\nb", "a", 4), typed("merge with ε"), 100, "")
	marked(t, predicting("rpni", "ba\nab", "a\nε", 0), typed("keep"), 0, "does merge")
	marked(t, predicting("testable", "aab", "", 3), typed("ε"), 0, "last k−1 symbols")
	// Three final states must become one, in any order.
	e = predicting("reversible", "a\nb\nc", "", 0)
	marked(t, e, typed("a"), 100, "both are final")
	marked(t, e, typed("c"), 100, "order makes no difference")
	marked(t, e, typed("ε"), 0, "Nothing yet forces")
}

func TestPredictAUnifier(t *testing.T) {
	// The categories are (S/x2)/x1 and (S/x5)/x3, and x4 is elsewhere.
	e := predicting("rigid", "FA(FA(a, man), runs)\nFA(FA(a, cat), BA(runs, fast))", "", 0)
	for _, right := range []string{
		"x5 = x2\nx3 = x1", "x1 := x3; x5 -> x2", "{x₂ ↦ x₅, x₃ ↦ x₁}", "x1=y, x3=y, x2=z, x5=z",
	} {
		marked(t, e, typed(right), 100, "Right")
	}
	for _, special := range []string{
		"x5=x1, x3=x1, x2=x1", "x5=S, x2=S, x3=x1", "x5=x4, x2=x4, x3=x1", "x5=x2, x3=x1, x1=y/z",
	} {
		marked(t, e, typed(special), 60, "not the most general")
	}
	marked(t, e, typed("x5 = x2"), 30, "still differ")
	marked(t, e, typed("x5 = x2\nx2 = x5"), 30, "still differ")
	marked(t, e, typed("x5 = x1"), 0, "still differ")
	marked(t, e, typed("(S/x2)/x1 = (S/x5)/x3"), 0, "not a variable")
	marked(t, e, typed("x1 = x1/x3"), 0, "contains it")
	marked(t, e, typed("x1 = S\nx1 = S/S"), 0, "second value")
	marked(t, e, typed("clash"), 0, "do have a unifier")
	marked(t, e, typed("x5 = x2\nx3 = (x1"), 0, "line 2")

	e = predicting("rigid", "FA(a, b)\nBA(c, a)", "", 0)
	marked(t, e, typed("Clash."), 100, "clash")
	marked(t, e, typed("x1 = x2"), 0, "still differ")

	var doubling strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&doubling, "y%d = y%d/y%[2]d\n", i, i+1)
	}
	marked(t, e, typed(doubling.String()), 0, "within the budget")
}

func TestPredictCells(t *testing.T) {
	e := teaching("lstar", "(a|b)*ab", exercise.Limits{})
	e.Kind, e.Step = exercise.Predict, 6
	posed, err := exercise.Pose(fullBudget(), e)
	if err != nil {
		t.Fatal(err)
	}
	var answer []string
	for _, row := range posed.Puzzle.Table.Rows {
		for j, cell := range row.Cells {
			if member := strings.HasSuffix(strings.ReplaceAll(row.Label+posed.Puzzle.Table.Columns[j], "ε", ""),
				"ab"); cell == "?" {
				answer = append(answer, map[bool]string{true: "1", false: "0"}[member])
			}
		}
		if row.Class != "" {
			t.Errorf("the class of %s gives its cells away", row.Label)
		}
	}
	marked(t, e, typed(strings.Join(answer, "\n")), 100, "5 of 5")
	marked(t, e, typed("0001?"), 80, "4 of 5")
	marked(t, e, typed("0, 0, 0, 0, 0"), 60, "row aa, column b")
	marked(t, e, typed("1 1 1 1 1"), 0, "1 of 5")
	marked(t, e, typed("0 0"), 0, "this answer has 2")
}

func TestEveryLearnerOfStringsCanBePredicted(t *testing.T) {
	// The steps of these searches are guesses for the judge, and none follows from the one before.
	searches := []string{"format", "counts", "automaton", "grammar", "probing"}
	// Those of probabilities decide by counts, which a question does not show.
	exempt := slices.Concat(searches, []string{"alergia", "history"})
	for _, learner := range catalog.Learners() {
		if learner.Needs == learn.Anything || learner.Needs == learn.Pairs || slices.Contains(exempt, learner.ID) {
			continue
		}
		e := teaching(learner.ID, "a+b", exercise.Limits{})
		e.Kind, e.Sample = exercise.Predict, "ab\naab\naaab"
		for e.Step = 1; e.Step < 12; e.Step++ {
			v, err := exercise.Vet(fullBudget(), e)
			if err != nil || v.Solvable != exercise.Solvable {
				if err != nil || e.Step == 1 {
					t.Errorf("%s: %s %v", learner.ID, v.Reason, err)
				}
				break
			}
			marked(t, e, *v.Solution, 100, "Right")
		}
	}
}

func TestDiscoverAnswersWithinItsLimit(t *testing.T) {
	e := discovering("a*b", 4)
	log := append(questions("a b", "λ"), exercise.Query{Format: "re", Text: "a*b*"},
		exercise.Query{Format: "re", Text: "b|aa*b"})
	replies, err := exercise.Ask(fullBudget(), e, log)
	if want := []exercise.Reply{{Text: "ab", Accepted: true}, {Text: "ε"}, {Text: "ε"}, {Right: true}}; err != nil ||
		!slices.Equal(replies, want) {
		t.Errorf("got %v, %v", replies, err)
	}
	for _, refused := range [][]exercise.Query{append(log, log[0]), questions("c"), questions("a\nb")} {
		if _, err := exercise.Ask(fullBudget(), e, refused); err == nil {
			t.Errorf("%v is answered", refused)
		}
	}
	if _, err := exercise.Ask(fullBudget(), teaching("rpni", "a", exercise.Limits{}), log[:1]); err == nil {
		t.Error("an exercise of another kind answers queries")
	}
}

func TestDiscoverChecksTheLogAgain(t *testing.T) {
	e := discovering("a*b", 3)
	guess := func(text string, log ...string) exercise.Answer {
		return exercise.Answer{Format: "re", Text: text, Queries: questions(log...)}
	}
	marked(t, e, guess("a*b", "a", "b", "ab"), 100, "")
	marked(t, e, guess("a*b", "a", "b", "ab", "aab"), 50, "too many questions")
	marked(t, e, guess("a*b", "c"), 0, "log of questions")
	if mark := marked(t, e, guess("ab", "a"), -1, "2 questions left"); len(mark.Findings) > 0 {
		t.Errorf("a wrong answer is a free question: %v", mark.Findings)
	}
	if mark := marked(t, e, guess("ab", "aaab"), -1, "2 questions left"); len(mark.Findings) != 1 ||
		mark.Findings[0].Text != "aaab" {
		t.Errorf("the log's own evidence is not shown: %v", mark.Findings)
	}
	if mark := marked(t, e, guess("ab", "a", "aa", "ab"), -1, ""); len(mark.Findings) == 0 ||
		mark.Findings[0].Text != "b" {
		t.Errorf("no feedback once the questions are spent: %v", mark.Findings)
	}
}
