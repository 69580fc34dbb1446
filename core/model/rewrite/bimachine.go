package rewrite

import (
	"math"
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
	cuts        []cut    // by their length
}

// A step is a move of the right matcher, taken backwards: a letter, and the state for what follows it.
type step struct {
	letter int // a place in the list of letters
	right  int32
}

// A cut is a number of letters that the endings can cut off.
type cut struct {
	endings []int // the rules that cut so many
	plans   []plan
	// lead is how many letters before the cut a run must foresee it, to rule out a change that would reach into it.
	lead int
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

// far is in place of a number of letters, while a run has no need to know it.
const far = -1

func newBimachine(b *budget.Budget, rules []*Rule, letters word.Word) (m *bimachine, err error) {
	m = &bimachine{rules: rules, cuts: make([]cut, 1)}
	lefts, rights := make([]Context, len(rules)), make([]Context, len(rules))
	for i, r := range rules {
		if r.Ending() {
			lefts[i] = Context{slices.Concat(r.Left.Items, r.From), r.Left.Edge}
			m.cuts = append(m.cuts, make([]cut, max(0, len(r.From)+1-len(m.cuts)))...)
			m.cuts[len(r.From)].endings = append(m.cuts[len(r.From)].endings, i)
			continue
		}
		lefts[i], rights[i] = r.Left, Context{slices.Concat(r.From, r.Right.Items), r.Right.Edge}
		slices.Reverse(rights[i].Items)
	}
	for length := range m.cuts {
		m.planCut(length)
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

func (m *bimachine) planCut(length int) {
	c := &m.cuts[length]
	if length > 0 && c.endings == nil {
		return
	}
	c.plans = []plan{{cut: length}}
	for _, r := range m.rules {
		if r.Ending() && len(r.From) <= length && slices.Contains(r.To, Copy) {
			c.plans = append(c.plans, plan{length, r})
		}
		for k := c.lead + 1; k < len(r.From) && length > 0 && !r.Ending(); k++ {
			startsCut := func(i int) bool { return slices.ContainsFunc(r.From[k].class().Members, m.rules[i].From[0].Has) }
			if slices.ContainsFunc(c.endings, startsCut) {
				c.lead = k
			}
		}
	}
}

// guesses returns p, and if its end is far, each plan that it can take up there. At the start of
// the letters the cut may be nearer than its lead.
func (m *bimachine) guesses(p place, start bool) []place {
	places := []place{p}
	if p.remaining != far {
		return places
	}
	for length, c := range m.cuts {
		for stem := c.lead; stem == c.lead || start && stem >= 0; stem-- {
			for _, plan := range c.plans {
				p.plan, p.remaining = plan, stem+length
				if m.possible(p) {
					places = append(places, p)
				}
			}
		}
	}
	return places
}

// after returns the place that a step leads to, if it is possible.
func (m *bimachine) after(p place, s step, passed int) (place, bool) {
	p.left, p.right, p.passed = m.left.next[p.left][s.letter], s.right, passed
	if p.remaining == far {
		return p, true
	}
	p.remaining--
	return p, p.remaining >= 0 && m.possible(p)
}

// possible is false for most plans that cannot come true, which saves the states that would follow.
func (m *bimachine) possible(p place) bool {
	if p.remaining == 0 && p.right != 0 {
		return false
	}
	awaited := func(ending int) bool { return m.left.lacks(p.left, ending, p.remaining) }
	return p.plan.cut == 0 || p.remaining > p.plan.cut || slices.ContainsFunc(m.cuts[p.plan.cut].endings, awaited)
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
		stem = math.MaxInt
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
