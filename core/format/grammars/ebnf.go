package grammars

// EBNF becomes plain rules: each repetition, option and inner choice gets a nonterminal,
// named after the rule that holds it.

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/word"
)

// ReadEBNF reads a grammar in the EBNF of the W3C or of ISO 14977. One that quotes nothing,
// as classic BNF does not, is read as [ReadCFG] reads it.
func ReadEBNF(text string, options map[string]string) (*cfg.Grammar, error) {
	s := scanEBNF(text)
	syntax := syntaxOf(text, options)
	if syntax == Textbook || syntax != EBNF && !s.quotes() && !s.equals && !s.repeats() {
		return ReadCFGWith(text, options)
	}
	return s.parse()
}

// An ebnfChoice is a list of alternatives.
type ebnfChoice [][]cfgToken

// An ebnfGroup is an open bracket, or a rule's right side: choices | row last.
type ebnfGroup struct {
	opening ebnfToken
	choices ebnfChoice
	row     []cfgToken
	last    ebnfChoice // nil before an operand
	times   int        // of the operand to come, after ISO's "3 *"
	minuend ebnfChoice // what stands before a -
}

type ebnfParser struct {
	*ebnfScanner
	text   *cfgText
	whole  bool // a string is one symbol
	bare   bool // a name with no rule is a terminal
	at     int
	head   ebnfToken
	groups []ebnfGroup
	fresh  map[string]int // how many nonterminals are named after each rule
	size   int
	except []ebnfException
}

// maxEBNFSize bounds the symbols that counts may write out.
const maxEBNFSize = 1 << 22

func (s *ebnfScanner) parse() (*cfg.Grammar, error) {
	switch {
	case s.err != nil:
		return nil, s.err
	case len(s.tokens) == 0:
		return nil, word.Errorf(0, `the grammar has no rules; write one such as S ::= "a"* "b"`)
	case s.tokens[0].kind != ebnfHead:
		return nil, word.Errorf(s.tokens[0].line,
			`this is not a rule such as S ::= "a"* "b"; put a comment between /* and */`)
	}
	s.joinNames()
	p := &ebnfParser{ebnfScanner: s, text: newCFGText(), whole: s.isOverWords(), bare: !s.quotes(),
		fresh: map[string]int{}}
	p.text.start, p.text.defined = cmp.Or(s.start, s.tokens[0].text), maps.Clone(s.heads)
	for ; p.at < len(s.tokens); p.at++ {
		if err := p.read(s.tokens[p.at]); err != nil {
			return nil, err
		}
	}
	if err := p.endRule(); err != nil {
		return nil, err
	}
	if err := cmp.Or(p.text.checkSpelling(), p.resolveNames(), p.subtract()); err != nil {
		return nil, err
	}
	g, err := p.text.build()
	if err == nil && s.mark == ebnfText {
		g.Alphabet().SetNotation(word.Notation{Symbols: "text"})
	}
	return g, err
}

func (p *ebnfParser) top() *ebnfGroup { return &p.groups[len(p.groups)-1] }

func (p *ebnfParser) peek(ahead int) ebnfToken {
	if at := p.at + ahead; at >= 0 && at < len(p.tokens) {
		return p.tokens[at]
	}
	return ebnfToken{kind: ebnfHead}
}

func (p *ebnfParser) read(t ebnfToken) error {
	if t.kind == ebnfHead {
		err := p.endRule()
		p.head, p.groups = t, []ebnfGroup{{}}
		return err
	}
	g := p.top()
	switch times, _ := strconv.Atoi(t.text); {
	case t.kind == ebnfName && times > 0 && p.equals && p.peek(1).is("*") && p.peek(2).startsOperand():
		p.flush()
		g.times, p.at = times, p.at+1
	case t.kind != ebnfSign:
		return p.operand(t)
	case t.is("([{"):
		p.flush()
		if len(p.groups) > word.MaxNesting {
			return word.TooDeep(t.line)
		}
		p.groups = append(p.groups, ebnfGroup{opening: t})
	case t.is(")]}"):
		return p.close(t)
	case t.is("*+?"):
		return p.postfix(t)
	case t.is("|"):
		p.endChoice()
	case t.is(",") && g.last != nil && p.peek(1).startsOperand() && !p.arrows:
		p.flush()
	case t.is("-") && g.last != nil && p.peek(1).startsOperand() && g.minuend == nil:
		g.minuend, g.last = g.last, nil
	case t.is(".") && p.peek(1).is(".") && g.last != nil:
		return p.characterRange(t)
	case t.is(";.") && p.peek(1).kind == ebnfHead:
	default:
		return strayEBNF(t)
	}
	return p.err
}

func strayEBNF(t ebnfToken) error {
	return word.Errorf(t.line, "%s has no meaning here in EBNF; put it in quotes if it is a terminal", t.text)
}

func (p *ebnfParser) operand(t ebnfToken) error {
	p.flush()
	var row []cfgToken
	switch {
	case t.kind == ebnfClass:
		row = append(row, p.text.classToken(t.text, t.class))
	case t.kind == ebnfAngled:
		row = append(row, cfgToken{t.text, cfgAngled})
	case t.kind == ebnfName:
		row = append(row, cfgToken{t.text, cfgBare})
	case t.kind == ebnfStray && !p.bare:
		return strayEBNF(t)
	case p.whole && t.text != "":
		row = append(row, cfgToken{t.text, cfgTerminal})
	default:
		for rest := t.text; rest != ""; rest = rest[len(row[len(row)-1].text):] {
			row = append(row, cfgToken{leadingGrapheme(rest), cfgTerminal})
		}
	}
	p.top().last = ebnfChoice{row}
	return p.err
}

// characterRange reads the rest of "a".."z" or "a" ... "z".
func (p *ebnfParser) characterRange(t ebnfToken) error {
	first := p.tokens[p.at-1]
	for p.peek(0).is(".") {
		p.at++
	}
	last := p.peek(0)
	if first.kind != ebnfString || last.kind != ebnfString {
		return strayEBNF(t)
	}
	class, err := ClassRange(first.text, last.text)
	if err != nil {
		return word.Errorf(t.line, "%v", err)
	}
	p.top().last = ebnfChoice{{p.text.classToken(class.String(), class)}}
	return nil
}

func (p *ebnfParser) postfix(t ebnfToken) error {
	g := p.top()
	switch {
	case g.last == nil && t.is("?"):
		return word.Errorf(t.line, "? … ? is a special sequence, which has no set meaning; write a class such as [a-z]")
	case g.last == nil:
		return strayEBNF(t)
	case t.apart && p.peek(1).startsOperand() && p.peek(1).line == t.line && p.tokens[p.at-1].kind != ebnfString:
		return word.Errorf(t.line,
			"%s may repeat what is before it or be a terminal: take out the space, or put it in quotes", t.text)
	}
	g.last = p.repeated(g.last, t.text)
	return nil
}

// repeated applies *, + or ?. Repetition recurses on the left, which parses in linear time.
func (p *ebnfParser) repeated(body ebnfChoice, sign string) ebnfChoice {
	if sign == "?" {
		return append(body, nil)
	}
	name := p.freshName()
	var rules ebnfChoice
	for _, row := range body {
		rules = append(rules, append([]cfgToken{name}, row...))
	}
	if sign == "*" {
		body = ebnfChoice{nil}
	}
	p.define(name.text, append(rules, body...))
	return ebnfChoice{{name}}
}

func (p *ebnfParser) freshName() cfgToken {
	for {
		p.fresh[p.head.text]++
		if name := p.head.text + "_" + strconv.Itoa(p.fresh[p.head.text]); !p.text.defined[name] {
			p.text.defined[name] = true
			return cfgToken{name, cfgNonterminal}
		}
	}
}

func (p *ebnfParser) define(name string, choice ebnfChoice) {
	for _, row := range choice {
		p.text.rules = append(p.text.rules, cfgRule{line: p.head.line, left: name, right: row})
	}
}

// asRow returns the one alternative of a choice, or else a nonterminal for them all.
func (p *ebnfParser) asRow(choice ebnfChoice) []cfgToken {
	if len(choice) == 1 {
		return choice[0]
	}
	name := p.freshName()
	p.define(name.text, choice)
	return []cfgToken{name}
}

// flush moves the last operand into the row, to make way for another.
func (p *ebnfParser) flush() {
	g := p.top()
	if g.last == nil {
		return
	}
	row, times := p.asRow(g.last), max(1, g.times)
	if g.minuend != nil {
		name := p.freshName()
		p.except = append(p.except, ebnfException{p.head.line, name.text, p.asRow(g.minuend), row})
		row = []cfgToken{name}
	}
	if times > 1 {
		p.size += min(times, maxEBNFSize) * len(row)
	}
	if times > maxCount || p.size > maxEBNFSize {
		p.err, times = word.Errorf(p.head.line, "this repeats too much: the limits are %d times, and %d symbols",
			maxCount, maxEBNFSize), 0
	}
	g.row = append(g.row, slices.Repeat(row, times)...)
	g.last, g.minuend, g.times = nil, nil, 0
}

func (p *ebnfParser) endChoice() {
	g := p.top()
	if g.row == nil && g.last != nil && g.minuend == nil && g.times == 0 {
		g.choices, g.last = append(g.choices, g.last...), nil
		return
	}
	p.flush()
	g.choices, g.row = append(g.choices, g.row), nil
}

func (p *ebnfParser) close(t ebnfToken) error {
	if opening := p.top().opening; !slices.Contains([]string{"()", "[]", "{}"}, opening.text+t.text) {
		return word.Errorf(t.line, "%s closes no bracket; put it in quotes if it is a terminal", t.text)
	}
	p.endChoice()
	inside := p.top().choices
	p.groups = p.groups[:len(p.groups)-1]
	switch idle := len(inside) == 1 && len(inside[0]) < 2 && !p.peek(1).is("*+?-") && !p.tokens[p.at-1].is("*+?"); {
	case t.is("]"):
		inside = p.repeated(inside, "?")
	case t.is("}") && p.peek(1).is("-") && !p.peek(2).startsOperand(): // ISO's "one or more"
		inside, p.at = p.repeated(inside, "+"), p.at+1
	case t.is("}") && !p.bare && (isNumber(p.peek(-1)) || p.peek(-1).is(",")):
		return word.Errorf(t.line,
			`EBNF has no count in braces; write the repeats out, or as ISO's 3 * "a" in a rule with =`)
	case t.is("}"):
		inside = p.repeated(inside, "*")
	case idle && (p.bare || p.arrows):
		return word.Errorf(t.line,
			"these round brackets group nothing: take them out, or put them in quotes if they are terminals")
	}
	p.top().last = inside
	return p.err
}

func isNumber(t ebnfToken) bool {
	return t.kind == ebnfName && strings.Trim(t.text, "0123456789") == ""
}

func (p *ebnfParser) endRule() error {
	switch {
	case len(p.groups) == 0:
		return nil
	case len(p.groups) > 1:
		return word.Errorf(p.top().opening.line, "the bracket %s is never closed", p.top().opening.text)
	}
	p.endChoice()
	p.define(p.head.text, p.top().choices)
	return p.err
}
