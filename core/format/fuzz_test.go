package format_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/compare"
	"github.com/gramfold/gramfold/core/word"
)

// FuzzModels checks that what any reader takes is written and read back the same:
// as saved JSON, in its own text form, and in the format that it came in.
func FuzzModels(f *testing.F) {
	for _, c := range cleanFiles {
		if _, err := format.Named(c[0]); err == nil {
			f.Add(c[0], c[1])
			m, _ := format.Read(c[0], c[1], nil)
			for _, name := range []string{"json", "jff", "dot"} {
				if text, err := format.Write(name, m); err == nil {
					f.Add(name, text)
				}
			}
		}
	}
	f.Fuzz(func(t *testing.T, name, file string) { modelReadsBack(t, name, file) })
}

func modelReadsBack(t rapid.TB, name, file string) {
	text, err := word.Decode([]byte(file))
	if err != nil {
		return
	}
	m, err := format.Read(name, text, nil)
	if err != nil {
		return
	}
	for _, name := range []string{"json", format.Own(m.Kind()), name} {
		written, err := format.Write(name, m)
		if err != nil {
			continue // The format cannot hold it, and says so.
		}
		back, err := format.Read(name, written, nil)
		if err != nil {
			t.Fatalf("%v in this .%s:\n%s", err, name, written)
		}
		if differ(m, back) {
			t.Fatalf("another model came of this .%s:\n%s", name, written)
		}
	}
}

func differ(a, b model.Model) bool {
	const work = 20_000
	result, err := compare.Languages(budget.New(4*work, nil), a.(model.Language), b.(model.Language),
		compare.Options{Work: work})
	return err == nil && result.Witness != nil
}

// FuzzSamples checks the same of samples, read as text or as a sheet.
func FuzzSamples(f *testing.F) {
	for _, c := range cleanFiles {
		if _, err := format.Named(c[0]); err != nil {
			f.Add(c[1], c[0] != "txt")
		}
	}
	f.Add("+[a[b c] d]\ne f", false)
	f.Add("(S (N 0))", false)
	f.Add("# read: labels=off\n0 0\n0 000", false)
	f.Add("string,label\nZ+d,+\nd Z,-", true)
	f.Add("string,label\n\";d Z\",-", true)
	f.Fuzz(func(t *testing.T, file string, sheet bool) { sampleReadsBack(t, file, sheet) })
}

func sampleReadsBack(t rapid.TB, file string, sheet bool) {
	text, err := word.Decode([]byte(file))
	var options map[string]string
	if err == nil && sheet {
		text, options, err = samples.ReadSheet("a.csv", text, nil, false)
	}
	if err != nil {
		return
	}
	sample, err := samples.Read(text, "", options)
	if err != nil {
		return
	}
	samples.AsProse(sample, text, "")
	_, _ = samples.ReadTests(text, sample.Alphabet, options) // It may refuse, but not panic.
	written, err := samples.Write("txt", sample)
	if err != nil {
		t.Fatalf("%v", err)
	}
	back, err := samples.Read(written, "", nil)
	if err != nil {
		t.Fatalf("%v in\n%s", err, written)
	}
	same := func(e, f word.Example) bool {
		return slices.Equal(sample.Alphabet.Spell(e.Word), back.Alphabet.Spell(f.Word)) && slices.Equal(e.Shape, f.Shape) &&
			slices.Equal(e.Brackets, f.Brackets) &&
			(sample.Outputs == nil || back.Outputs != nil && slices.Equal(sample.Outputs.Spell(e.Output),
				back.Outputs.Spell(f.Output)))
	}
	if !slices.EqualFunc(sample.Positive, back.Positive, same) || !slices.EqualFunc(sample.Negative, back.Negative, same) {
		t.Fatalf("another sample came of\n%s", written)
	}
}

// Random bytes seldom spell syntax, so this edits the clean files with pieces of it.
func TestEditedFilesReadBack(t *testing.T) {
	pieces := rapid.SampledFrom(append(strings.Fields(`a ab S 0 1 + - ? # , ; `+
		`: :: | * / \ ( ) [ ] { } < > _ -> <- → – ε ϵ " ' ‘ ’ “ ” "a" "\u200b" "\n" FA( BA( start final`), "", "", " ", " ",
		"\t", "\n", "\u0301"))
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.SampledFrom(cleanFiles).Draw(t, "file")
		text := []rune(c[1])
		for range rapid.IntRange(1, 5).Draw(t, "edits") {
			from := rapid.IntRange(0, len(text)).Draw(t, "from")
			to := min(len(text), from+rapid.IntRange(0, 12).Draw(t, "cut")/3)
			text = slices.Replace(text, from, to, []rune(pieces.Draw(t, "piece"))...)
		}
		t.Logf("%s %q", c[0], string(text))
		if _, err := format.Named(c[0]); err == nil {
			modelReadsBack(t, c[0], string(text))
		} else {
			sampleReadsBack(t, string(text), c[0] != "txt")
		}
	})
}
