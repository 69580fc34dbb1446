package noisy

// Hill climbing on the arcs, with the labels of states left to the sample: Lucas and Reynolds, "Learning
// deterministic finite automata with a smart state labeling evolutionary algorithm", 2005.
//
// Departure: they try moves at random. Here one backward pass estimates the gain of every move, and only the
// promising ones are run. States are also added and removed, so their number need not be known.

import (
	"cmp"
	"slices"
)

// gains estimates, at arc·states + q, what turning an arc to q would gain. It sums what each passage through the
// arc would gain if it alone were turned, which is exact for the strings that pass once.
func (s *search) gains(by measure, m machine) []cost {
	ends, n, k := s.run(m), s.states(m), s.symbols
	gains := make([]cost, len(m)*n)
	var worths [2][]cost
	for _, t := range ends {
		worths[0], worths[1] = append(worths[0], worth(by, t, 0)), append(worths[1], worth(by, t, 1))
	}
	// after holds, by state, the worth of reading the rest of the string from there.
	after, before := make([]cost, n), make([]cost, n)
	for i := range s.items {
		it, steps := &s.items[i], 1
		for q := range after {
			after[q] = cost(it.labels[0])*worths[0][q] + cost(it.labels[1])*worths[1][q]
		}
		node, differ := it.node, cost(1)
		for ; node != 0 && differ != 0; node = s.parent[node] { // Once all states agree, no earlier arc matters.
			symbol := int(s.symbol[node])
			row, first := gains[(int(s.at[s.parent[node]])*k+symbol)*n:][:n], after[m[symbol]]
			differ = 0
			for q := range row {
				row[q] += after[q]
				before[q] = after[m[q*k+symbol]]
				differ |= before[q] ^ first
			}
			after, before = before, after
			steps++
		}
		for q, w := range after {
			gains[(len(m)-1)*n+q] += w
		}
		s.spend(2 * n * steps)
	}
	for arc, to := range m {
		row := gains[arc*n:][:n]
		now := row[to]
		for q := range row {
			row[q] -= now
		}
	}
	return gains
}

// A move turns an arc, or all the arcs into a state, to another state.
type move struct {
	from int
	to   state
	gain cost
}

// bestMoves appends the few best moves of a row of gains, but for the one that changes nothing.
func bestMoves(moves []move, from int, row []cost, now state, few int) []move {
	first := len(moves)
	for q, gain := range row {
		if state(q) != now {
			moves = append(moves, move{from, state(q), gain})
		}
	}
	sortMoves(moves[first:])
	return moves[:min(len(moves), first+few)]
}

func sortMoves(moves []move) {
	slices.SortStableFunc(moves, func(x, y move) int { return cmp.Compare(y.gain, x.gain) })
}

// maxMisses is how many moves in a row may fail before the estimates are made afresh, or the climb ends.
const maxMisses = 12

// climb turns arcs of m for as long as that fits the labels better.
func (s *search) climb(by measure, m machine) {
	n, misfit := s.states(m), s.misfit(by, s.run(m))
	for improved := true; improved && s.running(); {
		improved = false
		var moves []move
		gains := s.gains(by, m)
		for arc, to := range m {
			moves = bestMoves(moves, arc, gains[arc*n:][:n], to, 2)
		}
		sortMoves(moves)
		for i, misses := 0, 0; i < len(moves) && misses < maxMisses && s.running(); i++ {
			arc := moves[i].from
			old := m[arc]
			m[arc] = moves[i].to
			if c := s.misfit(by, s.run(m)); c < misfit {
				misfit, misses, improved = c, 0, improved || misfit-c > bit
			} else {
				m[arc] = old
				misses++
			}
		}
	}
}

// prune returns m without the states that cost more than they explain. Their arcs go to other states.
func (s *search) prune(by measure, m machine) machine {
	for pruned := true; pruned && s.running(); {
		m, pruned = s.trim(m), false
		n, price, gains := s.states(m), s.price(by, m), s.gains(by, m)
		into := make([]cost, n*n)
		for arc, to := range m {
			for q, gain := range gains[arc*n:][:n] {
				into[int(to)*n+q] += gain
			}
		}
		var moves []move
		for q := range n {
			moves = bestMoves(moves, q, into[q*n:][:n], state(q), 2)
		}
		sortMoves(moves)
		gone := make([]bool, n)
		for i, misses := 0, 0; i < len(moves) && misses < maxMisses && s.running(); i++ {
			from, to := state(moves[i].from), moves[i].to
			if gone[from] || gone[to] {
				continue
			}
			smaller := slices.Clone(m)
			for arc := range smaller {
				if smaller[arc] == from {
					smaller[arc] = to
				}
			}
			misses++
			if c := s.price(by, smaller); c < price {
				m, price, misses, gone[from], pruned = smaller, c, 0, true, true
			}
		}
	}
	return m
}

// improve returns a local optimum near m, which it may change.
func (s *search) improve(by measure, m machine) machine {
	for {
		s.climb(by, m)
		before := len(m)
		if m = s.prune(by, m); len(m) == before {
			return m
		}
	}
}
