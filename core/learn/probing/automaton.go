package probing

import (
	"slices"

	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/learn/probing/tokens"
	"github.com/gramfold/gramfold/core/word"
)

// An automaton is the hypothesis. It is recursive and not deterministic: an edge reads a token, a gap,
// or a group whose parts lead from an entry state to an accepting one.
type automaton struct {
	states []*state // the start first
	labels []*label
	// refused holds the edges that the teacher has ruled out.
	refused map[edge]bool
	// version counts the changes.
	version int
}

// A state is a place in a group: after one text, and before any of some others.
type state struct {
	id int
	// home holds the text that leads here, and that which follows the end of the group.
	home context
	// tests holds texts that lead from here to the end of the group. Each must be able to follow any edge to here.
	tests   []text
	accepts bool
	edges   []edge
	// spare holds edges that others have made needless.
	spare []edge
	// pool is the kind of group that it is in. Only states of one pool are compared.
	pool *bracket
	// generation is 0 if a seed made it, and otherwise 1 more than that of the state that it was copied to.
	generation int
}

type edge struct {
	from *state
	*label
	to *state
}

// A label is what an edge reads.
type label struct {
	id int
	// A leaf is one spelling, or a class of tokens, or the gaps of some forms.
	token
	literal *spelling
	keyword *spelling // set if it is one word, perhaps in any case
	class   *tokens.Class
	forms   bitset.Set
	probes  []text // a plain member, then extreme ones
	// Any other label is a group.
	bracket *bracket
	entry   *state
	// beside is the operator of a seed in whose place this one, which no seed has, was found to fit.
	beside *label
	// witness is the member that was last seen to fail where another fits.
	witness text
	// What is known of the leaves that it covers.
	compared, covered bitset.Set
}

func (a *automaton) addState(home context, test text, pool *bracket) *state {
	q := &state{id: len(a.states), home: home, tests: []text{test}, pool: pool}
	a.states = append(a.states, q)
	a.version++
	return q
}

// label returns the label that is like b, which is added if there is none.
func (a *automaton) label(b label) *label {
	for _, known := range a.labels {
		if known.token == b.token && known.class == b.class && known.bracket == b.bracket && known.entry == b.entry &&
			slices.Equal(known.forms, b.forms) {
			return known
		}
	}
	b.id = len(a.labels)
	a.labels = append(a.labels, &b)
	return &b
}

func (a *automaton) literal(s *spelling) *label {
	return a.label(label{token: s.token, literal: s, keyword: s,
		probes: []text{{{word: s.word, glued: s.glued, indents: s.indents}}}})
}

func (a *automaton) classLabel(s *spelling, class *tokens.Class) *label {
	probes := []text{{{class: class, glued: s.glued}}}
	for _, w := range class.Probes {
		probes = append(probes, text{{word: w, glued: s.glued}})
	}
	b := label{token: token{kind: s.kind, glued: s.glued}, class: class, probes: probes}
	if class.Keyword {
		b.keyword = s
	}
	return a.label(b)
}

func (a *automaton) gapLabel(probes []word.Word, forms ...tokens.Form) *label {
	b := label{token: token{gap: true}, forms: setOf(forms)}
	for _, w := range probes {
		if w != nil {
			b.probes = append(b.probes, plain(w))
		}
	}
	return a.label(b)
}

func setOf(forms []tokens.Form) (set bitset.Set) {
	for _, form := range forms {
		set.Add(int(form))
	}
	return set
}

func (a *automaton) add(e edge) {
	if !e.exists() {
		e.from.edges = append(e.from.edges, e)
		a.version++
	}
}

func (a *automaton) remove(e edge) {
	e.from.edges = slices.DeleteFunc(slices.Clone(e.from.edges), func(f edge) bool { return f == e })
	a.refused[e] = true
	a.version++
}

func (e edge) exists() bool { return slices.Contains(e.from.edges, e) }

// isSpacing reports whether e is white space that makes no difference.
func (e edge) isSpacing() bool { return e.gap && e.from == e.to }

// isLoose reports whether white space may stand at q, so that a word may follow a word.
func (q *state) isLoose() bool { return slices.ContainsFunc(q.edges, edge.isSpacing) }

// newest returns the last test of q, which is the likeliest to tell it from another state.
func (q *state) newest() text { return q.tests[len(q.tests)-1] }

// then returns a text as it stands at q.
func (q *state) then(t text) text { return t.setApart(q.isLoose()) }

// after returns the home of a state that a text leads to from q.
func (q *state) after(t text) context {
	return context{slices.Concat(q.home.left, q.then(t)), q.home.right}
}

func (b *label) isBare() bool { return b.entry != nil && b.bracket.isBare() }

// examples returns the members of a label that an edge is tested with, the plain one first.
func (b *label) examples() []text {
	if b.entry == nil {
		return b.probes
	}
	examples := make([]text, len(b.entry.tests))
	for i, t := range b.entry.tests {
		examples[i] = b.around(t)
	}
	return examples
}

func (b *label) example() text {
	if b.entry == nil {
		return b.probes[0]
	}
	return b.around(b.entry.tests[0])
}

// around puts a text in the brackets of a group.
func (b *label) around(content text) text {
	return slices.Concat(b.bracket.open, content, b.bracket.close)
}

// covers reports whether a leaf has all that another has.
func (b *label) covers(c *label) bool {
	if b == c || b.literal != nil || b.entry != nil || c.entry != nil {
		return b == c
	}
	if !b.compared.Has(c.id) {
		b.compared.Add(c.id)
		if c.literal != nil && b.has(c.literal) || c.literal == nil && b.token == c.token &&
			(b.gap && c.forms.Within(b.forms) || !b.gap && c.class.Within(b.class)) {
			b.covered.Add(c.id)
		}
	}
	return b.covered.Has(c.id)
}

// has reports whether a leaf has a token or a gap. A keyword is no name, since it need not be read as one.
func (b *label) has(s *spelling) bool {
	switch {
	case b.literal != nil || b.entry != nil || b.gap != s.gap || b.kind != s.kind || b.glued != s.glued ||
		b.indents != s.indents:
		return b.literal == s
	case b.gap:
		return b.forms.Has(int(s.form))
	}
	return s.keyword == b.class.Keyword && b.class.Has(s.word)
}

// eachEdge visits all edges, those of states that cannot be reached too.
func (a *automaton) eachEdge(visit func(edge)) {
	for _, q := range a.states {
		for _, e := range q.edges {
			visit(e)
		}
	}
}

// distances returns, for each state that can reach an accepting one, 1 more than the fewest edges that it takes.
func (a *automaton) distances() []int {
	distance := make([]int, len(a.states))
	for _, q := range a.states {
		if q.accepts {
			distance[q.id] = 1
		}
	}
	for changed := true; changed; {
		changed = false
		a.eachEdge(func(e edge) {
			if d, old := e.distance(distance), distance[e.from.id]; d > 0 && (old == 0 || d < old) {
				distance[e.from.id], changed = d, true
			}
		})
	}
	return distance
}

// distance is that of the source of e by way of e, or 0 if e leads nowhere.
func (e edge) distance(distances []int) int {
	within := 1
	if e.entry != nil {
		within = distances[e.entry.id]
	}
	if within == 0 || distances[e.to.id] == 0 {
		return 0
	}
	return within + distances[e.to.id]
}

// live returns the states that some member passes, the start first, and the edges of each state that one does.
func (a *automaton) live() (states []*state, edges [][]edge) {
	distances, reached := a.distances(), bitset.Of(0)
	states, edges = a.states[:1:1], make([][]edge, len(a.states))
	for i := 0; i < len(states); i++ {
		for _, e := range states[i].edges {
			if e.distance(distances) == 0 {
				continue
			}
			edges[e.from.id] = append(edges[e.from.id], e)
			for _, q := range []*state{e.entry, e.to} {
				if q != nil && !reached.Has(q.id) {
					reached.Add(q.id)
					states = append(states, q)
				}
			}
		}
	}
	return states, edges
}
