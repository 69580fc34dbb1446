package cfg

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/trie"
)

// maxFold bounds the right sides that a folder looks for.
const maxFold = 8

// A folder shortens a form by undoing rules, greedily and from the left. The result derives the
// form, so this is a proof in linear time, where a [prover] may need cubic. It misses some.
type folder struct {
	budget *budget.Budget
	rights trie.Trie[Symbol] // read backwards
	lefts  []Symbol          // by node: the first left side that it was given, or end
	stack  []Symbol
}

func newFolder(b *budget.Budget) *folder {
	f := &folder{budget: b, lefts: []Symbol{end}}
	f.rights.Links = make(trie.Links[Symbol], 1)
	return f
}

func (f *folder) add(left Symbol, right []Symbol) {
	if len(right) < 2 || len(right) > maxFold {
		return
	}
	var at int32
	for _, x := range slices.Backward(right) {
		if at = f.rights.Grow(at, x); int(at) == len(f.lefts) {
			f.lefts = append(f.lefts, end)
		}
	}
	if f.lefts[at] == end {
		f.lefts[at] = left
	}
}

// derives reports whether it can show that from ⇒* to. Only the part in which they differ is
// folded, with a symbol of from on one side or the other if that would be empty.
func (f *folder) derives(from, to []Symbol) bool {
	if len(from) == 0 || len(from) >= len(to) {
		return slices.Equal(from, to)
	}
	before, after := 0, 0
	for before < len(from) && from[before] == to[before] {
		before++
	}
	for after < len(from) && from[len(from)-1-after] == to[len(to)-1-after] {
		after++
	}
	within := func(before, after int) bool {
		return slices.Equal(from[before:len(from)-after], f.fold(to[before:len(to)-after]))
	}
	if before+after < len(from) {
		return within(before, after)
	}
	before, after = min(before, len(from)-1), min(after, len(from)-1)
	return within(before, len(from)-1-before) || within(len(from)-1-after, after)
}

// fold returns a form that derives the given one. It is valid until the next call.
func (f *folder) fold(form []Symbol) []Symbol {
	f.stack = f.stack[:0]
	work := 0
	for _, x := range form {
		f.stack = append(f.stack, x)
		for at, i, ok := int32(0), len(f.stack)-1, true; ok && i >= 0; i-- {
			work += 2
			if at, ok = f.rights.Child(at, f.stack[i]); ok && f.lefts[at] != end {
				f.stack = append(f.stack[:i], f.lefts[at])
				at, i = 0, len(f.stack)
			}
		}
	}
	_ = f.budget.Spend(work) // The callers look at Err.
	return f.stack
}
