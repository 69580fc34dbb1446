package statement

// The forms of a model that are worth writing out. A step that fails, for its work or for its size, gives no form.

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/convert"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/model/regex"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// stepWork bounds each step to a few milliseconds, since the page states a model at each keystroke.
	stepWork = 1 << 20
	// maxParts bounds the nodes, transitions or plain rules of a model: a hundred classes of a hundred symbols.
	maxParts = 10_000
	// maxRules is as many rules as a reader takes in at a glance.
	maxRules = 8
	// maxRows bounds the alternatives that a rule is multiplied out to.
	maxRows = 8
)

// formsOf returns grammars of the language of m that may fit [MaxLength], those closest to m first.
func formsOf(b *budget.Budget, m model.Model) (forms []*ebnf.Grammar) {
	var bases []*ebnf.Grammar
	if e, ok := m.(*regex.Expression); ok && len(e.Nodes()) <= maxParts {
		bases = append(bases, ebnf.FromExpression(e))
	}
	if a, ok := m.(automaton.Acceptor); ok {
		bases = append(bases, regularForms(b, a.NFA())...)
	} else if g, _ := convert.Grammar(b.Within(stepWork), m); g != nil && g.NumRules() <= maxParts {
		bases = append(bases, grammarForms(b, g)...)
	}
	for _, base := range bases {
		if base == nil || base.Size() > 4*MaxLength || len(base.Rules) > maxRules {
			continue
		}
		for _, g := range []*ebnf.Grammar{base, base.Factored(), multipliedOut(base)} {
			if g.Size() <= MaxLength && !slices.ContainsFunc(forms, func(f *ebnf.Grammar) bool { return alike(f, g) }) {
				forms = append(forms, g)
			}
		}
	}
	return forms
}

func alike(f, g *ebnf.Grammar) bool {
	return f.Alphabet == g.Alphabet &&
		slices.EqualFunc(f.Rules, g.Rules, func(x, y ebnf.Rule) bool { return ebnf.Equal(x.Body, y.Body) })
}

// grammarForms returns g as it is and reduced, each with its rules written in place, and as an expression
// if it is evidently regular. Some may be nil.
func grammarForms(b *budget.Budget, g *cfg.Grammar) (forms []*ebnf.Grammar) {
	reduced, _, _ := g.Reduce(b.Within(stepWork))
	for _, plain := range []*cfg.Grammar{g, reduced} {
		if plain == nil {
			continue
		}
		form, err := ebnf.FromCFG(b.Within(stepWork), plain)
		if err != nil {
			continue
		}
		forms = append(forms, form)
		simple, err := form.Simplified(b.Within(stepWork))
		if err != nil || simple.Size() > MaxLength {
			continue
		}
		refolded, _ := folded(simple).Simplified(b.Within(stepWork))
		forms = append(forms, simple, refolded, inOneRule(simple))
	}
	n, regular, _ := g.NFA(b.Within(stepWork))
	if !regular && !g.Irregular(b.Within(stepWork)) {
		if d := g.Regular(b.Within(stepWork / 4)); d != nil {
			n = d.NFA()
		}
	}
	return append(forms, regularForms(b, n)...)
}

// folded calls the start wherever another rule spells out its right side, which may leave that rule with no
// call of itself: S → aA, A → b | aAb becomes S → aA, A → b | Sb.
func folded(g *ebnf.Grammar) *ebnf.Grammar {
	rules, start := slices.Clone(g.Rules), g.Rules[0].Body.Factors()
	for i, rule := range g.Rules[1:] {
		alternatives := slices.Clone(rule.Body.Alternatives())
		for j, alternative := range alternatives {
			row := slices.Clone(alternative.Factors())
			for at := 0; len(start) > 1 && at+len(start) <= len(row); at++ {
				if slices.EqualFunc(row[at:at+len(start)], start, ebnf.Equal) {
					row = slices.Replace(row, at, at+len(start), ebnf.Call(0))
				}
			}
			alternatives[j] = ebnf.Sequence(row...)
		}
		rules[i+1].Body = ebnf.Choice(alternatives...)
	}
	return &ebnf.Grammar{Alphabet: g.Alphabet, Rules: rules}
}

// inOneRule writes every rule of a small grammar into the first. It returns nil if one calls itself.
func inOneRule(g *ebnf.Grammar) *ebnf.Grammar {
	body := g.Rules[0].Body
	for range g.Rules {
		if body.Size() <= MaxLength {
			body = body.Substitute(func(call *ebnf.Term) *ebnf.Term { return g.Rules[call.Rule].Body })
		}
	}
	if body.HasCalls() {
		return nil
	}
	return ebnf.Of(g.Alphabet, body)
}

// multipliedOut returns g with each rule as plain alternatives, shortest first, where those are few:
// a S? b is ab | aSb.
func multipliedOut(g *ebnf.Grammar) *ebnf.Grammar {
	rules := slices.Clone(g.Rules)
	for i, rule := range rules {
		if rows := rowsOf(rule.Body); rows != nil {
			slices.SortStableFunc(rows, func(x, y *ebnf.Term) int { return cmp.Compare(x.Size(), y.Size()) })
			rules[i].Body = ebnf.Choice(rows...)
		}
	}
	return &ebnf.Grammar{Alphabet: g.Alphabet, Rules: rules}
}

// rowsOf returns the alternatives of t with no choice or option in them, or nil if there are more than maxRows.
func rowsOf(t *ebnf.Term) (rows []*ebnf.Term) {
	switch alternatives := t.Alternatives(); {
	case len(alternatives) > 1:
		for _, alternative := range alternatives {
			more := rowsOf(alternative)
			if more == nil || len(rows)+len(more) > maxRows {
				return nil
			}
			rows = append(rows, more...)
		}
	case t.Op == ebnf.ClassOp && len(t.Symbols) == 2:
		rows = []*ebnf.Term{ebnf.Class(t.Symbols[0]), ebnf.Class(t.Symbols[1])}
	case t.Op == ebnf.SequenceOp:
		rows = []*ebnf.Term{ebnf.Sequence()}
		for _, item := range t.Items {
			ends := rowsOf(item)
			if ends == nil || len(rows)*len(ends) > maxRows {
				return nil
			}
			var longer []*ebnf.Term
			for _, row := range rows {
				for _, end := range ends {
					longer = append(longer, ebnf.Sequence(row, end))
				}
			}
			rows = longer
		}
	default:
		rows = []*ebnf.Term{t}
	}
	return rows
}

// plainlyNamed keeps the names that are words or capitals, and gives a free capital to each other rule.
func plainlyNamed(g *ebnf.Grammar) *ebnf.Grammar {
	rules := slices.Clone(g.Rules)
	for i, rule := range rules {
		if isPlainName(rule.Name) {
			continue
		}
		for _, capital := range strings.Split("SABCDEFGH", "")[min(i, 1):] {
			if !slices.ContainsFunc(rules, func(other ebnf.Rule) bool { return other.Name == capital }) {
				rules[i].Name = capital
				break
			}
		}
	}
	return &ebnf.Grammar{Alphabet: g.Alphabet, Rules: rules}
}

// isNamedInWords reports whether someone has named every rule of g, and some with more than a letter.
func isNamedInWords(g *ebnf.Grammar) bool {
	return !slices.ContainsFunc(g.Rules, func(r ebnf.Rule) bool { return !isPlainName(r.Name) }) &&
		slices.ContainsFunc(g.Rules, func(r ebnf.Rule) bool { return len(r.Name) > 1 })
}

func isPlainName(name string) bool {
	isOther := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) }
	return name != "" && !strings.ContainsFunc(name, isOther) && !word.SpellsEmpty(name) &&
		(len(name) > 1 || name == strings.ToUpper(name))
}
