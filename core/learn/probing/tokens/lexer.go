// Package tokens cuts a program's inputs into tokens, and widens a token to its class by asking.
//
// It knows how people write names, numbers, strings, comments and free text, and no language. Each
// convention that it adopts, and the extremes of each class, the teacher has confirmed. Only [New] and
// [Lexer.Widen] ask. A token is widened in one place, with the rest of its text held fixed, so a class
// knows nothing of what ties two tokens, such as a month and its last day.
package tokens

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/word"
)

// A Kind says what a token looks like.
type Kind uint8

// The kinds of token.
const (
	Sign   Kind = iota // a character of punctuation, or an operator of several
	Name               // a keyword or an identifier
	Number             // starts with a digit
	Quoted             // a string, with its quotes
	Begin              // stands before a text, and is empty
	End                // stands after it
	// Text is free text, such as the rest of a line after a colon, without the white space at its ends. A
	// comment that only the end of the file closes is Text too, since it may not stand where other gaps do.
	Text
	Escape // a backslash and a character, outside a string
)

// A Token is the symbols From to To-1 of a text.
type Token struct {
	Kind     Kind
	From, To int
	// Gap is the form of the white space and comments before it.
	Gap Form
}

// A Test asks the teacher about a text, in a place that the caller has chosen.
type Test func(word.Word) bool

// fewLetters is the most letters and digits in an alphabet whose letters are tokens, as those of aⁿbⁿ are.
const fewLetters = 6

// A Lexer cuts the texts of one language.
type Lexer struct {
	alphabet *word.Alphabet
	// runes holds the first character of each symbol, and '\n' for any line break.
	runes []rune
	// symbolic is set if each symbol is a token: they are words already, or too few to spell any.
	symbolic  bool
	enclosed  []*enclosure
	operators []word.Word
	fields    map[mark]*field
	spelling
	numerals
	hexes
	gaps
	// letter is a rare letter, to pad what is asked about.
	letter word.Word

	// backslashes is set if a backslash and the character after it are one token.
	backslashes bool

	classes []*Class
	bounds  []int     // the largest numbers that have fitted, the latest first
	suspect word.Word // signs that some string or text has refused
	seeds   []word.Word
	cuts    [][]Token // of the seeds, until the lexer changes
}

// New returns the lexer of some members of a language. It asks about whole texts.
func New(alphabet *word.Alphabet, seeds []word.Word, ask Test) *Lexer {
	l := &Lexer{alphabet: alphabet, seeds: seeds, fields: map[mark]*field{}}
	letters, words := 0, 0
	for _, name := range alphabet.Names() {
		r, _ := utf8.DecodeRuneInString(name)
		if r == '\r' {
			r = '\n'
		}
		l.runes = append(l.runes, r)
		if isLetter(r) || isDigit(r) {
			letters++
		}
		if !word.IsGrapheme(name) {
			words++
		}
	}
	l.symbolic = words > 0 || letters <= fewLetters || alphabet.Notation().Symbols == "words"
	if !l.symbolic {
		l.letter = l.like(l.symbols(isWord)[0])[:1]
		l.symbolic = l.isTiny(ask)
	}
	if !l.symbolic {
		l.findEnclosures(ask)
		l.findFields(ask)
		l.findEscapes(ask)
		l.findSpelling(ask)
		l.findHexes(ask)
		l.findOperators(ask)
		l.findNumerals()
		l.coverComments()
	}
	l.findGaps(ask)
	l.cuts = nil
	return l
}

// isTiny reports whether the seeds have few letters and digits, and the program takes no other for one of them.
func (l *Lexer) isTiny(ask Test) bool {
	var used word.Word
	var sites []site
	for _, w := range l.seeds {
		for at, s := range w {
			if isWord(l.runes[s]) && !slices.Contains(used, s) {
				used, sites = append(used, s), append(sites, site{w, at, at + 1})
			}
		}
	}
	return len(used) <= fewLetters && !slices.ContainsFunc(sites, func(s site) bool {
		others := l.like(s.text()[0])
		if isDigit(l.runes[s.text()[0]]) {
			others = l.spell("7532946")
		}
		i := slices.IndexFunc(others, func(other word.Symbol) bool { return !slices.Contains(used, other) })
		return i >= 0 && ask(s.with(others[i:i+1]))
	})
}

// cutOf returns the tokens of a seed.
func (l *Lexer) cutOf(seed int) []Token {
	if l.cuts == nil {
		l.cuts = make([][]Token, len(l.seeds))
	}
	if l.cuts[seed] == nil {
		l.cuts[seed] = l.Cut(l.seeds[seed])
	}
	return l.cuts[seed]
}

func isLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) || r == '_' }
func isDigit(r rune) bool  { return '0' <= r && r <= '9' }
func isWord(r rune) bool   { return isLetter(r) || isDigit(r) }
func isBlank(r rune) bool  { return r == ' ' || r == '\t' }

// Spelling returns the symbols of an ASCII text, or nil if the alphabet lacks one or its symbols are whole tokens.
func (l *Lexer) Spelling(text string) word.Word {
	if l.symbolic || !l.spells(text) {
		return nil
	}
	return l.spell(text)
}

// Junk returns what no grammar would take outside a string, a comment or free text.
func (l *Lexer) Junk() word.Word { return l.spell(junk) }

// Rune returns the character that a symbol starts with.
func (l *Lexer) Rune(s word.Symbol) rune { return l.runes[s] }

// InWord reports whether a symbol would run into a name or a number beside it.
func (l *Lexer) InWord(s word.Symbol) bool {
	return !l.symbolic && (isLetter(l.runes[s]) || isDigit(l.runes[s]))
}

// spell returns the symbols of those characters of a text that the alphabet has.
func (l *Lexer) spell(text string) (w word.Word) {
	for _, r := range text {
		if s := l.alphabet.Symbol(string(r)); s != word.Unknown && s != l.alphabet.Other() {
			w = append(w, s)
		}
	}
	return w
}

// spells reports whether the alphabet has all the characters of an ASCII text.
func (l *Lexer) spells(text string) bool { return len(l.spell(text)) == len(text) }

// inSeeds reports whether a seed has some ASCII text.
func (l *Lexer) inSeeds(text string) bool {
	piece := l.spell(text)
	return l.spells(text) && slices.ContainsFunc(l.seeds, func(w word.Word) bool {
		for at := range w {
			if startsWith(w[at:], piece) {
				return true
			}
		}
		return false
	})
}

// symbols returns those of the alphabet that start with a character of some sort.
func (l *Lexer) symbols(in func(rune) bool) (w word.Word) {
	for s := range word.Symbol(len(l.runes)) {
		if in(l.runes[s]) && s != l.alphabet.Other() {
			w = append(w, s)
		}
	}
	return w
}

// Cut returns the tokens of w, from Begin to End.
func (l *Lexer) Cut(w word.Word) []Token {
	cut := []Token{{Kind: Begin}}
	var f *field
	for at := 0; ; {
		from := l.skipGap(w, at)
		t := Token{Kind: End, From: from, To: from, Gap: l.formOf(w[at:from])}
		if from == len(w) {
			return append(cut, t)
		}
		f = l.fieldAt(w, cut, t.Gap, f)
		if t.Kind, t.To = Text, l.skipText(f, w, from); t.To == from {
			t.Kind, t.To = l.scan(w, from)
		}
		cut, at = append(cut, t), t.To
	}
}

// scan returns the kind and the end of the token that starts at a place.
func (l *Lexer) scan(w word.Word, at int) (Kind, int) {
	r := l.runes[w[at]]
	switch hex := l.skipHex(w, at); {
	case l.symbolic && isWord(r):
		return Name, at + 1
	case l.backslashAt(w, at):
		return Escape, at + 2
	case isDigit(r):
		return Number, max(hex, l.skipNumber(w, at))
	case hex > 0:
		return Number, hex
	case isLetter(r) && isDigit(l.at(w, at-1)):
		return Name, l.skip(w, at, isLetter)
	case isLetter(r) || l.percents && l.percentAt(w, at):
		return Name, l.skipName(w, at)
	}
	switch e, end := l.enclosureAt(w, at); {
	case e == nil:
		return Sign, l.skipSign(w, at)
	case e.comment:
		return Text, end
	default:
		return Quoted, end
	}
}

func (l *Lexer) skip(w word.Word, at int, in func(rune) bool) int {
	for at < len(w) && in(l.runes[w[at]]) {
		at++
	}
	return at
}

// at returns the character at a place, or 0 outside the text.
func (l *Lexer) at(w word.Word, i int) rune {
	if i < 0 || i >= len(w) {
		return 0
	}
	return l.runes[w[i]]
}

// A site is the symbols from..to-1 of a seed.
type site struct {
	seed     word.Word
	from, to int
}

func (s site) text() word.Word { return s.seed[s.from:s.to] }

// with returns the seed with other text at the site.
func (s site) with(parts ...word.Word) word.Word {
	return slices.Concat(s.seed[:s.from], slices.Concat(parts...), s.seed[s.to:])
}
