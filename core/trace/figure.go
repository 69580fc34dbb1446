package trace

import (
	"slices"
	"strconv"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/model"
)

// A figure finds the IDs of a drawing's parts. It gives "" for one that is not drawn.
type figure struct {
	draw.Drawing
	states map[place]draw.Node
	edges  map[arrow]string
}

// A place is a state in a group, which is "" but for a pair and for frames.
type place struct {
	group string
	state int
}

// An arrow is an edge by its ends and the state or the frame that it calls, or noCall.
type arrow struct {
	from, to place
	calls    int
}

const noCall = -1

func noFigure() figure { return figure{Drawing: draw.Drawing{Figure: &draw.Figure{}}} }

// indexFigure returns the figure of m, which is empty if m is too large to draw.
func indexFigure(b *budget.Budget, m model.Model, options draw.Options) figure {
	if machine, ok := draw.AsMachine(m); ok && !machine.Layered() {
		return noFigure()
	}
	drawn, err := draw.Draw(b.Within(sideWork), m, options)
	if err != nil {
		return noFigure()
	}
	f, places := figure{drawn, map[place]draw.Node{}, map[arrow]string{}}, map[string]place{"": {state: noCall}}
	for _, n := range drawn.Nodes {
		p := place{n.Group, n.State}
		f.states[p], places[n.ID] = n, p
	}
	for _, e := range drawn.Edges {
		called := places[e.Calls].state
		if drawn.Frames && e.Kind == draw.Call {
			called = slices.IndexFunc(drawn.Groups, func(g draw.Group) bool { return g.ID == places[e.Calls].group })
		}
		f.edges[arrow{places[e.From], places[e.To], called}] = e.ID
	}
	return f
}

// follow returns the step that reads each symbol along a path in a group, without its words. Inside a
// folded edge a step has no state.
func (f figure) follow(group string, path []int) (steps []Step, last place) {
	for _, leg := range f.Follow(group, path) {
		last = place{group, leg.To}
		s := Step{Edge: f.edges[arrow{place{group, leg.From}, last, noCall}]}
		if leg.Arrives {
			s.State, s.Name = f.states[last].ID, f.states[last].Name
		}
		steps = append(steps, s)
	}
	return steps, last
}

// spoken returns a state's name for a sentence. Most of those in frames or in a folded figure are just numbers.
func (f figure) spoken(name string) string {
	if _, err := strconv.Atoi(name); err == nil && (f.Frames || f.Folded) {
		return "state " + name
	}
	return name
}
