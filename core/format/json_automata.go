package format

import (
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/recursive"
	"github.com/gramfold/gramfold/core/word"
)

// A savedEdge reads a symbol, or in a recursive automaton a string of the state
// that it calls. In a finite automaton, one with neither is an empty move.
type savedEdge struct {
	From   ref `json:"from"`
	Symbol ref `json:"symbol,omitempty"`
	Call   ref `json:"call,omitempty"`
	To     ref `json:"to"`
}

type savedFinite struct {
	header
	States      []string    `json:"states,omitempty"`
	Start       []ref       `json:"start,omitempty"`
	Final       []ref       `json:"final,omitempty"`
	Transitions []savedEdge `json:"transitions,omitempty"`
}

func saveFinite(h header, m automaton.Acceptor) *savedFinite {
	a := m.NFA()
	s := &savedFinite{header: h}
	for _, q := range a.Starts() {
		s.Start = append(s.Start, refTo(q))
	}
	for q := range automaton.State(a.Len()) {
		s.States = append(s.States, a.Name(q))
		if a.IsFinal(q) {
			s.Final = append(s.Final, refTo(q))
		}
		for _, arc := range a.Arcs(q) {
			e := savedEdge{From: refTo(q), To: refTo(arc.To)}
			if arc.Symbol != automaton.Epsilon {
				e.Symbol = refTo(arc.Symbol)
			}
			s.Transitions = append(s.Transitions, e)
		}
	}
	return s
}

func (s *savedFinite) restore(c *checker) model.Model {
	c.distinct("state", s.States)
	if c.err != nil {
		return nil
	}
	state := func(r ref) automaton.State { return automaton.State(c.index("state", r, len(s.States))) }
	b := automaton.NewBuilder(c.alphabet)
	for _, name := range s.States {
		b.AddState(name)
	}
	for _, r := range s.Start {
		b.SetStart(state(r))
	}
	for _, r := range s.Final {
		if q := state(r); c.err == nil {
			b.SetFinal(q)
		}
	}
	for _, e := range s.Transitions {
		symbol := automaton.Epsilon
		if e.Symbol != nil {
			symbol = c.symbol(e.Symbol)
		}
		if e.Call != nil {
			c.fail("a finite automaton has no calls")
		}
		b.AddArc(state(e.From), symbol, state(e.To))
	}
	if c.err != nil {
		return nil
	}
	if c.kind == model.FSA {
		return b.NFA()
	}
	d, ok := b.NFA().AsDFA()
	if !ok {
		c.fail("its kind is %s, but it is not deterministic", c.kind)
	}
	return d
}

type savedRecursive struct {
	header
	States []string   `json:"states"`
	FA     *savedSide `json:"fa,omitempty"`
	BA     *savedSide `json:"ba,omitempty"`
}

type savedSide struct {
	Start       ref         `json:"start"`
	Final       ref         `json:"final"`
	Transitions []savedEdge `json:"transitions,omitempty"`
}

func saveRecursive(h header, a *recursive.Automaton) *savedRecursive {
	s := &savedRecursive{header: h}
	for q := range recursive.State(a.Len()) {
		s.States = append(s.States, a.Name(q))
	}
	for _, side := range a.Sides() {
		out := &savedSide{Start: refTo(side.Start), Final: refTo(side.Final)}
		for _, e := range side.Edges {
			edge := savedEdge{From: refTo(e.From), To: refTo(e.To)}
			if e.IsCall() {
				edge.Call = refTo(e.Call)
			} else {
				edge.Symbol = refTo(e.Symbol)
			}
			out.Transitions = append(out.Transitions, edge)
		}
		if side.Rule == word.FA {
			s.FA = out
		} else {
			s.BA = out
		}
	}
	return s
}

func (s *savedRecursive) restore(c *checker) model.Model {
	c.distinct("state", s.States)
	if pair := s.FA != nil && s.BA != nil; pair != (c.kind == model.MRA) || s.FA == nil && s.BA == nil {
		c.fail(`kind ra needs one of "fa" and "ba", and kind mra both`)
	}
	b := recursive.NewBuilder(c.alphabet)
	for _, name := range s.States {
		b.State(name)
	}
	state := func(r ref) recursive.State { return recursive.State(c.index("state", r, len(s.States))) }
	for rule, side := range []*savedSide{word.FA: s.FA, word.BA: s.BA} {
		if side != nil {
			side.restore(c, b, word.Node(rule), state)
		}
	}
	if c.err != nil {
		return nil
	}
	return b.Automaton()
}

func (s *savedSide) restore(c *checker, b *recursive.Builder, rule word.Node, state func(ref) recursive.State) {
	b.SetEnds(rule, state(s.Start), state(s.Final))
	for _, e := range s.Transitions {
		switch {
		case e.Call == nil:
			b.AddWord(rule, state(e.From), c.symbol(e.Symbol), state(e.To))
		case e.Symbol == nil:
			b.AddCall(rule, state(e.From), state(e.Call), state(e.To))
		default:
			c.fail("a transition has both a symbol and a call")
		}
	}
}
