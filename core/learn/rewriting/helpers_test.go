package rewriting

import (
	"strings"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model/rewrite"
	"github.com/gramfold/gramfold/core/word"
)

// A tester is a *testing.T or a *rapid.T.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(lines []string) *word.Sample {
	return sure(samples.Read(strings.Join(lines, "\n"), "", nil))
}

func learned(lines []string, settings learn.Settings) *rewrite.Rules {
	return sure(Learner.Learn(learn.Task{Sample: read(lines), Settings: settings})).Language().(*rewrite.Rules)
}

func written(m *rewrite.Rules) string { return sure(format.Write("rules", m)) }

// pairs turns "cat:cats dog:dogs" into lines, and "go:went:V;PST" into a row of a table.
func pairs(text string) (lines []string) {
	for _, item := range strings.Fields(text) {
		if strings.Count(item, ":") == 1 {
			lines = append(lines, strings.Replace(item, ":", " -> ", 1))
		} else {
			lines = append(lines, strings.ReplaceAll(item, ":", "\t"))
		}
	}
	return lines
}

func pairLine(in, out string) string {
	spell := func(w string) string {
		if w == "" {
			return "ε"
		}
		return w
	}
	return spell(in) + " -> " + spell(out)
}

// output returns what the rules make of some symbols, which they need not list.
func output(m *rewrite.Rules, names []string) string {
	wide := m.Widen(names).(*rewrite.Rules)
	return strings.Join(wide.Outputs().Spell(wide.Apply(wide.Alphabet().Word(names...), nil)), "")
}

// expect checks the rules on lines of pairs, or on rows of a table.
func expect(t tester, m *rewrite.Rules, lines []string) {
	t.Helper()
	tests := sure(samples.ReadTestsOf(m, strings.Join(lines, "\n"), nil))
	if len(tests) != len(lines) {
		t.Fatalf("%q was read as %d tests", lines, len(tests))
	}
	for _, test := range tests {
		if got := output(m, test.Names); got != strings.TrimPrefix(test.Output, "ε") {
			t.Fatalf("%q gives %q, want %q, by\n%s", test.Names, got, test.Output, written(m))
		}
	}
}

func words(letters string, shortest, longest int) *rapid.Generator[string] {
	return rapid.StringOfN(rapid.SampledFrom([]rune(letters)), shortest, longest, -1)
}

// drawForm returns a lemma with a few edits anywhere, or now and then an unrelated word.
func drawForm(t *rapid.T, lemma string) string {
	if rapid.IntRange(0, 7).Draw(t, "unrelated") == 7 {
		return words("atxy", 0, 6).Draw(t, "form")
	}
	for range rapid.IntRange(0, 3).Draw(t, "edits") {
		from := rapid.IntRange(0, len(lemma)).Draw(t, "from")
		to := rapid.IntRange(from, min(from+2, len(lemma))).Draw(t, "to")
		lemma = lemma[:from] + words("aitx", 0, 2).Draw(t, "out") + lemma[to:]
	}
	return lemma + rapid.SampledFrom([]string{"", "s", "ta", "ti"}).Draw(t, "ending")
}

func drawPairs(t *rapid.T) (lines []string) {
	for _, lemma := range rapid.SliceOfNDistinct(words("aiktn", 0, 6), 1, 12, rapid.ID).Draw(t, "lemmas") {
		lines = append(lines, pairLine(lemma, drawForm(t, lemma)))
	}
	return lines
}

// drawTable returns rows with gaps among them. Some forms move the start of their lemma to the end, as a word.
func drawTable(t *rapid.T) (lines []string) {
	sets := rapid.SampledFrom([]string{"V;PST", "V;PST;PL", "V;PRS;SG", "V;PRS;PL", "N;PL"})
	for _, lemma := range rapid.SliceOfNDistinct(words("aiktn", 1, 6), 2, 8, rapid.ID).Draw(t, "lemmas") {
		for _, tags := range rapid.SliceOfNDistinct(sets, 1, 3, rapid.ID).Draw(t, "tags") {
			form := drawForm(t, lemma) + rapid.SampledFrom([]string{"a", "i", "n"}).Draw(t, "last")
			if len(lemma) > 4 && rapid.Bool().Draw(t, "moves") {
				form = lemma[2:] + "t " + lemma[:2]
			}
			lines = append(lines, lemma+"\t"+form+"\t"+tags)
		}
	}
	return lines
}

func drawSample(t *rapid.T) []string {
	if rapid.Bool().Draw(t, "table") {
		return drawTable(t)
	}
	return drawPairs(t)
}
