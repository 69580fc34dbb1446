package probing

import (
	"cmp"
	"slices"
	"sort"

	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/learn/probing/tokens"
)

// A lesson adds to the automaton the least that makes it derive a seed.
type lesson struct {
	*learning
	*seed
}

// takes asks whether a text leads from q to the end of its group.
// A bare group is never empty.
func (l *learning) takes(q *state, t text, why effect) bool {
	if len(t) == 0 && slices.ContainsFunc(l.labels, func(b *label) bool { return b.entry == q && b.isBare() }) {
		return false
	}
	return l.fits(q.home, q.then(t), why)
}

// across returns the text of an edge with a member of its label, and then a text from its target.
func (e edge) across(member, rest text) text { return slices.Concat(member, e.to.then(rest)) }

// admits asks whether an edge is sound: its label, followed by each test of its target, can follow its source.
// The newest test comes first, since it has told states apart before.
func (l *learning) admits(e edge) bool { return l.admitsBy(e, e.to.tests) }

func (l *learning) admitsBy(e edge, tests []text) bool {
	if l.refused[e] {
		return false
	}
	examples, why := e.examples(), l.whetherEdge(e)
	for _, test := range slices.Backward(tests) {
		l.refused[e] = l.refused[e] || !l.takes(e.from, e.across(examples[0], test), why)
	}
	for _, test := range tests {
		l.refused[e] = l.refused[e] || e.witness != nil && !l.takes(e.from, e.across(e.witness, test), why)
	}
	for _, member := range examples[1:] {
		l.refused[e] = l.refused[e] || !l.takes(e.from, e.across(member, e.to.tests[0]), why)
	}
	l.refused[e] = l.refused[e] || len(tests) > 0 && !e.gap && l.lacksSpacing(e.to, e.from.after(examples[0]))
	return !l.refused[e]
}

// insert makes a state derive the parts of a group, which the teacher takes there.
func (s lesson) insert(q *state, group *item) {
	row, end := group.parts, group.to-len(group.bracket.close)
	for len(row) > 0 && s.err == nil {
		finishers := s.finishers(row)
		if finishers[0].Has(q.id) {
			return
		}
		if q, row = s.follow(q, row, end); len(row) > 0 {
			q, row = s.step(q, row, end), row[1:]
		}
	}
	if !q.accepts && s.err == nil {
		q.accepts = true
		s.version++
	}
}

// follow goes along the edges that read a row, for as long as the teacher takes the rest of it.
func (s lesson) follow(q *state, row []*item, end int) (*state, []*item) {
	path := []*state{q}
	for _, x := range row {
		var next *state
		for _, e := range path[len(path)-1].edges {
			if s.reads(e.label, x) && (next == nil || len(e.to.edges) > len(next.edges)) {
				next = e.to
			}
		}
		if next == nil {
			break
		}
		path = append(path, next)
	}
	fails := func(i int) bool { return !s.takes(path[i+1], s.text[row[i].to:end], s.whetherRest) }
	n := len(path) - 1
	if n > 0 && fails(n-1) {
		n = sort.Search(n-1, fails)
	}
	return path[n], row[n:]
}

// step returns the state that the first item of a row leads to, and adds what is needed to get there.
func (s lesson) step(q *state, row []*item, end int) *state {
	x, rest := row[0], s.text[row[0].to:end]
	finishers := s.finishers(row[1:])[0]
	goesOn := func(p *state) bool { return finishers.Has(p.id) || s.takes(p, rest, s.whetherRest) }
	for _, e := range q.edges {
		if s.reads(e.label, x) && goesOn(e.to) {
			return e.to
		}
	}
	for _, e := range q.edges {
		if x.isGroup() && e.bracket == x.bracket && goesOn(e.to) && s.takes(e.entry, s.contentOf(x), s.whetherRest) {
			s.insert(e.entry, x)
			return e.to
		}
	}
	b := s.labelFor(q, x, rest)
	for _, p := range s.targets(q, b, row[1:], finishers) {
		if e := (edge{q, b, p}); !s.refused[e] && goesOn(p) && s.admits(e) {
			s.add(e)
			s.announce("So " + s.describe(b) + " leads to a place that the grammar has already.")
			return p
		}
	}
	member := b.example()
	if b.witness != nil {
		member = b.witness
	}
	p := s.newState(q.after(member), rest, q.pool)
	s.add(edge{q, b, p})
	s.announce("So " + s.describe(b) + " leads to a new place in the grammar.")
	return p
}

// newState adds a state, with the widest white space that makes no difference there.
func (l *learning) newState(home context, test text, pool *bracket) *state {
	q := l.addState(home, test, pool)
	if b := l.spacingAt(home, test, pool); b != nil {
		l.add(edge{q, b, q})
	}
	return q
}

// spacingAt returns the widest white space that may stand before a text in a context, or nil.
func (l *learning) spacingAt(c context, t text, pool *bracket) *label {
	if n := len(c.left); n > 0 && c.left[n-1].indents || n == 0 && l.unit != nil { // A blank would indent the line.
		return nil
	}
	spacing := []*label{l.anyGap, l.blank}
	if pool == l.phrase && !l.freeLines || pool == l.block {
		spacing = spacing[1:]
	}
	for _, b := range spacing {
		if b != nil && !slices.ContainsFunc(b.probes, func(gap text) bool {
			return !l.fits(c, slices.Concat(gap, t), l.whetherSpacing(b))
		}) {
			return b
		}
	}
	return nil
}

// lacksSpacing reports whether q has no white space, though some may stand before its text in a context.
func (l *learning) lacksSpacing(q *state, c context) bool {
	if q.isLoose() || q.pool == l.block || l.blank == nil {
		return false
	}
	spaced, why := slices.Concat(l.blank.example(), q.tests[0]), l.whetherSpacing(l.blank)
	return l.fits(c, spaced, why) && !l.fits(q.home, spaced, why)
}

// maxTargets bounds the states that are tried before a new one is made.
const maxTargets = 12

// targets returns the states that a label may lead to from q, if a row follows. The likeliest come first.
func (s lesson) targets(q *state, b *label, row []*item, finishers bitset.Set) []*state {
	s.index()
	scores := map[*state]int{}
	for _, p := range s.states {
		if p.pool != q.pool || p == q && b.isBare() {
			continue
		}
		in := func(has func(edge) bool) int {
			return count(slices.ContainsFunc(s.into[p.id], func(e edge) bool { return !e.isSpacing() && has(e) }))
		}
		near := p == q || slices.ContainsFunc(p.edges, func(e edge) bool { return e.to == q })
		scores[p] = 8*count(finishers.Has(p.id)) + 4*count(s.startsAlike(p, row)) + count(near) +
			3*in(func(e edge) bool { return e.label == b || b.entry != nil && e.bracket == b.bracket }) +
			2*in(func(e edge) bool { return e.from == q })
	}
	states := slices.DeleteFunc(slices.Clone(s.states), func(p *state) bool { return scores[p] == 0 })
	slices.SortStableFunc(states, func(p, r *state) int {
		return cmp.Or(scores[r]-scores[p], len(r.edges)-len(p.edges))
	})
	return states[:min(len(states), maxTargets)]
}

// startsAlike reports whether a state reads the first token of a row, or a group of its kind.
func (s lesson) startsAlike(p *state, row []*item) bool {
	next := slices.IndexFunc(row, func(x *item) bool { return !x.isBlank() })
	return next < 0 && p.accepts || next >= 0 && slices.ContainsFunc(p.edges, func(e edge) bool {
		return e.bracket == row[next].bracket && (e.entry != nil || s.reads(e.label, row[next]))
	})
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// maxFaults is how often a label may prove too wide at one state before a narrower one is used.
const maxFaults = 2

// A use is a label at a state.
type use struct {
	*state
	*label
}

// labelFor returns the widest label that has an item, and whose other members fit between q and a text.
func (s lesson) labelFor(q *state, x *item, rest text) *label {
	fits := func(b *label) bool {
		return s.faults[use{q, b}] < maxFaults && !slices.ContainsFunc(b.examples(), func(member text) bool {
			return !s.takes(q, slices.Concat(member, rest), s.whetherLabel(s.textOf(x), b))
		})
	}
	if x.isGroup() {
		return s.groupLabel(q, x, rest, fits)
	}
	known := slices.DeleteFunc(slices.Clone(s.labels), func(b *label) bool { return b.literal != nil || !s.reads(b, x) })
	slices.SortStableFunc(known, func(b, c *label) int { return count(c.covers(b)) - count(b.covers(c)) })
	if i := slices.IndexFunc(known, fits); i >= 0 {
		return known[i]
	}
	if !x.gap && x.kind != tokens.Sign {
		if class := s.widen(x.spelling, context{q.home.left, slices.Concat(rest, q.home.right)}); class != nil {
			if b := s.classLabel(x.spelling, class); b.has(x.spelling) && fits(b) {
				return b
			}
		}
	}
	return s.literal(x.spelling)
}

// groupLabel makes an entry state derive the parts of a group: a known one whose tests fit there, or else a new one.
func (s lesson) groupLabel(q *state, x *item, rest text, fits func(*label) bool) *label {
	content, pool := s.contentOf(x), x.bracket
	if !pool.isBare() && pool != s.block {
		pool = s.bare
	}
	home := context{slices.Concat(q.home.left, q.then(x.bracket.open)), slices.Concat(x.bracket.close, rest, q.home.right)}
	var entries []*state
	scores := map[*state]int{}
	for _, b := range slices.Concat(s.labels, []*label{{entry: s.states[0]}}) {
		if e := b.entry; e != nil && e.pool == pool && (!e.accepts || !x.bracket.isBare()) {
			if _, listed := scores[e]; !listed {
				entries = append(entries, e)
			}
			scores[e] = max(scores[e], 2*count(s.entriesOf(x).Has(e.id))+count(b.bracket == x.bracket))
		}
	}
	slices.SortStableFunc(entries, func(e, f *state) int { return cmp.Or(scores[f]-scores[e], len(f.edges)-len(e.edges)) })
	for _, e := range entries[:min(len(entries), maxTargets)] {
		b := &label{bracket: x.bracket, entry: e}
		if i := slices.IndexFunc(s.labels, func(c *label) bool { return c.bracket == b.bracket && c.entry == e }); i >= 0 {
			b = s.labels[i]
		}
		if (s.entriesOf(x).Has(e.id) || s.takes(e, content, s.whetherRest)) && fits(b) &&
			(b.isBare() || !s.lacksSpacing(e, home)) {
			s.insert(e, x)
			return s.label(*b)
		}
	}
	b := s.label(label{bracket: x.bracket, entry: s.newState(home, content, pool)})
	s.insert(b.entry, x)
	return b
}
