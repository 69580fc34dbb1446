package merging

// A sieve rules out many merges of one blue state at once. It walks the blue tree a single
// time, with the node that each red state reaches by the same word, and drops a state where
// two labels clash. It writes nothing to the tree, so it misses the clashes that only a fold
// brings about; but its loops have no branch to mispredict, and take a fraction of a fold's time.
type sieve struct {
	open    []int32 // by place in the batch: 1 until the state is ruled out, and then 0
	walkers []walker
	stack   []descent
}

// A walker is a state of the batch, and the node that it has reached.
type walker struct {
	place int32
	node  node
}

// A descent is an arc of the blue tree that is yet to be followed, with the walkers at its source.
type descent struct {
	arc      cell
	from, to int32
	last     bool // no other arc needs those walkers
}

const (
	// leastBatch is how many merges must fail before a sieve is worth its start.
	leastBatch = 8
	mostBatch  = 512
	// sieveWork bounds the steps for each state of a batch, since those that fit would walk the whole tree.
	sieveWork = 512
)

// sift sets s.open for a batch of red states, and returns its work.
func (s *sieve) sift(rows []row, batch []state, blue node) (work int) {
	s.open, s.walkers, s.stack = s.open[:0], s.walkers[:0], s.stack[:0]
	for place, red := range batch {
		s.open, s.walkers = append(s.open, 1), append(s.walkers, walker{int32(place), red.node})
	}
	left, from := len(batch), int32(0)
	for n := blue; ; {
		here := s.walkers[from:]
		if label := rows[n][labelColumn]; label != 0 {
			left -= s.dropClashes(rows, here, label)
		}
		for bit, last := 1, true; bit >= 0 && len(here) > 0; bit-- {
			if rows[n][bit] != none {
				s.stack, last = append(s.stack, descent{cellOf(n, bit), from, int32(len(s.walkers)), last}), false
			}
		}
		if len(s.stack) == 0 || left <= 1 || work > sieveWork*len(batch) {
			return work + len(batch)
		}
		next := s.stack[len(s.stack)-1]
		s.stack, work = s.stack[:len(s.stack)-1], work+4+int(next.to-next.from)
		n, from = rows[next.arc.node()][next.arc.column()], s.follow(rows, next)
	}
}

// dropClashes rules out the walkers whose nodes have the opposite label, and counts them.
func (s *sieve) dropClashes(rows []row, walkers []walker, label int32) (dropped int) {
	open := s.open
	for _, w := range walkers {
		clash := int32(uint64(int64(rows[w.node][labelColumn])*int64(label))>>63) & open[w.place]
		open[w.place] -= clash
		dropped += int(clash)
	}
	return dropped
}

// follow ends s.walkers with those that are still open and can take an arc, and returns where they begin.
func (s *sieve) follow(rows []row, d descent) (from int32) {
	source := s.walkers[d.from:d.to]
	if from = d.from; !d.last {
		from, s.walkers = d.to, append(s.walkers[:d.to], source...)
	}
	moved, open, bit, kept := s.walkers[from:][:len(source)], s.open, d.arc.column()&1, int32(0)
	for _, w := range source {
		w.node = rows[w.node][bit]
		moved[kept] = w
		kept += int32(uint32(-w.node)>>31) & open[w.place]
	}
	s.walkers = s.walkers[:from+kept]
	return from
}

// firstFit returns the oldest red state that blue can merge into, or -1 if there is none or the
// budget ends. Batches grow, so that few states after that one are sifted in vain.
func (f *fringe) firstFit(s *sieve, blue state) int32 {
	for from := 0; from < len(f.reds); {
		to := min(len(f.reds), from+min(max(leastBatch, 3*from), mostBatch))
		sifted := from > 0 && !f.listening() // A listener is told of each refusal.
		if sifted {
			_ = f.task.Budget.Spend(s.sift(f.rows, f.reds[from:to], blue.node)) // [fringe.withinBudget] sees the error.
		}
		for red := from; red < to; red++ {
			if sifted && s.open[red-from] == 0 {
				continue
			}
			if !f.withinBudget() {
				return -1
			}
			if f.evidence(int32(red), blue) != refused {
				return int32(red)
			}
		}
		from = to
	}
	return -1
}
