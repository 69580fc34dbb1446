package unification

import (
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
)

// determined reports whether every example has its whole structure, so that with
// one slot a word there is nothing to choose.
func (p *problem) determined() bool {
	return !p.flat && p.seed.k() <= 1 && !slices.ContainsFunc(p.positive, func(e *example) bool { return e.Shape == nil })
}

// spareCells is how far the store grows before the terms that no word uses are dropped.
// Each later pass waits until it has doubled, so they take linear time in all.
const spareCells = 1 << 16

// rigid is RG: the most general rigid grammar of a determined problem, or nil.
// With union-find and an occurs check only now and then it is near-linear, where the
// paper's bound is quadratic.
func (p *problem) rigid(b *budget.Budget) (*hypothesis, error) {
	d := p.newDeriver()
	d.store.load(&p.seed)
	d.store.batch, d.limit, d.maxSlots = true, math.MaxInt64, filled(nil, p.alphabet.Len(), int32(1))
	var tree layout
	var n normaliser
	kept := 0
	for _, e := range p.positive {
		if len(d.store.cells) > spareCells+2*kept {
			h := n.normalise(&d.store)
			if h == nil {
				return nil, nil
			}
			d.store.load(h)
			kept = len(d.store.cells) + len(d.store.slots)
		}
		// Stopping at the first derivation leaves it in the store.
		tree = layoutOf(e.Shape, tree.leaves)
		if d.deriveAs(e, tree, func() bool { return true }, func() bool { return false }) {
			return nil, nil
		}
		if err := b.Spend(d.store.work); err != nil {
			return nil, err
		}
		d.store.work = 0
	}
	h := n.normalise(&d.store)
	var c chart
	for _, e := range p.negative {
		if h == nil || c.accepts(h, e, e.Shape) {
			return nil, nil
		}
		if err := b.Spend(c.work); err != nil {
			return nil, err
		}
		c.work = 0
	}
	return h, nil
}
