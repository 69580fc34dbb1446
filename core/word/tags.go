package word

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// A row of a table of word forms is a pair. Its input is its tags, sorted, and then the
// [CodePoints] of its lemma, and its output is those of its form. The inputs have
// the notation [Tagged], in which a word is written as its lemma, a tab and its tags.

// Tagged is the notation of the inputs of a table of word forms.
var Tagged = Notation{Tags: "on"}

const tagMark = "+"

// TagName returns the name of the symbol for a feature: "+PST" for "PST".
func TagName(feature string) string { return tagMark + feature }

// IsTagName reports whether a name is one that [TagName] gives. No grapheme is.
func IsTagName(name string) bool { return strings.HasPrefix(name, tagMark) && !IsGrapheme(name) }

// Tagged reports whether the words of a are lemmas with tags.
func (a *Alphabet) Tagged() bool { return a.notation.Tags == Tagged.Tags }

// IsTag reports whether s is a tag, and not a letter.
func (a *Alphabet) IsTag(s Symbol) bool { return a.Tagged() && s != Unknown && IsTagName(a.names[s]) }

// TagNames returns the names of the tags in a cell such as "V;PST", sorted and each once. Semicolons,
// commas, bars and spaces separate features, but not inside brackets, as in "V;NOM(3,SG)".
func TagNames(cell string) []string {
	var names []string
	depth, start := 0, 0
	for at, r := range cell + ";" {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth = max(0, depth-1)
		case at == len(cell) || depth == 0 && (r == ';' || r == ',' || r == '|' || unicode.IsSpace(r)):
			if name := TagName(cell[start:at]); IsTagName(name) {
				names = append(names, name)
			}
			start = at + len(string(r))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// CodePoints yields the letters of a lemma or a form. A mark that does not compose with its letter
// is a symbol of its own: in Devanagari or in pointed Arabic it is the vowel, and often all of an ending.
func CodePoints(text string) iter.Seq[string] { return strings.SplitSeq(text, "") }

// TaggedNames returns the names of the symbols of a row's input.
func TaggedNames(lemma, tags string) []string {
	return slices.AppendSeq(TagNames(tags), CodePoints(lemma))
}

// LemmaAndTags writes the two cells that [TaggedNames] reads.
func LemmaAndTags(names []string) (lemma, tags string) {
	var letters, features []string
	for _, name := range names {
		if IsTagName(name) {
			features = append(features, name[len(tagMark):])
		} else {
			letters = append(letters, name)
		}
	}
	return strings.Join(letters, ""), strings.Join(features, ";")
}

// CutTags cuts a line into its lemma and its tags. With no tab between them, as in
// "give up V;PST", the tags are the last words that have a semicolon or a tag that a lists.
func (a *Alphabet) CutTags(line string) (lemma, tags string) {
	if lemma, tags, found := strings.Cut(line, "\t"); found {
		return strings.TrimSpace(lemma), tags
	}
	line = strings.TrimSpace(line)
	for lemma = line; ; {
		before := strings.TrimRightFunc(lemma, func(r rune) bool { return !unicode.IsSpace(r) })
		last := lemma[len(before):]
		if before == "" || !strings.Contains(last, ";") && !slices.ContainsFunc(TagNames(last), a.Has) {
			return lemma, line[len(lemma):]
		}
		lemma = strings.TrimSpace(before)
	}
}
