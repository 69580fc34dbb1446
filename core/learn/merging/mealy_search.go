package merging

import (
	"cmp"
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/word"
)

// A traceSearch settles the blue transitions of a tree, the busiest first.
type traceSearch struct {
	*traceTree
	moore    bool
	prior    tracePrior
	forecast forecast
}

// A traceMove is a target for a blue transition. The number of the red states stands for a new one.
type traceMove struct {
	to             int32
	evidence, bits float64 // what it saves of the tree, and what it costs
}

func (m traceMove) gain() float64 { return m.evidence - m.bits }

// admits reports whether a transition's own output lets it lead to q.
func (s *traceSearch) admits(q, blue int32) bool {
	return !s.moore || s.label(q) == s.nodes[blue].out || s.label(q) == word.Unknown
}

// merges lists those that keep every trace's outputs, best first.
func (s *traceSearch) merges(moves []traceMove, blue traceBlue) []traceMove {
	for q := range int32(len(s.reds)) {
		if s.admits(q, blue.node) {
			if evidence, clash := s.try(blue.node, q); clash.folded == 0 {
				moves = append(moves, traceMove{to: q, evidence: evidence})
			}
		}
	}
	if len(moves) > 1 {
		s.predict(&s.forecast, blue.from, s.nodes[blue.node].in, s.nodes[blue.node].out)
		shares := s.prior.trust(&s.forecast)
		for i, m := range moves {
			moves[i].bits = -math.Log2(s.forecast.chance(shares, m.to))
		}
		slices.SortStableFunc(moves, func(x, y traceMove) int { return cmp.Compare(y.gain(), x.gain()) })
	}
	return moves
}

// complete makes the best merge of each blue transition, and promotes those that have none. It gives up at a
// number of states.
func (s *traceSearch) complete(most int) bool {
	var moves []traceMove
	for blue, found := s.busiest(); found; blue, found = s.busiest() {
		if moves = s.merges(moves[:0], blue); len(moves) > 0 {
			s.settle(blue.node, moves[0].to)
		} else if s.promote(blue.node); len(s.reds) > most {
			return false
		}
	}
	return s.budget.Err() == nil
}

// small reports whether each transition can be compared with every other in about a second. A larger machine is
// not priced or repaired, and has no guesses.
func (t *traceTree) small() bool { return len(t.rows) <= 1<<13 }

// A tracePlan is a machine that fits the traces.
type tracePlan struct {
	moore bool
	// next[q*symbols+s] is the target of a transition, or [unsettled] if no trace takes it.
	next, traffic []int32
	states        int
	bits          float64
	prior         tracePrior
}

// plan prices the machine that has been completed: its transitions from the busiest on, each by
// what those before it foresee. The outputs come first, and then the targets.
func (s *traceSearch) plan() *tracePlan {
	p := &tracePlan{moore: s.moore, states: len(s.reds)}
	p.next, p.traffic = slices.Repeat([]int32{unsettled}, len(s.rows)), make([]int32, len(s.rows))
	var order []int
	for at, m := range s.rows {
		if n := &s.nodes[m]; m != 0 {
			p.next[at], p.traffic[at], order = n.state, n.traffic, append(order, at)
			n.state = unsettled
		}
	}
	if !s.small() {
		return p
	}
	slices.SortStableFunc(order, func(x, y int) int { return int(p.traffic[y] - p.traffic[x]) })
	rows := slices.Clone(s.rows)
	clear(s.rows)
	for _, at := range order {
		p.bits += s.outputBits(int32(at/s.symbols), rows[at])
		s.rows[at] = rows[at]
	}
	for _, at := range order {
		m, to := s.rows[at], p.next[at]
		if s.budget.Err() == nil {
			s.predict(&s.forecast, int32(at/s.symbols), s.nodes[m].in, s.nodes[m].out)
			shares, admitted := p.prior.trust(&s.forecast), 0.0
			for q := range int32(p.states) {
				if s.admits(q, m) {
					admitted += s.forecast.chance(shares, q)
				}
			}
			p.bits -= math.Log2(s.forecast.chance(shares, to) / admitted)
			p.prior.credit(&s.forecast, to)
		}
		s.nodes[m].state = to
	}
	return p
}
