package word_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/word"
)

func TestTaggedLinesReadBack(t *testing.T) {
	a := word.NewAlphabet("+V", "+PST", "+", "a").WithNotation(word.Tagged)
	if !a.IsTag(a.Symbol("+V")) || a.IsTag(a.Symbol("+")) || a.IsTag(word.Unknown) {
		t.Error("only +V is a tag")
	}
	for line, want := range map[string]string{
		"go\tV;PST":          "+PST/+V/g/o",
		"go PST;V;V":         "+PST/+V/g/o",
		"go on V PST":        "+PST/+V/g/o/ /o/n",
		"go on":              "g/o/ /o/n",
		"V":                  "V",
		"c++ X;Y":            "+X/+Y/c/+/+",
		"\"q\u0303\tV, FUT":  "+FUT/+V/\"/q/\u0303",
		"a\tV;NOM(3,SG)|x=y": "+NOM(3,SG)/+V/+x=y/a",
	} {
		names := a.Split(line)
		if got := strings.Join(names, "/"); got != want {
			t.Errorf("%q is cut into %s, want %s", line, got, want)
		}
		own := a.Union(word.NewAlphabet(names...))
		if written := own.Format(own.Word(names...)); !slices.Equal(own.Split(written), names) {
			t.Errorf("%q is written as %q, which reads otherwise", line, written)
		}
	}
}
