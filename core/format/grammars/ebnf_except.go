package grammars

import (
	"github.com/gramfold/gramfold/core/word"
)

// An ebnfException is the rule name ::= from - without. Context-free languages are not closed
// under difference, so both sides must be sets of single symbols.
type ebnfException struct {
	line          int
	name          string
	from, without []cfgToken
}

// subtract gives each exception a rule with its class. One may use another, in any order.
func (p *ebnfParser) subtract() error {
	if len(p.except) == 0 {
		return nil
	}
	rules := map[string]ebnfChoice{}
	for _, rule := range p.text.rules {
		rules[rule.left] = append(rules[rule.left], rule.right)
	}
	for waiting := p.except; len(waiting) > 0; {
		var later []ebnfException
		for _, e := range waiting {
			from, isSet := p.classOf(e.from, rules)
			without, isOtherSet := p.classOf(e.without, rules)
			if !isSet || !isOtherSet {
				later = append(later, e)
				continue
			}
			var outside ClassUnion
			outside.Add(word.Class{Names: from.Names, Negated: !from.Negated})
			outside.Add(without)
			class := outside.Class()
			class.Negated = !class.Negated
			row := []cfgToken{p.text.classToken(class.String(), class)}
			rules[e.name] = ebnfChoice{row}
			p.text.rules = append(p.text.rules, cfgRule{line: e.line, left: e.name, right: row})
		}
		if len(later) == len(waiting) {
			return word.Errorf(later[0].line, "the exception A - B is kept only where both sides are single symbols, "+
				"as in [a-z] - \"e\"; if the - is a terminal, put it in quotes")
		}
		waiting = later
	}
	return nil
}

// classOf returns the symbols that a row derives, if it derives only single symbols.
func (p *ebnfParser) classOf(row []cfgToken, rules map[string]ebnfChoice) (word.Class, bool) {
	var union ClassUnion
	seen := map[string]bool{}
	for rows := (ebnfChoice{row}); len(rows) > 0; rows = rows[1:] {
		if len(rows[0]) != 1 {
			return word.Class{}, false
		}
		switch token := rows[0][0]; {
		case token.kind == cfgTerminal:
			union.Add(word.NewClass(token.text))
		case token.kind == cfgClass:
			union.Add(p.text.classes[token.text])
		case rules[token.text] == nil:
			return word.Class{}, false
		case !seen[token.text]:
			seen[token.text], rows = true, append(rows, rules[token.text]...)
		}
	}
	return union.Class(), true
}
