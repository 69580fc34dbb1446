package smallest

// Paper: Biermann and Feldman, "On the synthesis of finite-state machines from samples of their
// behavior", 1972, pose the problem. The method is branch and bound over the ways to fold the
// examples' prefix tree, an arc at a time. Counter-examples add no arc, so a dead state is free.
//
// It goes breadth first in a beam, so that a good DFA is known early and bounds the rest. A
// beam that never overflows is an exact search.

import (
	"cmp"
	"slices"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
)

// maxStates lets a set of states fit in 64 bits. The search seldom reaches a third of it.
const maxStates = 64

// maxWidth keeps a beam within some 200 MB, whatever the effort.
const maxWidth = 400_000

func (s *search) mostStates() int { return cmp.Or(s.task.Settings.Int("max-states"), maxStates) }

// A branch is a table with one more arc than its parent in the beam.
type branch struct {
	parent int32
	to     state // where that arc leads
	// open is the missing arc at which most examples stop, as an index of [table.next].
	open int32
	// least is a lower bound on the cost of each DFA that has these arcs, and guess an estimate of the best.
	least, guess cost
}

// A brancher searches the DFAs in which each arc is used by an example.
type brancher struct {
	*search
	states  int   // the most that a DFA may have
	stopped []int // by arc: how many examples need it
	ended   []int // by length: how many examples are accepted
}

// searchAutomata runs ever wider beams, and reports whether one had room for every branch within the bound.
func (s *search) searchAutomata() (complete bool) {
	b := &brancher{search: s, states: s.mostStates(), ended: make([]int, len(s.lengths))}
	for width := 4; !complete && width <= maxWidth && s.spend(0); width *= 5 {
		complete = b.beam(width)
		s.tellBeam(width, complete)
	}
	return complete
}

// beam adds one arc at a time to each of the most promising tables.
func (b *brancher) beam(width int) (complete bool) {
	t := &table{letters: len(b.symbols)}
	t.addState()
	root, ok := b.weigh(t)
	if !ok {
		return true
	}
	tables, beam := []table{*t}, []branch{root}
	t, complete = &table{}, true
	for len(beam) > 0 {
		var branches []branch
		for i, parent := range beam {
			for to := range state(min(len(tables[i].final)+1, b.states)) {
				if !b.spend(0) {
					return false
				}
				t.extend(&tables[i], parent.open, to)
				if child, ok := b.weigh(t); ok {
					child.parent, child.to = int32(i), to
					branches = append(branches, child)
				}
			}
		}
		branches = slices.DeleteFunc(branches, func(c branch) bool { return c.least >= b.bound() })
		if len(branches) > width {
			slices.SortFunc(branches, func(c, d branch) int {
				return cmp.Or(cmp.Compare(c.guess, d.guess), cmp.Compare(c.parent, d.parent), cmp.Compare(c.to, d.to))
			})
			b.spend(40 * len(branches))
			branches, complete = branches[:width], false
		}
		children := make([]table, len(branches))
		for i, c := range branches {
			children[i].extend(&tables[c.parent], beam[c.parent].open, c.to)
		}
		tables, beam = children, branches
	}
	return complete
}

// offerTable offers t, and then t with every state final. A language such as "at most
// one pair" forbids only by its missing arcs, and few samples end in each of its states.
func (b *brancher) offerTable(t *table) {
	forms := func() []model.Language {
		if without := b.minimal(t.withoutEmpty()); without.Len() <= b.states {
			return b.forms(b.minimal(t), without)
		}
		return []model.Language{b.minimal(t)}
	}
	price, _ := b.tableBits(t)
	b.offer(t, len(t.final), price, forms)
	if !slices.Contains(t.final, false) {
		return
	}
	for q := range t.final {
		t.final[q] = true
	}
	if b.fits(t) {
		b.spend(b.census.count(t, b.horizon))
		price, _ = b.tableBits(t)
		b.offer(t, len(t.final), price, forms)
	}
}

// minimal returns the minimal DFA of a table, whose states are numbered breadth first.
func (p *problem) minimal(t *table) *automaton.DFA {
	d, _ := t.dfa(p.alphabet, p.symbols).Minimise(nil) // Only a budget could fail it.
	return d
}

// extend makes t a copy of parent with one more arc, which may lead to a new state.
func (t *table) extend(parent *table, arc int32, to state) {
	t.copyFrom(parent)
	if int(to) == len(t.final) {
		t.addState()
	}
	t.next[arc] = to
}

// weigh makes the states final in which examples end. It offers t if it reads them all.
// Otherwise it reports whether more arcs could make t a DFA of interest.
func (b *brancher) weigh(t *table) (c branch, open bool) {
	b.tried++
	b.stopped = slices.Grow(b.stopped[:0], len(t.next))[:len(t.next)]
	clear(b.stopped)
	clear(b.ended)
	var reads [maxLength + 1]int16 // by length: how many examples stop after so many symbols
	work, unread := 30, 0
	for _, w := range b.examples {
		q, read := t.run(w)
		if work += read + 2; read == len(w) {
			t.final[q] = true
			b.ended[read]++
			continue
		}
		arc := int(q)*t.letters + int(w[read])
		if b.stopped[arc]++; b.stopped[arc] > b.stopped[c.open] {
			c.open = int32(arc)
		}
		reads[read]++
		unread += len(w) - read
	}
	for _, w := range b.counters {
		if work += len(w)/2 + 2; t.accepts(w) {
			b.spend(work)
			return c, false
		}
	}
	b.spend(work + b.census.count(t, b.horizon) + 6*b.horizon + 2*len(t.next))
	if unread == 0 {
		b.offerTable(t)
		return c, false
	}

	// More arcs only add members, so what these cost is a lower bound. The guess takes an
	// example that stops as one of the paths so far, and then any symbols.
	members := b.census.members
	guess := b.lengthBits(members) + cost(unread)*log2(float64(t.letters))
	for n, ended := range b.ended {
		guess += cost(ended)*b.choiceBits(members, n) + cost(reads[n])*log2(max(b.census.paths[n], 1))
	}
	price, least := b.tableBits(t)
	size, sample := cost(len(t.final))*b.unit, b.sampleBits(members)
	c.least, c.guess = size+least+sample, size+price+max(sample, b.weighted(guess))
	return c, c.least < b.bound()
}
