package machines

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/model/rewrite"
	"github.com/gramfold/gramfold/core/word"
)

// countColumn is the furthest that the counts of rules are aligned.
const countColumn = 48

// WriteRewrite writes rules so that [ReadRewrite] gives back the same rules, in order and with their counts.
func WriteRewrite(m *rewrite.Rules) string {
	s := m.Speller()
	var head, rules, exceptions strings.Builder
	// The symbols that are words say how lines are read and written, whether or not a rule names them.
	for i, alphabet := range []*word.Alphabet{m.Alphabet(), m.Outputs()} {
		plain := func(name string) bool { return word.IsGrapheme(name) || alphabet.IsTag(alphabet.Symbol(name)) }
		if words := slices.DeleteFunc(slices.Clone(alphabet.Listed()), plain); len(words) > 0 {
			head.WriteString([]string{"symbols ", "outputs "}[i] + strings.Join(s.Symbols(words), " ") + "\n")
		}
	}
	for _, d := range s.Definitions() {
		head.WriteString(d[0] + " = " + d[1] + "\n")
	}
	lines, width := make([]string, len(m.List())), 0
	for i, r := range m.List() {
		lines[i] = s.Rule(r).String()
		width = min(max(width, utf8.RuneCountInString(lines[i])), countColumn)
	}
	for i, line := range lines {
		if covers := m.List()[i].Covers; covers > 0 {
			line += strings.Repeat(" ", 2+max(0, width-utf8.RuneCountInString(line))) +
				"(" + word.Counted(covers, "example") + ")"
		}
		rules.WriteString(line + "\n")
	}
	for _, e := range m.Exceptions() {
		exceptions.WriteString("except " + s.Exception(e).String() + "\n")
	}
	if m.NumRules() == 0 {
		rules.WriteString("# There are no rules, so every symbol is copied.\n")
	}
	parts := []string{head.String(), rules.String(), exceptions.String()}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}
