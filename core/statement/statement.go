// Package statement says what a model's language is, in the plainest form that has it: \d{4}-\d{2}, S → ab | aSb
// or aⁿbⁿcⁿ. It works from the model alone, whatever its kind and wherever it came from.
//
// Every form that it tries has exactly the model's language. The shortest form is not computable, so it tries a
// few, each for a fixed amount of work, and the same model always gets the same statement.
package statement

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/format/grammars"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/mcfg"
	"github.com/gramfold/gramfold/core/word"
)

// A Form is what a statement is written as.
type Form string

// The forms.
const (
	Expression Form = "expression"
	Grammar    Form = "grammar"
	Pattern    Form = "pattern"
	Rules      Form = "rules" // that rewrite an input
)

// A Statement is a language in a line, or in a line for each rule.
type Statement struct {
	Form  Form            `json:"form"`
	Lines []grammars.Line `json:"lines"`
	// Copy reads back as a model of the same language. That of an expression suits Go, Python and JavaScript too.
	Copy string `json:"copy"`
}

// String returns the statement on one line.
func (s *Statement) String() string {
	texts := make([]string, len(s.Lines))
	for i, line := range s.Lines {
		texts[i] = line.String()
	}
	return strings.Join(texts, ";  ")
}

// A Stater is a model that has its own words for its language.
type Stater interface {
	Statement() string
}

// MaxLength is the most characters in a statement. It is two lines of a page; a longer one is no help.
const MaxLength = 160

// longExpression is the length past which a grammar, which can name the parts, may stand for an expression.
const longExpression = 80

// Of returns the statement of m, or nil if it finds none within [MaxLength]. Of transductions, only rules have one.
// The error is that of the budget.
func Of(b *budget.Budget, m model.Model) (*Statement, error) {
	if _, outputs := m.(model.Transduction); outputs {
		return ofRules(m), nil
	}
	if s, ok := m.(Stater); ok {
		return inOwnTerms(m, Pattern, s.Statement()), nil
	}
	forms := formsOf(b, m)
	if err := b.Spend(1); err != nil {
		return nil, err
	}
	var expression, grammar best
	for _, g := range forms {
		if body := g.Rules[0].Body; !body.HasCalls() {
			expression.offer(grammars.PlainExpression(g.Alphabet, body))
		}
	}
	if expression.plain != nil && expression.cost <= longExpression {
		return expression.statement(Expression), nil
	}
	for i, g := range forms {
		grammar.offer(grammars.PlainGrammar(plainlyNamed(g)))
		if i == 0 && grammar.plain != nil && isNamedInWords(g) { // Such names say more than a shorter form would.
			break
		}
	}
	switch {
	case expression.plain != nil && (grammar.plain == nil || expression.cost <= grammar.cost):
		return expression.statement(Expression), nil
	case grammar.plain != nil:
		return grammar.statement(Grammar), nil
	}
	if g, ok := m.(*mcfg.Grammar); ok && g.NumRules() <= maxRules {
		return inOwnTerms(m, Grammar, ""), nil
	}
	return nil, nil
}

// inOwnTerms returns a statement whose copy is the model's own text. With no words, it shows that text too.
func inOwnTerms(m model.Model, form Form, words string) *Statement {
	text, err := format.Write("", m)
	words = cmp.Or(words, strings.ReplaceAll(text, " <- ", " ← "))
	if err != nil || utf8.RuneCountInString(words) > MaxLength {
		return nil
	}
	s := &Statement{Form: form, Copy: strings.TrimSpace(text)}
	for line := range strings.Lines(words) {
		if !word.IsComment(line) {
			s.Lines = append(s.Lines, grammars.Line{{Text: strings.TrimSpace(line), Role: grammars.SymbolRole}})
		}
	}
	return s
}

// best keeps the cheapest text that is offered, and the first of equals.
type best struct {
	plain *grammars.Plain
	cost  int
}

// bracketCost is what a reader pays for a group, in characters, beyond those that it is written with.
const bracketCost = 2

// offer takes what a writer returns. A form that it refuses is passed over.
func (c *best) offer(plain *grammars.Plain, refusal error) {
	if refusal != nil {
		return
	}
	length, cost := 0, 0
	for _, line := range plain.Lines {
		for _, span := range line {
			n := utf8.RuneCountInString(span.Text)
			length += n
			switch {
			case span.Role == grammars.NameRole: // A name is no worse for being a word.
				cost++
			case span == grammars.Span{Text: "(", Role: grammars.SignRole}:
				cost += n + bracketCost
			default:
				cost += n
			}
		}
	}
	if length <= MaxLength && (c.plain == nil || cost < c.cost) {
		c.plain, c.cost = plain, cost
	}
}

func (c *best) statement(form Form) *Statement {
	return &Statement{Form: form, Lines: c.plain.Lines, Copy: c.plain.Text()}
}
