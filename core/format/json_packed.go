package format

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/gramfold/gramfold/core/format/machines"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// savedPacked is an automaton or a transducer as one run of varints, which is a
// seventh of the size of its lists and far quicker to read. Packed holds the
// number of states, and for each its flags, its ending and the number of its arcs,
// and for each arc its symbol plus one (0 for none), its target and its output.
// Only a transducer has endings and outputs, each a length and then symbols.
type savedPacked struct {
	header
	savedMoore
	savedOutputs
	States []string `json:"states,omitempty"` // absent if they are q0, q1 and so on
	Packed varints  `json:"packed"`
}

const (
	packedStart = 1 << iota
	packedFinal
)

// Pack is [WriteJSON] for an automaton or a transducer that no person will read. A model
// of another kind may hold more than its arcs, so it is written whole.
func Pack(m model.Model) (string, error) {
	if !slices.Contains(machineKinds, m.Kind()) {
		return WriteJSON(m)
	}
	l := machines.ListingOf(m)
	s := savedPacked{header: headerOf(m)}
	put, putWord := s.Packed.put, s.Packed.putWord
	put(l.Len())
	named := false
	for q := range automaton.State(l.Len()) {
		s.States = append(s.States, l.Name(q))
		named = named || s.States[q] != "q"+strconv.Itoa(int(q))
		flags := 0
		if l.IsStart(q) {
			flags |= packedStart
		}
		if l.IsFinal(q) {
			flags |= packedFinal
		}
		put(flags)
		if l.Transducer == nil {
			put(len(l.Arcs(q)))
			for _, arc := range l.Arcs(q) {
				put(max(0, int(arc.Symbol)+1), int(arc.To))
			}
			continue
		}
		ending, _ := l.Transducer.Ending(q)
		putWord(ending)
		put(len(l.Transducer.Arcs(q)))
		for _, arc := range l.Transducer.Arcs(q) {
			put(max(0, int(arc.In)+1), int(arc.To))
			putWord(arc.Out)
		}
	}
	if !named {
		s.States = nil
	}
	if l.Transducer != nil {
		s.savedOutputs, s.savedMoore = saveOutputs(l.Transducer), saveMoore(l.Transducer)
	}
	text, err := json.Marshal(s)
	return string(text), err
}

func (s *savedPacked) output(c *checker) word.Word {
	if c.kind != model.FST && c.kind != model.Mealy {
		return nil
	}
	w := make(word.Word, s.Packed.count(c))
	for i := range w {
		w[i] = word.Symbol(s.Packed.take(c, len(s.Outputs)))
	}
	return w
}

func (s *savedPacked) restore(c *checker) model.Model {
	c.distinct("state", s.States)
	c.distinct("output symbol", s.Outputs)
	a := machines.Assembly{States: make([]machines.AssemblyState, s.Packed.count(c))}
	if !slices.Contains(machineKinds, c.kind) || s.States != nil && len(s.States) != len(a.States) {
		c.fail("its packed transitions do not suit its kind and states")
	}
	if s.Copy != nil {
		if i := c.index("symbol", s.Copy, len(s.Outputs)); c.err == nil {
			s.Outputs[i] = machines.Copy
		}
	}
	a.Written(s.Outputs...)
	for q := 0; q < len(a.States) && c.err == nil; q++ {
		flags := s.Packed.take(c, 2*packedFinal)
		a.States[q] = machines.AssemblyState{
			Start: flags&packedStart != 0, Final: flags&packedFinal != 0, Ending: s.output(c),
		}
		if s.States != nil {
			a.States[q].Name = s.States[q]
		}
		for n := s.Packed.count(c); n > 0 && c.err == nil; n-- {
			arc := machines.AssemblyArc{From: automaton.State(q), In: word.Symbol(s.Packed.take(c, len(s.Alphabet)+1) - 1)}
			arc.To, arc.Out = automaton.State(s.Packed.take(c, len(a.States))), s.output(c)
			if arc.In < 0 {
				arc.In = automaton.Epsilon
			}
			a.Arcs = append(a.Arcs, arc)
		}
	}
	var m model.Model
	switch {
	case c.err != nil:
		return nil
	case c.kind == model.FSA:
		m = machines.ListingOf(a.AcceptorOver(c.alphabet, c.symbols)).NFA
	case c.kind == model.DFA:
		m = a.AcceptorOver(c.alphabet, c.symbols)
	default:
		m = s.mark(c, checkCopies(c, a.TransducerOver(c.alphabet, c.symbols, c.kind == model.Mealy)))
	}
	if m.Kind() != c.kind {
		c.fail("its kind is %s, but its transitions are those of kind %s", c.kind, m.Kind())
	}
	return m
}
