package word

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// A TokenKind says how a token was written.
type TokenKind uint8

// The kinds of token.
const (
	Bare TokenKind = iota
	Quoted
	Punctuation
)

// A Token is a name or a piece of syntax on a line.
type Token struct {
	Text   string // with quotes and escapes removed
	Kind   TokenKind
	Offset int // where it starts in the line, in bytes
}

// Is reports whether t is the given punctuation.
func (t Token) Is(punctuation string) bool { return t.Kind == Punctuation && t.Text == punctuation }

// IsComma reports whether t is a comma that is punctuation.
func (t Token) IsComma() bool { return t.Is(",") }

// IsEmptyWord reports whether t is an unquoted ε or λ, which no model's text can
// mean as a symbol. [Alphabet.IsEmptyName] knows the other spellings.
func (t Token) IsEmptyWord() bool { return t.Kind == Bare && isEmptyWord(t.Text) }

// Column returns the column of t in its line, counted in characters from 1.
func (t Token) Column(line string) int { return 1 + utf8.RuneCountInString(line[:t.Offset]) }

// Fields yields the tokens of a line: names, which white space and punctuation
// separate, and the punctuation itself. A name in double quotes may hold
// anything, with Go's backslash escapes. A quote that is never closed, or is in
// the middle of a name, is an ordinary character.
func Fields(line string, punctuation ...string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for at := skipSpace(line, 0); at < len(line); at = skipSpace(line, at) {
			token, size := field(line[at:], punctuation)
			token.Offset = at
			at += size
			if !yield(token) {
				return
			}
		}
	}
}

// CountFields returns the number of tokens that [Fields] yields with no punctuation.
func CountFields(line string) (count int) {
	at := 0
	for isByteField(line, at) {
		at += 2
	}
	count = at / 2
	if at < len(line) {
		for range Fields(line[at:]) {
			count++
		}
	}
	return count
}

// isByteField reports whether the field that starts at a place in a line is one ASCII sign, as those of
// most large samples are. It needs no tokeniser, and the next starts two bytes on, or later.
func isByteField(line string, at int) bool {
	return at < len(line) && line[at] > '"' && line[at] < utf8.RuneSelf && (at+1 == len(line) || line[at+1] == ' ')
}

// field returns the token that text starts with, and its size in bytes.
func field(text string, punctuation []string) (Token, int) {
	if name, size := unquote(text); size > 0 && endsName(text[size:], punctuation) {
		return Token{Text: name, Kind: Quoted}, size
	}
	if p := leading(text, punctuation); p != "" {
		return Token{Text: p, Kind: Punctuation}, len(p)
	}
	size := 0
	for !endsName(text[size:], punctuation) {
		_, n := utf8.DecodeRuneInString(text[size:])
		size += n
	}
	return Token{Text: text[:size]}, size
}

func endsName(rest string, punctuation []string) bool {
	return StartsWithSpace(rest) || leading(rest, punctuation) != ""
}

func leading(text string, punctuation []string) string {
	for _, p := range punctuation {
		if text[0] == p[0] && strings.HasPrefix(text, p) {
			return p
		}
	}
	return ""
}

// StartsWithSpace reports whether text is empty or starts with white space.
func StartsWithSpace(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return text == "" || unicode.IsSpace(r)
}

func skipSpace(line string, at int) int {
	for at < len(line) {
		r, size := utf8.DecodeRuneInString(line[at:])
		if !unicode.IsSpace(r) {
			break
		}
		at += size
	}
	return at
}

// Chars yields the graphemes of a line, without its white space. Text in double
// quotes is one token.
func Chars(line string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		quotes := true
		for at := skipSpace(line, 0); at < len(line); at = skipSpace(line, at) {
			token, size := Token{Kind: Quoted, Offset: at}, 0
			if quotes {
				token.Text, size = unquote(line[at:])
				quotes = size != unclosed
			}
			if size <= 0 {
				token.Text, token.Kind = firstGrapheme(line[at:]), Bare
				size = len(token.Text)
			}
			at += size
			if !yield(token) {
				return
			}
		}
	}
}

// Tokens is [Fields] with no punctuation if words is set, and otherwise [Chars].
func Tokens(line string, words bool) iter.Seq[Token] {
	if words {
		return Fields(line)
	}
	return Chars(line)
}

// IsGrapheme reports whether name is one character as a reader sees it.
func IsGrapheme(name string) bool { return name != "" && firstGrapheme(name) == name }

func firstGrapheme(text string) string {
	if len(text) == 1 || text[0]|text[1] < utf8.RuneSelf {
		return text[:1]
	}
	grapheme, _, _, _ := uniseg.FirstGraphemeClusterInString(text, -1)
	return grapheme
}

// unclosed is the size of a quote that is never closed. No later one is either.
const unclosed = -1

// Unquote returns the quoted name that text starts with and the size of its written form, or size 0.
func Unquote(text string) (name string, size int) {
	name, size = unquote(text)
	return name, max(size, 0)
}

// unquote returns the quoted name that text starts with and the size of its
// written form, or size 0 or [unclosed]. A backslash that starts no escape stands for itself.
func unquote(text string) (name string, size int) {
	if text[0] != '"' {
		return "", 0
	}
	if end := strings.IndexByte(text[1:], '"'); end > 0 { // Most names have no escape.
		if name = text[1 : 1+end]; strings.IndexByte(name, '\\') < 0 && utf8.ValidString(name) {
			return Normalize(name), end + 2
		}
	}
	var read strings.Builder
	for rest := text[1:]; rest != ""; {
		if rest[0] == '"' {
			if read.Len() == 0 {
				return "", 0
			}
			return Normalize(read.String()), len(text) - len(rest) + 1
		}
		r, _, tail, err := strconv.UnquoteChar(rest, '"')
		if err != nil {
			r, tail = rune(rest[0]), rest[1:]
		}
		read.WriteRune(r)
		rest = tail
	}
	return "", unclosed
}

// runs cuts a line into quoted names, as written, and the text between them.
func runs(line string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		start := 0
		for at := 0; ; {
			next := strings.IndexByte(line[at:], '"')
			if next < 0 {
				yield(line[start:], false)
				return
			}
			at += next
			_, size := unquote(line[at:])
			if size == unclosed {
				at = len(line)
				continue
			} else if size == 0 {
				at++
				continue
			}
			if !yield(line[start:at], false) || !yield(line[at:at+size], true) {
				return
			}
			at += size
			start = at
		}
	}
}

// Cut is [strings.Cut] at the first separator that is outside quotes.
func Cut(line, separator string) (before, after string, found bool) {
	at := 0
	for run, quoted := range runs(line) {
		if i := strings.Index(run, separator); i >= 0 && !quoted {
			return line[:at+i], line[at+i+len(separator):], true
		}
		at += len(run)
	}
	return line, "", false
}

// HasSpace reports whether a line has white space outside quotes.
func HasSpace(line string) bool {
	for run, quoted := range runs(line) {
		if !quoted && strings.IndexFunc(run, unicode.IsSpace) >= 0 {
			return true
		}
	}
	return false
}

// Quote writes a name so that [Lines] and [Fields], with the same punctuation,
// read it back as one name. It adds quotes only where they are needed.
func Quote(name string, punctuation ...string) string {
	unsafe := func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune("\"−→⟶\uFFFD"+Invisible, r)
	}
	if SpellsEmpty(name) || name == "#" || strings.IndexFunc(name, unsafe) >= 0 ||
		slices.ContainsFunc(punctuation, func(p string) bool { return strings.Contains(name, p) }) {
		return InQuotes(name)
	}
	return name
}

// InQuotes writes a name in quotes, for a place where it would read as syntax.
func InQuotes(name string) string {
	quoted := strings.ReplaceAll(strconv.Quote(name), "\uFFFD", `\ufffd`)
	if Normalize(quoted) != quoted { // An accent would compose with the letter of an escape.
		return strconv.QuoteToASCII(name)
	}
	return quoted
}
