package grammars

// The one printer of expressions and of the right sides of rules. A termStyle holds all that their syntaxes differ in.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// A Role says what a [Span] is.
type Role string

// The roles.
const (
	SymbolRole Role = "symbol" // the user's own symbols, with their quotes or escapes
	ClassRole  Role = "class"
	NameRole   Role = "name" // of a rule
	SignRole   Role = "sign" // an operator, a bracket or a space
)

// A Span is a piece of a written line.
type Span struct {
	Text string `json:"text"`
	Role Role   `json:"role"`
}

// A Line is an expression or a rule, as it is written.
type Line []Span

func (l Line) String() string {
	var text strings.Builder
	for _, span := range l {
		text.WriteString(span.Text)
	}
	return text.String()
}

// A termStyle is how one syntax writes the parts of a term.
type termStyle struct {
	nothing, empty, plus, opening, between, bar string

	counts bool // it has x{2,3}
	// spell writes one or more symbols as alternatives, none of which needs brackets.
	spell func(word.Word) []string
	// name writes a call.
	name func(rule int) string
	// join may write symbols in a row, as spell gave them, in fewer pieces.
	join func([]string) []string
}

// How tightly a piece of text holds together. One needs brackets where a tighter one is expected.
const (
	atomic = iota
	postfixed
	inSequence
	inChoice
)

// A termTask is a span to write or, with a term, that term.
type termTask struct {
	Span
	term    *ebnf.Term
	loosest int
	// times is the product of the counts around the term. Go refuses an expression in which one passes maxCount.
	times int
}

func signTask(text string) termTask { return termTask{Span: Span{text, SignRole}} }

// write returns t as a line, and how deeply its brackets nest. It takes terms of any depth.
func (s termStyle) write(t *ebnf.Term) (line Line, depth int) {
	closing, open := signTask(")"), 0
	for stack := []termTask{{term: t, loosest: inChoice, times: 1}}; len(stack) > 0; {
		task := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if task.term == nil {
			if task == closing {
				open--
			}
			line = append(line, task.Span)
			continue
		}
		parts, looseness := s.parts(task.term, task.times)
		if looseness > task.loosest {
			line, stack, open = append(line, Span{s.opening, SignRole}), append(stack, closing), open+1
		}
		slices.Reverse(parts)
		stack, depth = append(stack, parts...), max(depth, open)
	}
	return line, depth
}

// parts returns what a term is written as, and the looseness of that.
func (s termStyle) parts(t *ebnf.Term, times int) ([]termTask, int) {
	switch {
	case t.Op == ebnf.CallOp:
		return []termTask{{Span: Span{s.name(t.Rule), NameRole}}}, atomic
	case t.Op == ebnf.ClassOp:
		return s.class(t.Symbols)
	case t.Op == ebnf.RepeatOp:
		return s.repeat(t, times)
	case t.Op == ebnf.ChoiceOp:
		var parts []termTask
		for _, item := range t.Items {
			parts = append(parts, termTask{term: item, loosest: inChoice, times: times})
		}
		return parted(parts, s.bar), inChoice
	case t.IsEmptyWord():
		return []termTask{signTask(s.empty)}, atomic
	}
	return s.sequence(t.Items, times), inSequence
}

// parted puts a sign between the parts.
func parted(parts []termTask, sign string) (all []termTask) {
	for i, part := range parts {
		if i > 0 && sign != "" {
			all = append(all, signTask(sign))
		}
		all = append(all, part)
	}
	return all
}

func (s termStyle) class(symbols word.Word) (parts []termTask, looseness int) {
	if len(symbols) == 0 {
		return []termTask{signTask(s.nothing)}, atomic
	}
	choices := s.spell(symbols)
	for _, choice := range choices {
		role := SymbolRole
		if len(choices) < len(symbols) && choice[0] != '"' {
			role = ClassRole
		}
		parts = append(parts, termTask{Span: Span{choice, role}})
	}
	if len(parts) == 1 {
		return parts, atomic
	}
	return parted(parts, s.bar), inChoice
}

func (s termStyle) sequence(items []*ebnf.Term, times int) []termTask {
	var parts []termTask
	for len(items) > 0 {
		n := slices.IndexFunc(items, func(t *ebnf.Term) bool { return !t.IsSymbol() })
		switch {
		case n == 0:
			parts, n = append(parts, termTask{term: items[0], loosest: inSequence, times: times}), 1
		case n < 0:
			n = len(items)
			fallthrough
		default:
			parts = append(parts, s.literal(items[:n], times)...)
		}
		items = items[n:]
	}
	return parted(parts, s.between)
}

// literal writes single symbols in a row. A run of one symbol is counted if that is shorter.
func (s termStyle) literal(symbols []*ebnf.Term, times int) (parts []termTask) {
	var texts []string
	for len(symbols) > 0 {
		n, text := 1, s.spell(symbols[0].Symbols)[0]
		for s.counts && n < min(len(symbols), maxCount/times) && symbols[n].Symbols[0] == symbols[0].Symbols[0] {
			n++
		}
		if counted := text + repeatSign(n, n, s.plus); len(counted) < n*len(text) {
			texts = append(texts, counted)
		} else {
			texts = append(texts, slices.Repeat([]string{text}, n)...)
		}
		symbols = symbols[n:]
	}
	if s.join != nil {
		texts = s.join(texts)
	}
	for _, text := range texts {
		parts = append(parts, termTask{Span: Span{text, SymbolRole}})
	}
	return parts
}

// repeat writes a repetition with a count, or as several if the count is larger than the syntax has.
// A few copies of one symbol are written out if that is no longer.
func (s termStyle) repeat(t *ebnf.Term, times int) (parts []termTask, looseness int) {
	body, limit := t.Items[0], maxCount/times
	if !s.counts || body.IsSymbol() && s.isShortInFull(t) {
		limit = 1
	}
	for least, most := t.Min, t.Max; most > 0; {
		low, high := min(least, limit), min(most, limit)
		if most == ebnf.Unbounded && least <= limit {
			high = most
		}
		looseness = postfixed
		if len(parts) > 0 {
			parts, looseness = append(parts, signTask(s.between)), inSequence
		}
		if low == 1 && high == 1 {
			parts = append(parts, termTask{term: body, loosest: inSequence, times: times})
		} else {
			count := max(1, low, high%ebnf.Unbounded)
			parts = append(parts, termTask{term: body, loosest: atomic, times: times * count},
				signTask(repeatSign(low, high, s.plus)))
		}
		least -= low
		if most != ebnf.Unbounded || high == most {
			most -= high
		}
	}
	return parts, looseness
}

func (s termStyle) isShortInFull(t *ebnf.Term) bool {
	symbol := len(s.spell(t.Items[0].Symbols)[0])
	rest := len(s.plus)
	if t.Max != ebnf.Unbounded {
		rest = (t.Max - t.Min) * (symbol + len("?"))
	}
	return t.Min*symbol+rest <= symbol+len(repeatSign(t.Min, t.Max, s.plus))
}

func repeatSign(least, most int, plus string) string {
	switch endless := most == ebnf.Unbounded; {
	case endless && least == 0:
		return "*"
	case endless && least == 1:
		return plus
	case endless:
		return "{" + strconv.Itoa(least) + ",}"
	case least == 0 && most == 1:
		return "?"
	case least == most:
		return "{" + strconv.Itoa(least) + "}"
	}
	return "{" + strconv.Itoa(least) + "," + strconv.Itoa(most) + "}"
}
