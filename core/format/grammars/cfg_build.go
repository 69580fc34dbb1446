package grammars

import (
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/word"
)

// maxClassRules bounds the rules that a grammar's classes stand for.
const maxClassRules = 1 << 21

func (t *cfgText) classToken(text string, class word.Class) cfgToken {
	if isOneName(class) {
		return cfgToken{class.Names[0], cfgTerminal}
	}
	t.classes[text] = class
	return cfgToken{text, cfgClass}
}

// letters returns the terminals that the rules use, leaving out the spellings of the empty word.
func (t *cfgText) letters() *word.Alphabet {
	var names []string
	for _, rule := range t.rules {
		for _, token := range rule.right {
			if (token.kind == cfgTerminal || token.kind == cfgBare && !t.defined[token.text]) &&
				!word.SpellsEmpty(token.text) {
				names = append(names, token.text)
			}
		}
	}
	return word.NewAlphabet(names...)
}

func (t *cfgText) alphabet() (*word.Alphabet, error) {
	var names []string
	seen, open, size := map[string]bool{}, false, 0
	for _, rule := range t.rules {
		for _, token := range rule.right {
			switch class := t.classes[token.text]; {
			case token.kind == cfgTerminal:
				names = append(names, token.text)
			case token.kind == cfgClass && !seen[token.text]:
				names, open, size = append(names, class.Names...), open || class.Negated, size+len(class.Names)
				seen[token.text] = true
			}
			if size > maxClassRules {
				return nil, tooManyClassRules(rule.line)
			}
		}
	}
	return alphabetOf(names, open), nil
}

func tooManyClassRules(line int) error {
	return word.Errorf(line, "the classes stand for more rules than the limit of %d", maxClassRules)
}

// build makes the grammar once every name is settled. A class alone in its alternative gives a
// rule for each of its symbols, and any other becomes a nonterminal with the class as its name.
func (t *cfgText) build() (*cfg.Grammar, error) {
	alphabet, err := t.alphabet()
	if err != nil {
		return nil, err
	}
	g := cfg.NewBuilder(alphabet)
	start := g.Nonterminal(t.start)
	for _, rule := range t.rules {
		g.Nonterminal(rule.left)
	}
	for _, rule := range t.rules {
		for _, token := range rule.right {
			if token.kind == cfgNonterminal || token.kind == cfgAngled {
				g.Nonterminal(token.text)
			}
		}
	}
	size, named := 0, map[string]cfg.Symbol{}
	addClass := func(left cfg.Symbol, text string) {
		for _, s := range t.classes[text].Symbols(alphabet) {
			g.Add(left, cfg.Terminal(s))
			size++
		}
	}
	for n, rule := range t.rules {
		if size > maxClassRules {
			return nil, tooManyClassRules(rule.line)
		}
		if len(rule.right) == 1 && rule.right[0].kind == cfgClass {
			addClass(g.Nonterminal(rule.left), rule.right[0].text)
			continue
		}
		right := make([]cfg.Symbol, len(rule.right))
		for i, token := range rule.right {
			switch _, known := named[token.text]; {
			case token.kind == cfgTerminal:
				right[i] = cfg.Terminal(alphabet.Symbol(token.text))
			case token.kind != cfgClass:
				right[i] = g.Nonterminal(token.text)
			case !known:
				named[token.text] = g.Fresh(token.text)
				addClass(named[token.text], token.text)
				fallthrough
			default:
				right[i] = named[token.text]
			}
		}
		t.rules[n].built = cfg.Rule{Left: g.Nonterminal(rule.left), Right: right}
		g.Add(t.rules[n].built.Left, right...)
	}
	return g.Build(start), nil
}
