package trace

import (
	"fmt"
	"strings"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// maxIndent keeps the text of a deep stack linear in its steps.
const maxIndent = 20

// Lines returns the report as text, without saying whether the string is accepted. Trees
// are in brackets, and a step is indented by the calls that are open.
func (r Report) Lines() (lines []string) {
	if r.Reason != "" {
		lines = append(lines, r.Reason)
	}
	if r.Surprise != nil {
		lines = append(lines, r.Surprise.Reason)
	}
	for _, piece := range r.Pieces {
		lines = append(lines, "Piece: "+bracketed(piece))
	}
	for _, reading := range r.Readings {
		switch {
		case !r.Accepted:
			lines = append(lines, "Furthest run:")
		case reading.Tree == nil:
			lines = append(lines, "Run:")
		case r.Total == "":
			lines = append(lines, "Parse: "+bracketed(reading.Tree))
		default:
			lines = append(lines, fmt.Sprintf("Parse %d of %s: %s", reading.Number+1, r.Total, bracketed(reading.Tree)))
		}
		depths := make([]int, len(reading.Steps))
		for i, s := range reading.Steps {
			if s.Open > 0 {
				depths[i] = depths[s.Open-1] + 1
			}
			depth := depths[i]
			if s.Call != nil {
				depth--
			}
			lines = append(lines, strings.Repeat("  ", 1+min(depth, maxIndent))+s.Text)
		}
	}
	return lines
}

// bracketed writes a tree as [S [NP John] [VP runs]].
func bracketed(tree model.Tree) string {
	var text strings.Builder
	var open []int
	for n, node := range tree {
		for len(open) > 0 && open[len(open)-1] != node.Parent {
			text.WriteByte(']')
			open = open[:len(open)-1]
		}
		if n > 0 {
			text.WriteByte(' ')
		}
		switch {
		case !node.Leaf:
			text.WriteString("[" + node.Label)
			open = append(open, n)
		case node.From == node.To:
			text.WriteString(node.Label)
		case node.Label == "[" || node.Label == "]":
			text.WriteString(`"` + node.Label + `"`)
		default:
			text.WriteString(word.Quote(node.Label))
		}
	}
	return text.String() + strings.Repeat("]", len(open))
}
