package machines

import (
	"cmp"
	"strings"

	"github.com/gramfold/gramfold/core/format/machines/internal/dot"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// cutWeight parts "a:0.5" at its last colon. Without a number there, the text is all name.
func cutWeight(label string) (name string, weight *word.Weight) {
	if colon := strings.LastIndexByte(label, ':'); colon >= 0 {
		if w, ok := word.ReadWeight(strings.TrimSpace(label[colon+1:])); ok {
			return label[:colon], &w
		}
	}
	return label, nil
}

// readProbabilistic reads a graph with "a:0.5" on each edge, and "q:0.5" in each final state.
func (r *dotReader) readProbabilistic() (model.Model, error) {
	if err := r.findStates(); err != nil {
		return nil, err
	}
	w := weighing{symbols: labelWords(r.graph.Settings["symbols"])}
	names, taken := make([]string, len(r.graph.Nodes)), map[string]bool{}
	for i, n := range r.graph.Nodes {
		if r.state[i] == automaton.None {
			continue
		}
		var end *word.Weight
		if isDouble(n) {
			n.Label.Text, end = cutWeight(n.Label.Text)
		}
		names[i] = dotStateName(n, taken)
		if w.states = append(w.states, names[i]); isDouble(n) {
			w.moves = append(w.moves, weightedMove{from: names[i], weight: end, line: n.Line})
		}
		if r.States[r.state[i]].Start {
			if err := w.setStart(names[i], n.Line); err != nil {
				return nil, err
			}
		}
	}
	for _, e := range r.graph.Edges {
		symbol, weight := cutWeight(e.Label.Text)
		if symbol = labelText(symbol); weight == nil || symbol == "" {
			return nil, word.Errorf(int(e.Line), `a transition needs a symbol and its count or probability, as in "a:0.5"`)
		}
		w.moves = append(w.moves, weightedMove{names[e.From], symbol, names[e.To], weight, int(e.Line)})
	}
	if w.start == "" {
		return nil, word.Errorf(0, `there is no start state: add an arrow such as "__start0 -> q0"`)
	}
	a, err := w.automaton()
	if err != nil {
		return nil, err
	}
	return a, nil
}

// dotStateName returns a name that is not yet taken, and takes it.
func dotStateName(n dot.Node, taken map[string]bool) string {
	label, _, _ := stateLabel(n, "")
	name := labelText(label)
	if taken[name] {
		name = labelText(n.ID)
	}
	for name = cmp.Or(name, "q"); taken[name]; {
		name += "'"
	}
	taken[name] = true
	return name
}
