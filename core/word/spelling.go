package word

import (
	"slices"
	"strings"
)

// This file writes a word as a line that [Alphabet.Split] reads back.

// Format writes w as a line of a sample, in the alphabet's notation: without spaces
// if every symbol is a grapheme, and with quotes only where the line needs them.
func (a *Alphabet) Format(w Word) string {
	if len(w) == 0 {
		return a.emptyLine()
	}
	names := a.Spell(w)
	if a.Tagged() {
		lemma, tags := LemmaAndTags(names)
		return strings.TrimSuffix(lemma+"\t"+tags, "\t")
	}
	if a.notation.Symbols == "text" {
		line := strings.Join(names, "")
		if HasLineBreak(line) { // No line reads as this word, so it is only shown.
			return Escaped(line)
		}
		return line
	}
	s := speller{names: names, joined: a.graphemes && a.notation.Symbols != "words", notation: a.notation}
	if !s.joined || !a.Has(`"`) && a.notation.Brackets != "on" {
		return s.line(InQuotes)
	}
	if plain := strings.Join(names, ""); a.Has(`"`) && s.readsPlain() && !a.quoting().IsSyntax(plain) {
		return plain
	}
	return s.line(inCode)
}

// HasLineBreak reports whether a text would not stay on one line.
func HasLineBreak(text string) bool { return strings.ContainsAny(text, "\r\n") }

// Excerpt is [Alphabet.Format] for a message: in quotation marks, and cut if long.
func (a *Alphabet) Excerpt(w Word) string {
	if a.Tagged() {
		return Excerpt(strings.Replace(a.Format(w), "\t", " ", 1))
	}
	return Excerpt(a.Format(w))
}

// FormatNames is [Alphabet.Format] for a word given by its names, which are
// written without spaces if joined is set.
func FormatNames(names []string, joined bool) string {
	if len(names) == 0 {
		return Empty
	}
	return speller{names: names, joined: joined}.line(InQuotes)
}

// A speller writes one word that is not empty.
type speller struct {
	names    []string
	joined   bool // with no spaces
	notation Notation
}

func (s speller) line(quote func(string) string) string {
	var line strings.Builder
	for i, name := range s.names {
		if i > 0 && !s.joined {
			line.WriteByte(' ')
		}
		if s.needsQuotes(i) {
			name = quote(name)
		}
		line.WriteString(name)
	}
	return line.String()
}

// readsPlain reports whether only quotes, and spaces inside the word, would be quoted.
func (s speller) readsPlain() bool {
	for i, name := range s.names {
		if name != `"` && !s.isInnerSpace(i) && s.needsQuotes(i) {
			return false
		}
	}
	return !SpellsEmpty(strings.Join(s.names, ""))
}

func (s speller) isInnerSpace(i int) bool {
	return s.names[i] == " " && i > 0 && i < len(s.names)-1 && (i > 1 || !isMark(s.names[0]))
}

// needsQuotes reports whether a symbol would read as syntax, in itself or in its place.
func (s speller) needsQuotes(i int) bool {
	name, alone := s.names[i], len(s.names) == 1
	switch {
	case s.notation.Symbols == "letters" && s.isInnerSpace(i):
		return false
	case name != "#" && !SpellsEmpty(name) && Quote(name, "->") != name || name == `""`:
		return true
	case s.notation.Brackets == "on" && strings.ContainsAny(name, "[]"),
		s.notation.Commas == "split" && strings.ContainsAny(name, ",;"):
		return true
	case i > 0:
		pair := s.names[i-1] + name
		return s.joined && (pair == "->" || firstGrapheme(pair) != s.names[i-1])
	case isMark(name) && (alone || !s.joined), s.notation.Labels == "on" && strings.ContainsAny(name[:1], "+-"):
		return true
	case !s.joined:
		return alone && SpellsEmpty(name) || StartsStructure(strings.Join(s.names[:min(3, len(s.names))], ""))
	}
	start := strings.Join(s.names[:min(len(s.names), longestSpelling+1)], "")
	return SpellsEmpty(start) || StartsStructure(start)
}

// isMark reports whether a name at the start of a line looks like a label or a comment.
func isMark(name string) bool { return name == "#" || strings.Trim(name, "+-?") == "" }

// emptyLine returns the first spelling of the empty word that is not a symbol.
func (a *Alphabet) emptyLine() string {
	return emptySpellings[max(0, slices.IndexFunc(emptySpellings, a.IsEmptyLine))]
}

// StartsStructure reports whether a line opens with FA( or BA(, in either case.
func StartsStructure(line string) bool {
	return len(line) >= 3 && line[2] == '(' && (strings.EqualFold(line[:2], "FA") || strings.EqualFold(line[:2], "BA"))
}
