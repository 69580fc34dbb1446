package oracle

import (
	"cmp"
	"strings"

	"github.com/gramfold/gramfold/core/word"
)

// A spelling undoes the composing of letters that every sample goes through, so that a
// program gets each example byte for byte, and other texts in the examples' own letters.
type spelling struct{ examples, letters map[string]string }

func newSpelling(originals []string) spelling {
	s := spelling{map[string]string{}, map[string]string{}}
	for _, original := range originals {
		if composed := word.Normalize(original); composed != original {
			s.examples[composed] = original
		}
	}
	if len(s.examples) == 0 {
		return s
	}
	for _, original := range originals {
		if _, known := s.examples[original]; !known && word.Normalize(original) == original {
			s.examples[original] = original
		}
		for letter := range word.Graphemes(original) {
			s.letters[word.Normalize(letter)] = letter
		}
	}
	return s
}

func (s spelling) of(text string) string {
	if len(s.examples) == 0 {
		return text
	} else if original, found := s.examples[text]; found {
		return original
	}
	var spelled strings.Builder
	for letter := range word.Graphemes(text) {
		spelled.WriteString(cmp.Or(s.letters[letter], letter))
	}
	return spelled.String()
}
