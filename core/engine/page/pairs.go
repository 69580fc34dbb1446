package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// guessesOf returns a test of whether a line is none of the inputs of some pairs. With no pairs, no line is.
// Nor is one that says what output it expects, which puts the guess to the test.
func guessesOf(known *SampleTexts) func(samples.Test) bool {
	if known == nil {
		return func(samples.Test) bool { return false }
	}
	sample, err := samples.ReadPairs(known.Examples, "", known.Reader)
	if err != nil { // The text is being typed, and vouches for nothing.
		return func(samples.Test) bool { return true }
	}
	inputs := word.NewIndex(sample.Positive)
	return func(test samples.Test) bool {
		for range inputs.Find(sample.Alphabet.Word(test.Names...)) {
			return false
		}
		return test.Output == ""
	}
}

// onTape returns the pieces in which to show an input that is not read a symbol at a time.
func onTape(m model.Model, test samples.Test) []string {
	if !m.Alphabet().Tagged() {
		return test.Names
	}
	lemma, tags := word.LemmaAndTags(test.Names)
	return []string{lemma, tags}
}

// filePair adds a pair to the examples, with the separator that they use. Every other line means what it did.
func filePair(request FileRequest) (*FileResponse, error) {
	lines := func(text string) ([]string, error) {
		sample, err := samples.ReadPairs(text, "", request.Reader)
		if err != nil {
			return nil, err
		}
		written := make([]string, len(sample.Positive))
		for i, e := range sample.Positive {
			written[i] = sample.Format(e)
		}
		return written, nil
	}
	want, err := lines(request.Examples)
	if err != nil {
		return nil, err
	}
	want = append(want, request.Text+" -> "+request.Output)
	separator := " -> "
	for _, used := range []string{"\t", " → ", " -> "} {
		if strings.Contains(request.Examples, used) {
			separator = used
		}
	}
	text := strings.TrimSuffix(request.Examples, "\n") + "\n" + request.Text + separator + request.Output
	if after, _ := lines(text); slices.Equal(after, want) {
		return &FileResponse{Examples: text, CounterExamples: request.CounterExamples}, nil
	}
	return nil, fmt.Errorf("%s cannot be added: it contradicts a line of the sample, or would change how one is read",
		word.Excerpt(want[len(want)-1]))
}
