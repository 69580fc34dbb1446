package draw

import (
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// Rules lists the rules of m, a left side to a line. It puts quotation marks on
// a terminal that could be read as something else, such as a bracket or a bar.
func Rules(m model.RuleSet) (*Figure, error) {
	if err := within("rules", m.NumRules(), MaxRules); err != nil {
		return nil, err
	}
	terminal := func(name string, clashes bool) string {
		if clashes || word.SetApart(name) != name {
			return quoted(name)
		}
		return nameText(m.Alphabet(), name)
	}
	f, lines := &Figure{Title: m.Heading()}, map[string]int{}
	_, ordered := m.(model.Ordered)
	m.ListRules(terminal, func(left, right string) {
		if _, listed := lines[left]; !listed || ordered {
			lines[left], f.Rules = len(f.Rules), append(f.Rules, Rule{Left: left})
		}
		rule := &f.Rules[lines[left]]
		rule.Rights = append(rule.Rights, right)
	})
	return f, nil
}

// maxOrderedRules is as many lines as can be read in a figure that fits a small window.
const maxOrderedRules = 12

// mainRules is [Rules], cut to those that cover the most examples if there are many.
func mainRules(m model.Ordered) (*Figure, error) {
	if m.NumRules() <= maxOrderedRules {
		return Rules(m)
	}
	main := m.Main(maxOrderedRules - 1)
	f, err := Rules(main)
	if err == nil {
		more := fmt.Sprintf("%d more rules and exceptions", m.NumRules()-main.NumRules())
		f.Rules = slices.Insert(f.Rules, main.NumRules(), Rule{Left: "…", Rights: []string{more}})
	}
	return f, err
}
