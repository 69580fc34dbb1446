package draw

// Frames stand in columns, so that the figure has about the shape of a
// screen. Graphviz lays each column out alone, and cannot choose them: their sizes are guessed here.

import (
	"fmt"
	"slices"
	"strings"
)

// A room is a size in points.
type room struct{ width, height int }

// The room for a figure in a page, on a desk and on a phone.
var wideRoom, narrowRoom = room{640, 170}, room{270, 260}

const (
	frameMargin = 9
	frameGap    = 6
	rankGap     = 7  // between a state and the label of its edge
	laneHeight  = 25 // of an edge with one line of label
)

// An outline is the size of a frame: its height, and the width of each rank of states
// and of labels, in turn. The frames of a column share their ranks.
type outline struct {
	ranks  []int
	height int
}

func (o outline) above(below outline) outline {
	ranks := slices.Clone(below.ranks)
	for r, w := range o.ranks {
		ranks[r] = max(ranks[r], w)
	}
	return outline{ranks, o.height + below.height}
}

func (o outline) width() int {
	total := 2 * (frameMargin + frameGap)
	for _, w := range o.ranks {
		if w > 0 {
			total += w + rankGap
		}
	}
	return total
}

// straight returns the edges to keep level, so that bypasses and loops bend round them:
// those that go to the next rank, but not to a state from which the only way is back.
func (f *Figure) straight(ranks map[string]int) map[string]bool {
	onward, straight := map[string]bool{}, map[string]bool{}
	for _, n := range f.Nodes {
		onward[n.ID] = n.Final
	}
	for _, e := range slices.Backward(f.Edges) {
		leads := onward[e.To] && ranks[e.To] > ranks[e.From]
		onward[e.From], straight[e.ID] = onward[e.From] || leads, leads && ranks[e.To] == ranks[e.From]+1
	}
	return straight
}

// ranks returns the most edges on a way to each node from the first of its automaton. It
// needs the nodes and the edges in the order of [folding.shown].
func (f *Figure) ranks() map[string]int {
	index, ranks := map[string]int{}, map[string]int{}
	for i, n := range f.Nodes {
		index[n.ID] = i
	}
	for _, e := range f.Edges {
		if index[e.From] < index[e.To] {
			ranks[e.To] = max(ranks[e.To], ranks[e.From]+1)
		}
	}
	return ranks
}

func (f *Figure) outlines() []outline {
	ranks, groups, outlines := f.ranks(), map[string]string{}, make([]outline, len(f.Groups))
	last := 0
	for _, n := range f.Nodes {
		groups[n.ID], last = n.Group, max(last, ranks[n.ID])
	}
	for i, g := range f.Groups {
		widths, heights := make([]int, 2*last+1), make([]int, 2*last+1)
		for _, n := range f.Nodes {
			if n.Group == g.ID {
				_, size := f.measure(n)
				widths[2*ranks[n.ID]] = max(widths[2*ranks[n.ID]], size.width)
				heights[2*ranks[n.ID]] += size.height + rankGap
			}
		}
		for _, e := range f.Edges {
			if groups[e.From] != g.ID {
				continue
			}
			from, to, lines := ranks[e.From], ranks[e.To], wrap(e.Label, f.labelWidth(e))
			middle := from + to
			widths[middle] = max(widths[middle], widest(lines, edgeFont))
			heights[middle] += laneHeight + (len(lines)-1)*(edgeFont+3)
			for r := 2*min(from, to) + 1; r < 2*max(from, to); r++ {
				if r != middle {
					heights[r] += rankGap
				}
			}
		}
		outlines[i] = outline{widths, slices.Max(heights) + 2*frameMargin + frameGap}
	}
	return outlines
}

// columns returns the frames of each column. Of the ways that shrink the figure least
// to fit its room, it takes the tallest, which reads most like a list of rules.
func (f *Figure) columns() (best [][]Group) {
	fit, outlines, total := wideRoom, f.outlines(), 0
	if f.Stacked {
		fit = narrowRoom
	}
	for _, o := range outlines {
		total += o.height
	}
	least := 0
	for limit := total; limit > 0; limit -= laneHeight / 2 {
		var columns [][]Group
		var sizes []outline
		for i, o := range outlines { // A frame goes into the first column that has room.
			c := slices.IndexFunc(sizes, func(column outline) bool { return column.height+o.height <= limit })
			if c < 0 {
				c, columns, sizes = len(sizes), append(columns, nil), append(sizes, outline{})
			}
			columns[c], sizes[c] = append(columns[c], f.Groups[i]), sizes[c].above(o)
		}
		var size room
		for _, column := range sizes {
			size = room{size.width + column.width(), max(size.height, column.height)}
		}
		if cost := max(size.width*fit.height, size.height*fit.width, fit.width*fit.height); best == nil || cost < least {
			best, least = columns, cost
		}
	}
	return best
}

// writeFrames writes each column as an unseen cluster, which Graphviz's pack takes as one
// part. It packs before it turns the figure, so its one column is a row here. It also
// forgets to give the labels of such parts a rank, for which minlen makes up.
func (f *Figure) writeFrames(b *strings.Builder) {
	columns := f.columns()
	if len(columns) > 1 {
		fmt.Fprintf(b, "  graph [pack=0, packmode=\"array_ur1\", ranksep=%s]\n  edge [minlen=2]\n", inches(rankGap))
	}
	for i, column := range columns {
		fmt.Fprintf(b, "  subgraph cluster_column%d {\n  graph [style=invis, margin=%d, sortv=%[1]d]\n", i, frameGap)
		for _, g := range slices.Backward(column) {
			first := f.Nodes[slices.IndexFunc(f.Nodes, func(n Node) bool { return n.Group == g.ID })]
			fmt.Fprintf(b, "  subgraph %s {\n", quote("cluster_"+g.ID))
			fmt.Fprintf(b, "  graph [id=%s, class=\"group\", style=rounded, color=%q, margin=%d]\n",
				quote(g.ID), frame, frameMargin)
			for _, n := range f.Nodes {
				if n.Group == g.ID {
					f.writeNode(b, n)
				}
			}
			b.WriteString("  }\n")
			if i == 0 { // An unseen arrow keeps a frame in line with that of the start symbol.
				first.writeEntry(b)
			}
		}
		b.WriteString("  }\n")
	}
}
