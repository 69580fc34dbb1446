package unification

import (
	"github.com/gramfold/gramfold/core/model/categorial"
	"github.com/gramfold/gramfold/core/word"
)

// A deriver finds the ways to extend the store so that it derives one example.
// On a given structure this is categorial.BP, steps 1 to 4, in one pass:
// S at the root, a variable at each argument, and each leaf unified with a slot
// of its word, or put in a new one. On a string it chooses the structure too.
//
// It is a backtracking machine over a list of goals. Each kind of goal has
// numbered alternatives, which change the store and put new goals on the list.
type deriver struct {
	store    store
	example  *example
	maxSlots []int32 // by word: the most slots that it may have
	slashes  slashes // the applications that a string may use
	// known, if not nil, holds what the loaded hypothesis derives over each span
	// of the example. A goal that is met already needs no alternatives: any
	// grammar that extends the hypothesis can use that derivation.
	known *chart
	// limit prunes a derivation as soon as the size passes it. Visitors may
	// lower it. pruned is the least size that was cut off.
	limit, pruned int64
	goals         []goal
	choices       []choice
}

type slashes struct{ forward, backward bool }

type goalKind uint8

const (
	shaped goalKind = iota // the given shape's subtree at node, whose first symbol is from, has the category want
	span                   // the symbols from..to have the category want
	spine                  // as span, and the head at lo has the category slot, or rest after the arguments so far
	tiling                 // lo..hi has the category rest, whose arguments must cover the remainder of from..to
)

type goal struct {
	kind             goalKind
	from, to         int32
	node             int32
	lo, hi           int32
	left, right      int32 // a spine's arguments so far, or a tiling's still to come
	want, slot, rest term
	next             int32 // the goal after this one, or done
}

// Besides the next goal, an alternative can have these outcomes.
const (
	done      int32 = -1 // no goal is left
	failed    int32 = -2 // this alternative fails
	exhausted int32 = -3 // and so do all later ones
)

type choice struct {
	goal, alternative, goals int32
	mark                     mark
}

func (d *deriver) push(g goal) int32 {
	d.goals = append(d.goals, g)
	return int32(len(d.goals) - 1)
}

// derive calls visit with the store extended by each derivation of e in turn.
// It calls more at intervals, to charge the work so far. If either returns false
// it stops, leaves the store as it is, and returns false.
func (d *deriver) derive(e *example, shape word.Shape, more func() bool, visit func() bool) bool {
	var tree layout
	if shape != nil {
		tree = e.layout(shape)
	}
	return d.deriveAs(e, tree, more, visit)
}

// deriveAs is [deriver.derive] with the shape laid out. The zero layout leaves the structure open.
func (d *deriver) deriveAs(e *example, tree layout, more func() bool, visit func() bool) bool {
	d.example, d.goals = e, d.goals[:0]
	root := goal{kind: span, to: int32(len(e.Word)), want: axiom, next: done}
	if tree.shape != nil {
		root.kind = shaped
	}
	d.choices = append(d.choices[:0], choice{goal: d.push(root), goals: 1, mark: d.store.mark()})
	for len(d.choices) > 0 {
		d.store.work += 5
		if d.store.work > chargeEvery && !more() {
			return false
		}
		c := &d.choices[len(d.choices)-1]
		d.store.undo(c.mark)
		d.goals = d.goals[:c.goals]
		c.alternative++
		switch next := d.try(d.goals[c.goal], c.alternative-1, tree); {
		case next == exhausted:
			d.choices = d.choices[:len(d.choices)-1]
		case next == failed:
		case d.store.size > d.limit:
			d.pruned = min(d.pruned, d.store.size)
		case next == done:
			if !visit() {
				return false
			}
		default:
			d.choices = append(d.choices, choice{goal: next, goals: int32(len(d.goals)), mark: d.store.mark()})
		}
	}
	return true
}

// chargeEvery is the work after which a derivation asks whether it may go on.
const chargeEvery = 1 << 9

func (d *deriver) try(g goal, alternative int32, tree layout) int32 {
	switch g.kind {
	case shaped:
		return d.tryShape(g, alternative, tree)
	case span:
		return d.tryHead(g, alternative)
	case spine:
		return d.trySpine(g, alternative)
	default:
		return d.tryTile(g, alternative)
	}
}

// tryShape labels the functor daughters down to a leaf, and tries the leaf's
// category in one slot of its word.
func (d *deriver) tryShape(g goal, slot int32, tree layout) int32 {
	for tree.shape[g.node] != word.Leaf {
		left := goal{node: g.node + 1, from: g.from}
		leaves := tree.leaves[left.node]
		right := goal{node: g.node + 2*leaves, from: g.from + leaves}
		functor, argument, slash := left, right, categorial.Forward
		if tree.shape[g.node] == word.BA {
			functor, argument, slash = right, left, categorial.Backward
		}
		argument.want, argument.next = d.store.variable(), g.next
		functor.want, functor.next = d.store.add(form{slash, g.want, argument.want}), d.push(argument)
		g = functor
		d.store.work += 3
	}
	return d.tryLeaf(g, slot)
}

func (d *deriver) tryLeaf(g goal, slot int32) int32 {
	w := d.example.Word[g.from]
	switch slots := d.store.slots[w]; {
	case int(slot) < len(slots):
		if !d.store.unify(slots[slot], g.want) {
			return failed
		}
	case int(slot) == len(slots) && slot < d.maxSlots[w]:
		d.store.assign(w, g.want)
	default:
		return exhausted
	}
	return g.next
}

// tryHead chooses the word of a span that is the functor of all the others, and
// its slot. Choosing that first lets a known category rule out most structures.
func (d *deriver) tryHead(g goal, alternative int32) int32 {
	if d.known != nil && d.known.has(g.from, g.to, func(t term) bool { return d.store.equal(t, g.want) }) {
		if alternative == 0 {
			return g.next
		}
		return exhausted
	}
	if g.to-g.from == 1 {
		return d.tryLeaf(g, alternative)
	}
	first, last := g.from, g.to-1
	if !d.slashes.backward {
		last = first
	} else if !d.slashes.forward {
		first = last
	}
	for g.lo = first; g.lo <= last; g.lo++ {
		w := d.example.Word[g.lo]
		used := int32(len(d.store.slots[w]))
		if options := max(used, min(used+1, d.maxSlots[w])); alternative >= options {
			alternative -= options
			continue
		}
		if alternative == used {
			d.store.assign(w, d.store.variable())
		}
		slot := d.store.slots[w][alternative]
		g.kind, g.slot, g.rest, g.left, g.right = spine, slot, slot, 0, 0
		return d.push(g)
	}
	return exhausted
}

// trySpine decides how many arguments the head takes, and on which sides: it
// stops, or takes one more on the right, or one more on the left.
func (d *deriver) trySpine(g goal, alternative int32) int32 {
	before, after := g.lo-g.from, g.to-g.lo-1
	slash := categorial.Forward
	switch alternative {
	case 0:
		if g.left == 0 && before > 0 || g.right == 0 && after > 0 || !d.store.unify(g.rest, g.want) {
			return failed
		}
		g.kind, g.rest, g.hi = tiling, g.slot, g.lo+1
		return d.push(g)
	case 1:
		g.right++
	case 2:
		g.left++
		slash = categorial.Backward
	default:
		return exhausted
	}
	if g.left > before || g.right > after {
		return failed
	}
	rest := d.store.find(g.rest)
	if d.store.isVariable(rest) {
		functor := d.store.add(form{slash, d.store.variable(), d.store.variable()})
		d.store.bind(rest, functor)
		rest = functor
	}
	if d.store.cells[rest].slash != slash {
		return failed
	}
	g.rest = d.store.cells[rest].result
	return d.push(g)
}

// tryTile chooses the length of the head's next argument. The last argument on
// a side takes all that is left there.
func (d *deriver) tryTile(g goal, alternative int32) int32 {
	functor := d.store.cells[d.store.find(g.rest)].form
	free, others := g.to-g.hi, g.right-1
	if functor.slash == categorial.Backward {
		free, others = g.lo-g.from, g.left-1
	}
	length := alternative + 1
	if others == 0 {
		length = free + alternative
	}
	if length > free-others {
		return exhausted
	}
	argument := goal{kind: span, want: functor.argument, from: g.hi, to: g.hi + length, next: g.next}
	if functor.slash == categorial.Backward {
		argument.from, argument.to = g.lo-length, g.lo
		g.lo, g.left = argument.from, others
	} else {
		g.hi, g.right = argument.to, others
	}
	g.rest = functor.result
	switch {
	case d.example.Crosses(argument.from, argument.to) || d.example.Crosses(g.lo, g.hi):
		return failed
	case g.left+g.right == 0:
		return d.push(argument)
	case length == 1: // a single word fails soonest, so it goes first
		argument.next = d.push(g)
		return d.push(argument)
	}
	g.next = d.push(argument)
	return d.push(g)
}
