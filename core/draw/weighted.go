package draw

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// A Share is one row of the label of a probabilistic automaton's edge.
type Share struct {
	Symbol string `json:"symbol,omitempty"` // none if the edge's target bears it
	Weight string `json:"weight"`           // a probability, and the count if there is one
}

const (
	// maxShares is how many rows a label has. The rarest symbols share the last.
	maxShares = 4
	// maxBriefSymbol is the width, in ems, past which a symbol is a phrase, as a process's activities are.
	maxBriefSymbol = 4
	// A figure with long names runs across for up to maxAcross states, since screens are wider than they are tall.
	maxAcross = 12
)

// busy draws the edges of a probabilistic automaton that have enough traffic.
func (m *Machine) busy(options Options) (*Figure, error) {
	start := m.weights.Start()
	if options.Full && options.Hide == nil {
		options.Hide = new(0.0)
	}
	edges, traffic := busiest(setLevels(m.roads(), start), options.Hide)
	states, shown := []automaton.State{start}, map[[2]automaton.State]bool{}
	for _, r := range edges {
		states, shown[[2]automaton.State{r.from, r.to}] = append(states, r.from, r.to), true
	}
	if traffic.HiddenEdges == 0 && m.Len() <= MaxNodes {
		states = m.states()
	}
	// dot breaks cycles by a search in the order of the nodes, so with this order it follows the main path.
	ways := widestWays(m.roads(), start, forward)
	slices.SortFunc(states, func(p, q automaton.State) int {
		return cmp.Or(cmp.Compare(ways[p].place, ways[q].place), cmp.Compare(p, q))
	})
	states = slices.Compact(states)
	if err := within("states", len(states), MaxNodes); err != nil {
		return nil, err
	}
	f, err := m.figure(states, options, func(from, to automaton.State) bool { return shown[[2]automaton.State{from, to}] })
	if err != nil {
		return nil, err
	}
	traffic.HiddenStates, f.Traffic = m.Len()-len(states), traffic
	f.Note = traffic.note(len(edges))
	if m.wordy() {
		f.Downward = len(states) > maxAcross
		if options.Labels != ByShortest {
			m.nameByActivity(f)
		}
	}
	return f, nil
}

func (t *Traffic) note(shown int) string {
	if t.HiddenEdges == 0 {
		return ""
	}
	text := fmt.Sprintf("Hidden: %d of %s", t.HiddenEdges, word.Counted(t.HiddenEdges+shown, "edge"))
	if t.HiddenStates > 0 {
		text += " and " + word.Counted(t.HiddenStates, "state")
	}
	return text + ", taken by under " + percent(t.Hide) + " of strings"
}

// weigh puts probabilities, counts and traffic on the figure of some states. Its edges
// are named after their ends, so that they keep their IDs whatever is hidden.
func (m *Machine) weigh(f *Figure) {
	states, traffic := map[string]automaton.State{}, map[[2]automaton.State]float64{}
	for i, n := range f.Nodes {
		q := automaton.State(n.State)
		if states[n.ID] = q; n.Final {
			f.Nodes[i].Under = "ends " + m.weight(q, m.weights.End(q))
		}
	}
	for _, r := range m.roads() {
		traffic[[2]automaton.State{r.from, r.to}] = r.traffic
	}
	for i := range f.Edges {
		e := &f.Edges[i]
		from, to := states[e.From], states[e.To]
		e.ID, e.Traffic = fmt.Sprintf("e%d-%d", from, to), traffic[[2]automaton.State{from, to}]
		e.setShares(m.shares(from, to))
	}
}

func (e *Edge) setShares(shares []Share) {
	e.Shares = shares
	e.Label = strings.Join(e.rows(), ", ")
}

// rows returns the parts of the label that each start a line.
func (e *Edge) rows() (rows []string) {
	if e.Shares == nil {
		return []string{e.Label}
	}
	for _, s := range e.Shares {
		rows = append(rows, strings.TrimSpace(s.Symbol+" "+s.Weight))
	}
	return rows
}

// shares lists the symbols that lead from one state to another, likeliest first.
func (m *Machine) shares(from, to automaton.State) (shares []Share) {
	arcs, weights := m.weights.Arcs(from), m.weights.Weights(from)
	var places []int
	for i, arc := range arcs {
		if arc.To == to {
			places = append(places, i)
		}
	}
	slices.SortStableFunc(places, func(i, j int) int { return cmp.Compare(weights[j], weights[i]) })
	for n, i := range places {
		if rest := places[n:]; n == maxShares-1 && len(rest) > 1 {
			sum := 0.0
			for _, i := range rest {
				sum += weights[i]
			}
			return append(shares, Share{strconv.Itoa(len(rest)) + " more", m.weight(from, sum)})
		}
		shares = append(shares, Share{m.rowText(arcs[i].Symbol), m.weight(from, weights[i])})
	}
	return shares
}

// rowText shows a symbol that has a row to itself, where spaces within it need no quotation marks.
func (m *Machine) rowText(s word.Symbol) string {
	name := m.domain.Alphabet().Name(s)
	if strings.Contains(name, " ") && strings.Join(strings.Fields(name), " ") == name {
		return name
	}
	return nameText(m.domain.Alphabet(), name)
}

// weight shows a weight of q as a probability, and as a count if it is one.
func (m *Machine) weight(q automaton.State, weight float64) string {
	text := percent(weight / m.weights.Total(q))
	if m.weights.Counted() {
		text += " (" + strconv.FormatFloat(weight, 'f', -1, 64) + ")"
	}
	return text
}

// percent keeps two digits, and more where those would make a probability look certain.
func percent(p float64) string {
	digits := 2
	for digits < 8 && p < 1 && significant(100*p, digits) == 100 {
		digits++
	}
	return strconv.FormatFloat(significant(100*p, digits), 'g', 8, 64) + "%"
}

func significant(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	return rounded
}

// wordy reports whether the symbols are too wide, on average, for edges that run from left to right.
func (m *Machine) wordy() bool {
	total, names := 0, m.domain.Alphabet().Names()
	for _, name := range names {
		total += width(name, 10)
	}
	return total > 10*maxBriefSymbol*len(names)
}

// nameByActivity makes a process map of f. A state with no name of its own, which only one symbol
// leads to, bears that symbol in place of its edges. That is done if most states are such.
func (m *Machine) nameByActivity(f *Figure) {
	entry := map[automaton.State]word.Symbol{m.weights.Start(): word.Unknown}
	for q := range automaton.State(m.Len()) {
		for _, arc := range m.domain.Arcs(q) {
			if s, entered := entry[arc.To]; entered && s != arc.Symbol {
				arc.Symbol = word.Unknown
			}
			entry[arc.To] = arc.Symbol
		}
	}
	names := map[automaton.State]string{}
	for q, s := range entry {
		if s != word.Unknown && m.domain.Name(q) == "q"+strconv.Itoa(int(q)) {
			names[q] = m.rowText(s)
		}
	}
	if 2*len(names) < m.Len() {
		return
	}
	named := map[string]bool{}
	for i, n := range f.Nodes {
		if name, ok := names[automaton.State(n.State)]; ok {
			f.Nodes[i].Label, named[n.ID] = name, true
		}
	}
	for i, e := range f.Edges {
		if named[e.To] {
			f.Edges[i].setShares([]Share{{Weight: e.Shares[0].Weight}})
		}
	}
}

// load returns the traffic of e as a share of the busiest edge's.
func (f *Figure) load(e Edge) float64 {
	if e.Traffic == 0 {
		return 0
	}
	return e.Traffic / slices.MaxFunc(f.Edges, func(d, e Edge) int { return cmp.Compare(d.Traffic, e.Traffic) }).Traffic
}

// thickness returns the width in points of a line with such a load.
func thickness(load float64) float64 { return 0.6 + float64(3*math.Sqrt(load)) }

// loadStyle returns the attributes of an edge with such a load. The busier it is, the straighter dot keeps it.
func loadStyle(load float64) string {
	return fmt.Sprintf(", penwidth=%.1f, arrowsize=0.8, weight=%.0f", thickness(load), 1+float64(60*load))
}

// sharesLabel sets each weight in smaller type: beside its symbol if that is brief, and otherwise below.
func (e *Edge) sharesLabel() string {
	var rows strings.Builder
	brief := !slices.ContainsFunc(e.Shares, func(s Share) bool { return width(s.Symbol, 1) > maxBriefSymbol+1 })
	for _, s := range e.Shares {
		beside := ""
		if s.Symbol != "" && brief {
			beside = cell(visible(s.Symbol)+" ", edgeFont)
		} else if s.Symbol != "" {
			for _, line := range wrap(s.Symbol, activityWidth) {
				rows.WriteString("<tr>" + cell(line, edgeFont) + "</tr>")
			}
		}
		rows.WriteString("<tr>" + beside + smallCell(s.Weight, "left") + "</tr>")
	}
	return `<<table border="0" cellspacing="0" cellpadding="5"><tr><td>` + bareTable + rows.String() +
		"</table></td></tr></table>>"
}

const (
	bareTable = `<table border="0" cellspacing="0" cellpadding="0">`
	// activityWidth is where a long symbol wraps, in ems.
	activityWidth = 12
	weightFont    = 11
)

func smallCell(text, align string) string {
	return fmt.Sprintf(`<td align=%q width="%d"><font point-size="%d" color=%q>%s</font></td>`,
		align, width(text, weightFont), weightFont, line, htmlEscaper.Replace(text))
}

// endingLabel sets how often strings end in a state in smaller type, under the lines of its name.
func endingLabel(lines []string) string {
	var rows strings.Builder
	for _, line := range lines[:len(lines)-1] {
		rows.WriteString("<tr><td>" + htmlEscaper.Replace(line) + "</td></tr>")
	}
	return "<" + bareTable + rows.String() + "<tr>" + smallCell(lines[len(lines)-1], "center") + "</tr></table>>"
}
