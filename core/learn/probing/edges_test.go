package probing_test

import (
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/probing"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/word"
)

func TestEdgeInputs(t *testing.T) {
	for _, l := range []language{
		{name: "only the empty seed", valid: matches(``), seeds: []string{""}},
		{name: "an empty seed", valid: matches(`(?:\d+;)*`), seeds: []string{"", "1;23;"}, heldOut: []string{"4;5;678;"}},
		{name: "one seed", valid: isJSON, seeds: []string{"[1,[2]]"}, heldOut: []string{"[[[30],4],5]"}},
		{
			name: "only white space", valid: matches(`[ \t\n]+`), seeds: []string{" ", "\n\t \n"},
			heldOut: []string{"\t \n\n "},
		},
		{
			name: "unbalanced brackets", valid: matches(`(?:[(\[]\d+,\d+[)\]])+`), seeds: []string{"[1,20)", "(3,4](5,6)[7,8]"},
			heldOut: []string{"(0,1]", "[0,1)(70,8)"},
		},
		{
			name: "closing brackets alone", valid: matches(`(?:\d+\) [a-z]+\n)+`), seeds: []string{"1) tea\n2) milk\n"},
			heldOut: []string{"10) a\n11) b\n12) c\n"},
		},
		{
			name: "CRLF", valid: matches(`(?:[a-z]+: \d+\r\n)+`), seeds: []string{"size: 10\r\n", "a: 1\r\nb: 2\r\n"},
			heldOut: []string{"x: 7\r\ny: 8\r\nz: 900\r\n"},
		},
		{
			name: "not ASCII", valid: matches(`\pL+(?: → \pL+)*`), seeds: []string{"größe → 日本", "é → мир → x"},
			heldOut: []string{"本é → a → öß → им"},
		},
	} {
		t.Run(l.name, func(t *testing.T) {
			o := run(t, l.problem().task())
			o.checkRecall(t, l.valid, l.heldOut)
			o.checkPrecision(t, l.valid)
		})
	}
}

func TestDeepNesting(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	o := run(t, problem{valid: isJSON, seeds: []string{nested(1), nested(50)}}.task())
	o.checkRecall(t, isJSON, []string{nested(2), nested(3), nested(70)})

	_, err := probing.Learner.Learn(problem{valid: isJSON, seeds: []string{nested(10_000)}}.task())
	if err == nil || !strings.Contains(err.Error(), "more than 100 brackets deep") {
		t.Errorf("a seed that is too deep gave %v", err)
	}
}

func TestLongLine(t *testing.T) {
	const item = `{"id":12345,"ok":true},`
	o := run(t, problem{valid: isJSON, seeds: []string{"[" + strings.Repeat(item, 200_000/len(item)) + "0]"}}.task())
	o.checkRecall(t, isJSON, []string{`[{"id":1},2]`})
}

func TestWordSymbols(t *testing.T) {
	valid := matches(`the (?:big )*(?:cat|dog) sleeps(?: and the (?:big )*(?:cat|dog) sleeps)*`)
	a := word.NewAlphabet("the", "big", "cat", "dog", "sleeps", "and")
	words := func(text string) word.Word { return a.Word(strings.Fields(text)...) }
	o := run(t, learn.Task{
		Sample: &word.Sample{Alphabet: a, Positive: []word.Example{
			{Word: words("the cat sleeps")}, {Word: words("the big dog sleeps and the cat sleeps")},
		}},
		Teacher: teacher.New(a, teacher.Func(func(w word.Word) bool { return valid(strings.Join(a.Spell(w), " ")) })),
	})
	o.checkPrecision(t, valid)
	if text := "the dog sleeps and the big big cat sleeps and the dog sleeps"; !accepts(o.grammar, words(text)) {
		t.Errorf("%q is not derived by\n%s", text, o.ebnf)
	}
}

func TestALineThatTheTeacherDeniesIsNamed(t *testing.T) {
	for text, p := range map[string]problem{
		"[1,]": {valid: isJSON, seeds: []string{"[]", "[1,]"}},
		"[2]":  {valid: isJSON, seeds: []string{"[]"}, counter: []string{"[2]"}},
	} {
		if _, err := probing.Learner.Learn(p.task()); err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("got %v, want an error that names %s", err, text)
		}
	}
}
