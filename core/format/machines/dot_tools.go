package machines

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/format/machines/internal/dot"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// Two tools mark start states, final states and labels in ways of their own.

// isFSTDraw reports whether OpenFst's fstdraw wrote g. Its start state is bold.
func isFSTDraw(g *dot.Graph) bool {
	return g.Settings["center"] == "1" && g.Settings["orientation"] != "" && g.Settings["ranksep"] != "" &&
		slices.ContainsFunc(g.Nodes, func(n dot.Node) bool { return n.Style == "bold" }) &&
		!slices.ContainsFunc(g.Edges, func(e dot.Edge) bool { return !e.Label.Set })
}

// fstWeight ends a label that has more before it.
var fstWeight = regexp.MustCompile(`(.)/(-?[\d.]+(e[-+]?\d+)?|Infinity)$`)

// readFSTDraw reads labels "input:output/weight" as [ReadATT] reads their fields.
// They have outputs only if all have a colon with something on each side.
func readFSTDraw(g *dot.Graph) (model.Model, error) {
	var a attAssembly
	for _, n := range g.Nodes {
		a.States = append(a.States, AssemblyState{Name: "q" + n.ID, Start: n.Style == "bold", Final: isDouble(n)})
	}
	labels, paired := make([]string, len(g.Edges)), true
	unescape := strings.NewReplacer(`\\`, `\`, `\"`, `"`)
	inner := func(label string) string { return label[min(1, len(label)):max(len(label)-1, min(1, len(label)))] }
	for i, e := range g.Edges {
		labels[i] = fstWeight.ReplaceAllString(unescape.Replace(e.Label.Text), "$1")
		paired = paired && strings.Contains(inner(labels[i]), ":")
	}
	for i, e := range g.Edges {
		in, out := labels[i], labels[i]
		if half := len(in) / 2; paired {
			colon := 1 + strings.IndexByte(inner(in), ':')
			if in[half] == ':' && in[:half] == in[half+1:] {
				colon = half
			} else if strings.Count(inner(in), ":") > 1 {
				return nil, word.Errorf(int(e.Line),
					"the label %s can be cut at several colons: give the text that fstprint writes, as .att",
					word.Excerpt(in))
			}
			in, out = in[:colon], in[colon+1:]
		}
		arc := attArc{automaton.State(e.From), automaton.State(e.To), in, out, int(e.Line), 0}
		a.add(arc, strings.HasSuffix(e.Label.Text, "/Infinity"))
	}
	return a.model()
}

var (
	flexState = regexp.MustCompile(`^\d+[ :]#\d+`)
	// A state counts the examples of each type that end in it: "fin: 0:3 , 1:5 ," or "fin(1):5".
	flexEnds   = regexp.MustCompile(`(?s)fin(.*?)(path|$)`)
	flexCount  = regexp.MustCompile(`\(?([^\s:,()]+)\)?:(\d+)`)
	flexAccept = []string{"1", "+", "true", "accept", "accepted", "positive", "yes"}
	flexReject = []string{"0", "-", "false", "reject", "rejected", "negative", "no"}
)

// flexFringeStart returns the node I whose arrows mark start states, if FlexFringe wrote g.
func flexFringeStart(g *dot.Graph) (int32, bool) {
	i := slices.IndexFunc(g.Nodes, func(n dot.Node) bool { return n.ID == "I" && !n.Label.Set })
	return int32(i), i >= 0 && slices.ContainsFunc(g.Nodes, func(n dot.Node) bool {
		return flexState.MatchString(n.Label.Text) || n.Label.Text == "root"
	})
}

// readFlexFringe reads a learned automaton. A label is a symbol, and perhaps its counts,
// which are kept if every edge has one and all the strings are examples.
func readFlexFringe(g *dot.Graph, tail int32) (model.Model, error) {
	finals, ends, err := flexFinals(g)
	if err != nil {
		return nil, err
	}
	var a Assembly
	state := make([]automaton.State, len(g.Nodes))
	for i, n := range g.Nodes {
		state[i] = automaton.State(len(a.States))
		if int32(i) != tail {
			a.States = append(a.States, AssemblyState{Name: "q" + n.ID, Final: finals[i], Weight: ends[i]})
		}
	}
	for _, e := range g.Edges {
		if e.To == tail {
			return nil, word.Errorf(int(e.Line), "I marks the start, so no transition can lead to it")
		}
		if e.From == tail {
			a.States[state[e.To]].Start = true
			continue
		}
		for _, choice := range appendChoices(nil, e.Label.Text, false) {
			parts := strings.Fields(choice)
			if len(parts) == 0 || len(parts) == 3 && (parts[1] == ">=" || parts[1] == "<") {
				return nil, word.Errorf(int(e.Line),
					"a transition must read a symbol, with no condition on its attributes")
			}
			arc := AssemblyArc{From: state[e.From], To: state[e.To], In: a.inputs.Intern(parts[0])}
			if count, ok := word.ReadWeight(parts[len(parts)-1]); ok && len(parts) == 2 {
				arc.Weight = count.Value
			}
			a.Arcs = append(a.Arcs, arc)
		}
	}
	return a.weighed(a.acceptor(), true), nil
}

// flexFinals finds the nodes where more examples end than counter-examples. If all
// that were counted have one type, they are examples, whatever it is called.
// Only then does it say how many end in each.
func flexFinals(g *dot.Graph) (finals []bool, ends []float64, err error) {
	var types word.Interner
	finals, counts, marked := make([]bool, len(g.Nodes)), make([][][]string, len(g.Nodes)), false
	for i, n := range g.Nodes {
		if ends := flexEnds.FindStringSubmatch(n.Label.Text); ends != nil {
			counts[i], marked = flexCount.FindAllStringSubmatch(ends[1], -1), true
		}
		for _, count := range counts[i] {
			types.Intern(count[1])
		}
		finals[i], marked = isDouble(n), marked || isDouble(n)
	}
	if !marked {
		return nil, nil, word.Errorf(0, "this FlexFringe model does not say where strings may end")
	}
	all, _ := types.Finish()
	ends = make([]float64, len(g.Nodes))
	for i, n := range g.Nodes {
		balance := 0
		for _, count := range counts[i] {
			switch number, _ := strconv.Atoi(count[2]); {
			case all.Len() == 1 || slices.Contains(flexAccept, strings.ToLower(count[1])):
				balance += number
			case slices.Contains(flexReject, strings.ToLower(count[1])):
				balance -= number
			default:
				return nil, nil, word.Errorf(n.Line, "this FlexFringe model sorts strings into the types %s; "+
					"an automaton has only 1 and 0", word.Excerpt(strings.Join(all.Names(), ", ")))
			}
		}
		finals[i] = finals[i] || balance > 0
		if all.Len() == 1 {
			ends[i] = float64(balance)
		}
	}
	return finals, ends, nil
}
