package draw

import (
	"sync"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/stochastic"
	"github.com/gramfold/gramfold/core/model/transducer"
)

// A Machine is a finite automaton or a transducer, which can be shown a part at
// a time however large it is: as a [Table], or around one state.
type Machine struct {
	Title   string
	domain  *automaton.NFA
	outputs *transducer.Transducer // nil for an automaton
	weights *stochastic.Automaton  // nil without probabilities
	roads   func() []*road
}

// AsMachine returns m as a machine, if it is an [automaton.Graph].
func AsMachine(m model.Model) (*Machine, bool) {
	g, ok := m.(automaton.Graph)
	if !ok {
		return nil, false
	}
	weights := stochastic.Of(m)
	roads := sync.OnceValue(func() []*road { return roadsOf(weights) })
	return &Machine{g.Heading(), g.Graph(), transducer.Of(m), weights, roads}, true
}

// Len returns the number of states.
func (m *Machine) Len() int { return m.domain.Len() }

// Transitions returns the number of transitions.
func (m *Machine) Transitions() int {
	if m.outputs != nil {
		return m.outputs.Transitions()
	}
	return m.domain.Transitions()
}

// Layered reports whether the whole figure is small enough for Graphviz's dot. That of
// a probabilistic automaton has only the busiest edges.
func (m *Machine) Layered() bool {
	if m.weights != nil {
		f, err := m.busy(Options{})
		return err == nil && len(f.Nodes) <= maxLayered && len(f.Edges) <= maxLayered*edgesPerNode
	}
	return m.Len() <= maxLayered && m.domain.Edges() <= maxLayered*edgesPerNode
}

// Drawable reports whether [Model] can draw the whole machine.
func (m *Machine) Drawable() bool {
	return m.Len() <= MaxNodes && m.domain.Edges() <= MaxEdges || m.Layered()
}

// Find returns the state with the given name, or else the first that the text
// leads to as a string. If there is neither, it gives a start state and false.
func (m *Machine) Find(text string) (automaton.State, bool) {
	for q := range automaton.State(m.Len()) {
		if m.domain.Name(q) == text {
			return q, true
		}
	}
	if len(m.domain.Starts()) == 0 {
		return 0, text == ""
	}
	start, alphabet := m.domain.Starts()[0], m.domain.Alphabet()
	q := start
	for _, s := range alphabet.Read(text) {
		arcs := m.domain.On(q, s)
		if len(arcs) == 0 {
			return start, false
		}
		q = arcs[0].To
	}
	return q, true
}

// isFinal reports whether q is shown as final. A Mealy machine's all are, so none is marked.
func (m *Machine) isFinal(q automaton.State) bool {
	return m.domain.IsFinal(q) && (m.outputs == nil || !m.outputs.IsMealy())
}
