package draw

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// whole draws every state and transition, but for the rare ones of a probabilistic automaton.
func (m *Machine) whole(b *budget.Budget, options Options) (*Figure, error) {
	if err := within("states", m.Len(), MaxNodes); err != nil && m.weights == nil {
		return nil, err
	}
	if err := b.Spend(m.Len() + m.Transitions()); err != nil {
		return nil, err
	}
	if m.weights != nil {
		return m.busy(options)
	}
	return m.figure(m.states(), options, func(_, _ automaton.State) bool { return true })
}

func (m *Machine) states() []automaton.State {
	states := make([]automaton.State, m.Len())
	for q := range states {
		states[q] = automaton.State(q)
	}
	return states
}

func stateID(q automaton.State) string { return fmt.Sprintf("s%d", q) }

// figure draws some states, and those of their transitions that are wanted. A
// transducer has "a:b" on an edge, and "q:b" in a state that writes b last.
func (m *Machine) figure(
	states []automaton.State, options Options, wanted func(from, to automaton.State) bool,
) (*Figure, error) {
	s, shortest := newSketch(m.Title, m.domain.Alphabet(), options), m.domain.ShortestWords()
	mark, moves := ":", map[[2]string][]move{}
	if m.outputs != nil && m.outputs.IsMealy() {
		mark = "/"
	}
	for i, q := range states {
		s.addNode(Node{
			ID: stateID(q), State: int(q), Name: m.domain.Name(q), Shortest: s.spell(shortest.Word(q)),
			Start: m.domain.IsStart(q), Final: m.isFinal(q),
		})
		if ending := m.ending(q); ending != "" {
			s.Nodes[i].Label += ":" + ending
		}
		for _, arc := range m.domain.Arcs(q) {
			if wanted(q, arc.To) {
				s.addWord(stateID(q), arc.Symbol, stateID(arc.To))
			}
		}
		m.arcs(q, func(in word.Symbol, output string, to automaton.State) {
			if output != "" {
				ends := [2]string{stateID(q), stateID(to)}
				moves[ends] = append(moves[ends], move{q, to, in, output})
			}
		})
	}
	f, err := s.finish()
	if err == nil && m.weights != nil {
		m.weigh(f)
	}
	if err == nil && m.outputs != nil {
		for i, e := range f.Edges {
			between := moves[[2]string{e.From, e.To}]
			if m.outputs.Copies() {
				f.Edges[i].Label = m.copyingLabel(between[0].from, between[0].to)
			} else {
				f.Edges[i].Label = m.label(between, mark)
			}
		}
	}
	return f, err
}

// A move is what a transducer's arc reads and writes.
type move struct {
	from, to automaton.State
	in       word.Symbol
	output   string
}

// label shows the moves between two states. Those with one output share a class, if they
// make one, and so do those that copy their input, as in [a-z]:[a-z].
func (m *Machine) label(moves []move, mark string) string {
	const copied = ""
	alphabet, groups := m.domain.Alphabet(), map[string]word.Word{}
	key := func(v move) string {
		if v.in >= 0 && v.in != alphabet.Other() && v.output == symbolText(alphabet.Name(v.in)) {
			return copied
		}
		return v.output
	}
	for _, v := range moves {
		groups[key(v)] = append(groups[key(v)], v.in)
	}
	abridged := map[string][]string{}
	for output, symbols := range groups {
		ins := Abridge(alphabet, symbols, symbolText)
		if len(ins) < len(symbols) || slices.Contains(symbols, alphabet.Other()) {
			abridged[output] = ins
		}
	}
	var texts []string
	for _, v := range moves {
		ins, shared := abridged[key(v)]
		if shared {
			abridged[key(v)] = nil
		} else {
			ins = Abridge(alphabet, word.Word{v.in}, symbolText)
		}
		for _, in := range ins {
			texts = append(texts, in+mark+cmp.Or(key(v), in))
		}
	}
	return strings.Join(texts, ", ")
}

// arcs visits the transitions from q. The output of an automaton's is its weight, or "".
func (m *Machine) arcs(q automaton.State, visit func(in word.Symbol, output string, to automaton.State)) {
	if m.outputs == nil {
		for i, arc := range m.domain.Arcs(q) {
			weight := ""
			if m.weights != nil {
				weight = m.weight(q, m.weights.Weights(q)[i])
			}
			visit(arc.Symbol, weight, arc.To)
		}
		return
	}
	for _, arc := range m.outputs.Arcs(q) {
		visit(arc.In, m.written(arc.Out), arc.To)
	}
}

// ending shows what q writes when the input ends there, if anything.
func (m *Machine) ending(q automaton.State) string {
	if m.outputs != nil {
		if w, _ := m.outputs.Ending(q); len(w) > 0 {
			return m.written(w)
		}
	}
	return ""
}

func (m *Machine) written(w word.Word) string {
	outputs := m.outputs.Outputs()
	s, gap := &sketch{alphabet: outputs}, " "
	if outputs.Graphemes() {
		gap = ""
	}
	var pieces []string
	for at := slices.Index(w, outputs.Other()); at >= 0; at = slices.Index(w, outputs.Other()) {
		if at > 0 {
			pieces = append(pieces, s.spell(w[:at], true))
		}
		pieces, w = append(pieces, model.Same), w[at+1:]
	}
	if len(w) > 0 || pieces == nil {
		pieces = append(pieces, s.spell(w, true))
	}
	return strings.Join(pieces, gap)
}
