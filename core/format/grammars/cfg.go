package grammars

// The .cfg format is a rule a line, with "|" between alternatives. It covers
// the notations of textbooks (S -> aSb | ε), of NLTK (S -> 'a' S 'b' |) and BNF
// (<s> ::= a <s> b). A name is a nonterminal if it is some rule's left side;
// <"any name"> is one always. Text in EBNF goes to that reader.

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/word"
)

// A cfgKind says how a symbol of a rule was written.
type cfgKind uint8

const (
	cfgBare cfgKind = iota // the rest of the grammar decides what it is
	cfgTerminal
	cfgNonterminal
	cfgAngled // <name>, a nonterminal that may be misspelt
	cfgClass
	cfgBar
)

type cfgToken struct {
	text string
	kind cfgKind
}

type cfgRule struct {
	line   int
	left   string
	right  []cfgToken
	weight string // in its brackets, if there is one
	built  cfg.Rule
}

// cfgText is a grammar as written, before its bare names are understood.
type cfgText struct {
	rules    []cfgRule
	start    string
	defined  map[string]bool
	bare     map[string]bool       // the left sides that are not written <"name">
	classes  map[string]word.Class // by their text
	angled   bool                  // some left side is <name>, as in BNF
	nltk     bool                  // some terminal is in single quotes
	weighted bool                  // some alternative has a probability
	plain    bool                  // the text is read as these rules, and not as EBNF
	spaced   bool                  // white space parts two symbols of some alternative
}

func newCFGText() *cfgText {
	return &cfgText{defined: map[string]bool{}, bare: map[string]bool{}, classes: map[string]word.Class{}}
}

// ReadCFG reads a context-free grammar, in plain rules or in EBNF. The first left
// side starts, unless a line "%start A" names another.
func ReadCFG(text string) (*cfg.Grammar, error) { return ReadCFGWith(text, nil) }

// ReadCFGWith is [ReadCFG] with the options that settle an ambiguous text.
func ReadCFGWith(text string, options map[string]string) (*cfg.Grammar, error) {
	return newCFGText().parse(text, options)
}

func (t *cfgText) parse(text string, options map[string]string) (*cfg.Grammar, error) {
	syntax := syntaxOf(text, options)
	plainErr := t.read(text)
	if syntax != Textbook && (syntax == EBNF || plainErr != nil || t.hasBareSign() || t.hasBNFClass(text)) {
		s := scanEBNF(text)
		shown, question := s.syntax()
		switch {
		case syntax == EBNF || shown == EBNF || plainErr != nil && s.equals:
			return s.parse()
		case plainErr != nil && (s.quotes() || s.remarks): // EBNF needs no mark to go on in the next line.
			if g, err := s.parse(); err == nil {
				return g, nil
			}
		case question != nil:
			return nil, question
		}
	}
	if plainErr != nil {
		return nil, plainErr
	}
	if err := t.dropSemicolons(syntax); err != nil {
		return nil, err
	}
	if err := t.resolve(); err != nil {
		return nil, err
	}
	t.plain = true
	return t.build()
}

// hasBNFClass reports whether a grammar with ::= has a class, as the W3C's do.
func (t *cfgText) hasBNFClass(text string) bool {
	_, _, isBNF := word.Cut(text, "::=")
	return isBNF && len(t.classes) > 0 && !strings.Contains(text, " -> ")
}

// A cfgBody is the right sides on one line.
type cfgBody struct {
	line       int
	left, text string
	continues  bool // it goes on with the last alternative of the line before
}

func (t *cfgText) read(text string) error {
	var bodies []cfgBody
	var last cfgBody
	t.weighted = strings.Contains(text, "[0.") || strings.Contains(text, "[1.0") || strings.Contains(text, "' [1]")
	for number, line := range word.Lines(text) {
		start := cfgStart(line)
		left, body, isRule := CutRule(line)
		switch {
		case line[0] == '#':
			continue
		case start != "":
			t.start = t.leftSide(start)
			continue
		case isRule:
			last = cfgBody{line: number, left: t.leftSide(left), text: body}
			t.start, t.defined[last.left] = cmp.Or(t.start, last.left), true
		case last.left != "" && (line[0] == '|' || line == ";" || strings.HasSuffix(last.text, "|") ||
			strings.HasSuffix(last.text, " \\")):
			bodies[len(bodies)-1].text = strings.TrimSuffix(last.text, "\\")
			if strings.TrimSpace(last.text) == "" && line != ";" { // "S ->" alone heads a list
				line = line[1:]
			}
			last = cfgBody{number, last.left, line, true}
		case strings.Contains(line, "->") || strings.Contains(line, "::="):
			return word.Errorf(number, "a context-free rule has just one nonterminal before its arrow")
		default:
			return word.Errorf(number, `this is not a rule such as "S -> a S b | ε"; start a comment with "# "`)
		}
		bodies = append(bodies, last)
	}
	if t.start == "" {
		return word.Errorf(0, `the grammar has no rules; write one such as "S -> a S b | ε"`)
	}
	for _, body := range bodies {
		if err := t.readBody(body); err != nil {
			return err
		}
	}
	return nil
}

func (t *cfgText) leftSide(text string) string {
	if token, size := cfgQuotedName(text); size == len(text) {
		return token.text
	}
	if AngledName(text) == text {
		t.angled = true
		return text[1 : len(text)-1]
	}
	t.bare[text] = true
	return text
}

func (t *cfgText) readBody(body cfgBody) error {
	if !body.continues {
		t.rules = append(t.rules, cfgRule{line: body.line, left: body.left})
	}
	quotes, afterQuote := false, false
	for rest := body.text; strings.TrimSpace(rest) != ""; {
		text := strings.TrimLeftFunc(rest, unicode.IsSpace)
		apart := len(text) < len(rest)
		token, size := t.token(text, afterQuote && !apart)
		rule := &t.rules[len(t.rules)-1]
		switch {
		case token.kind == cfgBar:
			t.rules = append(t.rules, cfgRule{line: body.line, left: body.left})
		case token.kind == cfgBare && endsAlternative(text[size:]) && t.weightOf(token.text, quotes) != "":
			rule.weight = t.weightOf(token.text, quotes)
			token.text = strings.TrimSuffix(token.text, rule.weight)
			if token.text != "" {
				rule.right = append(rule.right, token)
			}
		case token == cfgToken{"#", cfgBare} && quotes:
			return nil
		case token == cfgToken{"#", cfgBare} && t.isRemark(text):
			return word.Errorf(body.line,
				`# may be a terminal or start a comment: write the terminal as "#", or give the comment its own line`)
		case token.kind == cfgBare && (strings.Contains(token.text, "->") || token.text == "::="):
			return word.Errorf(body.line,
				`this line has a second arrow: give each rule its own line, or write the terminal in quotes`)
		default:
			t.spaced = t.spaced || apart && len(rule.right) > 0
			rule.right = append(rule.right, token)
		}
		afterQuote = token.kind == cfgTerminal
		quotes, rest = quotes || afterQuote, text[size:]
	}
	return nil
}

// weightOf returns the probability that a bare name ends with, or "". [0] and [1]
// count only beside quotes or other weights, since they may be an array's index.
func (t *cfgText) weightOf(name string, quotes bool) string {
	weight := name[max(0, strings.LastIndexByte(name, '[')):]
	if !t.defined[name] && (isWeight(weight) || (weight == "[0]" || weight == "[1]") && (quotes || t.weighted)) {
		return weight
	}
	return ""
}

func endsAlternative(rest string) bool {
	rest = strings.TrimSpace(rest)
	return rest == "" || rest[0] == '|' || word.IsComment(rest)
}

// isRemark reports whether the text from a # on reads like prose.
func (t *cfgText) isRemark(text string) bool {
	return cfgTextAfter(text) && slices.ContainsFunc(strings.Fields(text), func(name string) bool {
		return len(name) > 1 && !t.defined[name] && !strings.HasPrefix(name, "<")
	})
}

// token returns the token that text starts with, and its size. A quote inside a
// name is a prime, unless the name touches a quoted terminal, as in 'a'S'b'.
func (t *cfgText) token(text string, touchesQuote bool) (cfgToken, int) {
	if token, size := cfgQuotedName(text); size > 0 {
		return token, size
	}
	if name, size := cfgUnquote(text); size > 0 {
		return cfgToken{name, cfgTerminal}, size
	}
	if name, size := curlyQuoted(text); size > 0 {
		t.nltk = true
		return cfgToken{name, cfgTerminal}, size
	}
	switch text[0] {
	case '|':
		return cfgToken{"|", cfgBar}, 1
	case '\'':
		if size := strings.IndexByte(text[1:], '\''); size > 0 {
			t.nltk = true
			return cfgToken{text[1 : 1+size], cfgTerminal}, size + 2
		}
	case '[':
		if token, size := t.class(text); size > 0 {
			return token, size
		}
	case '<':
		if name := AngledName(text); t.angled && name != "" {
			return cfgToken{name[1 : len(name)-1], cfgAngled}, len(name)
		}
	}
	for i, r := range text {
		if i > 0 && (r == '|' || unicode.IsSpace(r) || r == '<' && t.angled || touchesQuote && (r == '\'' || r == '"')) {
			return cfgToken{text: text[:i]}, i
		}
	}
	return cfgToken{text: text}, len(text)
}

// class reads a class that is negated or has a range, unless it starts a nonterminal's name.
func (t *cfgText) class(text string) (cfgToken, int) {
	field := text
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		field = text[:end]
	}
	class, size, err := ReadClass(field)
	if err != nil || t.bare[field] || t.bare[field[:size]] || !looksLikeClass(field[:size]) ||
		size == len("[A-B]") && field[1] != '^' && t.bare[field[1:2]] && t.bare[field[3:4]] {
		return cfgToken{}, 0
	}
	return t.classToken(field[:size], class), size
}

// curlyQuoted reads a name in a word processor's quotes from the start of text, if any.
func curlyQuoted(text string) (name string, size int) {
	for _, pair := range [...][2]string{{"‘", "’"}, {"’", "’"}, {"“", "”"}} {
		if rest, opens := strings.CutPrefix(text, pair[0]); opens && !word.StartsWithSpace(rest) {
			if name, _, closes := strings.Cut(rest, pair[1]); closes && name != "" {
				return name, len(pair[0] + name + pair[1])
			}
		}
	}
	return "", 0
}

// cfgUnquote reads a name in double quotes from the start of text, if any.
func cfgUnquote(text string) (name string, size int) {
	if !strings.HasPrefix(text, `"`) {
		return "", 0
	}
	for token := range word.Chars(text) {
		if token.Offset > 0 {
			return name, len(strings.TrimRightFunc(text[:token.Offset], unicode.IsSpace))
		}
		if token.Kind != word.Quoted {
			return "", 0
		}
		name = token.Text
	}
	return name, len(text)
}

// cfgQuotedName reads <"name"> from the start of text, if it is there.
func cfgQuotedName(text string) (cfgToken, int) {
	if inner, ok := strings.CutPrefix(text, "<"); ok {
		if name, size := cfgUnquote(inner); size > 0 && strings.HasPrefix(inner[size:], ">") {
			return cfgToken{name, cfgNonterminal}, size + 2
		}
	}
	return cfgToken{}, 0
}
