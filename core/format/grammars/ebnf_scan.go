package grammars

// The tokens of EBNF, as the W3C, ISO 14977 and Wirth write it. One scanner serves all
// three, since only the square bracket has two meanings: a class, or an option.

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/word"
)

type ebnfKind uint8

const (
	ebnfSign   ebnfKind = iota
	ebnfName            // bare
	ebnfAngled          // <name>
	ebnfString
	ebnfClass // [a-z] or #x20
	ebnfHead  // a name with the sign that defines it
	ebnfStray // a character that is no part of EBNF
)

type ebnfToken struct {
	kind  ebnfKind
	text  string
	class word.Class
	line  int
	apart bool // white space comes before it
}

func (t ebnfToken) is(signs string) bool {
	return t.kind == ebnfSign && strings.Contains(signs, t.text)
}

func (t ebnfToken) startsOperand() bool {
	return t.kind != ebnfHead && t.kind != ebnfSign || t.is("([{")
}

func (t ebnfToken) endsOperand() bool {
	return t.kind != ebnfHead && t.kind != ebnfSign || t.is(")]}*+?")
}

// ebnfMarks are the comments that say what a string of several characters is.
const ebnfWords, ebnfCharacters = "/* symbols: words */", "/* symbols: characters */"

// ebnfText says that a string is its characters, and that so is each line that is tested.
const ebnfText = "/* symbols: text */"

type ebnfScanner struct {
	tokens  []ebnfToken
	heads   map[string]bool
	arrows  bool // some rule has -> and not ::= or =
	equals  bool // some rule has = or :
	remarks bool // a comment that plain rules lack opens a line
	asides  bool // one comes later in a line, and does not start with a name, as the // of E // T does
	mark    string
	start   string
	err     error // the first; scanning goes on

	line  int
	rest  string
	apart bool
}

// scanEBNF scans twice: it takes the names of the rules to tell the option [digit] from a class.
func scanEBNF(text string) *ebnfScanner {
	text = word.Clean(text)
	var known map[string]bool
	var s *ebnfScanner
	for range 2 {
		s = &ebnfScanner{heads: map[string]bool{}, line: 1, rest: text, apart: true}
		for s.rest != "" {
			s.next(known)
		}
		known = s.heads
	}
	return s
}

func (s *ebnfScanner) fail(format string, args ...any) {
	if s.err == nil {
		s.err = word.Errorf(s.line, format, args...)
	}
}

func (s *ebnfScanner) skip(size int) {
	s.line += strings.Count(s.rest[:size], "\n")
	s.rest, s.apart = s.rest[size:], true
}

func (s *ebnfScanner) emit(t ebnfToken, size int) {
	t.line, t.apart = s.line, s.apart
	s.tokens = append(s.tokens, t)
	s.skip(size)
	s.apart = false
}

func (s *ebnfScanner) opensLine() bool {
	return len(s.tokens) == 0 || s.tokens[len(s.tokens)-1].line < s.line
}

// thisLine returns the rest of the line, or as much of it as any token needs.
func (s *ebnfScanner) thisLine() string {
	line, _, _ := strings.Cut(s.rest[:min(len(s.rest), 1<<16)], "\n")
	return line
}

func (s *ebnfScanner) next(known map[string]bool) {
	r, size := utf8.DecodeRuneInString(s.rest)
	if code, codeSize := ebnfCode(s.rest); codeSize > 0 {
		s.emit(ebnfToken{kind: ebnfClass, text: s.rest[:codeSize], class: word.NewClass(code)}, codeSize)
		return
	}
	switch {
	case unicode.IsSpace(r):
		s.skip(size)
	case s.comment(known) || s.constraint() || s.definition() || s.quoted():
	case r == '%' && cfgStart(s.thisLine()) != "":
		s.start = strings.Trim(cfgStart(s.thisLine()), "<>")
		s.skip(len(s.thisLine()))
	case r == '<' && AngledName(s.rest) != "":
		name := AngledName(s.rest)
		s.emit(ebnfToken{kind: ebnfAngled, text: name[1 : len(name)-1]}, len(name))
	case r == '[' && !opensOption(s.thisLine(), known):
		s.bracket()
	case ebnfLeadingName(s.rest) != "":
		name := ebnfLeadingName(s.rest)
		s.emit(ebnfToken{kind: ebnfName, text: name}, len(name))
	case strings.ContainsRune("|()[]{}*+?,;.-", r):
		s.emit(ebnfToken{text: string(r)}, 1)
	case r == '−':
		s.emit(ebnfToken{text: "-"}, size)
	default:
		name := leadingGrapheme(s.rest)
		s.emit(ebnfToken{kind: ebnfStray, text: name}, len(name))
	}
}

func (s *ebnfScanner) comment(known map[string]bool) bool {
	for _, pair := range [...][2]string{{"/*", "*/"}, {"(*", "*)"}, {"//", "\n"}, {"#", "\n"}} {
		if !strings.HasPrefix(s.rest, pair[0]) {
			continue
		}
		inside, _, closed := strings.Cut(s.rest[len(pair[0]):], pair[1])
		if !closed && pair[1] != "\n" {
			s.fail("the comment that %s opens is never closed", pair[0])
		}
		whole := s.rest[:min(len(s.rest), len(pair[0])+len(inside)+len(pair[1]))]
		if whole == ebnfWords || whole == ebnfCharacters || whole == ebnfText {
			s.mark = whole
		}
		if first := ebnfLeadingName(strings.TrimSpace(inside)); pair[0] != "#" {
			s.remarks = s.remarks || s.opensLine()
			s.asides = s.asides || first != "" && !known[first]
		}
		s.skip(len(whole))
		return true
	}
	return false
}

var ebnfArrows = append([]string{"→", "−>", ":=", "=", ":"}, cfgArrows...)

// definition reads ::= or the like, and makes a head of the name before it. In ISO's
// notation that name may be several words.
func (s *ebnfScanner) definition() bool {
	arrow := ""
	for _, a := range ebnfArrows {
		if len(a) > len(arrow) && strings.HasPrefix(s.rest, a) {
			arrow = a
		}
	}
	last := len(s.tokens) - 1
	if arrow == "" || last < 0 || s.tokens[last].kind != ebnfName && s.tokens[last].kind != ebnfAngled {
		return false
	}
	first, head := last, s.tokens[last]
	for arrow == "=" && first > 0 && s.tokens[first-1].kind == ebnfName && s.tokens[first-1].line == head.line {
		first--
		head.text = s.tokens[first].text + " " + head.text
	}
	if first > 0 && s.tokens[first-1].line == head.line && !s.tokens[first-1].is(";.") {
		return false
	}
	head.kind, s.heads[head.text] = ebnfHead, true
	s.tokens = append(s.tokens[:first], head)
	s.equals = s.equals || arrow == "=" || arrow == ":" || arrow == ":="
	s.arrows = s.arrows || !strings.HasSuffix(arrow, "=") && arrow != ":"
	s.skip(len(arrow))
	return true
}

func (s *ebnfScanner) quoted() bool {
	if strings.IndexAny(s.rest[:min(3, len(s.rest))], `'"‘’“`) != 0 {
		return false
	}
	name, size := ebnfUnquote(s.thisLine())
	if size == 0 {
		s.fail("this quote is never closed")
		return false
	}
	s.emit(ebnfToken{kind: ebnfString, text: name}, size)
	return true
}

// ebnfUnquote reads the string that a line starts with, if any. Between double quotes a
// backslash escapes as in Go, but "\" is the standards' backslash.
func ebnfUnquote(line string) (name string, size int) {
	switch {
	case strings.HasPrefix(line, `""`):
		return "", 2
	case strings.HasPrefix(line, `"\"`) && !strings.HasPrefix(line[3:], `"`):
		return `\`, 3
	case strings.HasPrefix(line, `'\''`):
		return "'", 4
	case strings.HasPrefix(line, "'"):
		if name, _, closed := strings.Cut(line[1:], "'"); closed {
			return name, len(name) + 2
		}
	case strings.HasPrefix(line, `"`):
		return cfgUnquote(line)
	}
	return curlyQuoted(line)
}

// ebnfLeadingName returns the name that text starts with. A hyphen inside it is part of it.
func ebnfLeadingName(text string) string {
	for i, r := range text {
		next, _ := utf8.DecodeRuneInString(text[i+utf8.RuneLen(r):])
		inside := unicode.IsMark(r) || r == '-' && cfgInWord(next) || r == '′' ||
			r == '\'' && (next == utf8.RuneError || unicode.IsSpace(next)) && cfgLetter(text[:i])
		if !cfgInWord(r) && r != '_' && (i == 0 || !inside) {
			return text[:i]
		}
	}
	return text
}

// ebnfCode reads the #x20 that text starts with, if any.
func ebnfCode(text string) (name string, size int) {
	digits, ok := strings.CutPrefix(text, "#x")
	if !ok {
		return "", 0
	}
	digits = digits[:len(digits)-len(strings.TrimLeft(digits, hexDigits))]
	code, err := strconv.ParseInt(digits, 16, 32)
	if err != nil || !utf8.ValidRune(rune(code)) {
		return "", 0
	}
	return word.Normalize(string(rune(code))), 2 + len(digits)
}

const hexDigits = "0123456789abcdefABCDEF"

// opensOption reports whether the square bracket that a line starts with holds an
// expression: it opens with a string or a rule's name, or is spaced like [ this ].
func opensOption(line string, known map[string]bool) bool {
	inside, _, closed := strings.Cut(line[1:], "]")
	first := strings.TrimLeft(line[1:], " \t([{")
	name, size := ebnfUnquote(first)
	spaced := len(inside) > 2 && inside[0] == ' ' && inside[len(inside)-1] == ' '
	return !closed || spaced || size > 0 && (name == "]" || !strings.Contains(name, "]")) ||
		known[ebnfLeadingName(first)] || known[strings.TrimSpace(inside)] || known[strings.Trim(AngledName(first), "<>")]
}

// bracket reads a class, or passes over a weight or the number of a rule, as in [4a].
func (s *ebnfScanner) bracket() {
	line := s.thisLine()
	inside, after, _ := strings.Cut(line[1:], "]")
	after = strings.TrimSpace(after)
	numbered := s.opensLine() && strings.IndexAny(inside, "0123456789") == 0 &&
		strings.HasPrefix(strings.TrimSpace(after[len(ebnfLeadingName(after)):]), "::=")
	if numbered || isWeight(line[:len(inside)+2]) && (after == "" || after[0] == '|') {
		s.skip(len(inside) + 2)
		return
	}
	class, size, err := classSyntax{w3c: true}.read(line)
	if err != nil {
		s.fail("%v", err)
		size = 1
	}
	s.emit(ebnfToken{kind: ebnfClass, text: line[:size], class: class}, size)
}

// constraint passes over a note such as [ WFC: Unique Att Spec ].
func (s *ebnfScanner) constraint() bool {
	if s.rest[0] != '[' {
		return false
	}
	inside, _, closed := strings.Cut(s.thisLine()[1:], "]")
	kind, _, isNote := strings.Cut(strings.ToLower(strings.TrimSpace(inside)), ": ")
	if !closed || !isNote || kind != "wfc" && kind != "vc" {
		return false
	}
	s.skip(len(inside) + 2)
	return true
}
