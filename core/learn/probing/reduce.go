package probing

import (
	"slices"

	"github.com/gramfold/gramfold/core/internal/bitset"
)

// A simulation compares the live states of one version of an automaton. It asks nothing.
type simulation struct {
	live  []*state
	edges [][]edge
	// above holds, for each state, those that derive all that it does, edge for edge.
	above []bitset.Set
	work  int
	// asText is set if a class stands for the keywords that it spells, as it does in a written grammar.
	asText bool
}

func (a *automaton) simulate(asText bool) *simulation {
	s := &simulation{asText: asText, above: make([]bitset.Set, len(a.states))}
	s.live, s.edges = a.live()
	for _, p := range s.live {
		for _, q := range s.live {
			if (q.accepts || !p.accepts) && q.pool == p.pool {
				s.above[p.id].Add(q.id)
			}
		}
	}
	for changed := true; changed; {
		changed = false
		for _, p := range s.live {
			for _, q := range s.live {
				if p != q && s.below(p, q) && slices.ContainsFunc(s.edges[p.id], func(e edge) bool { return !s.has(q, e) }) {
					s.above[p.id].Remove(q.id)
					changed = true
				}
			}
		}
	}
	return s
}

func (s *simulation) below(p, q *state) bool {
	return p == q || p.id < len(s.above) && s.above[p.id].Has(q.id)
}

// has reports whether some edge of q derives all that e does.
func (s *simulation) has(q *state, e edge) bool {
	s.work += len(q.edges)
	return slices.ContainsFunc(q.edges, func(f edge) bool { return s.serves(f, e) })
}

func (s *simulation) serves(f, e edge) bool { return s.spans(f.label, e.label) && s.below(e.to, f.to) }

// spans reports whether a label derives all that another does.
func (s *simulation) spans(b, c *label) bool {
	return b.covers(c) || s.asText && b.class != nil && c.literal != nil && b.glued == c.glued && !c.gap &&
		b.class.Has(c.literal.word) ||
		b.entry != nil && b.bracket == c.bracket && s.below(c.entry, b.entry)
}

// first returns the oldest state that derives just what q does.
func (s *simulation) first(q *state) *state {
	for _, p := range s.live {
		if p.id < q.id && s.below(p, q) && s.below(q, p) {
			q = p
		}
	}
	return q
}

// reduced returns the edges of q without those that another makes needless, and with the first of any equal states.
func (s *simulation) reduced(q *state, a *automaton) (kept []edge) {
	edges := s.edges[q.id]
	for i, e := range edges {
		needless := false
		for j, f := range edges {
			needless = needless || s.serves(f, e) && (f.isSpacing() || !e.isSpacing()) && (j < i || !s.serves(e, f))
		}
		if needless {
			continue
		}
		f := edge{q, e.label, s.first(e.to)}
		if e.entry != nil {
			f.label = a.label(label{bracket: e.bracket, entry: s.first(e.entry)})
		}
		if a.refused[f] || e.isSpacing() {
			f = e
		}
		kept = append(kept, f)
	}
	return kept
}

// restore brings back the spare edges that a mend has made needed again.
func (l *learning) restore() {
	if l.restored == l.mends {
		return
	}
	l.restored = l.mends
	s := l.simulate(false)
	for _, q := range s.live {
		q.spare = slices.DeleteFunc(q.spare, func(e edge) bool {
			if s.has(q, e) {
				return false
			}
			if l.admits(e) {
				l.add(e)
			}
			return true
		})
	}
	l.spend(s.work)
}

// reduce takes out of the automaton what is needless in it.
func (l *learning) reduce() {
	l.restore()
	s := l.simulate(false)
	for _, q := range s.live {
		if edges := s.reduced(q, &l.automaton); !slices.Equal(edges, q.edges) {
			q.spare = append(q.spare, slices.DeleteFunc(slices.Clone(q.edges),
				func(e edge) bool { return slices.Contains(edges, e) })...)
			q.edges = edges
			l.version++
		}
	}
	l.spend(s.work)
}

// reducedCopy returns the live part of the automaton without what is needless in it. A state whose texts
// are indented has a copy for each depth.
func (l *learning) reducedCopy() *automaton {
	type place struct {
		*state
		depth int
	}
	s, indented, out, scratch := l.simulate(true), l.indented(), &automaton{}, &automaton{}
	copies := map[place]*state{}
	var copyOf func(*state, int) *state
	copyOf = func(q *state, depth int) *state {
		at := place{q, depth * count(indented.Has(q.id))}
		if copies[at] != nil {
			return copies[at]
		}
		c := out.addState(q.home, nil, q.pool)
		copies[at], c.accepts = c, q.accepts
		for _, e := range s.reduced(q, scratch) {
			switch inner := at.depth + count(e.bracket == l.block); {
			case e.indents:
				e.label = new(*e.label)
				e.depth = at.depth
			case e.entry == nil:
			case inner > l.depth:
				continue
			default:
				e.label = out.label(label{token: token{depth: inner}, bracket: e.bracket, entry: copyOf(e.entry, inner)})
			}
			out.add(edge{c, e.label, copyOf(e.to, at.depth)})
		}
		return c
	}
	copyOf(l.states[0], 0)
	return out
}
