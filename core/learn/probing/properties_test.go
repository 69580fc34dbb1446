package probing_test

import (
	"flag"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/model/generate"
	"github.com/gramfold/gramfold/core/step"
)

// TestMain lowers rapid's default, since each case is several whole runs. Give -rapid.checks for more.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.checks", "15"); err != nil {
		panic(err)
	}
	m.Run()
}

// drawBody draws the right side of a rule. It calls the start rule only within brackets, and where it may be left out.
func drawBody(t *rapid.T, depth int) string {
	inner := func() string { return drawBody(t, depth-1) }
	switch rapid.IntRange(0, min(depth, 1)*6).Draw(t, "form") {
	case 1:
		return inner() + " " + inner()
	case 2:
		return "(" + inner() + " | " + inner() + ")"
	case 3:
		return "(" + inner() + ")? " + inner()
	case 4:
		item := inner()
		return fmt.Sprintf("%s (%q %s)*", item, rapid.SampledFrom([]string{",", ";", " "}).Draw(t, "separator"), item)
	case 5:
		return `"(" ` + inner() + ` ")"`
	case 6:
		return rapid.SampledFrom([]string{`"[" s? "]"`, `"{" (s ("," s)?)? "}"`, `"begin " s? " end"`}).Draw(t, "nesting")
	}
	return rapid.SampledFrom([]string{`"let "`, `"nil"`, `"="`, `"+"`, `[0-9]+ "."`, `"$" [a-z]+ " "`}).Draw(t, "token")
}

// grammarProblems draws a small grammar as the teacher, and some of its members.
var grammarProblems = rapid.Custom(func(t *rapid.T) problem {
	rules := "s ::= " + drawBody(t, 3)
	t.Log(rules)
	target := typed(rules)
	options := generate.Options{Seed: fmt.Sprint(rapid.IntRange(0, 9).Draw(t, "seed")), MaxLength: 150}
	seeds := members(t, target, rapid.IntRange(1, 4).Draw(t, "seeds"), options)
	return problem{valid: remembered(parserOf(target)), seeds: seeds}
})

// remembered saves a slow parser from the queries of a second run.
func remembered(valid func(string) bool) func(string) bool {
	answers := map[string]bool{}
	return func(text string) bool {
		if _, ok := answers[text]; !ok {
			answers[text] = valid(text)
		}
		return answers[text]
	}
}

// texts draws texts from pieces that the learner gives a meaning.
var texts = rapid.Map(rapid.SliceOfN(rapid.SampledFrom(append(
	strings.Fields(`a q Z é 0 19 1.5 if then end true " ' \ # // /* */ <a> </a> <b/> < > = : , ; . - + ( ) [ ] { }`),
	" ", "\t", "\n", "\r\n", "\n  ")), 0, 8), func(pieces []string) string { return strings.Join(pieces, "") })

// arbitraryProblems draws a teacher that follows no grammar: it takes a few texts, and a share of all others.
var arbitraryProblems = rapid.Custom(func(t *rapid.T) problem {
	seeds, others := rapid.SliceOfN(texts, 1, 3).Draw(t, "seeds"), rapid.SliceOfN(texts, 0, 3).Draw(t, "others")
	tenths := rapid.SampledFrom([]uint32{0, 0, 1, 5, 9, 10}).Draw(t, "tenths")
	return problem{
		seeds: seeds, more: rapid.SampledFrom([]string{"", "abcdefg", ascii}).Draw(t, "more"),
		valid: func(text string) bool {
			return slices.Contains(seeds, text) || slices.Contains(others, text) ||
				crc32.ChecksumIEEE([]byte(text))%10 < tenths
		},
	}
})

// checkRuns requires of any problem that a run ends, repeats, gives the same grammar to a listener, and may be stopped.
// With a listener no query is asked ahead in a batch, so the queries may differ.
func checkRuns(t *rapid.T, p problem) {
	recorded := func(listen step.Listener) (o outcome, asked []string) {
		q := p
		q.valid = func(text string) bool {
			asked = append(asked, text)
			return p.valid(text)
		}
		task := q.task()
		task.Listen = listen
		o = run(t, task)
		return o, asked
	}
	first, asked := recorded(nil)
	if again, more := recorded(nil); again.ebnf != first.ebnf || !slices.Equal(asked, more) {
		t.Fatalf("%d queries gave\n%sand then %d gave\n%s", len(asked), first.ebnf, len(more), again.ebnf)
	}
	told, _ := recorded(func(s step.Step) {
		if s.Reason == "" {
			t.Fatal("a step has no reason")
		}
	})
	if told.ebnf != first.ebnf {
		t.Fatalf("got\n%sand with a listener\n%s", first.ebnf, told.ebnf)
	}
	limit := rapid.Int64Range(0, first.work-1).Draw(t, "budget")
	if stopAt(t, p.task(), limit).Complete {
		t.Fatalf("a run of %d units is called complete after %d", first.work, limit)
	}
}

func TestAnyGrammar(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkRuns(t, grammarProblems.Draw(t, "problem")) })
}

func TestAnyTeacher(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkRuns(t, arbitraryProblems.Draw(t, "problem")) })
}

// The counter-examples are members of the grammar that was learned without them, which the teacher now refuses.
// Such a hole may lie within a class of tokens, where no edge is at fault. The result must then say so.
func TestCounterExamplesAreRejectedOrNoted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := grammarProblems.Draw(t, "problem")
		valid := p.valid
		for _, text := range members(t, run(t, p.task()).grammar, 6, generate.Options{Seed: "1"}) {
			if !slices.Contains(p.seeds, text) && rapid.Bool().Draw(t, "refused") {
				p.counter = append(p.counter, text)
			}
		}
		p.valid = func(text string) bool { return valid(text) && !slices.Contains(p.counter, text) }
		o := run(t, p.task())
		derived := slices.DeleteFunc(p.counter, func(text string) bool { return !o.derives(text) })
		if noted := strings.Count(strings.Join(o.Notes, " "), "counter-example"); noted != len(derived) {
			t.Fatalf("%q are derived, and the notes are %q", derived, o.Notes)
		}
	})
}

func TestStopAtAnyBudget(t *testing.T) {
	for _, l := range languages {
		t.Run(l.name, func(t *testing.T) {
			for limit := run(t, l.problem().task()).work - 1; limit > 0; limit /= 6 {
				if stopAt(t, l.problem().task(), limit).Complete {
					t.Errorf("a run is called complete after %d units", limit)
				}
			}
		})
	}
}
