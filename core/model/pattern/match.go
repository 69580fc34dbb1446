package pattern

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/word"
)

// A matcher reads a word piece by piece. The first piece of a growth tries each number of steps,
// and the later ones check it.
type matcher struct {
	*Pattern
	b      *budget.Budget
	w      word.Word
	steps  []int // by growth
	starts []int // by piece, and then the end
	// failed holds the pieces and places from which nothing matches, whatever was read before.
	failed  map[[2]int]bool
	matches int
	yield   func(*matcher) bool
	stopped bool
}

// match calls yield for each way in which w fits the items in their order, until it returns false.
func (p *Pattern) match(b *budget.Budget, w word.Word, yield func(*matcher) bool) error {
	if len(w) >= p.least() {
		m := &matcher{Pattern: p, b: b, w: w, yield: yield}
		m.steps, m.starts = make([]int, len(p.growths)), make([]int, len(p.pieces)+1)
		m.from(0, 0, len(w)-p.shortest, -1)
	}
	return b.Spend(32)
}

// from matches the pieces from i on, at a place. spare counts the symbols that are left for steps
// beyond the least, and reach is the last piece of any growth that has begun.
func (m *matcher) from(i, at, spare, reach int) {
	for ; i < len(m.pieces) && !m.begins(i); i++ {
		m.starts[i] = at
		at = m.check(i, at)
		if at < 0 {
			return
		}
	}
	m.starts[i] = at
	if i == len(m.pieces) {
		if spare == 0 {
			m.matches++
			m.stopped = !m.yield(m)
		}
		return
	}
	key, before := [2]int{i, at}, m.matches
	if reach < i && m.failed[key] {
		return
	}
	m.grow(i, at, spare, reach)
	if reach < i && i > 1 && m.matches == before {
		if m.failed == nil {
			m.failed = map[[2]int]bool{}
		}
		m.failed[key] = true
	}
}

// begins reports whether piece i is the first of a growth.
func (m *matcher) begins(i int) bool {
	g := m.pieces[i].growth
	return g != fixed && m.growths[g].pieces[0] == i
}

// grow tries each number of steps for the growth that begins at piece i, the most first.
func (m *matcher) grow(i, at, spare, reach int) {
	c := m.pieces[i]
	g, width := m.growths[c.growth], c.width()
	most, steps := g.room(spare), 0
	for steps < most && g.admits(c, m.w[at+steps*width:][:width]) {
		steps++
	}
	m.stopped = m.b.Spend(16+steps*width) != nil
	least, last := g.least, true
	for j := i + 1; j < len(m.pieces) && last; j++ {
		last = !m.begins(j)
	}
	if last { // It must take all that is spare.
		least += (spare + g.weight - 1) / g.weight
	}
	for ; steps >= least && !m.stopped; steps-- {
		m.steps[c.growth] = steps
		m.from(i+1, at+steps*width, spare-(steps-g.least)*g.weight, max(reach, g.pieces[len(g.pieces)-1]))
	}
}

// room returns the most steps that g can take with some spare symbols.
func (g growth) room(spare int) int {
	steps := g.least + spare/g.weight
	if g.most != Unbounded {
		return min(steps, g.most)
	}
	return steps
}

// admits reports whether some symbols are one step of the first piece of g.
func (g growth) admits(c piece, symbols word.Word) bool {
	if g.symbols == nil {
		return slices.Equal(symbols, c.unit)
	}
	_, found := slices.BinarySearch(g.symbols, symbols[0])
	return found
}

// check reads piece i, whose text is settled, and returns where it ends, or -1.
func (m *matcher) check(i, at int) int {
	c := m.pieces[i]
	size, value := c.size(m.steps), word.Word(nil)
	if c.unit == nil {
		value = m.w[m.starts[m.growths[c.growth].pieces[0]]:]
	}
	k := 0
	for k < size && m.w[at+k] == c.symbol(value, size, k) {
		k++
	}
	m.stopped = m.b.Spend(4+k) != nil
	if k < size || m.stopped {
		return -1
	}
	return at + size
}

// symbol returns the symbol at place k of c, when c has the given size and its variable starts
// with the given value.
func (c piece) symbol(value word.Word, size, k int) word.Symbol {
	if c.unit != nil {
		return c.unit[k%len(c.unit)]
	}
	if c.reversed {
		k = size - 1 - k
	}
	if c.image != nil {
		return c.image[value[k]]
	}
	return value[k]
}

// arranged returns w, or if order does not matter its symbols in the order of the items.
func (p *Pattern) arranged(w word.Word) word.Word {
	if !p.spec.AnyOrder || slices.Contains(w, word.Unknown) {
		return w
	}
	counts, sorted := make([]int, p.alphabet.Len()), make(word.Word, 0, len(w))
	for _, s := range w {
		counts[s]++
	}
	for _, item := range p.spec.Items {
		s := p.alphabet.Symbol(item.Unit[0])
		sorted = append(sorted, slices.Repeat(word.Word{s}, counts[s])...)
	}
	if len(sorted) < len(w) { // It has a symbol of no item, and so fails as it is.
		return w
	}
	return sorted
}

// Counts calls yield with the values of the counters, for each way in which w is a member, until
// it returns false. yield may keep them.
func (p *Pattern) Counts(b *budget.Budget, w word.Word, yield func(values []int) bool) error {
	return p.match(b, p.arranged(w), func(m *matcher) bool { return yield(m.counts()) })
}

func (m *matcher) counts() []int {
	values := make([]int, len(m.values))
	for i, sum := range m.values {
		values[i] = sum.At(m.steps)
	}
	return values
}

// Accepts reports whether w is a member.
func (p *Pattern) Accepts(b *budget.Budget, w word.Word) (accepted bool, err error) {
	err = p.match(b, p.arranged(w), func(*matcher) bool {
		accepted = true
		return false
	})
	return accepted, err
}
