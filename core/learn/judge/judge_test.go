package judge_test

import (
	"math"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/learn/judge"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/convert"
)

func judgeOf(t *testing.T, examples string) *judge.Judge {
	t.Helper()
	s, err := samples.Read(strings.Join(strings.Fields(examples), "\n"), "", map[string]string{"symbols": "text"})
	if err != nil {
		t.Fatal(err)
	}
	return judge.New(s)
}

// read takes a grammar if the text has a rule, and otherwise an expression.
func read(t *testing.T, text string) model.Language {
	t.Helper()
	name := "regexp"
	if strings.Contains(text, "::=") {
		name = "ebnf"
	}
	m, err := format.Read(name, text, nil)
	if err != nil {
		t.Fatal(err)
	}
	return m.(model.Language)
}

func bits(t *testing.T, j *judge.Judge, text string) float64 {
	t.Helper()
	score, err := j.Score(nil, read(t, text))
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%6.1f + %6.1f  %s", score.Model, score.Sample, text)
	return score.Bits()
}

func TestTheMeantModelIsCheapest(t *testing.T) {
	for _, c := range []struct {
		examples string
		models   []string // the meant one first
	}{
		{"ab aabb aaabbb", []string{`S ::= "ab" | "a" S "b"`, `a+b+`, `[ab]+`, `ab|aabb|aaabbb`}},
		{"ab abab ababab", []string{`(ab)+`, `([ab][ab])+`, `(ab){1,3}`, `a[ab]*`}},
		{"a aa aaa", []string{`a+`, `a{1,3}`}},
		{strings.Repeat("a aa aaa ", 10), []string{`a{1,3}`, `a+`}},
		{"2021-03-14 1998-11-30 2005-07-09 2016-10-22 1979-05-26", []string{
			`\d{4}-\d{2}-\d{2}`, `\d+(-\d+)*`, `[0-9-]+`, `\d+-\d+-\d+`, `(19|20)\d\d-\d\d-\d\d`,
		}},
		{"2.5 -31.75 0.08 17 -4 250.0 93", []string{`-?\d+(\.\d+)?`, `[0-9.-]+`}},
		{"page_size min_line_width key has_child sum ftp_host", []string{`[a-z]+(_[a-z]+)*`, `[a-z_]+`}},
		{"0 11 00 101 110 011 1111 0101 1100 1010 000 11011", []string{`(0|10*1)*`, `[01]+`}},
		{"aa bb abba baab aaaa bbaabb abaaba", []string{`S ::= "a" S? "a" | "b" S? "b"`, `([ab][ab])+`, `[ab]+`}},
		{"3+4 (2+5)*6 7*8 ((1)) 9*(2+30) 5 1+6+2 (4)", []string{
			`E ::= [0-9]+ | E [+*] E | "(" E ")"`, `[0-9()+*]+`, `\(*\d+\)*([+*]\(*\d+\)*)*`,
		}},
	} {
		t.Run(c.models[0], func(t *testing.T) {
			j := judgeOf(t, c.examples)
			meant := bits(t, j, c.models[0])
			for _, rival := range c.models[1:] {
				if got := bits(t, j, rival); got <= meant {
					t.Errorf("%s has %v bits, and the meant model %v", rival, got, meant)
				}
			}
		})
	}
}

func TestAModelThatRejectsAnExampleHasNoScore(t *testing.T) {
	for _, text := range []string{`a+`, `S ::= "a" S? "b"`} {
		if got := bits(t, judgeOf(t, "ab ba"), text); !math.IsInf(got, 1) {
			t.Errorf("%s has %v bits", text, got)
		}
	}
}

func TestALanguageCostsTheSameInAnyKind(t *testing.T) {
	for _, c := range []struct {
		examples, text string
		kinds          []model.Kind
	}{
		{"ab aabb aaabbb", `S ::= "ab" | "a" S "b"`, []model.Kind{model.CG, model.RA}},
		{"ha! haha! hahaha!", `(ha)+!`, []model.Kind{model.DFA, model.CFG, model.CG, model.RA}},
	} {
		j := judgeOf(t, c.examples)
		want := bits(t, j, c.text)
		for _, kind := range c.kinds {
			m, err := convert.As(nil, read(t, c.text), kind, convert.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if score, _ := j.Score(nil, m.(model.Language)); math.Abs(score.Bits()-want) > 1 {
				t.Errorf("%s has %v bits, and %v as %s", c.text, want, score.Bits(), kind)
			}
		}
	}
}

func TestDoubt(t *testing.T) {
	for _, c := range []struct{ examples, model, reason, question string }{
		{"ab aabb aaabbb aaaabbbb", `S ::= "a" S? "b"`, "", ""},
		{"a aa aaa aaaa", `a+`, "", ""},
		{"4 17 250 93 68", `\d+`, "", ""},
		{strings.Repeat("on off ", 9), `on|off`, "", ""},
		{"abba", `abba`, "list", "a"},
		{"ab bba aab b baab bab aaa", `[ab]+`, "any string", "a"},
	} {
		j := judgeOf(t, c.examples)
		ranked, _ := j.Rank(nil, []model.Language{read(t, c.model)})
		doubt := j.Doubt(nil, ranked)
		if (doubt == nil) != (c.reason == "") ||
			doubt != nil && (!strings.Contains(doubt.Reason, c.reason) || doubt.Question != c.question) {
			t.Errorf("%s: got %+v, want %q and %q", c.model, doubt, c.reason, c.question)
		}
	}
}
