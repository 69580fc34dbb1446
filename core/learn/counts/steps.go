package counts

// Only the patterns that are the best so far have steps: one for the cut that led to them, and one each.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/pattern"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// shown is how many examples a step shows.
const shown = 3

func (s *search) tell(p *pattern.Pattern, bits float64) {
	if s.Listen == nil {
		return
	}
	reason := "%s fits too, and describes the sample in fewer bits: %.0f."
	if s.pending != nil {
		s.Listen(s.pending())
		reason, s.pending = "The whole sample fits %s, which describes it in %.0f bits.", nil
	}
	s.Listen(step.Step{
		Reason: fmt.Sprintf(reason, p.Statement(), bits), Model: func() (model.Model, error) { return p, nil },
	})
}

// runsStep writes a few examples as their runs.
func (s *search) runsStep(t table) step.Step {
	rows := slices.CompactFunc(slices.SortedFunc(slices.Values(t.rows), func(x, y []int) int {
		return cmp.Or(slices.Max(x)-slices.Max(y), slices.Compare(x, y))
	}), slices.Equal)
	var texts []string
	var trees []step.Tree
	for _, row := range rows[:min(len(rows), shown)] {
		var all pattern.Spec
		parts, labels := make([]word.Word, len(row)), make([]string, len(row))
		for c, unit := range t.units {
			all.Items = append(all.Items, pattern.Item{Unit: s.alphabet.Spell(unit), Times: pattern.Sum{Constant: row[c]}})
			parts[c], labels[c] = slices.Repeat(unit, row[c]), pattern.Spec{Items: all.Items[c:]}.Body()
		}
		texts, trees = append(texts, all.Body()), append(trees, s.treeOf(parts, labels))
	}
	how := "Written as runs"
	if t.anyOrder {
		how = "With their symbols sorted"
	}
	return step.Step{
		Reason: fmt.Sprintf("%s, the examples include %s, whose counts are related.", how, word.Enumerate(texts)),
		Trees:  func() []step.Tree { return trees },
	}
}

// copyStep shows a copy in the longest examples.
func (s *search) copyStep(roles []role, copied int) step.Step {
	labels, numbers, variables := make([]string, len(roles)), make([]int, len(roles)), 0
	for c, x := range roles {
		if x.original == c {
			variables++
			numbers[c], labels[c] = variables, fmt.Sprint("part ", variables)
		} else if x.original >= 0 {
			labels[c] = fmt.Sprint("copy of ", numbers[x.original])
		}
	}
	var trees []step.Tree
	for i := max(0, len(s.words)-shown); i < len(s.words); i++ {
		parts := make([]word.Word, len(roles))
		for c, x := range roles {
			parts[c] = x.column[i]
		}
		trees = append(trees, s.treeOf(parts, labels))
	}
	x, last, how := roles[copied], len(s.words)-1, ""
	if x.reversed {
		how = ", backwards"
	}
	if x.image != nil {
		how += ", with its symbols replaced"
	}
	return step.Step{
		Reason: fmt.Sprintf("In each example a part comes again%s, as %s does in %s.", how,
			s.alphabet.Excerpt(roles[x.original].column[last]), s.alphabet.Excerpt(s.words[last])),
		Trees: func() []step.Tree { return trees },
	}
}

// treeOf puts a node above each part that has a label.
func (s *search) treeOf(parts []word.Word, labels []string) step.Tree {
	w := slices.Concat(parts...)
	nodes, at := model.Tree{{Parent: -1, Label: "S", To: len(w)}}, 0
	for c, part := range parts {
		parent := 0
		if labels[c] != "" && len(part) > 0 {
			parent, nodes = len(nodes), append(nodes, model.Node{Label: labels[c], From: at, To: at + len(part)})
		}
		for _, name := range s.alphabet.Spell(part) {
			nodes = append(nodes, model.Node{Parent: parent, Label: name, Leaf: true, From: at, To: at + 1})
			at++
		}
	}
	return step.Tree{Caption: s.alphabet.Format(w), Nodes: nodes}
}
