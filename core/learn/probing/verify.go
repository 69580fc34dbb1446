package probing

import (
	"slices"
	"sort"

	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/learn/probing/tokens"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// batch is the most queries that are asked at once, where the answer to one may make the next needless.
	batch = 8
	// memberSize is about the most edges that a short run has beyond those that it needs.
	memberSize = 10
	// maxMember is the most for a member with all its groups.
	maxMember = 60
	// maxMends bounds the mending, in a language that no automaton of this kind fits.
	maxMends = 400
)

// testing is what the tests of members have shown so far.
type testing struct {
	faults         map[use]int
	visits         map[turn]int
	tested, passed int // members, since the automaton last changed
	mends          int
	restored       int // the mends when spare edges were last looked at
}

// A move is an edge of a run, with the text that it reads. That of a group is read by another run.
type move struct {
	edge
	text   text
	within []move
}

func textOf(run []move) (t text) {
	for _, m := range run {
		t = append(t, m.text...)
	}
	return t
}

// A drawing makes random members of one version of the automaton.
type drawing struct {
	*learning
	live      []*state
	edges     [][]edge
	distances []int
	// plain is how many tokens of a class come before the one odd token of a member.
	plain int
	// left is how many more edges the member may have, beyond those that it needs.
	left int
}

// verify asks about random members of the grammar, and mends what makes any fail. It
// ends when enough in a row have shown no fault, and reports whether it mended any.
func (l *learning) verify(enough int) (mended bool) {
	l.tested, l.passed = 0, 0
	for l.tested < enough && l.err == nil {
		d, version := &drawing{learning: l, distances: l.distances()}, l.version
		if d.live, d.edges = l.live(); d.distances[0] == 0 {
			break
		}
		var starts [batch]*state
		var runs [batch][]move
		words := make([]word.Word, batch)
		for i := range batch {
			for range 4 { // What has been asked tests nothing.
				starts[i], d.plain = d.live[min(i%4, 1)*l.random.IntN(len(d.live))], l.random.IntN(8)
				d.left = maxMember
				runs[i] = d.run(starts[i], false, 2+l.random.IntN(memberSize<<(i/4*2)))
				words[i] = l.at(starts[i], textOf(runs[i]))
				if _, known := l.teacher.Known(words[i]); !known {
					break
				}
			}
		}
		l.prefetch(words)
		for i, w := range words {
			if l.tested++; l.ask(w, l.whetherMember) {
				l.passed++
			} else if l.mends < maxMends && isWhole(runs[i]) {
				l.blame(starts[i], runs[i], false)
			}
		}
		if l.version != version {
			l.tested, l.passed, mended = 0, 0, true
			l.cover(l.lessons)
		}
	}
	return mended
}

// exclude mends what makes the automaton derive a counter-example, and reports whether it did.
func (l *learning) exclude() bool {
	version := l.version
	for _, s := range l.weeds {
		if l.mends < maxMends && l.derives(s) {
			l.blame(l.states[0], l.derivation(l.states[0], s, s.root), true)
		}
	}
	return l.version != version
}

// at returns the query that puts a text after a state.
func (l *learning) at(q *state, t text) word.Word {
	return l.spell(q.home.left, q.then(t), q.home.right)
}

// isWhole reports whether the automaton still has all edges of a run.
func isWhole(run []move) bool {
	return !slices.ContainsFunc(run, func(m move) bool { return !m.exists() || !isWhole(m.within) })
}

// run returns a random run from q. A bare group has no white space at its start.
func (d *drawing) run(q *state, bare bool, size int) (run []move) {
	var before, last edge
	for whole := size; ; size-- {
		e, ends := d.next(q, before, last, min(size, d.left))
		spacing := slices.IndexFunc(q.edges, edge.isSpacing)
		if spacing >= 0 && (!bare || run != nil) && d.random.IntN(4) == 0 {
			run = append(run, move{edge: q.edges[spacing], text: d.pick(q.edges[spacing].probes)})
		}
		if ends {
			return run
		}
		d.left--
		for _, t := range turns(before, last, e) {
			d.visits[t]++
		}
		m := move{edge: e, text: e.example()}
		switch {
		case e.entry != nil:
			m.within = d.run(e.entry, e.bracket.isBare(), d.random.IntN(2)*d.random.IntN(max(whole, 1)))
			m.text = e.around(textOf(m.within))
		case e.gap, e.class != nil && e.kind == tokens.Number:
			m.text = d.pick(e.probes)
		}
		if e.class != nil {
			if d.plain--; d.plain == -1 {
				m.text = d.odd(e.label)
			}
		}
		m.text = q.then(m.text)
		d.spend(100 + 10*len(m.text))
		run, before, last, q = append(run, m), last, e, e.to
	}
}

func (d *drawing) pick(texts []text) text { return texts[d.random.IntN(len(texts))] }

// odd returns any member of a class.
func (l *learning) odd(b *label) text { return text{{word: b.class.Draw(l.random), glued: b.glued}} }

// A turn is two labels in a row, or three edges without their labels. Each edge was tested alone, so it is
// turns that fail.
type turn struct {
	states [4]*state
	labels [2]*label
}

func turns(before, last, e edge) [2]turn {
	return [2]turn{
		{states: [4]*state{before.from, last.from, e.from, e.to}},
		{states: [4]*state{e.from}, labels: [2]*label{last.label, e.label}},
	}
}

// next chooses the edge that follows another, or the end of the group. It prefers a turn that is seldom tested.
func (d *drawing) next(q *state, before, last edge, size int) (e edge, ends bool) {
	edges := slices.DeleteFunc(slices.Clone(d.edges[q.id]), func(e edge) bool {
		return e.isSpacing() || size <= 0 && e.distance(d.distances) > d.distances[q.id]
	})
	if len(edges) == 0 || q.accepts && d.random.IntN(2+max(size, 0)) == 0 {
		return e, true
	}
	weight := func(e edge) int {
		t := turns(before, last, e)
		return d.visits[t[0]] + d.visits[t[1]]
	}
	// Of many edges to one state, one is drawn first.
	d.random.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	var targets bitset.Set
	edges = slices.DeleteFunc(edges, func(e edge) bool {
		defer targets.Add(e.to.id)
		return targets.Has(e.to.id) && d.random.IntN(8) > 0
	})
	e = edges[d.random.IntN(len(edges))]
	if other := edges[d.random.IntN(len(edges))]; weight(other) < weight(e) {
		e = other
	}
	return e, false
}

// blame removes the edge that makes a run fail. As Rivest and Schapire do, it halves the run: the
// text of a state replaces the start, until one edge lies between a refusal and an acceptance.
// Unless it is strict, a class stays if only a few of its members fail.
func (l *learning) blame(q *state, run []move, strict bool) {
	query := func(i int) word.Word {
		if i == 0 {
			return l.at(q, textOf(run))
		}
		return l.at(run[i-1].to, textOf(run[i:]))
	}
	i := sort.Search(len(run), func(i int) bool { return l.ask(query(i+1), l.whetherCause) })
	if i == len(run) || l.confirm(query(i)) || !l.confirm(query(i+1)) {
		return
	}
	m, rest := run[i], textOf(run[i+1:])
	fits := func(member text) bool { return l.takes(m.from, m.across(member, rest), l.whetherCause) }
	var affected func(edge) bool
	switch {
	case m.isSpacing() && i+1 < len(run) && !l.usedEdges()[run[i+1].edge] &&
		!l.takes(m.from, m.across(m.probes[len(m.probes)-1], rest), l.whetherCause):
		m, affected = run[i+1], func(edge) bool { return false }
	case !fits(m.example()):
		m.to.tests = append(m.to.tests, rest)
		affected = func(e edge) bool { return e.to == m.to && !e.isSpacing() }
	case m.entry != nil && !l.takes(m.entry, textOf(m.within), l.whetherCause):
		l.blame(m.entry, m.within, strict)
		return
	case m.entry != nil:
		m.entry.tests = append(m.entry.tests, textOf(m.within))
		affected, m.witness = func(e edge) bool { return e.entry == m.entry }, m.text
		if l.takes(m.from, m.across(m.text, m.to.tests[0]), l.whetherCause) { // It fails only before that text.
			m.to.tests = append(m.to.tests, rest)
		} else {
			l.faults[use{m.from, m.label}]++
		}
	case m.gap || m.class != nil && (strict ||
		m.kind == tokens.Number && slices.ContainsFunc(m.probes, func(t text) bool { return !fits(t) }) ||
		l.mostlyFails(m.label, fits)):
		affected = func(edge) bool { return false }
		m.witness = m.text
		l.faults[use{m.from, m.label}]++
	default:
		return
	}
	if l.err != nil {
		return
	}
	l.mends++
	l.remove(m.edge)
	l.eachEdge(func(e edge) {
		if affected(e) && !l.passes(e) && l.err == nil {
			l.remove(e)
		}
	})
	l.announce("So the grammar no longer has " + l.describe(m.label) + " there.")
}

// passes asks whether an edge passes the newest test of its target, and that of its entry.
func (l *learning) passes(e edge) bool {
	return l.takes(e.from, e.across(e.example(), e.to.newest()), l.whetherEdge(e)) &&
		(e.entry == nil || l.takes(e.from, e.across(e.around(e.entry.newest()), e.to.tests[0]), l.whetherEdge(e)))
}

// mostlyFails reports whether half of a class fails. A few of any may, such as the names that are keywords.
func (l *learning) mostlyFails(b *label, fits func(text) bool) bool {
	const draws = 6
	failed := 0
	for range draws {
		failed += count(!fits(l.odd(b)))
	}
	return 2*failed >= draws
}
