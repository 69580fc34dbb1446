package query

// L# (Vaandrager, Garhewal, Rot and Wißmann 2022).
//
// Class: DFAs and Mealy machines. Guarantee: the minimal machine, after at most n
// equivalence queries. Cost: O(kn² + n log m) trace queries for n states, k symbols
// and counter-examples of length m; a few for each transition of a random machine.
//
// The paper saves queries with adaptive distinguishing sequences, which need a
// teacher that answers symbol by symbol. Here a query is a whole word, so each one
// runs on along one fixed word, the probe, which lets any two nodes be compared.

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// LSharp is the learner "lsharp".
var LSharp = learn.Learner{
	ID: "lsharp", Title: "L#", Needs: learn.Queries, Gives: learn.DFAOrMealy, Options: options,
	Summary: "Keeps a teacher's answers in a tree, and asks only what tells its nodes apart, so it needs far fewer " +
		"queries than L*.",
	Paper: "Vaandrager, Garhewal, Rot and Wißmann (2022), A new approach for active automata learning based " +
		"on apartness",
	Run: withTeacher(newLSharp),
}

type lsharp struct {
	*learning
	tree  *observations
	probe word.Word
	// basis holds the node of each state; they are pairwise apart. edges[qk+s] is
	// state q followed by symbol s, once that is explored.
	basis                           []teacher.Node
	edges                           []edge
	basisSignatures, edgeSignatures signatureIndex
	// unsettled holds every edge that is not settled, and some that are. The others are
	// in the basis, or among the followers of their one candidate.
	unsettled bitset.Set
	followers [][]int32
	// fit has the machine in which each edge leads to its first candidate.
	fit *consistency
	// witnesses holds the suffixes that told nodes apart, which are the columns on show.
	witnesses []word.Word
	witnessed map[string]bool
	// witnessEnds holds, for two nodes of the basis, where their witness leads from the first.
	witnessEnds map[[2]teacher.Node]teacher.Node
	outputs     []teacher.Output
	seeded      int // the nodes below this are those of the sample's traces
}

// An edge leads to a node of the basis, or else of the frontier.
type edge struct {
	node       teacher.Node
	inBasis    bool
	checked    int32   // the number of traces when the candidates were last checked
	candidates []int32 // the states that the node is not apart from
}

func newLSharp(l *learning) algorithm {
	t := &lsharp{learning: l, tree: newObservations(l.symbols, l.teacher.Mealy()), witnessed: map[string]bool{}}
	t.witnessEnds, t.fit = map[[2]teacher.Node]teacher.Node{}, newConsistency(t.tree.Tree, l.symbols)
	for _, suffix := range l.firstSuffixes() {
		t.witness(suffix)
	}
	if l.teacher.Traces() && l.symbols > 0 { // Otherwise each further symbol would be a query.
		random := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // Any word without a pattern serves.
		for range 64 {
			t.probe = append(t.probe, word.Symbol(random.IntN(l.symbols)))
		}
	}
	return t
}

func (t *lsharp) seed(w word.Word, outputs []teacher.Output) {
	t.tree.add(w, outputs)
	t.seeded = t.tree.Len()
}

func (t *lsharp) states() int { return len(t.basis) }

func (t *lsharp) wordOf(q int) word.Word { return t.spell(t.basis[q]) }

// tail returns enough of the probe to tell most pairs of states apart.
func (t *lsharp) tail() word.Word {
	return t.probe[:min(len(t.probe), 2*bits.Len(uint(len(t.basis)/2)))]
}

func (t *lsharp) spell(n teacher.Node) word.Word { return t.tree.Path(teacher.Root, n) }

// trace asks about the word of n followed by the parts, and returns its output.
func (t *lsharp) trace(n teacher.Node, parts ...word.Word) teacher.Output {
	w := append(t.spell(n), slices.Concat(parts...)...)
	if known := t.tree.Known(teacher.Root, w); known != teacher.Unasked || t.err != nil {
		return known
	}
	if t.outputs, t.err = t.teacher.Trace(t.budget, t.outputs[:0], w); t.err != nil {
		return teacher.Unasked
	}
	t.unsettle(w)
	return t.tree.Output(t.tree.add(w, t.outputs))
}

// unsettle notes the edges that a new trace may set apart from their candidates.
func (t *lsharp) unsettle(w word.Word) {
	for q := 0; q < len(t.followers); w = w[1:] {
		for _, i := range t.followers[q] {
			t.unsettled.Add(int(i))
		}
		t.followers[q] = t.followers[q][:0]
		if len(w) == 0 {
			return
		}
		i := q*t.symbols + int(w[0])
		if i >= len(t.edges) || !t.edges[i].inBasis {
			t.unsettled.Add(i)
			return
		}
		q = int(t.edges[i].candidates[0])
	}
}

func (t *lsharp) witness(suffix word.Word) {
	if key := suffix.Key(); !t.witnessed[key] {
		t.witnessed[key], t.witnesses, t.changes.columns = true, append(t.witnesses, slices.Clone(suffix)), 1
	}
}

// hypothesis applies the paper's rules until every node of the frontier has one
// candidate, and the machine that they make fits the whole tree.
func (t *lsharp) hypothesis() *teacher.Machine {
	if len(t.basis) == 0 {
		t.trace(teacher.Root)
		t.addState(teacher.Root, signature{})
		t.changes.columns = 0
		t.tell(func() string { return "The tree starts with the empty string as its one state." })
	}
	for t.err == nil {
		time, states := t.tree.now, len(t.basis)
		for i := t.unsettled.From(0); i >= 0 && t.spend(4); i = t.unsettled.From(i + 1) {
			t.settle(i)
		}
		if time != t.tree.now || states != len(t.basis) || t.err != nil {
			continue
		}
		h := &t.fit.machine
		h.States, h.Empty = len(t.basis), t.tree.Output(teacher.Root)
		wrong, work := t.fit.conflict()
		if !t.spend(work) {
			break
		}
		if wrong == teacher.Root {
			kept := *h // Outputs are only appended, so they can be shared.
			kept.Next = slices.Clone(h.Next)
			return &kept
		}
		w := t.spell(wrong)
		if !t.confirm(w) {
			break
		}
		t.tell(func() string {
			return "The machine that these rows make is wrong on " + t.name(w) + ", which the tree already holds."
		})
		t.refine(h, w)
	}
	return nil
}

// settle explores edge i if it is new, and leaves it with one candidate.
func (t *lsharp) settle(i int) {
	if i == len(t.edges) {
		t.explore()
	}
	if t.err == nil && !t.settled(&t.edges[i]) {
		t.identify(i)
	}
	if t.err != nil {
		return
	}
	q := t.edges[i].candidates[0]
	t.unsettled.Remove(i)
	t.fit.direct(i, q)
	if !t.edges[i].inBasis {
		t.followers[q] = append(t.followers[q], int32(i))
	}
}

// explore adds the next edge to the frontier: the rule of extension.
func (t *lsharp) explore() {
	from, s := t.basis[len(t.edges)/t.symbols], word.Symbol(len(t.edges)%t.symbols)
	if n := t.tree.Child(from, s); n == teacher.Root || int(n) >= t.seeded {
		t.trace(from, word.Word{s}, t.tail())
	}
	if t.err != nil {
		return
	}
	e := edge{node: t.tree.Child(from, s), checked: t.tree.now}
	own := t.tree.signature(e.node, t.probe)
	states, work := t.basisSignatures.compatible(own)
	t.spend(work)
	for _, q := range states {
		if !t.apart(e.node, t.basis[q], -1) {
			e.candidates = append(e.candidates, q)
		}
	}
	t.edges = append(t.edges, e)
	t.edgeSignatures.add(own)
	t.fit.add(t.tree.Output(e.node))
	t.tellOf(e.node, func(name string) string {
		return name + " is a state and one more symbol, so it joins the frontier."
	})
}

func (t *lsharp) apart(x, y teacher.Node, since int32) bool {
	_, found := t.tree.apart(x, y, since)
	t.spend(4 * len(t.tree.pairs))
	return found
}

// settled reports whether an edge has one state, and no answer since can have changed that.
func (t *lsharp) settled(e *edge) bool {
	return e.inBasis ||
		len(e.candidates) == 1 && max(t.tree.touched[e.node], t.tree.touched[t.basis[e.candidates[0]]]) <= e.checked
}

// identify asks until edge i has one candidate, by the rule of separation, or none.
func (t *lsharp) identify(i int) {
	e := &t.edges[i]
	for t.sift(e); len(e.candidates) > 1 && t.err == nil; t.sift(e) {
		first := t.basis[e.candidates[0]]
		second := t.basis[e.candidates[len(e.candidates)-1]]
		end, known := t.witnessEnds[[2]teacher.Node{first, second}]
		if !known {
			end, _ = t.tree.apart(first, second, -1)
			t.witnessEnds[[2]teacher.Node{first, second}] = end
			t.spend(4 * len(t.tree.pairs))
		}
		suffix := t.tree.Path(first, end)
		t.witness(suffix)
		t.trace(e.node, suffix, t.continuation(end))
		t.tell(func() string {
			return t.name(t.spell(e.node)) + " could be state " + t.name(t.spell(first)) + " or " + t.name(t.spell(second)) +
				", so it is tried with " + t.name(suffix) + ", which tells them apart."
		})
	}
	if len(e.candidates) == 0 && t.err == nil {
		t.promote(i)
	}
}

// continuation returns how to go on from a witness that ends at n, so as to meet the most
// answers: along the one trace that passes n, or else along the probe.
func (t *lsharp) continuation(n teacher.Node) (w word.Word) {
	for len(w) < len(t.tail()) {
		s, last := t.tree.Span(n)
		if last == 0 && len(w) > 0 {
			break
		}
		if last != s+1 {
			return append(w, t.tail()...)
		}
		w, n = append(w, s), t.tree.Child(n, s)
	}
	return w
}

// sift drops candidates that new answers have set apart, until the first and the last
// stand. Only those two are compared next, so the others need no check yet.
func (t *lsharp) sift(e *edge) {
	changed := t.tree.touched[e.node] > e.checked
	gone := func(q int32) bool {
		return (changed || t.tree.touched[t.basis[q]] > e.checked) && t.apart(e.node, t.basis[q], e.checked)
	}
	left := e.candidates
	for len(left) > 0 && gone(left[0]) {
		left = left[1:]
	}
	for len(left) > 1 && gone(left[len(left)-1]) {
		left = left[:len(left)-1]
	}
	e.candidates = left
	if len(left) <= 2 {
		e.checked = t.tree.now
	}
}

// promote moves a node that is apart from every state into the basis.
func (t *lsharp) promote(i int) {
	q, n := int32(len(t.basis)), t.edges[i].node
	own := t.tree.signature(n, t.probe)
	t.addState(n, own)
	t.edges[i].inBasis, t.edges[i].candidates = true, []int32{q}
	edges, work := t.edgeSignatures.compatible(own)
	t.spend(work)
	for _, j := range edges {
		if e := &t.edges[j]; !e.inBasis && !t.apart(e.node, n, -1) {
			e.candidates = append(e.candidates, q)
			t.unsettled.Add(int(j))
		}
	}
	t.tellOf(n, func(name string) string { return name + " is apart from every state, so it becomes one." })
}

// addState puts a node in the basis. Its edges are yet to be explored.
func (t *lsharp) addState(n teacher.Node, s signature) {
	for symbol := range t.symbols {
		t.unsettled.Add(len(t.basis)*t.symbols + symbol)
	}
	t.basis, t.followers = append(t.basis, n), append(t.followers, nil)
	t.basisSignatures.add(s)
}

// tellOf reports a step about one row.
func (t *lsharp) tellOf(n teacher.Node, reason func(name string) string) {
	t.tell(func() string {
		t.changes.rows = []word.Word{t.spell(n)}
		t.lightRow(t.changes.rows[0])
		return reason(t.name(t.changes.rows[0]))
	})
}

// refine sets a node of the frontier apart from its candidate. Throughout, the
// suffix tells the prefix from the state that h takes it to, and each query halves
// the part of the prefix that lies beyond the frontier.
func (t *lsharp) refine(h *teacher.Machine, w word.Word) {
	truth, cut := t.trace(teacher.Root, w), len(w)
	if t.teacher.Mealy() {
		cut--
	}
	prefix, suffix := w[:cut], w[cut:]
	for t.spend(4 * len(w)) {
		frontier := t.frontier(prefix)
		if frontier >= len(prefix) {
			break
		}
		middle := (frontier + len(prefix)) / 2
		q, _ := h.Run(prefix[:middle])
		if t.trace(t.basis[q], prefix[middle:], suffix) == truth {
			prefix = append(t.spell(t.basis[q]), prefix[middle:]...)
		} else {
			prefix, suffix = prefix[:middle], slices.Concat(prefix[middle:], suffix)
		}
	}
	t.witness(suffix)
	t.tell(func() string {
		q, _ := h.Run(prefix)
		t.lightRow(prefix)
		return "Its suffix " + t.name(suffix) + " sets " + t.name(prefix) + " apart from state " +
			t.name(t.spell(t.basis[q])) + "."
	})
}

// frontier returns the length of the first prefix of w that is outside the basis.
func (t *lsharp) frontier(w word.Word) int {
	q := 0
	for i, s := range w {
		e := t.edges[q*t.symbols+int(s)]
		if !e.inBasis {
			return i + 1
		}
		q = int(e.candidates[0])
	}
	return len(w)
}

// table shows the tree as a table with gaps: the basis, then the frontier.
func (t *lsharp) table() *step.Table {
	frontier := slices.DeleteFunc(slices.Clone(t.edges), func(e edge) bool { return e.inBasis })
	return t.tabulate(len(t.basis)+len(frontier), func(i int) tableRow {
		if i < len(t.basis) {
			w := t.spell(t.basis[i])
			return tableRow{w, w, true}
		}
		e := frontier[i-len(t.basis)]
		left := slices.DeleteFunc(slices.Clone(e.candidates), func(q int32) bool {
			_, apart := t.tree.apart(e.node, t.basis[q], e.checked)
			return apart
		})
		if len(left) != 1 {
			return tableRow{word: t.spell(e.node)}
		}
		return tableRow{t.spell(e.node), t.spell(t.basis[left[0]]), true}
	}, t.witnesses)
}
