package mcfg

import "slices"

// maxLeast caps the least length that is recorded of a part, so that sums fit.
const maxLeast = 1 << 10

// bounds holds what all the strings in one part of a nonterminal have in common.
// Sets of symbols are taken modulo 64.
type bounds struct {
	least       int32
	first, last uint64
}

func bit(x Item) uint64 { return 1 << (uint(x.Letter()) % 64) }

// A step matches one item of a rule, or checks that an empty part is empty.
type step struct {
	item          Item
	part          uint8
	opens, closes bool  // it is the first or the last of its part
	rest          int32 // the least length of what follows in the part
	bounds
}

// nothing is the item of the step of an empty part.
const nothing Item = 1<<31 - 1

type routine struct {
	Rule
	steps []step
	off   bool // the parser ignores it
}

// A program is a set of rules made ready for parsing.
type program struct {
	partBounds [][MaxDimension]bounds
	routines   [][]*routine // by left side
	parities   parities     // of a whole grammar
}

// newProgram returns a program with no rules, whose bounds hold for any of g's.
func (g *Grammar) newProgram(limit int32) *program {
	p := &program{
		partBounds: make([][MaxDimension]bounds, len(g.nonterminals)), routines: make([][]*routine, len(g.nonterminals)),
	}
	for a := range p.partBounds {
		for i := range MaxDimension {
			p.partBounds[a][i].least = limit
		}
	}
	uses, queue, queued := g.uses(), make([]int, len(g.rules)), slices.Repeat([]bool{true}, len(g.rules))
	for i := range queue {
		queue[i] = i
	}
	for ; len(queue) > 0; queue = queue[1:] {
		r := g.rules[queue[0]]
		queued[queue[0]] = false
		if !p.widen(r) {
			continue
		}
		for _, i := range uses[r.Left] {
			if !queued[i] {
				queued[i], queue = true, append(queue, i)
			}
		}
	}
	return p
}

func (p *program) boundsOf(r Rule, x Item) bounds {
	if x.IsTerminal() {
		return bounds{1, bit(x), bit(x)}
	}
	return p.partBounds[r.Children[x.Child()]][x.Part()]
}

// widen makes the bounds of r's left side cover r, and reports any change.
func (p *program) widen(r Rule) (changed bool) {
	for i, part := range r.Parts {
		var sum bounds
		for _, x := range part {
			o := p.boundsOf(r, x)
			if sum.least == 0 {
				sum.first |= o.first
			}
			if o.least > 0 {
				sum.last = 0
			}
			sum.least, sum.last = min(sum.least+o.least, maxLeast), sum.last|o.last
		}
		old := &p.partBounds[r.Left][i]
		sum = bounds{min(old.least, sum.least), old.first | sum.first, old.last | sum.last}
		*old, changed = sum, changed || sum != *old
	}
	return changed
}

func (p *program) add(r Rule) *routine {
	items, _ := r.Size()
	t := &routine{Rule: r, steps: make([]step, 0, items)}
	for i, part := range r.Parts {
		base := len(t.steps)
		for _, x := range part {
			t.steps = append(t.steps, step{item: x, part: uint8(i), bounds: p.boundsOf(r, x)})
		}
		if len(part) == 0 {
			t.steps = append(t.steps, step{item: nothing, part: uint8(i)})
		}
		t.steps[base].opens, t.steps[len(t.steps)-1].closes = true, true
		for k := len(t.steps) - 2; k >= base; k-- {
			t.steps[k].rest = min(t.steps[k+1].rest+t.steps[k+1].least, never)
		}
	}
	p.routines[r.Left] = append(p.routines[r.Left], t)
	return t
}
