package rewrite

import (
	"slices"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// Probes returns the input of each exception, and for each rule a shortest input that it matches.
func (m *Rules) Probes() (inputs []word.Word) {
	for _, e := range m.exceptions {
		inputs = append(inputs, e.In)
	}
	for _, r := range m.rules {
		w := word.Word(slices.Sorted(slices.Values(r.Tags)))
		for _, it := range slices.Concat(r.Left.Items, r.From, r.Right.Items) {
			members := it.class().Members
			listed := slices.IndexFunc(members, func(s word.Symbol) bool { return !m.isTag[s] && s != m.inputs.Other() })
			if listed >= 0 && !it.Star {
				w = append(w, members[listed])
			}
		}
		inputs = append(inputs, w)
	}
	return inputs
}

// Equal reports whether other has the same rules and exceptions in the same order, whatever their counts.
func (m *Rules) Equal(other model.Model) bool {
	n, ok := other.(*Rules)
	return ok && m.inputs.Tagged() == n.inputs.Tagged() && slices.Equal(m.lines(), n.lines())
}

func (m *Rules) lines() (lines [][2]string) {
	m.ListRules(nil, func(left, right string) { lines = append(lines, [2]string{left, right}) })
	return lines
}
