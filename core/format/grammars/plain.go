package grammars

// Expressions and grammars as a person writes them, with no anchors, marks or needless quotes. Such a text may
// have another reading, so each comes with one that has not.

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// A Plain is a language written for reading.
type Plain struct {
	Lines []Line

	strict string                            // the same, in a text that has one reading
	read   func(text string) (string, error) // reads a text, and writes the model in its own form
}

// Text returns the lines as they stand if they read back as the same language, and otherwise with the anchors
// or the comment that make them do so.
func (p *Plain) Text() string {
	text := joinLines(p.Lines)
	meant, _ := p.read(p.strict)
	if got, err := p.read(text); err != nil || got != meant {
		return p.strict
	}
	return text
}

func joinLines(lines []Line) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.String()
	}
	return strings.Join(texts, "\n")
}

// shorthands are what programmers write for some pieces of a portable expression.
var shorthands = map[string]string{"[0-9]": `\d`, "[0-9A-Za-z_]": `\w`, `\/`: "/"}

// fewSigns is as many signs as are clearer in a list than in ranges.
const fewSigns = 12

// signsLast writes a class with its letters and digits in ranges, and then each of a few signs: [0-9()*+].
func signsLast(c word.Class, spell func(string) string) string {
	letters, signs := word.Class{Negated: c.Negated}, []string(nil)
	for _, name := range c.Names {
		if isAlphanumeric(name) {
			letters.Names = append(letters.Names, name)
		} else {
			signs = append(signs, spell(name))
		}
	}
	if len(signs) > fewSigns {
		return c.Format(spell)
	}
	return strings.TrimSuffix(letters.Format(spell), "]") + strings.Join(signs, "") + "]"
}

func isAlphanumeric(name string) bool { return strings.TrimFunc(name, cfgInWord) == "" }

// PlainExpression writes a term without calls as Go, Python and JavaScript take it, such as \d{4}-\d{2}.
// It refuses what [WriteRegexp] does.
func PlainExpression(alphabet *word.Alphabet, t *ebnf.Term) (*Plain, error) {
	line, err := portableLine(alphabet, t, "(", signsLast)
	if err != nil {
		return nil, err
	}
	for i, span := range line {
		if short, ok := shorthands[span.Text]; ok {
			line[i].Text = short
		}
	}
	plain := &Plain{strict: anchored(line, t), read: func(text string) (string, error) {
		e, err := ReadRegex(text)
		if err != nil {
			return "", err
		}
		return WriteRegex(e), nil
	}}
	text := line.String()
	switch {
	case t.IsEmptyWord():
		line = Line{{plain.strict, SignRole}}
	case strings.TrimSpace(text) != text: // A space at either end could not be seen.
		line = Line{{plain.strict, SymbolRole}}
	}
	plain.Lines = []Line{line}
	return plain, nil
}

// PlainGrammar writes a grammar whose names are words of letters. It is a textbook's S → ab | aSb if no symbol
// could be taken for a name or a sign, and otherwise EBNF with every symbol in quotes or in a class.
func PlainGrammar(g *ebnf.Grammar) (*Plain, error) {
	w := newPlainWriter(g)
	lines := func() (lines []Line) {
		for _, rule := range g.Rules {
			lines = append(lines, w.rule(rule.Name, " → ", rule.Body))
		}
		return lines
	}
	plain := &Plain{Lines: lines(), read: func(text string) (string, error) {
		g, err := ReadCFG(text)
		if err != nil {
			return "", err
		}
		return WriteCFG(g), nil
	}}
	plain.strict = symbolsMark(g.Alphabet) + joinLines(plain.Lines)
	if !slices.ContainsFunc(g.Rules, func(rule ebnf.Rule) bool { return !isTextbookRule(g.Alphabet, rule) }) {
		w.between, w.join, w.spell = "", nil, g.Alphabet.Spell
		plain.Lines = lines()
	}
	return plain, w.err
}

// PlainAlternatives returns the alternatives of each rule, in the EBNF of [PlainGrammar].
func PlainAlternatives(g *ebnf.Grammar) ([][]string, error) {
	w, rules := newPlainWriter(g), make([][]string, len(g.Rules))
	for i, rule := range g.Rules {
		for _, line := range w.alternatives(rule.Body) {
			rules[i] = append(rules[i], line.String())
		}
	}
	return rules, w.err
}

func newPlainWriter(g *ebnf.Grammar) *ebnfWriter {
	w := newEBNFWriter(g.Alphabet, ruleNames(g))
	w.empty, w.quotedSigns = word.Empty, 12 // as many as a language has operators, and fewer than free text has
	w.joinCharacters()
	return w
}

// inStrings makes one string of characters that stand in a row, each in double quotes.
func inStrings(terminals []string) (texts []string) {
	for _, text := range terminals {
		if last := len(texts) - 1; last >= 0 && texts[last][0] == '"' && text[0] == '"' {
			texts[last] = strings.TrimSuffix(texts[last], `"`) + text[1:]
		} else {
			texts = append(texts, text)
		}
	}
	return texts
}

// isTextbookRule reports whether a rule is named by a capital, and has only rows of calls, small letters and digits.
func isTextbookRule(alphabet *word.Alphabet, rule ebnf.Rule) bool {
	isOdd := func(name string) bool {
		return word.SpellsEmpty(name) || word.Fuses(name) ||
			strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLower(r) && !unicode.IsDigit(r) })
	}
	for _, alternative := range sharingHeads(rule.Body.Alternatives()) {
		for _, t := range alternative.Factors() {
			isLetters := t.IsSymbol() || t == alternative && t.Op == ebnf.ClassOp && len(t.Symbols) < smallestClass
			if t.Op != ebnf.CallOp && (!isLetters || slices.ContainsFunc(alphabet.Spell(t.Symbols), isOdd)) {
				return false
			}
		}
	}
	return alphabet.Graphemes() && cfgLetter(rule.Name)
}
