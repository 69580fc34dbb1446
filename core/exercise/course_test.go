package exercise_test

import (
	"os"
	"testing"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/exercise"
	"github.com/gramfold/gramfold/core/link"
)

func typed(text string) exercise.Answer { return exercise.Answer{Text: text} }

func modelled(format, text string) exercise.Answer {
	return exercise.Answer{Format: format, Text: text}
}

func labelled(examples, counter string) exercise.Answer {
	return exercise.Answer{Text: examples, Counter: counter}
}

func fullBudget() *budget.Budget { return budget.New(exercise.Work, nil) }

// courseAnswers holds, by title, a right answer and a mistake that a student might make.
var courseAnswers = map[string][2]exercise.Answer{
	"A prefix tree": {
		modelled("fsa", "start 0\nfinal A AB BA BAB\n0 a -> A\nA b -> AB\n0 b -> B\nB a -> BA\nBA b -> BAB"),
		modelled("fsa", "start 0\nfinal AB BAB\n0 a -> A\nA b -> AB\n0 b -> B\nB a -> BA\nBA b -> BAB"),
	},
	"Two states, endless strings": {
		modelled("fsa", "start even\nfinal even\neven a -> odd\nodd a -> even\neven b -> even\nodd b -> odd"),
		modelled("fsa", "start even\nfinal even\neven a -> odd\nodd a -> even\neven b -> even"),
	},
	"One string is enough":       {typed("baab"), typed("abab")},
	"The first merge that fits":  {typed("merge with a"), typed("merge with ε")},
	"Teach RPNI to alternate":    {labelled("ε\nab", "a"), labelled("ε\nab\nabab", "")},
	"Teach RPNI to count":        {labelled("aaa", "a"), labelled("aaa", "aa")},
	"Windows of two symbols":     {typed("aabb"), typed("aab")},
	"Deterministic backwards":    {typed("merge with a"), typed("merge with ac")},
	"No counter-examples needed": {typed("ac\nabac"), typed("abac")},
	"Ask your own questions": {
		{
			Format: "re", Text: "(a*b)+", Queries: []exercise.Query{
				{Text: "ε"}, {Text: "a"}, {Text: "b"}, {Text: "ba"}, {Text: "bb"},
			},
		},
		{Format: "re", Text: "a*b(a|b)*", Queries: []exercise.Query{{Text: "ε"}, {Text: "a"}, {Text: "b"}}},
	},
	"Fill the table of L*": {typed("0 0 0 1 0"), typed("1 0 0 1 0")},
	"A third state":        {modelled("re", "b?(ab?)*"), modelled("re", "a*b?a*")},
	"A first lexicon": {
		modelled("cg", "John, Mary: T\nruns: T\\S\nfast: S\\S"),
		modelled("cg", "John, Mary: T\nruns: T\\S\nfast: T\\T"),
	},
	"Unify two categories": {typed("x1 = x3\nx2 = x5"), typed("x3 = x1")},
	"Teach with structures": {
		typed("BA(FA(the, dog), sleeps)\nBA(FA(the, FA(big, FA(big, cat))), sleeps)"),
		typed("BA(FA(the, cat), sleeps)\nBA(FA(the, FA(big, dog)), sleeps)"),
	},
	"An edge that calls a state": {
		modelled("ra", "start S\nfinal F\nS a -> P\nP b -> F\nP <S> -> Q\nQ b -> F"),
		modelled("ra", "start S\nfinal F\nS a -> P\nP b -> F\nP <S> -> F"),
	},
	"A state merges with an edge":  {typed("x1 = x3/x2"), typed("x1 = x3")},
	"Recursion from plain strings": {typed("ab\naabb\naaabbb"), typed("ab\naabb")},
	"Strings that share a context": {typed("c\naca\nbcb"), typed("c\nabcba")},
	"Too quick to substitute":      {typed("aababb"), typed("abab")},
	"Pieces and contexts":          {typed("1 1 0 1 0 0 1 0"), typed("0 0 0 0 0 0 0 0")},
	"Two kinds of bracket":         {typed("abcd"), typed("aabb")},
	"Be the learner":               {modelled("cfg", "S -> c | a S B\nB -> b b"), modelled("cfg", "S -> c | a S | S b b")},
	"The shortest description":     {modelled("re", "(aa|bb)*"), modelled("re", "(a|b)*")},
	"Too long to list":             {typed("aaaaab"), typed("aab")},
	"Chance, or a rule?":           {typed("aa\naaaa\naaaaaa"), typed("aa\naaaa")},
}

func readCourse(tb testing.TB) exercise.Set {
	tb.Helper()
	text, err := os.ReadFile("../../static/course.json")
	if err != nil {
		tb.Fatal(err)
	}
	course, err := exercise.ReadSet(string(text))
	if err != nil || len(course.Items) != len(courseAnswers) {
		tb.Fatalf("%d exercises and %d answers: %v", len(course.Items), len(courseAnswers), err)
	}
	return course
}

func TestCourseTellsRightFromWrong(t *testing.T) {
	for _, e := range readCourse(t).Items {
		t.Run(e.Title, func(t *testing.T) {
			if len(e.Hints) < 2 {
				t.Error("the hints are not staged")
			}
			for i, answer := range courseAnswers[e.Title] {
				mark, err := exercise.Grade(fullBudget(), e, answer)
				if err != nil || mark.Error != nil || answer.Text == "" || (mark.Score == 100) != (i == 0) {
					t.Errorf("%q scores %d: %s (%v)", answer.Text, mark.Score, mark.Summary, err)
				}
			}
		})
	}
}

// hinted holds, by title, what the lesson and hints lead to, in the ways that a student types it.
var hinted = map[string][]string{
	"A prefix tree": {
		"start ε\nfinal a ab ba bab\nε a -> a\nε b -> b\na b -> ab\nb a -> ba\nba b -> bab",
		"start e\nfinal a, ab, ba, bab\ne a -> a\ne b -> b\na b -> ab\nb a -> ba\nba b -> bab\n",
	},
	"Two states, endless strings": {"start even\nfinal even\neven a->odd\nodd a->even\neven b->even\nodd b->odd"},
	"One string is enough":        {"aab", "a a b", "aab\n"},
	"The first merge that fits":   {"merge with a"},
	"Teach RPNI to alternate":     {"+ ab\n- b", "+ eps\n+ ab\n- a"},
	"Teach RPNI to count":         {"+ aaa\n- a"},
	"Windows of two symbols":      {"aabb", "a a b b"},
	"Deterministic backwards":     {"merge with a"},
	"No counter-examples needed":  {"ac\nabac\n"},
	"Ask your own questions": {
		"(a|b)*b", "(a+b)*b", "start no\nfinal yes\nno a -> no\nno b -> yes\nyes a -> no\nyes b -> yes",
	},
	"Fill the table of L*": {"0 0 0 1 0"},
	"A third state": {
		"(a|ba)*(b|ε)", "start p\nfinal p q\np a -> p\np b -> q\nq a -> p\nq b -> dead\ndead a, b -> dead",
	},
	"A first lexicon": {
		"John: T\nMary: T\nruns: T\\S\nfast: S\\S", "John:T\nMary:T\nruns:T\\S\nfast:(T\\S)\\(T\\S)",
	},
	"Unify two categories":         {"x1 = x3\nx2 = x5", "x3=x1, x5=x2"},
	"Teach with structures":        {"BA(FA(the, cat), sleeps)\nBA(FA(the,FA(big,FA(big,dog))),sleeps)"},
	"An edge that calls a state":   {"start S\nfinal F\nS a -> P\nP b -> F\nP <S> -> Q\nQ b -> F"},
	"A state merges with an edge":  {"x1 = x3/x2", "x1=x3/x2"},
	"Recursion from plain strings": {"ab\naabb\naaabbb"},
	"Strings that share a context": {"c\naca\nbcb"},
	"Too quick to substitute":      {"aababb"},
	"Pieces and contexts":          {"1 1 0 1 0 0 1 0"},
	"Two kinds of bracket":         {"abcd", "acdb"},
	"Be the learner": {
		"S -> a S b b | c", "S -> aSbb | c", "S->c\nS->aSbb", "S → a S b b | c", `S ::= "a" S "b" "b" | "c"`,
	},
	"The shortest description": {"(aa|bb)*", "(aa+bb)*"},
	"Too long to list":         {"aaaaab", "aaaaaaab"},
	"Chance, or a rule?":       {"aa\naaaa\naaaaaa"},
}

func TestCourseHintsLeadToFullMarksWhateverTheMenuSays(t *testing.T) {
	for _, e := range readCourse(t).Items {
		posed, err := exercise.Pose(fullBudget(), e)
		if err != nil || hinted[e.Title] == nil {
			t.Fatalf("%s has no hinted answer (%v)", e.Title, err)
		}
		for _, text := range hinted[e.Title] {
			for _, menu := range append(posed.Formats, "") {
				if mark, err := exercise.Grade(fullBudget(), e, modelled(menu, text)); mark.Score != 100 {
					t.Errorf("%s: %q as %q scores %d: %s (%v)", e.Title, text, menu, mark.Score, mark.Summary, err)
				}
			}
		}
	}
}

func TestAGuessIsRecognisedAsAnAnswerIs(t *testing.T) {
	guesses := []exercise.Query{{Format: "fsa", Text: "S -> a S b | c"}, {Format: "re", Text: "S -> a S b b | c"}}
	replies, err := exercise.Ask(fullBudget(), readCourse(t).Items[22], guesses)
	if err != nil || replies[0].Text != "acb" || !replies[1].Right {
		t.Errorf("got %+v, %v", replies, err)
	}
}

func TestAnAnswerThatIsRightAsNamedIsNotReadAgain(t *testing.T) {
	e := exercise.Exercise{Kind: exercise.Build}
	e.Target = link.Source{Format: "re", Text: "a->b"}
	// The second has a symbol that the target lacks, and reads as a grammar too.
	for _, text := range []string{"a->b", "a->b|c∅"} {
		marked(t, e, modelled("re", text), 100, "")
	}
	e.Limits.Form = exercise.Expression
	marked(t, e, modelled("re", "S -> a S | b"), 0, "must be a regular expression")
}

func TestCourseCanBeSolvedInEveryVariant(t *testing.T) {
	course := readCourse(t)
	for i, written := range course.Items {
		seeds := []string{""}
		if written.Rename || written.Alternatives != nil {
			seeds = append(seeds, "1", "2", "3", "4", "5")
		}
		for _, seed := range seeds {
			e, err := course.Variant(i, seed)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := exercise.Pose(fullBudget(), e); err != nil {
				t.Errorf("%s: %v", e.Title, err)
			}
			v, err := exercise.Vet(fullBudget(), e)
			if err != nil || v.Solvable != exercise.Solvable {
				t.Errorf("%s, seed %q: %s (%v)", e.Title, seed, v.Reason, err)
				continue
			}
			if mark, err := exercise.Grade(fullBudget(), e, *v.Solution); mark.Score != 100 {
				t.Errorf("%s, seed %q: the solution scores %d (%v)", e.Title, seed, mark.Score, err)
			}
		}
	}
}

func BenchmarkCourse(b *testing.B) {
	for _, e := range readCourse(b).Items {
		b.Run(e.Title, func(b *testing.B) {
			for b.Loop() {
				if _, err := exercise.Grade(fullBudget(), e, courseAnswers[e.Title][0]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
