package rewrite

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/word"
)

// A bimachine (Schützenberger 1961) tells which rules apply at a place, from the state of a DFA that
// has read the letters before it and that of one that has read the rest backwards. The first
// matches each left context, with the From of an ending. The second matches From and the right context.
type bimachine struct {
	rules       []*Rule // those whose tags the input has
	left, right *matcher
	steps       [][]step // by the state of right
	plans       []plan
	// reach is the length of the longest change, or 1. Nearer than that to the end of the stem, a run must know its plan.
	reach int
}

// A step is a move of the right matcher, taken backwards: a letter, and the state for what follows it.
type step struct {
	letter int // a place in the list of letters
	right  int32
}

// A plan is what must be known of the endings before the last letter is read: how many letters
// they cut off, and the ending that copies one, if any does.
type plan struct {
	cut     int
	copying *Rule
}

// A place is a place in the letters of an input, with all that is guessed of what follows.
type place struct {
	left, right int32
	passed      int // how many letters from here a change has already read
	remaining   int // how many letters there are from here, or far
	plan        plan
}

// far is in place of a number of letters, if at least [bimachine.reach] are left of the stem.
const far = -1

func newBimachine(b *budget.Budget, rules []*Rule, letters word.Word) (m *bimachine, err error) {
	m = &bimachine{rules: rules, reach: 1}
	lefts, rights := make([]Context, len(rules)), make([]Context, len(rules))
	cuts, copying := []int{0}, []*Rule{nil}
	for i, r := range rules {
		if r.Ending() {
			lefts[i] = Context{slices.Concat(r.Left.Items, r.From), r.Left.Edge}
			cuts = append(cuts, len(r.From))
			if slices.Contains(r.To, Copy) {
				copying = append(copying, r)
			}
			continue
		}
		lefts[i], rights[i] = r.Left, Context{slices.Concat(r.From, r.Right.Items), r.Right.Edge}
		slices.Reverse(rights[i].Items)
		m.reach = max(m.reach, len(r.From))
	}
	slices.Sort(cuts)
	for _, cut := range slices.Compact(cuts) {
		for _, r := range copying {
			if r == nil || len(r.From) <= cut {
				m.plans = append(m.plans, plan{cut, r})
			}
		}
	}
	if m.left, err = newMatcher(b, lefts, letters); err != nil {
		return nil, err
	}
	if m.right, err = newMatcher(b, rights, letters); err != nil {
		return nil, err
	}
	m.steps = make([][]step, len(m.right.next))
	for after, row := range m.right.next {
		for letter, before := range row {
			m.steps[before] = append(m.steps[before], step{letter, int32(after)})
		}
	}
	return m, nil
}

// starts returns each guess at the start of the letters.
func (m *bimachine) starts() (places []place) {
	for right := range int32(len(m.steps)) {
		places = append(places, place{right: right, remaining: far})
		for stem := range m.reach {
			places = m.planned(places, place{right: right}, stem)
		}
	}
	return places
}

// after appends each guess for the place that a step leads to.
func (m *bimachine) after(places []place, p place, s step, passed int) []place {
	p.left, p.right, p.passed = m.left.next[p.left][s.letter], s.right, passed
	if p.remaining == far {
		return m.planned(append(places, p), p, m.reach-1)
	}
	p.remaining--
	if p.remaining >= 0 && m.possible(p) {
		places = append(places, p)
	}
	return places
}

// planned appends p with each plan that it can have, where so many letters of the stem are left.
func (m *bimachine) planned(places []place, p place, stem int) []place {
	for _, plan := range m.plans {
		p.plan, p.remaining = plan, stem+plan.cut
		if m.possible(p) {
			places = append(places, p)
		}
	}
	return places
}

// possible is false for most guesses that cannot come true, which saves the states that follow them.
func (m *bimachine) possible(p place) bool {
	if p.remaining == 0 && p.right != 0 {
		return false
	}
	return p.plan.cut == 0 || p.remaining > p.plan.cut || m.awaits(p)
}

// awaits reports whether an ending that cuts as planned lacks just the remaining letters.
func (m *bimachine) awaits(p place) bool {
	for i, r := range m.rules {
		if len(r.From) == p.plan.cut && r.Ending() && m.left.lacks(p.left, i, p.remaining) {
			return true
		}
	}
	return false
}

// chosen returns the first rule of each slot that is wanted and matches at a place, in the order of the slots.
func (m *bimachine) chosen(p place, wanted func(*Rule) bool) (rules []*Rule) {
	for i, r := range m.rules {
		if m.left.lacks(p.left, i, 0) && m.right.lacks(p.right, i, 0) && wanted(r) {
			at, filled := slices.BinarySearchFunc(rules, r.Slot, func(r *Rule, slot int) int { return r.Slot - slot })
			if !filled {
				rules = slices.Insert(rules, at, r)
			}
		}
	}
	return rules
}

// write returns what is written at a place, with [Copy] for the letter after it, and how many
// letters after that one are passed over.
func (m *bimachine) write(p place) (out word.Word, passed int) {
	if p.passed > 0 {
		return nil, p.passed - 1
	}
	stem := p.remaining - p.plan.cut
	if p.remaining == far {
		stem = m.reach
	}
	if stem >= 0 {
		for _, r := range m.chosen(p, func(r *Rule) bool { return !r.Ending() && len(r.From) == 0 }) {
			out = append(out, r.To...)
		}
	}
	if r := p.plan.copying; r != nil && len(r.From) == p.remaining {
		return append(out, r.To...), 0
	}
	if stem <= 0 {
		return out, 0
	}
	isChange := func(r *Rule) bool { return !r.Ending() && len(r.From) > 0 && len(r.From) <= stem }
	if change := m.chosen(p, isChange); len(change) > 0 {
		return append(out, change[0].To...), len(change[0].From) - 1
	}
	return append(out, Copy), 0
}

// ending returns the endings that are still to be written at the end, and whether they are as planned.
func (m *bimachine) ending(p place) (out word.Word, planned bool) {
	var found plan
	for _, r := range m.chosen(p, (*Rule).Ending) {
		found.cut = max(found.cut, len(r.From))
		if slices.Contains(r.To, Copy) {
			found.copying = r
		} else {
			out = append(out, r.To...)
		}
	}
	return out, found == p.plan
}
