package probing

import (
	"slices"
	"strconv"

	"github.com/gramfold/gramfold/core/word"
)

// A detour is a short path that may stand for a single label, or be repeated, or be left out.
type detour struct {
	path []edge
	// instead is the label that it stands for. If that is nil, the path is optional.
	instead *label
}

const (
	maxDetour = 5
	// maxGeneration bounds how often a detour is put into a copy of a detour.
	maxGeneration = 2
	// maxCopies bounds how often one is put in again after a mend.
	maxCopies = 3
	// Copies may have as many states as the seeds have made, and leastCopies more.
	leastCopies = 8
	// maxTrials is about the most that are tried before the automaton is surveyed again.
	maxTrials = 100
)

// A trial is a path that may lead from one state to another.
type trial struct {
	from, to *state
	path     []edge
}

// detours copies the paths that seeds have in one place to the places that behave like it, the shortest first.
func (s *survey) detours() {
	var trials []trial
	detours := s.findDetours()
	slices.SortStableFunc(detours, func(a, b detour) int { return len(a.path) - len(b.path) })
	for _, d := range detours {
		if len(trials) >= maxTrials || s.room() <= 0 {
			break
		}
		var tried []*state
		for _, q := range s.live {
			edges := s.edges[q.id]
			if d.instead == nil && s.alike(q, d.path[0].from) {
				edges = []edge{{from: q, to: q}}
			}
			for _, e := range edges {
				if t := (trial{q, e.to, d.path}); e.label == d.instead && q.pool == d.path[0].from.pool &&
					max(q.generation, e.to.generation) < maxGeneration && !slices.Contains(tried, e.to) && s.isNew(t) {
					trials, tried = append(trials, t), append(tried, e.to)
				}
			}
		}
	}
	s.tryPaths(trials)
}

// tails guesses that a path which ends like others leads to a state that has more than their common end.
func (s *survey) tails() {
	var trials []trial
	var extend func(path []edge)
	extend = func(path []edge) {
		q, end := path[0].from, path[len(path)-1].to
		if len(path) > 1 && end.accepts {
			for _, p := range s.wider(q, end) {
				if t := (trial{q, p, path}); s.isNew(t) {
					trials = append(trials, t)
				}
			}
		}
		for _, e := range s.sorts(end) {
			if len(path) < maxItem && !end.accepts && s.seen[e] {
				extend(append(slices.Clone(path), e))
			}
		}
	}
	s.index()
	for _, q := range s.live {
		for _, e := range s.sorts(q) {
			if s.seen[e] && slices.ContainsFunc(s.into[e.to.id], func(f edge) bool {
				return f.from != q && f.from != e.to && s.seen[f]
			}) {
				extend([]edge{e})
			}
		}
	}
	s.tryPaths(trials)
}

// room returns how many more states copies may have.
func (s *survey) room() int {
	room := leastCopies - s.copies
	for _, q := range s.live {
		room += 1 - 2*min(q.generation, 1)
	}
	return room
}

// isNew reports whether a trial is worth its queries, and if so counts it as made.
func (s *survey) isNew(t trial) bool {
	key := pathKey(t.from, t.to, t.path)
	if s.triedPaths[key] >= maxCopies || s.triedPaths[pathKey(nil, t.to, t.path)] >= maxRefusals ||
		s.leads(t.from, t.path, t.to) {
		return false
	}
	s.triedPaths[key]++
	return true
}

func (s *survey) tryPaths(trials []trial) {
	words := make([]word.Word, len(trials))
	for i, t := range trials {
		words[i] = s.at(t.from, slices.Concat(textOfPath(t.path), t.to.then(t.to.newest())))
	}
	s.prefetch(words)
	for _, t := range trials {
		switch states := len(s.states); {
		case s.room() <= 0 || s.leads(t.from, t.path, t.to):
		case !s.admitsPath(t.from, t.path, t.to):
			s.triedPaths[pathKey(nil, t.to, t.path)]++
			s.triedPaths[pathKey(t.from, t.to, t.path)] = maxCopies
		default:
			s.copyPath(t.from, t.path, t.to)
			s.announce("So a phrase like " + s.show(textOfPath(t.path)) + " may " + s.place(t.from) + ".")
			s.added, s.copies = s.added+1, s.copies+len(s.states)-states
		}
	}
}

// admitsPath is [learning.admits] for the labels of a path.
func (l *learning) admitsPath(from *state, path []edge, to *state) bool {
	takes := func(t, test text) bool { return l.takes(from, slices.Concat(t, to.then(test)), l.whetherDetour(t)) }
	for _, test := range slices.Backward(to.tests) {
		if !takes(textOfPath(path), test) {
			return false
		}
	}
	for i, e := range path {
		for _, member := range e.examples()[1:] {
			if !takes(slices.Concat(textOfPath(path[:i]), e.from.then(member), textOfPath(path[i+1:])), to.tests[0]) {
				return false
			}
		}
	}
	return true
}

func textOfPath(path []edge) (t text) {
	for _, e := range path {
		t = append(t, e.from.then(e.example())...)
	}
	return t
}

func pathKey(from, to *state, path []edge) string {
	key := strconv.Itoa(to.id)
	if from != nil {
		key += "<" + strconv.Itoa(from.id)
	}
	for _, e := range path {
		key += " " + strconv.Itoa(e.label.id)
	}
	return key
}

// leads reports whether the labels of a path lead from one state to another, or to one that includes it.
func (s *survey) leads(q *state, path []edge, to *state) bool {
	if len(path) == 0 {
		return s.below(to, q)
	}
	return slices.ContainsFunc(q.edges, func(e edge) bool {
		return s.spans(e.label, path[0].label) && s.leads(e.to, path[1:], to)
	})
}

// findDetours follows the edges that seeds have made, and one of each sort between two states.
func (s *survey) findDetours() (found []detour) {
	s.index()
	seen := map[string]bool{}
	note := func(path []edge, instead *label) {
		key := pathKey(nil, s.states[0], path)
		if instead != nil {
			key += "=" + strconv.Itoa(instead.id)
		}
		if !seen[key] {
			seen[key], found = true, append(found, detour{slices.Clone(path), instead})
		}
	}
	var extend func(path []edge)
	extend = func(path []edge) {
		first, last := path[0], path[len(path)-1]
		s.spend(200)
		if len(path) > 1 {
			closed := false
			for _, e := range s.sorts(first.from) {
				if !e.gap && s.below(e.to, last.to) {
					note(path, e.label)
					closed = true
				}
			}
			if s.below(last.to, first.from) || slices.ContainsFunc(last.to.edges, func(e edge) bool {
				return e.label == first.label
			}) {
				if i := slices.IndexFunc(s.into[first.from.id], func(e edge) bool { return s.seen[e] && !e.isSpacing() }); i >= 0 {
					before := s.into[first.from.id][i]
					note(append([]edge{before}, path...), before.label)
				}
				note(path, nil)
				closed = true
			}
			if closed || last.to.accepts {
				return
			}
		}
		for _, e := range s.sorts(last.to) {
			if len(path) < maxDetour && s.seen[e] && !slices.ContainsFunc(path, func(f edge) bool { return f.to == e.to }) {
				extend(append(path, e))
			}
		}
	}
	for _, q := range s.live {
		for _, e := range s.sorts(q) {
			if e.to != q && s.seen[e] && (!e.to.accepts || e.gap) {
				extend([]edge{e})
			}
		}
	}
	return found
}

// sorts returns one edge of each sort from a state, a seed's if it can, but for white space that makes no difference.
func (s *survey) sorts(q *state) (edges []edge) {
	all := slices.Clone(s.edges[q.id])
	slices.SortStableFunc(all, func(e, f edge) int { return count(s.seen[f]) - count(s.seen[e]) })
	for _, e := range all {
		if !e.isSpacing() && !slices.ContainsFunc(edges, e.isOfSort) {
			edges = append(edges, e)
		}
	}
	return edges
}

// copyPath makes the labels of a path lead from one state to another, along its own edges as far as they fit.
func (s *survey) copyPath(q *state, path []edge, to *state) {
	generation := q.generation + 1
	for i, e := range path[:len(path)-1] {
		rest := slices.Concat(textOfPath(path[i+1:]), to.then(to.tests[0]))
		var next *state
		for _, f := range q.edges {
			if next == nil && f.label == e.label && f.from != f.to && s.takes(f.to, rest, s.whetherRest) {
				next = f.to
			}
		}
		if next == nil {
			next = s.newState(q.after(e.example()), rest, q.pool)
			next.generation = generation
			next.accepts = e.to != nil && e.to.accepts && s.takes(next, nil, s.whetherEnd)
		}
		s.add(edge{q, e.label, next})
		q = next
	}
	if e := (edge{q, path[len(path)-1].label, to}); s.admits(e) {
		s.add(e)
	}
}
