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
		"text":            {Oracle{Text: true}, true, letters("abcdefé"), ascii + 1},
		"few symbols":     {Oracle{Text: true}, true, letters("abcdef"), 6},
		"another learner": {Oracle{Text: true}, false, letters("abcdefg"), 7},
		"an oracle":       {Oracle{}, true, letters("abcdefg"), 7},
		"an open target":  {Oracle{}, true, word.NewOpenAlphabet("a", "b", "c", "d", "e", "f"), ascii + 1},
		"symbols given":   {Oracle{Text: true, Symbols: []string{"x"}}, true, letters("abcdefg"), 8},
		"words":           {Oracle{Text: true}, true, word.NewAlphabet("a", "b", "c", "d", "e", "f", "if"), 7},
	} {
		if got := c.oracle.alphabetFor(learn.Learner{Widens: c.widens}, c.own).Len(); got != c.want {
			t.Errorf("%s: %d symbols, want %d", name, got, c.want)
		}
	}
}
