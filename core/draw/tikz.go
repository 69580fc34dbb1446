package draw

import (
	"fmt"
	"math"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
)

const (
	pointsPerCm = 72 / 2.54
	maxTikZCm   = 400 // TeX has no length past 575 cm.
)

// The page is cut to the picture by hand, since many installations lack the
// class standalone.
const (
	tikzHead = `% Compile with pdflatex, or copy the libraries and the tikzpicture into a paper.
\documentclass{article}
\usepackage{tikz}
\usetikzlibrary{arrows.meta, automata, backgrounds, fit}
\newsavebox\figurebox
\begin{document}
\begin{lrbox}{\figurebox}

\begin{tikzpicture}[
  auto, semithick, >={Stealth[round]}, initial text=,
  every state/.style={minimum size=9mm, inner sep=1pt, fill=white},
  wide/.style={rectangle, rounded corners=4.5mm, inner xsep=2.5mm, inner ysep=1.5mm, align=center},
  accepting/.style={double, double distance=1.5pt, outer sep=1.5pt},
  every loop/.style={min distance=8mm, looseness=5},
  word/.style={->}, call/.style={->, dashed}, handover/.style={->, dotted, thick},
  group/.style={draw=gray, rounded corners, inner xsep=9mm, inner ysep=14mm},
]
`
	tikzCompact = `  \tikzset{
    every state/.append style={minimum size=5.5mm, font=\scriptsize}, head/.style={minimum size=7mm, font=\bfseries},
    wide/.append style={rounded corners=2.5mm, inner xsep=1.5mm}, every loop/.append style={min distance=5mm},
  }
`
	// tikzGlyph shows a character that pdflatex has no font for by its number.
	tikzGlyph = `  % \glyph prints its character under XeLaTeX or LuaLaTeX, and its number under pdflatex.
  \providecommand\glyph[2]{\ifdefined\Umathcode#2\else{\scriptsize[U+#1]}\fi}
`
	tikzFoot = `\end{tikzpicture}

\end{lrbox}
\ifdefined\pdfpagewidth\else\let\pdfpagewidth\pagewidth\let\pdfpageheight\pageheight\fi
\pdfpagewidth=\dimexpr\wd\figurebox+4mm\relax
\pdfpageheight=\dimexpr\ht\figurebox+\dp\figurebox+4mm\relax
\hoffset=\dimexpr2mm-1in\relax \voffset=\hoffset
\shipout\box\figurebox
\end{document}
`
)

// TikZ returns the figure as a LaTeX document. States are named nodes and edges
// refer to those names, so moving a state takes its edges along.
func (f *Figure) TikZ(layout Layout) (string, error) {
	var b strings.Builder
	names := f.tikzNames()
	if f.isCompact() {
		b.WriteString(tikzCompact)
	}
	for _, n := range f.Nodes {
		at := layout.Centres[n.ID]
		if max(at.X, at.Y) > maxTikZCm*pointsPerCm {
			return "", budget.Exhausted(fmt.Sprintf("too large for TeX: the figure is over %d cm across", maxTikZCm))
		}
		style := "state"
		if font, height, margin := f.nodeSizes(n); n.Under != "" || width(n.Label, font) > height-margin {
			style += ", wide"
		}
		if f.isHead(n) {
			style += ", head"
		}
		if n.Start {
			style += ", initial"
		}
		if n.Final {
			style += ", accepting"
		}
		fmt.Fprintf(&b, "  \\node[%s] (%s) at %s {%s};\n", style, names[n.ID], tikzPoint(at),
			texLines(lineWidth, n.Label, n.Under))
	}
	f.tikzEdges(&b, layout, names)
	f.tikzGroups(&b, layout, names)
	f.tikzRules(&b)
	if f.Note != "" {
		fmt.Fprintf(&b, "  \\node[below=3mm, font=\\small] at (current bounding box.south) {%s};\n", tex(f.Note))
	}
	if strings.Contains(b.String(), `\glyph{`) {
		return tikzHead + tikzGlyph + b.String() + tikzFoot, nil
	}
	return tikzHead + b.String() + tikzFoot, nil
}

func tikzPoint(p Point) string {
	return fmt.Sprintf("(%.1f, %.1f)", p.X/pointsPerCm, 0-p.Y/pointsPerCm)
}

// tikzGroups fits a box round each automaton of a pair. The frames of a grammar stand too
// close for that, and get the boxes that they have in the layout.
func (f *Figure) tikzGroups(b *strings.Builder, layout Layout, names map[string]string) {
	for _, g := range f.Groups {
		members := ""
		for _, n := range f.Nodes {
			if n.Group == g.ID {
				members += "(" + names[n.ID] + ")"
			}
		}
		if box := layout.Boxes[g.ID]; f.Frames {
			fmt.Fprintf(b, "  \\draw[group] %s rectangle %s;\n", tikzPoint(box[0]), tikzPoint(box[1]))
		} else if members != "" {
			fmt.Fprintf(b, "  \\node[group, fit=%s, label={above:{%s}}] {};\n", members, tex(g.Label))
		}
	}
}

// tikzNames calls nodes what the model does if every name can be a node's, and
// otherwise by their IDs.
func (f *Figure) tikzNames() map[string]string {
	own, ids, taken := map[string]string{}, map[string]string{}, map[string]bool{}
	for _, n := range f.Nodes {
		own[n.ID], ids[n.ID] = n.Name, n.ID
		if n.Name != "" && !strings.ContainsFunc(n.Name, func(r rune) bool { return !isASCIIWord(r) }) {
			taken[n.Name] = true
		}
	}
	if len(taken) == len(f.Nodes) {
		return own
	}
	return ids
}

func (f *Figure) tikzEdges(b *strings.Builder, layout Layout, names map[string]string) {
	between, loops := map[[2]string]int{}, map[string]int{}
	for _, e := range f.Edges {
		between[[2]string{e.From, e.To}]++
	}
	for _, e := range f.Edges {
		if e.Kind == Includes { // A lattice's lines are straight, and pass behind the concepts in their way.
			fmt.Fprintf(b, "  \\scoped[on background layer] \\draw (%s.south) -- (%s.north);\n", names[e.From], names[e.To])
			continue
		}
		style := []string{string(e.Kind)}
		if e.Shares != nil {
			style = append(style, fmt.Sprintf("line width=%.1fpt", thickness(f.load(e))/2))
		}
		var options []string // of the label
		if e.From == e.To {
			style = append(style, "loop "+[]string{"above", "below", "right", "left"}[loops[e.From]%4])
			loops[e.From]++
		} else {
			twoWay := between[[2]string{e.To, e.From}] > 0
			bend, right := tikzBend(layout.Centres[e.From], layout.Centres[e.To], layout.Curves[e.ID],
				twoWay && between[[2]string{e.From, e.To}] == 1)
			style = append(style, bend...)
			if f.isCompact() { // Graphviz has left room for a label only above its edge.
				right = layout.Centres[e.To].X < layout.Centres[e.From].X
			}
			if right {
				options = append(options, "swap")
			}
		}
		label := texLines(f.labelWidth(e), e.rows()...)
		if strings.Contains(label, `\\`) {
			options = append(options, "align=center")
		}
		switch {
		case label != "" && len(options) > 0:
			label = " node[" + strings.Join(options, ", ") + "] {" + label + "}"
		case label != "":
			label = " node {" + label + "}"
		}
		fmt.Fprintf(b, "  \\path (%s) edge[%s]%s (%s);\n", names[e.From], strings.Join(style, ", "), label, names[e.To])
	}
}

// tikzBend returns the options that make an edge bulge as far as its curve does,
// and to which side. An edge that has an opposite keeps clear of it.
func tikzBend(from, to Point, curve []Point, opposed bool) (options []string, right bool) {
	const (
		straight = 9    // a bulge of fewer points is drawn as a line
		reach    = 0.29 // TikZ's bulge over the length, at a right angle
		steepest = 60 * math.Pi / 180
	)
	chord := to.minus(from)
	length, bulge := math.Hypot(chord.X, chord.Y), 0.0
	for i := 3; i < len(curve); i += 3 {
		a, b, c, d := curve[i-3], curve[i-2], curve[i-1], curve[i]
		for _, p := range []Point{a, {(a.X + 3*b.X + 3*c.X + d.X) / 8, (a.Y + 3*b.Y + 3*c.Y + d.Y) / 8}} {
			p = p.minus(from)
			if left := (chord.Y*p.X - chord.X*p.Y) / length; math.Abs(left) > math.Abs(bulge) {
				bulge = left
			}
		}
	}
	if math.Abs(bulge) < straight || opposed && math.Abs(bulge) < 3*straight {
		if opposed {
			return []string{"bend left=18"}, false
		}
		return nil, false
	}
	sine, side := math.Abs(bulge)/(reach*length), "left"
	if bulge < 0 {
		side = "right"
	}
	options = []string{fmt.Sprintf("bend %s=%.0f", side, min(math.Asin(min(sine, 1)), steepest)*180/math.Pi)}
	if looseness := sine / math.Sin(steepest); looseness > 1.05 {
		options = append(options, fmt.Sprintf("looseness=%.1f", looseness))
	}
	return options, bulge < 0
}

func (f *Figure) tikzRules(b *strings.Builder) {
	if len(f.Rules) == 0 {
		return
	}
	b.WriteString("  \\node (rules) {\\begin{tabular}{r@{\\ }c@{\\ }l}\n")
	for _, rule := range f.Rules {
		left, sign := tex(rule.Left), `$\to$`
		for _, right := range shareRows(rule.Rights) {
			for _, part := range wrap(right, ruleWidth) {
				fmt.Fprintf(b, "    %s & %s & %s \\\\\n", left, sign, tex(part))
				left, sign = "", ""
			}
			sign = `$\mid$`
		}
	}
	b.WriteString("  \\end{tabular}};\n")
}
