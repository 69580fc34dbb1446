package samples_test

import (
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/word"
)

func TestProseReadsAsItsWriterMeantIt(t *testing.T) {
	for _, c := range [][3]string{
		{"The cat sleeps.|A dog sees the cat.|John sees a dog!", "on", "John a cat dog sees sleeps the"},
		{"Bill runs|John sees Bill|John pays the bill", "on", "Bill John bill pays runs sees the"},
		{"coin? tea!|coin? coffee!", "", "coffee! coin? tea!"},
		{"The cat runs.|see the cat", "", "The cat runs. see the"},
		{`"The" cat "runs."|see the cat.`, "on", "The cat runs. see the"},
		{"An b.|b an", "", "An an b b."},
		{"An b.|b an", "on", "an b"},
		{"The cat runs.|see the cat", "off", "The cat runs. see the"},
		{"come at six p.m.|come now .", "on", ". at come now p.m. six"},
	} {
		text, options := strings.ReplaceAll(c[0], "|", "\n"), map[string]string{"prose": c[1]}
		sample, err := samples.Read(text, "", options)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(sample.Alphabet.Names(), " "); got != c[2] {
			t.Errorf("%q has the symbols %s, want %s", c[0], got, c[2])
		}
		tests, err := samples.ReadTests(text, sample.Alphabet, options)
		if err != nil {
			t.Fatal(err)
		}
		for i, test := range tests {
			if word.Compare(sample.Alphabet.Word(test.Names...), sample.Positive[i].Word) != 0 {
				t.Errorf("%q: line %d is tested as %q", c[0], i+1, test.Names)
			}
		}
	}
}

func TestOnlyPlainSentencesPassForProse(t *testing.T) {
	for _, c := range [][3]string{
		{"The cat runs.|see the cat", "", "“The” is “the” and “runs.” is “runs”"},
		{"the cat runs.", "runs the cat", "“runs.” is “runs”"},
		{"the cat runs.", "the cat runs", ""},
		{"+ The cat runs.|+ see the cat", "", "“The” is “the” and “runs.” is “runs”"},
		{`"The" cat "runs."|see the cat`, "", ""},
		{"BA(John, runs.)", "", ""},
		{"coin? tea!|coin? coffee!", "", ""},
		{"An b.|b an", "", ""},
	} {
		text := strings.ReplaceAll(c[0], "|", "\n")
		sample, err := samples.Read(text, c[1], nil)
		if err != nil {
			t.Fatal(err)
		}
		if plain, change := samples.AsProse(sample, text, c[1]); change != c[2] || (plain == nil) != (change == "") {
			t.Errorf("%q: the change is %q, want %q", c[0], change, c[2])
		}
	}
}

func TestQuotedTestsAreNotProse(t *testing.T) {
	tests, err := samples.ReadTests(`"The" cat "runs."`, word.NewAlphabet("the", "cat", "runs"), nil)
	if err != nil || strings.Join(tests[0].Names, " ") != "The cat runs." {
		t.Errorf("got %v and %v", tests, err)
	}
}
