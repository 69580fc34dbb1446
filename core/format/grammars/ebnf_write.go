package grammars

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/model/regex"
	"github.com/gramfold/gramfold/core/word"
)

// WriteEBNF writes a grammar in the W3C's EBNF, a line to a nonterminal, with those that only stand for a
// class, an option or a loop written in place. It renames those that EBNF cannot hold, and refuses a word
// that no string can.
func WriteEBNF(g *cfg.Grammar) (string, error) { return writeEBNF(compactRules(g)) }

// WriteAsEBNF writes a grammar, or an expression as one rule.
func WriteAsEBNF(m model.Model) (string, error) {
	switch m := m.(type) {
	case *cfg.Grammar:
		return WriteEBNF(m)
	case *regex.Expression:
		return writeEBNF(ebnf.Of(m.Alphabet(), compactTerm(m)))
	}
	return "", word.Errorf(0, "this model of kind %s cannot be written", m.Kind())
}

// compactWork bounds the recovery of a grammar's loops to about a second.
const compactWork = 1 << 28

// compactRules recovers the form of g. That would drop rules that no sentence uses, so a grammar
// that has some stays rule for rule.
func compactRules(g *cfg.Grammar) *ebnf.Grammar {
	if !g.IsEmpty() && g.Trim().NumRules() == g.NumRules() {
		if form, err := ebnf.FromCFG(budget.New(compactWork, nil), g); err == nil {
			return form
		}
	}
	form, order := &ebnf.Grammar{Alphabet: g.Alphabet()}, startFirst(g)
	number := make([]int, len(order))
	for i, a := range order {
		number[a] = i
	}
	for _, a := range order {
		var alternatives []*ebnf.Term
		for _, rule := range g.RulesOf(a) {
			var row []*ebnf.Term
			for _, x := range rule.Right {
				if x.IsTerminal() {
					row = append(row, ebnf.Class(x.Letter()))
				} else {
					row = append(row, ebnf.Call(number[x]))
				}
			}
			alternatives = append(alternatives, ebnf.Sequence(row...))
		}
		form.Rules = append(form.Rules, ebnf.Rule{Name: g.Name(a), Body: ebnf.Choice(alternatives...)})
	}
	return form
}

func ruleNames(g *ebnf.Grammar) []string {
	names := make([]string, len(g.Rules))
	for i, rule := range g.Rules {
		names[i] = rule.Name
	}
	return names
}

func writeEBNF(g *ebnf.Grammar) (string, error) {
	names := ruleNames(g)
	renamed := rename(names, ebnfNonterminal, numberSuffix, "/* %s stands for %s */\n")
	for i, name := range names {
		names[i] = renamed.names[name]
	}
	w := newEBNFWriter(g.Alphabet, names)
	var text strings.Builder
	if g.Alphabet.Notation().Symbols == "text" && g.Alphabet.Graphemes() {
		text.WriteString(ebnfText + "\n")
		w.joinCharacters()
	}
	for i, rule := range g.Rules {
		text.WriteString(w.rule(names[i], " ::= ", rule.Body).String() + "\n")
	}
	if w.hasNothing {
		text.WriteString(ebnfNothing + " ::= " + ebnfNothing + "\n")
	}
	if !g.Alphabet.Graphemes() {
		return symbolsMark(g.Alphabet) + text.String() + renamed.comments, w.err
	}
	return text.String() + renamed.comments, w.err
}

// symbolsMark is the line that says what a string of several characters is.
func symbolsMark(alphabet *word.Alphabet) string {
	if alphabet.Graphemes() {
		return ebnfCharacters + "\n"
	}
	return ebnfWords + "\n"
}

// ebnfNothing names a rule that derives nothing. Only a verbatim expression, whose one rule is S, calls it.
const ebnfNothing = "Nothing"

type ebnfWriter struct {
	termStyle
	alphabet *word.Alphabet
	known    map[string]bool
	// quotedSigns is the most signs of a set that are kept out of its class, where some would be codes.
	quotedSigns int

	hasNothing bool
	err        error
}

func newEBNFWriter(alphabet *word.Alphabet, names []string) *ebnfWriter {
	w := &ebnfWriter{alphabet: alphabet, known: map[string]bool{}}
	for _, name := range names {
		w.known[name] = true
	}
	w.termStyle = termStyle{
		nothing: ebnfNothing, empty: `""`, plus: "+", opening: "(", between: " ", bar: " | ",
		spell: w.choices, name: func(rule int) string { return names[rule] },
	}
	return w
}

// joinCharacters has characters in a row written as one string, unless some would then read as one.
func (w *ebnfWriter) joinCharacters() {
	if w.alphabet.Graphemes() && !slices.ContainsFunc(w.alphabet.Listed(), word.Fuses) {
		w.join = inStrings
	}
}

func ebnfNonterminal(name string) string {
	plain := strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !cfgInWord(r) && r != '_' }), "_")
	if first, _ := utf8.DecodeRuneInString(name); !unicode.IsLetter(first) || word.SpellsEmpty(plain) {
		return "N_" + plain
	}
	return plain
}

// rule writes a rule. One with no alternative derives only itself.
func (w *ebnfWriter) rule(name, arrow string, body *ebnf.Term) Line {
	line, alternatives := Line{{name, NameRole}}, w.alternatives(body)
	if len(alternatives) == 0 {
		alternatives = []Line{{line[0]}}
	}
	for _, right := range alternatives {
		line, arrow = append(append(line, Span{arrow, SignRole}), right...), w.bar
	}
	return line
}

// alternatives writes those of a right side, with the empty word last.
func (w *ebnfWriter) alternatives(body *ebnf.Term) (lines []Line) {
	terms := sharingHeads(body.Alternatives())
	if len(terms) > 0 && terms[0].IsEmptyWord() {
		terms = append(terms[1:], terms[0])
	}
	for _, t := range terms {
		line, _ := w.write(t)
		lines, w.hasNothing = append(lines, line), w.hasNothing || slices.Contains(line, Span{ebnfNothing, SignRole})
	}
	return lines
}

// sharingHeads gives a class to many symbols that each stand before the same call, as those of an automaton do.
func sharingHeads(alternatives []*ebnf.Term) (shared []*ebnf.Term) {
	if len(alternatives) < smallestClass {
		return slices.Clone(alternatives)
	}
	tails, heads := make([]*ebnf.Term, len(alternatives)), map[int]word.Word{}
	for i, t := range alternatives {
		if row := t.Factors(); len(row) == 2 && row[0].IsSymbol() && row[1].Op == ebnf.CallOp {
			tails[i] = row[1]
			heads[row[1].Rule] = append(heads[row[1].Rule], row[0].Symbols...)
		}
	}
	for i, t := range alternatives {
		if tails[i] == nil || len(heads[tails[i].Rule]) < smallestClass {
			shared = append(shared, t)
		} else if letters := heads[tails[i].Rule]; letters[0] == t.Items[0].Symbols[0] {
			shared = append(shared, ebnf.Sequence(ebnf.Class(letters...), tails[i]))
		}
	}
	return shared
}

// choices writes some symbols as a class, if they are many, and a string for each that it cannot hold.
func (w *ebnfWriter) choices(symbols word.Word) (choices []string) {
	class := w.alphabet.ClassOf(symbols)
	points := word.Class{Negated: class.Negated}
	manySigns := len(slices.DeleteFunc(slices.Clone(class.Names), isAlphanumeric)) > w.quotedSigns
	for _, name := range class.Names {
		inClass := len(symbols) >= smallestClass && (manySigns || isAlphanumeric(name))
		switch {
		case utf8.RuneCountInString(name) == 1 && (class.Negated || inClass):
			points.Names = append(points.Names, name)
		case class.Negated:
			w.err = word.Errorf(0, "EBNF cannot say “any symbol but %s”; write .cfg or .json", word.InQuotes(name))
			return []string{`""`}
		default:
			choices = append(choices, w.terminal(name))
		}
	}
	if !points.Negated && len(points.Names) == 1 {
		return append(choices, w.terminal(points.Names[0]))
	}
	if points.Negated || points.Names != nil {
		return append([]string{w.class(points)}, choices...)
	}
	return choices
}

func (w *ebnfWriter) terminal(name string) string {
	r, size := utf8.DecodeRuneInString(name)
	switch {
	case size == len(name) && (!unicode.IsPrint(r) || cfgNeedsEscapes(name) || word.Fuses(name) || r == '\\'):
		return fmt.Sprintf("#x%X", r)
	case cfgNeedsEscapes(name):
	case !strings.ContainsAny(name, `"\`):
		return `"` + name + `"`
	case !strings.Contains(name, "'"):
		return "'" + name + "'"
	}
	w.err = word.Errorf(0, "EBNF has no way to quote the symbol %s; write .cfg or .json", word.InQuotes(name))
	return `""`
}

// class writes as a code whatever might be syntax, and a digit that would lengthen the code before it.
func (w *ebnfWriter) class(c word.Class) string {
	if c.Negated && len(c.Names) == 0 {
		return "[#x0-#x10FFFF]"
	}
	spelled := func(allCodes bool) string {
		last := rune(-1) // the last code
		return c.Format(func(name string) string {
			r, _ := utf8.DecodeRuneInString(name)
			plain := cfgInWord(r) && !word.Fuses(name) || strings.ContainsRune("!$%&*+,/;=?@_~", r)
			if plain && !allCodes && (last < 0 || !strings.ContainsRune(hexDigits, r)) {
				last = -1
				return name
			}
			last = r
			return fmt.Sprintf("#x%X", r)
		})
	}
	return spelled(opensOption(spelled(false), w.known))
}
