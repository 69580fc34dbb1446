package probing

import (
	"slices"
	"strconv"

	"github.com/gramfold/gramfold/core/word"
)

// A detour is a short path that may stand for a single label, or be repeated, or be left out.
type detour struct {
	path []edge
	// instead is the label that it stands for. A path that is optional starts with that label.
	instead *label
}

const (
	maxDetour = 5
	// maxGeneration bounds how often a detour is put into a copy of a detour.
	maxGeneration = 2
)

// detours copies the paths that seeds have in one place to the places that behave like it.
func (s *survey) detours() {
	type trial struct {
		from, to *state
		path     []edge
		text     text
	}
	var trials []trial
	for _, d := range s.findDetours() {
		var tried []*state
		for _, q := range s.live {
			for _, e := range s.edges[q.id] {
				if e.label != d.instead || q.pool != d.path[0].from.pool || max(q.generation, e.to.generation) >= maxGeneration {
					continue
				}
				key := pathKey(q, e.to, d.path)
				if s.triedPaths[key] == 0 && s.triedPaths[pathKey(nil, e.to, d.path)] < maxRefusals &&
					!slices.Contains(tried, e.to) && !s.leads(q, d.path, e.to) {
					s.triedPaths[key], tried = 1, append(tried, e.to)
					trials = append(trials, trial{q, e.to, d.path, textOfPath(d.path)})
				}
			}
		}
	}
	words := make([]word.Word, len(trials))
	for i, t := range trials {
		words[i] = s.at(t.from, slices.Concat(t.text, t.to.then(t.to.tests[len(t.to.tests)-1])))
	}
	s.prefetch(words)
	for _, t := range trials {
		switch {
		case s.leads(t.from, t.path, t.to):
		case slices.ContainsFunc(reversedTests(t.to), func(test text) bool {
			return !s.takes(t.from, slices.Concat(t.text, t.to.then(test)), s.whetherDetour(t.text))
		}):
			s.triedPaths[pathKey(nil, t.to, t.path)]++
		default:
			s.copyPath(t.from, t.path, t.to)
			s.added++
		}
	}
}

func reversedTests(q *state) []text {
	tests := slices.Clone(q.tests)
	slices.Reverse(tests)
	return tests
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
	return slices.ContainsFunc(q.edges, func(e edge) bool { return s.spans(e.label, path[0].label) && s.leads(e.to, path[1:], to) })
}

// findDetours follows the edges that seeds have made, and one of each sort between two states.
func (s *survey) findDetours() (found []detour) {
	s.index()
	seen := map[string]bool{}
	note := func(path []edge, instead *label) {
		key := pathKey(s.states[0], s.states[0], append(slices.Clone(path), edge{label: instead}))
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
			if s.below(last.to, first.from) || slices.ContainsFunc(last.to.edges, func(e edge) bool { return e.label == first.label }) {
				if i := slices.IndexFunc(s.into[first.from.id], func(e edge) bool { return s.seen[e] && !e.isSpacing() }); i >= 0 {
					before := s.into[first.from.id][i]
					note(append([]edge{before}, path...), before.label)
				}
				closed = true
			}
			if closed {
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
			if e.to != q && s.seen[e] {
				extend([]edge{e})
			}
		}
	}
	return found
}

// sorts returns the first edge from a state to each other, but for white space that makes no difference.
func (s *survey) sorts(q *state) (edges []edge) {
	for _, e := range s.edges[q.id] {
		if !e.isSpacing() && !slices.ContainsFunc(edges, func(f edge) bool { return f.to == e.to }) {
			edges = append(edges, e)
		}
	}
	return edges
}

// copyPath makes the labels of a path lead from one state to another, through known states where they fit.
func (s *survey) copyPath(q *state, path []edge, to *state) {
	generation := q.generation + 1
	for i, e := range path[:len(path)-1] {
		rest := slices.Concat(textOfPath(path[i+1:]), to.then(to.tests[0]))
		var next *state
		finishes := func(p *state) bool { return s.leads(p, path[i+1:], to) }
		for _, p := range s.targets(q, e.label, finishes, finishes) {
			f := edge{q, e.label, p}
			if (f.exists() || finishes(p)) && s.takes(p, rest, s.whetherRest) && (f.exists() || s.admits(f)) {
				next = p
				break
			}
		}
		if next == nil {
			next = s.newState(context{slices.Concat(q.home.left, q.then(e.example())), q.home.right}, rest, q.pool)
			next.generation = generation
		}
		s.add(edge{q, e.label, next})
		q = next
	}
	if e := (edge{q, path[len(path)-1].label, to}); s.admits(e) {
		s.add(e)
	}
}
