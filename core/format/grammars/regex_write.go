package grammars

import (
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/model/regex"
	"github.com/gramfold/gramfold/core/word"
)

// WriteRegex writes an expression as a line, with only the brackets it needs. A comment
// above it names its syntax if the line alone would leave that in doubt.
func WriteRegex(e *regex.Expression) string {
	style := textbookStyle(e.Alphabet())
	style.plus, style.counts = "+", e.Alphabet().Graphemes()
	return writeTextbook(style, compactTerm(e)) + "\n"
}

// RegexAsRead writes an expression so that it has one reading: (a+b)* is shown
// as (a⁺b)*, or as (a|b)* if + was read as union. The result can be read again.
func RegexAsRead(e *regex.Expression) string {
	style := textbookStyle(e.Alphabet())
	style.plus = "⁺"
	return writeTextbook(style, verbatimTerm(e))
}

func writeTextbook(style termStyle, t *ebnf.Term) string {
	line, _ := style.write(t)
	text := line.String()
	if scanRegex(text, regexDialect{textbook: true}).syntax() != Textbook {
		return syntaxMark + Textbook + "\n" + text
	}
	return text
}

// smallestClass is where a class starts to be clearer than bars.
const smallestClass = 4

func textbookStyle(alphabet *word.Alphabet) termStyle {
	style := termStyle{nothing: "∅", empty: word.Empty, opening: "(", bar: "|", join: apartFromEmpty}
	if !alphabet.Graphemes() {
		style.between, style.join = " ", nil
	}
	signs := slices.ContainsFunc(alphabet.Names(), word.HasTypesetSign)
	style.spell = func(symbols word.Word) (choices []string) {
		class := alphabet.ClassOf(symbols)
		switch {
		case class.Negated && slices.Equal(class.Names, anyButNewline.Names):
			return []string{"."}
		case class.Negated && len(class.Names) == 0: // A later ] would be taken for the end of [^].
			return []string{`[\s\S]`}
		case class.Negated || len(symbols) >= smallestClass && !slices.ContainsFunc(class.Names, word.Fuses):
			return []string{writeClass(class, signs)}
		}
		for _, name := range alphabet.Spell(symbols) {
			choices = append(choices, textbookSymbol(name, alphabet.Graphemes()))
		}
		return choices
	}
	return style
}

// textbookSymbol writes a symbol. Among characters it avoids quotes, which programmers read otherwise.
func textbookSymbol(name string, characters bool) string {
	isSign := strings.Contains(regexSigns, name)
	switch {
	case word.Fuses(name) || strings.IndexAny(name, `[\`) == 0 && len(name) > 1:
	case !isSign && word.Quote(name) == name:
		return name
	case !characters:
	case isSign && len(name) == 1:
		return `\` + name
	case name == " ":
		return "[ ]"
	case name == "\n" || name == "\t":
		return strings.Trim(word.InQuotes(name), `"`)
	default:
		return word.NewClass(name).String()
	}
	return word.InQuotes(name)
}

// apartFromEmpty writes the letters of eps as [e]ps.
func apartFromEmpty(letters []string) []string {
	if len(letters) > 1 && word.SpellsEmpty(strings.Join(letters, "")) {
		letters[0] = "[" + letters[0] + "]"
	}
	return letters
}

// compactTerm returns an expression with its classes, counts and options recovered, unless it nests too deeply.
func compactTerm(e *regex.Expression) *ebnf.Term {
	if g := ebnf.FromExpression(e); g != nil {
		return g.Rules[0].Body
	}
	return verbatimTerm(e)
}

// verbatimTerm returns an expression operator for operator, but that symbols in a choice make a class. The
// constructors of terms would simplify it, so it is made without them and is fit only for [termStyle.write].
func verbatimTerm(e *regex.Expression) *ebnf.Term {
	nodes := e.Nodes()
	terms := make([]*ebnf.Term, len(nodes))
	for i, node := range nodes {
		switch left, right := terms[node.Left], terms[node.Right]; node.Op {
		case regex.Nothing:
			terms[i] = ebnf.Class()
		case regex.EmptyWord:
			terms[i] = ebnf.Sequence()
		case regex.Symbol:
			terms[i] = ebnf.Class(node.Symbol)
		case regex.Star:
			terms[i] = &ebnf.Term{Op: ebnf.RepeatOp, Items: []*ebnf.Term{left}, Max: ebnf.Unbounded}
		case regex.Plus:
			terms[i] = &ebnf.Term{Op: ebnf.RepeatOp, Items: []*ebnf.Term{left}, Min: 1, Max: ebnf.Unbounded}
		case regex.Optional:
			terms[i] = &ebnf.Term{Op: ebnf.RepeatOp, Items: []*ebnf.Term{left}, Max: 1}
		case regex.Concat:
			terms[i] = chained(ebnf.SequenceOp, left, right)
		case regex.Union:
			terms[i] = chained(ebnf.ChoiceOp, left, right)
		}
	}
	return terms[len(terms)-1]
}

// chained joins two verbatim terms, and may reuse the left one.
func chained(op ebnf.Op, left, right *ebnf.Term) *ebnf.Term {
	switch {
	case op == ebnf.ChoiceOp && len(left.Symbols) > 0 && len(right.Symbols) > 0:
		left.Symbols = append(left.Symbols, right.Symbols...)
	case left.Op == op && len(left.Items) > 0:
		left.Items = append(left.Items, right)
	default:
		return &ebnf.Term{Op: op, Items: []*ebnf.Term{left, right}}
	}
	return left
}
