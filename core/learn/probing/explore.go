package probing

import (
	"slices"

	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/learn/probing/tokens"
	"github.com/gramfold/gramfold/core/word"
)

// guessing is what has been guessed so far.
type guessing struct {
	// The labels and the entry states that have been the occasion of a guess.
	triedSigns, triedWords, triedEntries bitset.Set
	triedPaths                           map[string]int
	added                                int // edges and paths
	guessUntil                           int // queries
}

// A survey is the live part of one version of the automaton, from which new edges are guessed.
type survey struct {
	*learning
	*simulation
	// akin holds, for each label, those that stand between the same two states somewhere, or are of its kind.
	akin    map[kin]bitset.Set
	seen    map[edge]bool // the edges that seeds use
	copies  int           // the states that have been added
	nearest map[*state][]*state
	guesses []edge
	listed  map[edge]bool
}

// A kin is a label in one pool of states.
type kin struct {
	*label
	pool *bracket
}

// explore adds the edges that no seed has, but that labels and states which behave alike suggest. That is
// Clark's congruence, asked only where two things are known to share a context.
func (l *learning) explore() {
	// These only join states that exist, and make up for what a mend has cost. So they may go on for longer.
	for _, guess := range []func(*survey){(*survey).parallels, (*survey).further, (*survey).neighbours} {
		l.exhaust(guess, 2*l.guessUntil)
	}
	for _, guess := range []func(*survey){
		(*survey).operators, (*survey).words, (*survey).affixes, (*survey).joints, (*survey).lists,
		(*survey).detours, (*survey).tails,
	} {
		l.exhaust(guess, l.guessUntil)
	}
}

// exhaust makes one kind of guess until none is left, or the queries reach a limit.
func (l *learning) exhaust(guess func(*survey), limit int) {
	for {
		if queries, _ := l.teacher.Queries(); l.err != nil || queries >= limit || !l.asks(guess) {
			return
		}
		l.asks((*survey).parallels)
		l.verify(batch)
	}
}

// asks reports whether a kind of guess led to any question or change.
func (l *learning) asks(guess func(*survey)) bool {
	l.reduce()
	s, before := l.survey(), l.version+len(l.refused)+len(l.triedPaths)
	guess(s)
	l.spend(s.work)
	return l.version+len(l.refused)+len(l.triedPaths) != before
}

// tryAll adds those guesses that pass a test.
func (s *survey) tryAll(passes func(edge) bool) {
	words := make([]word.Word, len(s.guesses))
	for i, e := range s.guesses {
		words[i] = s.apart(e)
	}
	s.prefetch(words)
	for i, e := range s.guesses {
		if s.has(e.from, e) {
			continue
		}
		if s.refused[e] = !s.ask(words[i], s.whetherEdge(e)); passes(e) {
			s.add(e)
			s.added++
		}
	}
}

// apart returns the first query about a guess. A sign is set apart if it can be, or it might run into a neighbour.
func (l *learning) apart(e edge) word.Word {
	member := e.example()
	if e.literal != nil && e.kind == tokens.Sign && !e.gap && e.from.isLoose() {
		member = slices.Concat(plain(l.lexer.Gap(tokens.Space)), member)
	}
	return l.at(e.from, e.across(member, e.to.newest()))
}

func (l *learning) survey() *survey {
	s := &survey{learning: l, simulation: l.simulate(false), akin: map[kin]bitset.Set{}, listed: map[edge]bool{},
		nearest: map[*state][]*state{}}
	s.seen = l.usedEdges()
	for _, q := range s.live {
		for _, e := range s.edges[q.id] {
			akin := s.akin[kin{e.label, q.pool}]
			for _, f := range s.edges[q.id] {
				if e.to == f.to && e.gap == f.gap {
					akin.Add(f.id)
				}
			}
			s.akin[kin{e.label, q.pool}], s.work = akin, s.work+len(q.edges)
		}
	}
	for b, akin := range s.akin {
		for c := range s.akin {
			if b.bracket != nil && b.bracket == c.bracket ||
				c.class != nil && !c.class.Keyword && b.kind == c.kind && b.entry == nil && !b.gap {
				akin.Add(c.id)
			}
		}
		s.akin[b] = akin
	}
	return s
}

// guess lists an edge, unless it is known to be wrong or needless.
func (s *survey) guess(e edge) (listed bool) {
	if !s.listed[e] && !s.refused[e] && !s.has(e.from, e) && !s.isWithin(e) && (e.from != e.to || !e.isBare()) {
		s.guesses, s.listed[e] = append(s.guesses, e), true
	}
	return s.listed[e]
}

// isWithin reports whether a token is one that its source reads in another way: as text, or in a bare group.
func (s *survey) isWithin(e edge) bool {
	reads := func(f edge) bool {
		return f.class != nil && e.literal != nil && f.kind == tokens.Text && f.class.Has(e.literal.word)
	}
	return e.entry == nil && slices.ContainsFunc(e.from.edges, func(f edge) bool {
		return reads(f) || f.isBare() && slices.ContainsFunc(f.entry.edges, func(g edge) bool {
			return reads(g) || g.covers(e.label) && s.below(e.to, f.to)
		})
	})
}

// parallels guesses, beside each edge, the labels that are akin to its own. Only the label is in doubt, so one
// test will do.
func (s *survey) parallels() {
	for _, q := range s.live {
		for _, e := range s.edges[q.id] {
			for id := range s.akin[kin{e.label, q.pool}].All {
				// An operator that no seed has is tried only where the one that it was found beside is.
				if b := s.labels[id]; b.beside == nil || b.beside == e.label {
					s.guess(edge{q, b, e.to})
				}
			}
		}
	}
	s.tryAll(func(e edge) bool { return s.admitsBy(e, nil) })
}

// neighbours guesses that a state has the edges of those that are like it, and their end. It tries one label
// of each sort, since [survey.parallels] finds the rest, and of its targets the one with the most edges.
func (s *survey) neighbours() {
	for _, q := range s.live {
		var candidates []edge
		for _, p := range s.live {
			if p == q || p.pool != q.pool || !s.alike(q, p) {
				continue
			}
			if p.accepts && !q.accepts && s.takes(q, nil, s.whetherEnd) {
				q.accepts = true
				s.version++
			}
			var sorts []edge
			for _, e := range s.edges[p.id] {
				if e.isSpacing() || s.has(q, e) || slices.ContainsFunc(sorts, e.isOfSort) {
					continue
				}
				sorts, candidates = append(sorts, e), append(candidates, edge{q, e.label, e.to})
				if e.to == p {
					candidates = append(candidates, edge{q, e.label, q})
				}
			}
		}
		slices.SortStableFunc(candidates, func(e, f edge) int { return len(f.to.edges) - len(e.to.edges) })
		var guessed bitset.Set
		for _, e := range candidates {
			if !guessed.Has(e.id) && !s.cannotFollow(e) && s.guess(e) {
				guessed.Add(e.id)
			}
		}
	}
	s.tryAll(s.admits)
}

// maxFurther is the number of states that are tried in the place of an edge's target.
const maxFurther = 4

// further guesses that an edge leads to a state that has more than its target: those nearest to its source.
func (s *survey) further() {
	for _, q := range s.live {
		for _, e := range s.sorts(q) {
			for _, p := range s.wider(q, e.to) {
				s.guess(edge{q, e.label, p})
			}
		}
	}
	s.tryAll(s.admits)
}

// wider returns the states nearest to q that derive more than another does.
func (s *survey) wider(q, than *state) []*state {
	if s.nearest[q] == nil {
		s.nearest[q] = s.near(q, true)
	}
	wider := slices.DeleteFunc(slices.Clone(s.nearest[q]), func(p *state) bool {
		return !s.below(than, p) || s.below(p, than)
	})
	return wider[:min(len(wider), maxFurther)]
}

// near returns the states that q leads to, the nearest first. If back is set, edges are followed both ways.
func (s *survey) near(q *state, back bool) []*state {
	s.index()
	near, seen := []*state{q}, bitset.Of(q.id)
	for i := 0; i < len(near); i++ {
		edges := s.edges[near[i].id]
		if back && len(s.sorts(near[i])) > 0 {
			edges = slices.Concat(edges, s.into[near[i].id])
		}
		for _, e := range edges {
			for _, p := range []*state{e.to, e.from} {
				if !seen.Has(p.id) && (s.edges[p.id] != nil || p.accepts) {
					seen.Add(p.id)
					near = append(near, p)
				}
			}
		}
		s.work += 4 * len(edges)
	}
	return near
}

// maxRefusals is the number of targets at which a label is tried from one state, unless it leads to one.
const maxRefusals = 2

func (s *survey) cannotFollow(e edge) bool {
	refusals := 0
	for _, p := range s.live {
		refusals += count(s.refused[edge{e.from, e.label, p}])
	}
	return refusals >= maxRefusals+count(slices.ContainsFunc(e.from.edges, func(f edge) bool {
		return f.label == e.label
	}))
}

func (e edge) isOfSort(f edge) bool {
	return e.to == f.to && e.kind == f.kind && e.bracket == f.bracket
}

// alike reports whether two states are left by one label, or reached by one, or from one state.
func (s *survey) alike(q, p *state) bool {
	s.index()
	s.spend(len(q.edges)*len(p.edges) + len(s.into[q.id])*len(s.into[p.id]))
	shared := func(these, those []edge, same func(e, f edge) bool) bool {
		return slices.ContainsFunc(these, func(e edge) bool {
			return (!e.gap || e.indents) && slices.ContainsFunc(those, func(f edge) bool { return same(e, f) })
		})
	}
	return shared(q.edges, p.edges, func(e, f edge) bool { return e.label == f.label }) ||
		shared(s.into[q.id], s.into[p.id], func(e, f edge) bool { return e.label == f.label || e.from == f.from && !f.gap })
}
