package noisy

import (
	"slices"

	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

type state = uint8

// maxStates lets a state fit a byte, with room for the copies that the search adds.
const maxStates = 200

// A machine is a complete DFA without labels: each state takes the commoner label of the strings that end in
// it. The arc from q on s is at q·symbols + s, and the last entry, an arc from nowhere, is the start.
type machine []state

func (m machine) start() state { return m[len(m)-1] }

func (s *search) states(m machine) int { return (len(m) - 1) / s.symbols }

// run returns the labels that end in each state, and leaves the state of each node in s.at.
// The result is valid until the next call.
func (s *search) run(m machine) []tally {
	s.spend(len(s.at) + len(s.items) + len(m))
	at, symbol, k := s.at, s.symbol[:len(s.at)], int32(s.symbols)
	at[0] = m.start()
	for n, parent := range s.parent[1:len(at)] {
		at[n+1] = m[int32(at[parent])*k+symbol[n+1]]
	}
	ends := s.ends[:s.states(m)]
	clear(ends)
	for i := range s.items {
		ends[at[s.items[i].node]].add(s.items[i].labels)
	}
	return ends
}

// traffic returns which arcs the last run took, and which states it reached.
func (s *search) traffic(m machine) (taken, reached []bool) {
	s.spend(len(s.at) + len(m))
	taken, reached = make([]bool, len(m)), make([]bool, s.states(m))
	for n := 1; n < len(s.at); n++ {
		taken[int(s.at[s.parent[n]])*s.symbols+int(s.symbol[n])] = true
	}
	taken[len(m)-1] = true
	for arc, to := range m {
		reached[to] = reached[to] || taken[arc]
	}
	return taken, reached
}

func count(flags []bool) (n int) {
	for _, set := range flags {
		if set {
			n++
		}
	}
	return n
}

// price returns the cost of a machine and the labels. What no string reaches is free.
func (s *search) price(by measure, m machine) cost {
	misfit := s.misfit(by, s.run(m))
	taken, reached := s.traffic(m)
	return misfit + size(count(reached), count(taken)-1)
}

// trim returns m without the states that no string reaches.
func (s *search) trim(m machine) (trimmed machine) {
	s.run(m)
	_, reached := s.traffic(m)
	renamed := make([]state, len(reached))
	for q := range reached {
		if reached[q] {
			renamed[q] = state(len(trimmed) / s.symbols)
			trimmed = append(trimmed, m[q*s.symbols:][:s.symbols]...)
		}
	}
	trimmed = append(trimmed, m.start())
	for arc, to := range trimmed {
		trimmed[arc] = renamed[to]
	}
	return trimmed
}

// split returns m with a copy of an arc's target, which that arc alone leads to. The language stays.
func (s *search) split(m machine, arc int) machine {
	last, copied := len(m)-1, state(s.states(m))
	grown := slices.Concat(m[:last], m[int(m[arc])*s.symbols:][:s.symbols], m[last:])
	if arc == last {
		arc = len(grown) - 1
	}
	grown[arc] = copied
	return grown
}

// dfa returns the minimal DFA of a machine, without the arcs that no string takes.
func (s *search) dfa(m machine) *automaton.DFA {
	b := automaton.NewBuilder(s.alphabet)
	for _, labels := range s.run(m) {
		if q := b.AddState(""); labels.accepts() {
			b.SetFinal(q)
		}
	}
	b.SetStart(automaton.State(m.start()))
	taken, _ := s.traffic(m)
	for arc, to := range m[:len(m)-1] {
		if taken[arc] {
			b.AddArc(automaton.State(arc/s.symbols), word.Symbol(arc%s.symbols), automaton.State(to))
		}
	}
	d, _ := b.NFA().AsDFA()
	d, _ = d.Minimise(nil) // With no budget there is no error, and the machine is small.
	return d
}
