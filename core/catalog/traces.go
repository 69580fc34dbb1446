package catalog

// Traces and sentences are both lines of words. Traces get an automaton with counts, and sentences a lexicon.

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// traces reports whether the examples are plainly traces: they are many, and most symbols are named
// as no word is, or over one in twenty repeats the one before it.
func (in Input) traces() bool {
	s := in.Sample
	if !in.holdsOut() || s.Alphabet.Events() || s.Alphabet.Graphemes() {
		return s.Alphabet.Events()
	}
	names, codes := 0, 0
	for _, name := range s.Alphabet.Names() {
		if !word.IsGrapheme(name) {
			names++
			if isEventName(name) {
				codes++
			}
		}
	}
	if 2*codes > names {
		return true
	}
	symbols, repeats := 0, 0
	for i := range s.Positive {
		w := s.Positive[i].Word
		symbols += len(w)
		for k := 1; k < len(w); k++ {
			if w[k] == w[k-1] && !word.IsGrapheme(s.Alphabet.Name(w[k])) {
				repeats++
			}
		}
	}
	return 20*repeats > symbols
}

// isEventName reports whether a name has a digit, a space, an underscore, or a capital after a small letter.
func isEventName(name string) bool {
	small := strings.IndexFunc(name, unicode.IsLower)
	return strings.ContainsAny(name, "0123456789 _") || small >= 0 && strings.ContainsFunc(name[small:], unicode.IsUpper)
}

// speaks reports whether the examples are sentences, given an automaton of them: words fall into
// classes, such as the nouns, whereas each event of a process has a part of its own.
func (in Input) speaks(d *automaton.DFA) bool {
	if !in.sentences() || in.traces() {
		return false
	}
	roles := d.Roles()
	slices.Sort(roles)
	return 4*len(slices.Compact(roles)) <= 3*d.Alphabet().Len()
}
