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
	rests       []rest // the first is the empty one
	plans       []plan
}

// A rest is what the rules can tell of the letters after a place.
type rest struct {
	state  int32 // of the right matcher
	length int   // up to the greatest that matters
	// steps holds each first letter that it can have, with what is left after it.
	steps []restStep
}

type restStep struct {
	letter int // a place in the list of letters
	rest   int32
}

// A plan is what must be known of the endings before the last letter is read: how many letters
// they cut off, and the ending that copies one, if any does.
type plan struct {
	cut     int
	copying *Rule
}

func newBimachine(b *budget.Budget, rules []*Rule, letters word.Word) (m *bimachine, err error) {
	m = &bimachine{rules: rules}
	lefts, rights := make([]Context, len(rules)), make([]Context, len(rules))
	cuts, copying, longestChange := []int{0}, []*Rule{nil}, 1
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
		longestChange = max(longestChange, len(r.From))
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	for _, cut := range cuts {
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
	return m, m.findRests(b, slices.Max(cuts)+longestChange)
}

func (m *bimachine) findRests(b *budget.Budget, longest int) error {
	numbers := map[[2]int]int{}
	m.rests = []rest{{}}
	for after := 0; after < len(m.rests); after++ {
		row, length := m.right.next[m.rests[after].state], min(m.rests[after].length+1, longest)
		if err := b.Spend(16 * len(row)); err != nil {
			return err
		}
		for letter, state := range row {
			key := [2]int{int(state), length}
			if numbers[key] == 0 {
				numbers[key], m.rests = len(m.rests), append(m.rests, rest{state: state, length: length})
			}
			before := &m.rests[numbers[key]]
			before.steps = append(before.steps, restStep{letter, int32(after)})
		}
	}
	return nil
}

// chosen returns the first rule of each slot that is wanted and matches at a place, in the order of the slots.
func (m *bimachine) chosen(left, rest int32, wanted func(*Rule) bool) (rules []*Rule) {
	for i, r := range m.rules {
		if m.left.matches(left, i) && m.right.matches(m.rests[rest].state, i) && wanted(r) {
			at, filled := slices.BinarySearchFunc(rules, r.Slot, func(r *Rule, slot int) int { return r.Slot - slot })
			if !filled {
				rules = slices.Insert(rules, at, r)
			}
		}
	}
	return rules
}

// A place is a place in the letters of an input, with all that is guessed of what follows.
type place struct {
	left, rest int32
	plan       plan
	passed     int // how many letters from here a change has already read
}

// write returns what is written at a place, with [Copy] for the letter after it, and how many
// letters after that one are passed over.
func (m *bimachine) write(p place) (out word.Word, passed int) {
	if p.passed > 0 {
		return nil, p.passed - 1
	}
	length := m.rests[p.rest].length
	stem := length - p.plan.cut
	if stem >= 0 {
		for _, r := range m.chosen(p.left, p.rest, func(r *Rule) bool { return !r.Ending() && len(r.From) == 0 }) {
			out = append(out, r.To...)
		}
	}
	if r := p.plan.copying; r != nil && len(r.From) == length {
		return append(out, r.To...), 0
	}
	if stem <= 0 {
		return out, 0
	}
	isChange := func(r *Rule) bool { return !r.Ending() && len(r.From) > 0 && len(r.From) <= stem }
	if change := m.chosen(p.left, p.rest, isChange); len(change) > 0 {
		return append(out, change[0].To...), len(change[0].From) - 1
	}
	return append(out, Copy), 0
}

// ending returns the endings that are still to be written at the end, and whether they are as planned.
func (m *bimachine) ending(p place) (out word.Word, planned bool) {
	var found plan
	for _, r := range m.chosen(p.left, p.rest, (*Rule).Ending) {
		found.cut = max(found.cut, len(r.From))
		if slices.Contains(r.To, Copy) {
			found.copying = r
		} else {
			out = append(out, r.To...)
		}
	}
	return out, found == p.plan
}
