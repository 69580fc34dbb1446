package statement

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/format/grammars"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/rewrite"
	"github.com/gramfold/gramfold/core/word"
)

// A Rewriting lists rules that rewrite an input, in their order.
type Rewriting struct {
	Rules      []RewriteRule `json:"rules"`
	Classes    []NamedClass  `json:"classes"`
	Exceptions []string      `json:"exceptions"`
}

// A RewriteRule is a rule, with the number of examples that it covers.
type RewriteRule struct {
	Line   grammars.Line `json:"line"`
	Covers int           `json:"covers"`

	weight int // is Covers, or 0 if it changes nothing
}

// A NamedClass is a class that rules call by name.
type NamedClass struct {
	Name    string `json:"name"`
	Members string `json:"members"`
}

// RewritingOf lists the rules of m, or returns nil if it has none of that sort.
func RewritingOf(m model.Model) *Rewriting {
	rules, ok := m.(*rewrite.Rules)
	if !ok {
		return nil
	}
	listing, speller := &Rewriting{}, rules.Speller()
	for _, d := range speller.Definitions() {
		listing.Classes = append(listing.Classes, NamedClass{d[0], d[1]})
	}
	for _, r := range rules.List() {
		line := speller.Rule(r)
		rule := RewriteRule{Line: listing.spans(line), Covers: r.Covers}
		if line.From != line.To {
			rule.weight = r.Covers
		}
		listing.Rules = append(listing.Rules, rule)
	}
	for _, e := range rules.Exceptions() {
		listing.Exceptions = append(listing.Exceptions, speller.Exception(e).String())
	}
	return listing
}

// spans sets the signs, the classes and the tags of a rule apart from its symbols.
func (l *Rewriting) spans(rule rewrite.Line) (line grammars.Line) {
	add := func(text string, role grammars.Role) {
		if last := len(line) - 1; last >= 0 && line[last].Role == role && role != grammars.SignRole {
			line[last].Text += text
		} else {
			line = append(line, grammars.Span{Text: text, Role: role})
		}
	}
	tags := rule.Tags
	rule.Tags = ""
	for _, piece := range strings.SplitAfter(rule.String(), " ") {
		name := strings.TrimRight(piece, "* ")
		switch {
		case slices.Contains([]string{"→", "/", "_", "#", rewrite.Nothing, "slot"}, name):
			add(piece, grammars.SignRole)
		case name == rewrite.AnyClass || slices.ContainsFunc(l.Classes, func(c NamedClass) bool { return c.Name == name }):
			add(piece, grammars.ClassRole)
		default:
			add(piece, grammars.SymbolRole)
		}
	}
	if tags != "" {
		add(" if ", grammars.SignRole)
		add(tags, grammars.NameRole)
	}
	return line
}

// rulesLength is the most characters of rules in a statement, with four between each two. Rules do not break
// across lines, so fewer fit than [MaxLength].
const rulesLength = 130

// ofRules returns the rules that change the most examples, in their order, and says how many more there are.
// Its copy has them all. It returns nil if m has no such rules.
func ofRules(m model.Model) *Statement {
	listing := RewritingOf(m)
	if listing == nil {
		return nil
	}
	text, err := format.Write("", m)
	if err != nil {
		return nil
	}
	rules := listing.Rules
	order := make([]int, len(rules))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, k int) int { return cmp.Compare(rules[k].weight, rules[i].weight) })
	shown := 0
	for room := rulesLength; shown < len(order); shown++ {
		if room -= utf8.RuneCountInString(rules[order[shown]].Line.String()) + 4; room < 0 {
			break
		}
	}
	s := &Statement{Form: Rules, Copy: strings.TrimSpace(text)}
	for _, i := range slices.Sorted(slices.Values(order[:shown])) {
		s.Lines = append(s.Lines, rules[i].Line)
	}
	var remark string
	switch {
	case len(rules) == 0:
		remark = "no change"
	case shown == 0:
		remark = word.Counted(len(rules), "rule")
	case shown < len(rules):
		remark = "and " + word.Counted(len(rules)-shown, "more rule")
	default:
		return s
	}
	s.Lines = append(s.Lines, grammars.Line{{Text: remark, Role: grammars.SignRole}})
	return s
}
