package probing

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/model/ebnf"
)

// tidy writes in place the rules that are used once, and names the others.
func (l *learning) tidy(g *ebnf.Grammar) *ebnf.Grammar {
	keeping := func(kept func(name string) bool) {
		rules := g.Rules
		g, _ = g.Keeping(nil, func(rule int) bool { return kept(rules[rule].Name) }) // Without a budget it cannot fail.
	}
	keeping(func(name string) bool { return name != "" })
	isFixed := func(r ebnf.Rule) bool { return !slices.Contains([]string{"", "input", "expression"}, r.Name) }
	for i, r := range g.Rules {
		if !isFixed(r) {
			g.Rules[i].Body = factored(r.Body)
		}
	}
	hoistOptions(g)
	share(g, func(t *ebnf.Term) bool { return isSpacing(g, t) }, isFixed)
	hoistOptions(g)
	keeping(func(name string) bool { return name != "" })
	for i, r := range g.Rules {
		if r.Name == "" {
			g.Rules[i].Name = l.nameOf(g, r.Body)
		}
	}
	for i, r := range g.Rules {
		g.Rules[i].Body = r.Body.Substitute(func(call *ebnf.Term) *ebnf.Term {
			if called := g.Rules[call.Rule]; called.Name == literalName {
				return called.Body
			}
			return call
		})
		g.Rules[i].Body = rewritten(g.Rules[i].Body, func(t *ebnf.Term) *ebnf.Term {
			if t.Op == ebnf.RepeatOp && isSpacing(g, t) { // White space twice is white space.
				return ebnf.Repeat(t.Items[0], min(t.Min, 1), 1)
			}
			return t
		})
	}
	keeping(func(string) bool { return true })
	uses := map[string]int{}
	for i, r := range g.Rules {
		if uses[r.Name]++; uses[r.Name] > 1 {
			g.Rules[i].Name += strconv.Itoa(uses[r.Name])
		}
	}
	return g
}

// hoistOptions makes the calls of a rule optional, in the place of its body.
func hoistOptions(g *ebnf.Grammar) {
	for i, r := range g.Rules {
		if r.Name != "" || r.Body.Op != ebnf.RepeatOp || r.Body.Min != 0 || r.Body.Max != 1 {
			continue
		}
		g.Rules[i].Body = r.Body.Items[0]
		for j, caller := range g.Rules {
			g.Rules[j].Body = caller.Body.Substitute(func(call *ebnf.Term) *ebnf.Term {
				return ebnf.Repeat(call, count(call.Rule != i), 1)
			})
		}
	}
}

var bracketNames = map[string]string{"(": "parens", "[": "brackets", "{": "braces", "<": "element"}

// nameOf says what a term looks like.
func (l *learning) nameOf(g *ebnf.Grammar, t *ebnf.Term) string {
	row := slices.DeleteFunc(slices.Clone(t.Factors()), func(f *ebnf.Term) bool { return isSpacing(g, f) })
	switch first := l.firstToken(g, t); {
	case len(row) == 0:
		return "space"
	case len(row) == 1 && row[0].Op == ebnf.ChoiceOp:
		return l.nameOfChoice(g, row[0].Items)
	case len(row) == 1 && row[0].Op == ebnf.CallOp:
		return either(first == "", "value", either(isWord(first), "keyword", "operator"))
	case bracketNames[first] != "":
		return bracketNames[first]
	case isWord(first):
		return "statement"
	case len(row) == 1 && row[0].Op == ebnf.RepeatOp && row[0].Max > 1:
		return "list"
	case row[0].Op == ebnf.RepeatOp || row[0].Op == ebnf.ChoiceOp:
		// What may come first tells a statement, or an operand with its signs.
		switch l.nameOf(g, ebnf.Choice(row[0].Items...)) {
		case "statement", "keyword":
			return "statement"
		case "operator":
			return "operand"
		}
	}
	for _, f := range row[1:] {
		switch token := l.firstToken(g, f); {
		case f.Op == ebnf.RepeatOp && f.Max > 1:
			separator := strings.TrimSpace(l.firstToken(g, f.Items[0]))
			return either(separator == "," || separator == ";", "list", "term")
		case token == ":" || token == "=":
			return "pair"
		}
	}
	return "part"
}

// nameOfChoice returns the name that some alternatives share, or else the most telling of them.
func (l *learning) nameOfChoice(g *ebnf.Grammar, alternatives []*ebnf.Term) string {
	var names []string
	for _, t := range alternatives {
		names = append(names, l.nameOf(g, t))
	}
	switch {
	case len(slices.Compact(slices.Clone(names))) == 1:
		return names[0]
	case slices.Contains(names, "statement"):
		return "statement"
	case slices.Contains(names, "value") || slices.Contains(names, "keyword"):
		return "value"
	}
	return "item"
}

// isSpacing reports whether a term is white space within a line, or of any kind.
func isSpacing(g *ebnf.Grammar, t *ebnf.Term) bool {
	if t.Op == ebnf.RepeatOp {
		t = t.Items[0]
	}
	return t.Op == ebnf.CallOp && (g.Rules[t.Rule].Name == "ws" || g.Rules[t.Rule].Name == "blank")
}

func isWord(token string) bool { return strings.IndexFunc(token, unicode.IsLetter) == 0 }

// firstToken returns the token that a term always starts with, or "".
func (l *learning) firstToken(g *ebnf.Grammar, t *ebnf.Term) (token string) {
	switch {
	case t.Op == ebnf.SequenceOp && len(t.Items) > 0:
		return l.firstToken(g, t.Items[0])
	case t.Op == ebnf.CallOp && g.Rules[t.Rule].Name == literalName:
		g.Rules[t.Rule].Body.Walk(func(u *ebnf.Term) { token += g.Alphabet.Plain(u.Symbols) })
	}
	return token
}
