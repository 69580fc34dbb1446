package catalog_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/judge"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/categorial"
)

// auto learns from lines that two spaces separate.
func auto(t *testing.T, examples, counter string) (*learn.Result, string) {
	t.Helper()
	lines := strings.NewReplacer("  ", "\n").Replace
	job, err := engine.Prepare(engine.Host{},
		engine.LearnRequest{Learner: "auto", Examples: lines(examples), CounterExamples: lines(counter)}, engine.Oracle{})
	if err != nil {
		t.Fatal(err)
	}
	result, err := job.Run()
	if err != nil {
		t.Fatal(err)
	}
	return result, job.Pick.Learner
}

func saved(t *testing.T, m model.Model) string {
	t.Helper()
	text, err := engine.Save(m)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

var typed = []struct{ winner, examples, yes, no string }{
	{"flat", "ab  aabb  aaabbb", "aaaaabbbbb", "aab  abab"},
	{"flat", "ab  abab  ababab", "abababab", "aa  abba  ba"},
	{"format", "14/03/2021  30/11/1998  09/07/2005  22/10/2016", "01/01/1970", "14/03  1/03/2021  14/03/20211"},
	{"format", "2.5  -31.75  0.08  17  -4  250.0  93", "-6.125  8", "1.2.3  --1  4."},
	{"format", "10-20  5-7  100-250  1-1000", "33-4", "33  1-2-3"},
	{
		"categorial", "the hen sleeps  the fox sleeps  a hen runs  a fox runs  the hen sees a fox  a fox sees the hen  " +
			"the fox sees a hen  a hen sees the fox", "the hen runs", "a hen  a hen sees a fox runs",
	},
	{"expression", "xyx  xxyxy  yxyxx  yxyxy  yyxyxyy  xxxyxyx  yxxyxxy", "xyxy  yyyxyx", "xxyy  yyy"},
	{"counts", "xyz  xxyyzz  xxxyyyzzz", "xxxxyyyyzzzz", "xxyz  xyzxyz"},
	{"format", "x  y  xx  yy  xxx  yyyy  xxxxx  yyy", "yyyyyyy", "xy  yyx"},
	{"grammar", "3-4  (2-5)/6  7/8  ((1))  9/(2-30)  5  1-6-2  (4)", "((1-2)/3)-44", "(1  1-  (1)(2)"},
	{"grammar", "s  s&t  s|t  !s  !(s&t)  (s|t)&u  s&t&u  !t|!u  ((u))  s|(t&!u)", "t  !(!(s|t))", "(s  s&  s!t"},
}

func TestTheContestFindsWhatWasMeant(t *testing.T) {
	for _, c := range typed {
		result, winner := auto(t, c.examples, "")
		if winner != c.winner {
			t.Errorf("%s: %s won, want %s", c.examples, winner, c.winner)
		}
		m := result.Language()
		for want, texts := range map[bool]string{true: c.yes, false: c.no} {
			for text := range strings.SplitSeq(texts, "  ") {
				if got, _ := m.Accepts(nil, m.Alphabet().Read(text)); got != want {
					t.Errorf("%s: accepts %s is %v", c.examples, text, got)
				}
			}
		}
	}
}

func TestCounterExamplesNarrowAFormat(t *testing.T) {
	result, winner := auto(t, "08:20  13:00  23:59  06:15", "24:00  13:60")
	m := result.Language()
	for text, want := range map[string]bool{"10:47": true, "04:28": true, "99:99": false} {
		if got, _ := m.Accepts(nil, m.Alphabet().Read(text)); got != want {
			t.Errorf("%s won, and accepts %s is %v", winner, text, got)
		}
	}
}

func TestOnlyTheDataDecides(t *testing.T) {
	for _, c := range typed {
		alone, _ := auto(t, c.examples, "")
		lines := strings.Split(c.examples, "  ")
		slices.Reverse(lines)
		labelled := "+ " + strings.Join(lines, "  + ") + "  - " + strings.ReplaceAll(c.no, "  ", "  - ")
		for _, texts := range [][2]string{{c.examples, c.no}, {labelled, ""}} {
			if other, _ := auto(t, texts[0], texts[1]); !judge.Alike(nil, alone.Language(), other.Language()) {
				t.Errorf("%q gave %s, and the examples alone %s", texts, saved(t, other.Language()), saved(t, alone.Language()))
			}
		}
	}
}

func TestACrossLeadsToTheRunnerUpThatWasOffered(t *testing.T) {
	crosses, learners := 0, map[string]bool{}
	for _, examples := range []string{
		"ab  aab  abb", "b  ab  bb  aab", "x1  x22  y3  y45", "abba  aa  baab", "0  00  010",
	} {
		result, _ := auto(t, examples, "")
		for _, offered := range result.Candidates[1:] {
			learners[offered.Learner] = true
			if offered.Witness.Accepted {
				continue
			}
			crosses++
			if next, _ := auto(t, examples, offered.Witness.Text); !judge.Alike(nil, next.Language(), offered.Model) {
				t.Errorf("%s without %s gave %s, not %s", examples, offered.Witness.Text,
					saved(t, next.Language()), saved(t, offered.Model))
			}
		}
	}
	if crosses < 3 || len(learners) < 3 {
		t.Errorf("only %d crosses, and runners-up from %v", crosses, learners)
	}
}

func TestTooFewExamplesAreSaidToBe(t *testing.T) {
	if result, _ := auto(t, "abba  b", ""); result.Doubt == nil || result.Doubt.Question == "" {
		t.Errorf("two strings gave the doubt %+v", result.Doubt)
	}
	for _, c := range typed[:4] {
		if result, _ := auto(t, c.examples, ""); result.Doubt != nil {
			t.Errorf("%s: %s", c.examples, result.Doubt.Reason)
		}
	}
}

func TestSentencesKeepALexicon(t *testing.T) {
	for _, examples := range []string{
		"a man runs  John runs  a man loves Mary",
		"edit save quit  edit edit save quit  edit save edit save quit  edit edit edit save edit save quit",
	} {
		result, _ := auto(t, examples, "")
		if _, ok := categorial.Of(result.Language()); !ok {
			t.Errorf("%s gave %s", examples, saved(t, result.Language()))
		}
	}
}
