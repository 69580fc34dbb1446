package probing

import (
	"slices"

	"github.com/gramfold/gramfold/core/internal/bitset"
)

// finishers returns, for each place of a row, the states that derive the rest of it. It asks nothing.
func (l *learning) finishers(row []*item) []bitset.Set {
	l.index()
	sets := make([]bitset.Set, len(row)+1)
	sets[len(row)] = l.accepting
	work := 0
	for i := len(row) - 1; i >= 0 && sets[i+1] != nil; i-- {
		for id := range sets[i+1].All {
			for _, e := range l.into[id] {
				if work++; l.reads(e.label, row[i]) {
					sets[i].Add(e.from.id)
				}
			}
		}
	}
	l.spend(4 * work)
	return sets
}

// reads reports whether a label derives an item.
func (l *learning) reads(b *label, x *item) bool {
	if x.isGroup() {
		return b.bracket == x.bracket && l.entriesOf(x).Has(b.entry.id)
	}
	for ; x.tried < len(l.labels); x.tried++ {
		if c := l.labels[x.tried]; c.has(x.spelling) {
			x.labels.Add(c.id)
		}
	}
	return x.labels.Has(b.id)
}

// entriesOf returns the states that derive the parts of a group.
func (l *learning) entriesOf(x *item) bitset.Set {
	if x.version != l.version {
		x.entries, x.version = l.finishers(x.parts)[0], l.version
	}
	return x.entries
}

func (l *learning) derives(s *seed) bool { return l.entriesOf(s.root).Has(0) }

// reversed is the automaton as a parser from the right needs it.
type reversed struct {
	accepting bitset.Set
	into      [][]edge
	indexed   int // the version
}

func (l *learning) index() {
	if l.indexed == l.version {
		return
	}
	l.indexed, l.accepting, l.into = l.version, nil, make([][]edge, len(l.states))
	for _, q := range l.states {
		if l.spend(20 * len(q.edges)); q.accepts {
			l.accepting.Add(q.id)
		}
	}
	l.eachEdge(func(e edge) { l.into[e.to.id] = append(l.into[e.to.id], e) })
}

// usedEdges returns the edges that some derivation of a lesson has.
func (l *learning) usedEdges() map[edge]bool {
	used := map[edge]bool{}
	for _, s := range l.lessons {
		l.trace(bitset.Of(0), s.root, used)
	}
	return used
}

// trace marks the edges of all runs over the parts of a group that start at one of some states.
func (l *learning) trace(from bitset.Set, group *item, used map[edge]bool) {
	finishers := l.finishers(group.parts)
	for i, x := range group.parts {
		var next, entries bitset.Set
		for id := range from.All {
			for _, e := range l.states[id].edges {
				if finishers[i+1].Has(e.to.id) && l.reads(e.label, x) {
					used[e] = true
					if next.Add(e.to.id); e.entry != nil {
						entries.Add(e.entry.id)
					}
				}
			}
		}
		if from = next; entries != nil {
			l.trace(entries, x, used)
		}
	}
}

// derivation returns a run from q over the parts of a group, which q derives.
func (l *learning) derivation(q *state, s *seed, group *item) (run []move) {
	finishers := l.finishers(group.parts)
	for i, x := range group.parts {
		e := q.edges[slices.IndexFunc(q.edges, func(e edge) bool {
			return finishers[i+1].Has(e.to.id) &&
				l.reads(e.label, x)
		})]
		m := move{edge: e, text: s.textOf(x)}
		if e.entry != nil {
			m.within = l.derivation(e.entry, s, x)
		}
		run, q = append(run, m), e.to
	}
	return run
}
