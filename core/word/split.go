package word

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Split cuts a line that is tested against a model into names, as the alphabet's
// notation says. No character is dropped but the spaces that separate symbols and
// the quotes that protect one; names that a lacks are kept as typed.
//
// With no notation, a line over graphemes is its graphemes, unless it has spaces
// and a space is no symbol: then it is its words, so "a a b" is three symbols and
// "hello world" is two unknown ones. A line over longer symbols is its words, and
// "id+id" is cut too.
func (a *Alphabet) Split(text string) []string {
	symbols := a.notation.Symbols
	names := make([]string, 0, len(text)/max(1, a.longest))
	switch {
	case a.IsEmptyLine(text):
		return nil
	case a.Tagged():
		return TaggedNames(a.CutTags(text))
	case symbols == "text":
		return slices.AppendSeq(names, Graphemes(text))
	case symbols == "chars":
		return slices.AppendSeq(names, a.quoting().Letters(text, false))
	case symbols == "letters", symbols == "" && a.graphemes && !a.spacesSeparate(text):
		return slices.AppendSeq(names, a.quoting().Letters(text, true))
	}
	for token := range Fields(text) {
		if symbols == "" && !a.graphemes && token.Kind == Bare && !a.Has(token.Text) {
			if pieces := a.segment(token.Text); pieces != nil {
				names = append(names, pieces...)
				continue
			}
		}
		names = append(names, token.Text)
	}
	return names
}

// Read returns the word that [Alphabet.Split] finds in a text.
func (a *Alphabet) Read(text string) Word { return a.Word(a.Split(text)...) }

func (a *Alphabet) quoting() Quoting {
	switch {
	case !a.Has(`"`):
		return QuoteSigns
	case a.Symbol(`\`) == Unknown:
		return QuoteEscapes
	}
	return QuoteCodes
}

// spacesSeparate reports whether a line has white space, and none of it is a symbol.
func (a *Alphabet) spacesSeparate(line string) bool {
	return HasSpace(line) && !strings.ContainsFunc(line, func(r rune) bool {
		return unicode.IsSpace(r) && a.Symbol(string(r)) != Unknown
	})
}

// segment cuts a word into listed symbols, taking the longest that leaves a readable
// rest. It returns nil if there is no way. A symbol of several characters is a
// whole word: it never ends between two letters or digits, so "printx" is not
// "print x".
func (a *Alphabet) segment(text string) []string {
	next := make([]int, len(text)+1) // where the symbol that starts here ends
	next[len(text)] = len(text)
	for from := len(text) - 1; from >= 0; from-- {
		for to := min(len(text), from+a.longest); to > from && next[from] == 0; to-- {
			name := text[from:to]
			if next[to] != 0 && a.Has(name) && (IsGrapheme(name) || isBoundary(text, from) && isBoundary(text, to)) {
				next[from] = to
			}
		}
	}
	var names []string
	for at := 0; at < len(text) && next[at] != 0; at = next[at] {
		names = append(names, text[at:next[at]])
	}
	return names
}

func isBoundary(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return !inWord(before) || !inWord(after)
}
