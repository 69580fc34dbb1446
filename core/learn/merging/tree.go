package merging

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/word"
)

// A node is an index into a tree's table. Nodes are numbered depth first, which
// is how folds read them.
type node = int32

const (
	none  node = 0
	start node = 1
)

// maxNodes keeps a tree and the tables beside it near a gigabyte.
const maxNodes = 1 << 26

// A row holds a node's successors on the bits 0 and 1, and then its label.
// A cell that holds 0 is empty.
type row [3]int32

// labelColumn is the cell that holds i+1 if example i ends at the node, and -(i+1)
// if counter-example i does. Other prefixes are unknown, not rejected.
const labelColumn = 2

// A tree is the prefix tree of a sample. Each symbol is spelled in width bits,
// so a row has one size whatever the alphabet. The nodes that lie a whole number
// of symbols from the start are the states; the others lie inside an arc.
type tree struct {
	sample *word.Sample
	width  int
	rows   []row
	// rank holds, by node, the place of the first prefix that reaches it, when
	// prefixes are sorted shortest first; or [hidden].
	rank []int32
	// repeats lists the nodes at which several lines of the sample end.
	repeats []repeat
}

type repeat struct {
	node  node
	lines int32
}

// hidden is the rank of a node that is no state, and only holds the rest of some
// counter-examples. It is the last rank, so a state that is folded into the node
// takes its place.
const hidden = math.MaxInt32

// A cursor reads the bits of one example while the tree is built.
type cursor struct {
	window uint64 // 64 of its bits, the first one lowest
	length int32  // in bits
	label  int32
}

// newTree builds the tree from the top, by splitting the examples at each node on
// their next bit. Unlike insertion, that reads and writes memory in order: 200,000
// examples of 20 bits take 75 ms, where a trie.Trie takes 850 ms.
func newTree(b *budget.Budget, sample *word.Sample) (*tree, error) {
	t := &tree{sample: sample, width: bits.Len(uint(max(sample.Alphabet.Len(), 2) - 1))}
	cursors := make([]cursor, 0, len(sample.Positive)+len(sample.Negative))
	for v := -int32(len(sample.Negative)); v <= int32(len(sample.Positive)); v++ {
		if v != 0 {
			cursors = append(cursors, cursor{length: int32(min(len(t.example(v).Word)*t.width, maxNodes)), label: v})
		}
	}
	type branch struct {
		entry           cell
		from, to, depth int32 // from and to bound its cursors
	}
	t.rows, t.rank = make([]row, start, 5*len(cursors)+2), make([]int32, start, 5*len(cursors)+2)
	for stack := []branch{{to: int32(len(cursors))}}; len(stack) > 0; {
		at, n := stack[len(stack)-1], node(len(t.rows))
		stack = stack[:len(stack)-1]
		if n > maxNodes {
			return nil, budget.Exhausted(fmt.Sprintf("the sample's prefix tree has more than the limit of %d nodes", maxNodes))
		}
		if err := b.Spend(4 * int(at.to-at.from+1)); err != nil {
			return nil, err
		}
		if len(t.rows) == cap(t.rows) {
			t.grow(cursors[:at.from], cursors[at.from:])
		}
		if at.to-at.from == 1 && t.addTail(at.entry, cursors[at.from], at.depth) {
			_ = b.Spend(8 * (len(t.rows) - int(n) - 1)) // The next call has the error, here or in the learner.
			continue
		}
		*t.at(at.entry), t.rows, t.rank = n, append(t.rows, row{}), append(t.rank, at.depth)
		ended, zeros, err := t.split(&t.rows[n], cursors[at.from:at.to], int(at.depth))
		if err != nil {
			return nil, err
		}
		if ended > 1 {
			t.repeats = append(t.repeats, repeat{n, ended})
		}
		if at.from+zeros < at.to {
			stack = append(stack, branch{cellOf(n, 1), at.from + zeros, at.to, at.depth + 1})
		}
		if ended < zeros {
			stack = append(stack, branch{cellOf(n, 0), at.from + ended, at.from + zeros, at.depth + 1})
		}
	}
	rankByDepth(t.rank[start:])
	return t, nil
}

// addTail adds the nodes that only one example reaches, which are most nodes of a sparse sample.
// It declines if they do not fit in the cursor's window or in the table.
func (t *tree) addTail(entry cell, c cursor, depth int32) bool {
	first, size := len(t.rows), int(c.length-depth)+1
	if depth == 0 || (depth-1)/64 != c.length/64 || first+size > min(cap(t.rows), maxNodes) {
		return false
	}
	*t.at(entry), t.rows = node(first), t.rows[:first+size]
	for n := first; depth < c.length; n, depth = n+1, depth+1 {
		t.rows[n][c.window>>(depth&63)&1], t.rank = node(n+1), append(t.rank, depth)
	}
	t.rows[first+size-1][labelColumn], t.rank = c.label, append(t.rank, depth)
	return true
}

// grow makes room for the examples that are left, at the rate of nodes to bits of those that
// are done. Doubling would leave as much again in garbage, and as much again unused.
func (t *tree) grow(done, left []cursor) {
	size := func(cursors []cursor) (bits int64) {
		for _, c := range cursors {
			bits += int64(c.length) + 1
		}
		return bits
	}
	n, most := int64(len(t.rows)), size(left)
	expected := int64(1.1 * float64(n) * float64(most) / float64(size(done)+1))
	room := n + min(max(expected, n/4), 16*n, most, maxNodes)
	t.rows, t.rank = append(make([]row, 0, room), t.rows...), append(make([]int32, 0, room), t.rank...)
}

// rankByDepth replaces the depths of nodes by their places in a stable sort.
func rankByDepth(depths []int32) {
	next := make([]int32, slices.Max(depths)+2)
	for _, d := range depths {
		next[d+1]++
	}
	for d := 1; d < len(next); d++ {
		next[d] += next[d-1]
	}
	for n, d := range depths {
		depths[n] = next[d]
		next[d]++
	}
}

// hideCounterExamples hides the nodes that no example passes through. A node's
// successors have higher numbers, so they are settled before it.
func (t *tree) hideCounterExamples() {
	if len(t.sample.Negative) == 0 {
		return
	}
	// Labels are as good as random, so this has no branch. The sign bit of a number is its truth.
	shown := func(n node) int32 { return -n & (t.rank[n] - hidden) }
	for n := node(len(t.rows) - 1); n > start; n-- {
		r := &t.rows[n]
		t.rank[n] |= hidden &^ ((-r[labelColumn] | shown(r[0]) | shown(r[1])) >> 31)
	}
}

// prefixesByRank returns the prefixes of the examples. Nothing may have been merged.
func (t *tree) prefixesByRank() []word.Word {
	prefixes := make([]word.Word, len(t.rows))
	for _, e := range t.sample.Positive {
		n := start
		for i, s := range e.Word {
			for bit := t.width - 1; bit >= 0; bit-- {
				n = t.rows[n][s>>bit&1]
			}
			prefixes[t.rank[n]] = e.Word[:i+1]
		}
	}
	return prefixes
}

// split sorts a node's cursors into those that end there, which give r its
// label, those that go on with 0, and the rest. It returns where the first two
// parts end.
func (t *tree) split(r *row, cursors []cursor, depth int) (ended, zeros int32, err error) {
	for i := range cursors {
		s := &cursors[i]
		if int(s.length) > depth {
			if depth%64 == 0 {
				s.window = t.window(t.example(s.label).Word, depth)
			}
			continue
		}
		if r[labelColumn] != 0 && r[labelColumn]^s.label < 0 {
			e, f := t.example(s.label), t.example(r[labelColumn])
			return 0, 0, &learn.Failure{
				Message: t.quote(e.Word) + " is both an example and a counter-example", Places: []word.Place{e.Place(), f.Place()},
			}
		}
		r[labelColumn] = s.label
		*s, cursors[ended] = cursors[ended], *s
		ended++
	}
	zeros = ended
	for i := int(ended); i < len(cursors); i++ {
		s := cursors[i]
		cursors[i], cursors[zeros] = cursors[zeros], s
		zeros += int32(^s.window >> (depth & 63) & 1)
	}
	return ended, zeros, nil
}

// window returns the 64 bits of w that follow the first skip. A symbol's highest
// bit comes first, so that bits sort as symbols do.
func (t *tree) window(w word.Word, skip int) (window uint64) {
	at := 0
	for _, s := range w[skip/t.width:] {
		spelled, size := uint64(s), t.width
		if size > 1 {
			spelled = bits.Reverse64(spelled) >> (64 - size)
			if at == 0 {
				spelled, size = spelled>>(skip%size), size-skip%size
			}
		}
		window |= spelled << (at & 63)
		at += size
		if at >= 64 {
			break
		}
	}
	return window
}

// example returns the example or counter-example that a label stands for.
func (t *tree) example(v int32) *word.Example {
	if v > 0 {
		return &t.sample.Positive[v-1]
	}
	return &t.sample.Negative[-v-1]
}

func (t *tree) quote(w word.Word) string { return t.sample.Alphabet.Excerpt(w) }

// arcs calls visit with each arc of the state n, in order. Above, left is the
// tree's width and s is 0; it recurses no deeper than that.
func (t *tree) arcs(n node, left int, s word.Symbol, visit func(word.Symbol, node)) {
	if left == 0 {
		visit(s, n)
		return
	}
	for bit, next := range t.rows[n][:labelColumn] {
		if next != none && t.rank[next] != hidden {
			t.arcs(next, left-1, s<<1|word.Symbol(bit), visit)
		}
	}
}
