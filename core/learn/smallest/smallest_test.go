package smallest_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/judge"
	"github.com/gramfold/gramfold/core/learn/smallest"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

var learners = []learn.Learner{smallest.Expression, smallest.Automaton}

type fataler interface{ Fatal(args ...any) }

// read takes lines that spaces separate. An underscore separates the words of a sentence.
func read(t fataler, examples, counters string) *word.Sample {
	lines := strings.NewReplacer(" ", "\n", "_", " ")
	sample, err := format.ReadSample(lines.Replace(examples), lines.Replace(counters), nil)
	if err != nil {
		t.Fatal(err)
	}
	return sample
}

func learned(t fataler, l learn.Learner, task learn.Task) *learn.Result {
	result, err := l.Learn(task)
	if err != nil {
		t.Fatal(l.ID, ": ", err)
	}
	return result
}

func written(m model.Model) string {
	text, _ := format.Write(format.Own(m.Kind()), m)
	return text
}

func nfa(m model.Model) *automaton.NFA {
	acceptor, _ := m.(automaton.Acceptor)
	return acceptor.NFA()
}

func fits(sample *word.Sample, m model.Model) bool {
	fits, _ := judge.New(sample).Fits(nil, nfa(m))
	return fits
}

func TestTheMeantLanguage(t *testing.T) {
	expression, dfa := learners[:1], learners[1:]
	for _, c := range []struct {
		learners                  []learn.Learner
		meant, examples, counters string
	}{
		{learners, "(xy)+", "xy xyxy xyxyxy", ""},
		{learners, "(xy)*", "ε xy xyxy", ""},
		{learners, "ε", "ε", ""},
		{expression, "é+😀", "é😀 éé😀 éééé😀 ééééé😀", ""},
		{learners, "x+|y+", "x y xx yy xxx yyyy xxxxxx yyyyy", ""},
		{learners, "(ab|ba)+", "ab ba abab abba baab baba ababba baabab", ""},
		{dfa, "(abc|de)+", "abc de abcde deabc dede abcabc abcdeabc", ""},
		{learners, "xx?x?", strings.Repeat("x xx xxx ", 12), ""},
		{learners, "x+", "x xx xxx", ""},
		{
			learners, "(x?y)+x?|x",
			strings.Repeat("x y xy yx yy ", 6) + "xyx yxy xyy yyx xyxy yxyyx yyy xyxyx yyxyxy xyyyx yxyxyy xyxyxyx yxyxyyxy", "",
		},
		{expression, "[ab]*aaa[ab]*", "aaa baaa aaab aaaa baaab abaaa aaabb bbaaab aaaba abaaaba", ""},
		{expression, "[ab]*a[ab][ab]", "aaa aab aba abb baab babb aaba bbaba abaaa bbbabb", ""},
		{
			expression, "[ab]*(aa|bb)[ab]*", "aa bb aab abb baa bba abba baab abaa babb aaba ababb",
			"a b ab ba aba bab abab baba",
		},
		{expression, "a[ab]*b|b[ab]*a", "ab ba aab abb baa bba abab baba aabb bbaa abbab", "a b aa bb aba bab abba"},
		{dfa, "b*a(b|ab*a)*", "a ab ba aaa bab abb aaba abaa bbab ababa aaaaa", ""},
		{dfa, "(tik|pur|gol|bad)+", "tik pur gol bad tikpur golbad badtik purpur goltikbad purgolgol", ""},
		{
			dfa, "a(b*a)*|b(a*b)*", "a b aa bb aba bab aaa abba baab abaa babb aabba bbaab ababa bbb",
			"ab ba aab abb baa abab",
		},
		{
			dfa, `"in" ("get"|"put")+ "out"`,
			"in_get_out in_put_out in_get_put_out in_put_put_get_out in_get_get_get_out in_put_get_put_put_out", "in_out",
		},
	} {
		want, err := format.ReadRegex(c.meant)
		if err != nil {
			t.Fatal(err)
		}
		for _, l := range c.learners {
			got := learned(t, l, learn.Task{Sample: read(t, c.examples, c.counters)}).Language()
			if witness, _ := automaton.Difference(nil, nfa(got), want.NFA()); witness != nil {
				t.Errorf("%s gave %s for %s", l.ID, written(got), c.meant)
			}
		}
	}
}

func TestAStateInWhichNoExampleEndsMayBeFinal(t *testing.T) {
	sample := read(t, "a ab abba bbabba aabab babba bbaa bba", "bbb abbb bbba bbbb abbba babbb")
	want, _ := format.ReadRegex("(b?b?a)*b?b?")
	if !slices.ContainsFunc(learned(t, smallest.Automaton, learn.Task{Sample: sample}).Candidates,
		func(c learn.Candidate) bool { return judge.Alike(nil, c.Model, want) }) {
		t.Error("“no three b's in a row” was not offered")
	}
}

func TestLimitsAreStated(t *testing.T) {
	var many []string
	for i := range 2000 {
		many = append(many, strings.Repeat("a", 1+i%50)+strings.Repeat("b", i/50))
	}
	for examples, want := range map[string]string{
		"abcdefghijklm nopqrstuvwxyz": "26 different symbols",
		strings.Repeat("ab", 150):     "an example has 300 symbols",
		strings.Join(many, " "):       "takes at most 20000",
	} {
		for _, l := range learners {
			b := budget.New(budget.Unlimited, nil)
			_, err := l.Learn(learn.Task{Sample: read(t, examples, ""), Budget: b})
			if !errors.Is(err, budget.ErrExhausted) || !strings.Contains(err.Error(), want) || b.Spent() > 0 {
				t.Errorf("%s: got %v after %d units, want %q", l.ID, err, b.Spent(), want)
			}
		}
	}
}

func TestStringsTooLongForTheInfixesAreChecked(t *testing.T) {
	long := strings.Repeat("ab", 90)
	sample := read(t, "ab abab "+long+"c", long+"cc")
	for _, l := range learners {
		for _, c := range learned(t, l, learn.Task{Sample: sample}).Candidates {
			if !fits(sample, c.Model) {
				t.Errorf("%s gave %s", l.ID, written(c.Model))
			}
		}
	}
}

func TestTooFewStatesIsAProvedFailure(t *testing.T) {
	task := learn.Task{Sample: read(t, "aaa aaaaaa", "a aa aaaa aaaaa"), Settings: learn.Settings{"max-states": "2"}}
	var failure *learn.Failure
	if _, err := smallest.Automaton.Learn(task); !errors.As(err, &failure) || !strings.Contains(err.Error(), "2 states") {
		t.Errorf("got %v", err)
	}
	task.Settings["max-states"] = "3"
	if got := nfa(learned(t, smallest.Automaton, task).Language()); got.Len() != 3 {
		t.Errorf("got %s", written(got))
	}
}

func TestABudgetEndsTheSearch(t *testing.T) {
	sample := read(t, "aab baab abaab bbaab aabaab babaab", "")
	for _, l := range learners {
		b := budget.New(100_000, nil)
		if r := learned(t, l, learn.Task{Sample: sample, Budget: b}); r.Complete || !fits(sample, r.Language()) ||
			b.Spent() > 200_000 {
			t.Errorf("%s gave %s after %d units", l.ID, written(r.Language()), b.Spent())
		}
		cancelled := budget.New(budget.Unlimited, func() error { return context.Canceled })
		if _, err := l.Learn(learn.Task{Sample: sample, Budget: cancelled}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", l.ID, err)
		}
	}
}

func TestStepsAndProgress(t *testing.T) {
	sample := read(t, "a b aa ba bb aab bab", "abb babb")
	for _, l := range learners {
		var reasons, last string
		reported := 0
		task := learn.Task{Sample: sample, Listen: func(s step.Step) {
			reasons += s.Reason + "\n"
			if s.Model != nil {
				m, _ := s.Model()
				last = written(m)
			}
		}, Report: func(p learn.Progress) {
			if p.Best == nil {
				return
			}
			reported++
			if best := p.Best().Language(); !fits(sample, best) {
				t.Errorf("%s reported %s", l.ID, written(best))
			}
		}}
		got := written(learned(t, l, task).Language())
		quiet := written(learned(t, l, learn.Task{Sample: sample}).Language())
		if got != quiet || got != last || reported == 0 || !strings.Contains(reasons, "accepts the counter-example “abb”") {
			t.Errorf("%s gave %s, and %s unheard, after %d reports and these steps:\n%s", l.ID, got, quiet, reported, reasons)
		}
	}
}
