package draw

import (
	"fmt"
	"slices"
	"strings"
)

// The palette of a figure on white. A page restyles it by class.
const (
	ink       = "#1f2933"
	line      = "#52606d"
	stateFill = "#f5f7fa"
	finalFill = "#e6eefb"
	frame     = "#cbd2d9"
	callInk   = "#2f5fc4"
	handInk   = "#a8540a"
)

// Sizes, in points.
const (
	nodeFont   = 13
	edgeFont   = 13
	signFont   = 19
	nodeHeight = 34
	nodeMargin = 10
)

// faintSigns would be missed beside a line, so one that is a label alone is set larger.
const faintSigns = ".:;-_'`\"*"

// Graphviz's dot takes 2 s on 80 to 100 random states with two edges each. With
// fewer iterations and straight edges it takes 1.5 s on 300, and sfdp 0.3 s.
const (
	maxCareful = 60
	maxLayered = 300
	// maxAiry is as many edges in frames as fit a screen with room to spare.
	maxAiry = 10
	// edgesPerNode turns those limits into limits on edges, which cost more: a
	// third edge for each state makes either layout several times slower.
	edgesPerNode = 2
)

// DOT returns the figure in Graphviz's language. Its "layout" attribute names
// the engine that suits its size. The reader of models knows it by its id, and
// refuses it unless its title is that of a whole machine and its labels are plain.
func (f *Figure) DOT() string {
	var b strings.Builder
	title, pad := f.Title, "0.2"
	if f.Frames { // They are its margin.
		pad = "0.03"
	}
	if f.Folded {
		title += ", folded"
	}
	fmt.Fprintf(&b, "digraph %s {\n", quote(visible(title)))
	b.WriteString("  // A picture, which may leave things out. To keep the model, save it as .json.\n  labels=classes\n")
	fmt.Fprintf(&b, "  graph [id=\"figure\", %s, pad=%s, fontname=\"Helvetica\", fontsize=12, fontcolor=%q]\n",
		f.layout(), pad, line)
	fmt.Fprintf(&b, "  node [fontname=\"Helvetica\", fontsize=%d, fontcolor=%q, color=%q, fillcolor=%q, style=\"filled,"+
		"rounded\", margin=0]\n",
		nodeFont, ink, line, stateFill)
	fmt.Fprintf(&b, "  edge [fontname=\"Helvetica\", fontsize=%d, fontcolor=%q, color=%q, arrowsize=0.7]\n",
		edgeFont, ink, line)
	if f.Note != "" {
		fmt.Fprintf(&b, "  graph [label=%s, labelloc=b]\n", quote("", f.Note))
	}
	if f.Frames {
		f.writeFrames(&b)
	} else {
		f.writeGroups(&b)
	}
	f.writeEdges(&b)
	f.writeAbreast(&b)
	f.writeRules(&b)
	b.WriteString("}\n")
	return b.String()
}

func (f *Figure) layout() string {
	const layered = "layout=dot, rankdir=LR, nodesep=0.35, ranksep=0.4"
	switch size := max(len(f.Nodes), len(f.Edges)/edgesPerNode); {
	case size <= maxLayered && len(f.Edges) > 0 && f.Edges[0].Kind == Includes:
		return "layout=dot, outputorder=edgesfirst, " + f.hasseSpacing()
	case f.Frames && len(f.Edges) <= maxAiry:
		return "layout=dot, rankdir=LR, nodesep=0.2, ranksep=" + inches(3*rankGap)
	case f.Frames:
		return "layout=dot, rankdir=LR, nodesep=0.1, ranksep=" + inches(2*rankGap)
	case f.Folded && size <= maxCareful:
		return "layout=dot, rankdir=LR, nodesep=0.3, ranksep=0.25"
	case f.Downward && f.Traffic != nil && size <= maxCareful:
		return "layout=dot, nodesep=0.3, ranksep=0.15"
	case f.Downward && f.Traffic == nil:
		return "layout=dot, nodesep=0.3, ranksep=0.7"
	case size <= maxCareful:
		return layered
	case size <= maxLayered:
		return layered + ", nslimit=0.2, nslimit1=1, mclimit=0.1, splines=line"
	}
	return "layout=sfdp, overlap=scale, outputorder=edgesfirst"
}

// hasseSpacing leaves room between levels only where many lines fan out. A
// narrow lattice is often tall, so its levels are close and its lines bend round
// the concepts that they pass.
func (f *Figure) hasseSpacing() string {
	const wideFan = 8
	fans := map[string]int{}
	for _, e := range f.Edges {
		fans[e.From]++
		if fans[e.From] > wideFan {
			return "nodesep=0.15, ranksep=0.9, splines=line"
		}
	}
	return "nodesep=0.5, ranksep=0.3, splines=polyline"
}

func (f *Figure) writeGroups(b *strings.Builder) {
	for _, g := range slices.Backward(f.Groups) { // dot stacks them from the bottom
		fmt.Fprintf(b, "  subgraph %s {\n", quote("cluster_"+g.ID))
		fmt.Fprintf(b, "  graph [id=%s, class=\"group\", label=%s, labeljust=l, style=rounded, color=%q, margin=16]\n",
			quote(g.ID), paddedLabel(wrap(g.Label, lineWidth), 12), frame)
		f.writeNodes(b, g.ID)
		b.WriteString("  }\n")
	}
	f.writeNodes(b, "")
}

// writeNodes writes start states first, since dot breaks cycles by a search from
// the first node, and so puts it on the left.
func (f *Figure) writeNodes(b *strings.Builder, group string) {
	for _, start := range []bool{true, false} {
		for _, n := range f.Nodes {
			if n.Group != group || n.Start != start {
				continue
			}
			f.writeNode(b, n)
			if start {
				n.writeEntry(b)
			}
		}
	}
}

// writeAbreast sets the second automaton of a pair to the right of the first,
// by unseen edges from the first one's end. Stacked, both would be drawn small
// on a screen that is wider than it is tall.
func (f *Figure) writeAbreast(b *strings.Builder) {
	if len(f.Groups) != 2 || f.Stacked || f.Frames {
		return
	}
	end := slices.IndexFunc(f.Nodes, func(n Node) bool { return n.Group == f.Groups[0].ID && n.Final })
	if end < 0 {
		return
	}
	for _, n := range f.Nodes {
		if n.Group != f.Groups[1].ID {
			continue
		}
		head := n.ID
		if n.Start {
			head += "-from"
		}
		fmt.Fprintf(b, "  %s -> %s [style=invis, weight=0]\n", quote(f.Nodes[end].ID), quote(head))
	}
}

// isCompact reports whether the states are small and close, since what matters is on the edges.
func (f *Figure) isCompact() bool { return f.Frames || f.Folded }

// isHead reports whether n is the first state of a grammar's frame.
func (f *Figure) isHead(n Node) bool { return f.Frames && n.State == 0 }

// nodeSizes returns the font size of a node, its least height and its margin.
func (f *Figure) nodeSizes(n Node) (font, height, margin int) {
	switch {
	case f.isHead(n):
		return nodeFont, 26, 7
	case f.isCompact():
		return 10, 19, 4
	}
	return nodeFont, nodeHeight, nodeMargin
}

// measure returns the lines of a node's label and its size, which is square for a circle.
func (f *Figure) measure(n Node) ([]string, room) {
	font, height, margin := f.nodeSizes(n)
	lines := wrap(n.Label, lineWidth)
	if n.Under != "" {
		lines = append(lines, wrap(n.Under, lineWidth)...)
	}
	size := room{widest(lines, font) + 2*margin, height + (len(lines)-1)*(font+3)}
	if len(lines) == 1 && size.width <= height+margin/2 {
		size.width = height
	}
	return lines, size
}

func (f *Figure) writeNode(b *strings.Builder, n Node) {
	lines, size := f.measure(n)
	shape := "box"
	if len(lines) == 1 && size.width == size.height {
		shape = "circle, fixedsize=true"
	}
	class, outline := "state", ""
	if font, _, _ := f.nodeSizes(n); font != nodeFont {
		outline = fmt.Sprintf(", fontsize=%d, fontcolor=%q", font, line)
	}
	if n.Start {
		class += " start"
	}
	if n.Final {
		class += " final"
		outline += fmt.Sprintf(", peripheries=2, fillcolor=%q", finalFill)
	}
	if n.Here {
		class += " here"
		outline += ", penwidth=2.5"
	}
	if f.isHead(n) {
		class += " head"
		outline += fmt.Sprintf(", color=%q, fontcolor=%[1]q", callInk)
	}
	label := quote(lines...)
	if n.Final && f.Traffic != nil {
		label = endingLabel(lines)
	}
	fmt.Fprintf(b, "  %s [id=%[1]s, class=%q, label=%s, shape=%s, width=%s, height=%s%s]\n",
		quote(n.ID), class, label, shape, inches(size.width), inches(size.height), outline)
}

// writeEntry writes an arrow from nowhere into n, which shows only if n is a start state.
func (n Node) writeEntry(b *strings.Builder) {
	from, look := quote(n.ID+"-from"), `class="entry"`
	if !n.Start {
		look = "style=invis"
	}
	fmt.Fprintf(b, "  %s [id=%[1]s, label=\"\", shape=point, style=invis, width=0.01]\n", from)
	fmt.Fprintf(b, "  %s -> %s [id=%s, %s, weight=10]\n", from, quote(n.ID), quote(n.ID+"-entry"), look)
}

func inches(points int) string { return fmt.Sprintf("%.3f", float64(points)/72) }

// labelWidth returns where the label of an edge wraps. In a frame it is narrow if it can be,
// since the other frames of the column leave as much room.
func (f *Figure) labelWidth(e Edge) int {
	const narrowWidth, fewLines = 8, 3
	if f.Frames && len(wrap(e.Label, narrowWidth)) <= fewLines {
		return narrowWidth
	}
	return lineWidth
}

func (f *Figure) writeEdges(b *strings.Builder) {
	edges, straight := f.Edges, map[string]bool{}
	if f.isCompact() { // With the edges that lead back first, a loop through two states leaves room for both labels.
		ranks := f.ranks()
		edges, straight = slices.Clone(edges), f.straight(ranks)
		slices.SortStableFunc(edges, func(d, e Edge) int {
			return min(ranks[d.To]-ranks[d.From], 0) - min(ranks[e.To]-ranks[e.From], 0)
		})
	}
	for _, e := range edges {
		f.writeEdge(b, e, straight[e.ID])
	}
}

func (f *Figure) writeEdge(b *strings.Builder, e Edge, straight bool) {
	lines := wrap(e.Label, f.labelWidth(e))
	label, style := paddedLabel(lines, edgeFont), ""
	if e.Kind == Word && !f.isCompact() {
		label = sizedLabel(lines, edgeFont)
	}
	switch e.Kind {
	case Word:
		if e.Shares != nil {
			label, style = e.sharesLabel(), loadStyle(f.load(e))
		} else if len(e.Label) == 1 && strings.Contains(faintSigns, e.Label) {
			style = fmt.Sprintf(", fontsize=%d", signFont)
		}
	case Includes:
		label, style = `""`, ", arrowhead=none, tailport=s, headport=n"
	case Call:
		style = fmt.Sprintf(`, style=dashed, color=%q, fontcolor=%[1]q`, callInk)
	case Handover:
		style = fmt.Sprintf(`, style=dotted, penwidth=1.5, arrowhead=vee, color=%q, fontcolor=%[1]q`, handInk)
	}
	if straight {
		style += ", weight=16"
	}
	fmt.Fprintf(b, "  %s -> %s [id=%s, class=%s, label=%s%s]\n",
		quote(e.From), quote(e.To), quote(e.ID), quote(string(e.Kind)), label, style)
}

const (
	// ruleWidth is where a right side wraps, in ems: about a line of print.
	ruleWidth = 40
	// maxColumn is how many right sides get a row each. A taller box would be
	// drawn too small to read.
	maxColumn = 10
	// sharedWidth is how far right sides fill a row that they share, in ems.
	sharedWidth = 20
)

// shareRows joins right sides by bars, as many to a row as fit.
func shareRows(rights []string) []string {
	var rows []string
	for _, right := range rights {
		if last := len(rows) - 1; last >= 0 {
			if row := rows[last] + "  |  " + right; width(row, 1) <= sharedWidth {
				rows[last] = row
				continue
			}
		}
		rows = append(rows, right)
	}
	return rows
}

// writeRules writes the right sides in rows, with the arrows and leading bars in
// one column.
func (f *Figure) writeRules(b *strings.Builder) {
	if len(f.Rules) == 0 {
		return
	}
	b.WriteString(`  rules [id="rules", class="rules", shape=box, margin=0.2, label=<<table border="0" cellspacing="4" ` +
		`cellpadding="0">` + "\n")
	total := 0
	for _, rule := range f.Rules {
		total += len(rule.Rights)
	}
	for _, rule := range f.Rules {
		if total > maxColumn {
			rule.Rights = shareRows(rule.Rights)
		}
		left, sign := strings.Join(wrap(rule.Left, ruleWidth), " "), "→"
		for _, right := range rule.Rights {
			for _, part := range wrap(right, ruleWidth) {
				fmt.Fprintf(b, "    <tr>%s<td width=\"24\">%s</td>%s</tr>\n", cell(left, nodeFont), sign, cell(part, nodeFont))
				left, sign = "", ""
			}
			sign = "|"
		}
	}
	b.WriteString("  </table>>]\n")
}
