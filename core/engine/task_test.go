package engine

import (
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/word"
)

func TestOnlyALearnerThatWidensIsOfferedAllOfASCII(t *testing.T) {
	const ascii = 97
	letters := func(text string) *word.Alphabet { return word.NewAlphabet(strings.Split(text, "")...) }
	for name, c := range map[string]struct {
		oracle Oracle
		widens bool
		own    *word.Alphabet
		want   int
	}{
		"text":            {Oracle{Text: true}, true, letters("abcdé"), ascii + 1},
		"few symbols":     {Oracle{Text: true}, true, letters("abcd"), 4},
		"another learner": {Oracle{Text: true}, false, letters("abcde"), 5},
		"an oracle":       {Oracle{}, true, letters("abcde"), 5},
		"symbols given":   {Oracle{Text: true, Symbols: []string{"x"}}, true, letters("abcde"), 6},
		"words":           {Oracle{Text: true}, true, word.NewAlphabet("a", "b", "c", "d", "if"), 5},
	} {
		if got := c.oracle.alphabetFor(learn.Learner{Widens: c.widens}, c.own).Len(); got != c.want {
			t.Errorf("%s: %d symbols, want %d", name, got, c.want)
		}
	}
}
