package samples_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/word"
)

func TestFilesAreReadAsTheyStand(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"a", " ", "\t", "\n", "\r", `"`, `\`, "+ ", "- ", "# ", " -> ", "[", "]", ",", "FA(", "/", "ε", "eps", " ×3", "```",
		"# read: symbols=words", "é", "\u200b", "−", "\x01",
	})
	rapid.Check(t, func(t *rapid.T) {
		var texts []string
		for _, file := range rapid.SliceOfN(rapid.SliceOfN(pieces, 0, 6), 1, 5).Draw(t, "files") {
			texts = append(texts, strings.Join(file, ""))
		}
		joined := samples.JoinFiles(texts)
		sample, _, err := samples.ReadData(joined, "", nil)
		if err != nil || len(sample.Positive) != len(texts) {
			t.Fatal(sample, err)
		}
		tests, err := samples.ReadTests(joined, sample.Alphabet, nil)
		if err != nil || len(tests) != len(texts) {
			t.Fatal(tests, err)
		}
		for i, text := range texts {
			e := sample.Positive[i]
			if got := sample.Alphabet.Plain(e.Word); got != text || int(e.Line) != samples.FirstFileLine+i {
				t.Errorf("%q is read as %q, on line %d", text, got, e.Line)
			}
			if word.Compare(sample.Alphabet.Word(tests[i].Names...), e.Word) != 0 {
				t.Errorf("%q is tested as %q", text, tests[i].Names)
			}
		}
	})
}
