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
	if len(row) == 0 {
		return "space"
	}
	first := l.firstToken(g, t)
	switch {
	case len(row) == 1 && row[0].Op == ebnf.ChoiceOp:
		var names []string
		for _, alternative := range row[0].Items {
			names = append(names, l.nameOf(g, alternative))
		}
		for name := range strings.FieldsSeq("statement value element operator keyword") {
			if slices.Contains(names, name) {
				return name
			}
		}
		return "item"
	case len(row) == 1 && row[0].Op == ebnf.CallOp && first == "":
		return "value"
	case len(row) == 1 && row[0].Op == ebnf.CallOp:
		return either(isWord(first), "keyword", "operator")
	case bracketNames[first] != "":
		return bracketNames[first]
	case isWord(first):
		return "statement"
	}
	for _, f := range row {
		separator := l.firstToken(g, f)
		switch {
		case f.Op == ebnf.RepeatOp && f.Max > 1 && len(row) == 1:
			return "list"
		case f.Op == ebnf.RepeatOp && f.Max > 1:
			return either(slices.Contains([]string{"", ",", ";"}, l.firstToken(g, f.Items[0])), "list", "term")
		case f != row[0] && (separator == ":" || separator == "="):
			return "pair"
		}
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
