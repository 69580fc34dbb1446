package smallest

// Paper: Valizadeh and Berger, "Search-based regular expression inference on a GPU", PLDI 2023.
// Expressions are built by size, and only one is kept for each set of the sample's infixes.
//
// Departures: 64 concatenations share each instruction, where the paper has a GPU. Sizes that
// the pool cannot hold are reached by meeting in the middle. The search goes on past the first
// expression that fits, since a larger one may explain the examples better.

import (
	"math/bits"
	"slices"

	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/model/regex"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// maxSize bounds an expression, so that its positions fit in 64 bits.
	maxSize = 40
	// maxNodes bounds the expressions of one size, and twice it the pool, which then has some 200 MB.
	maxNodes = 1 << 20
	// addWork is the work of looking an expression up in the pool, which seldom is in the cache.
	addWork = 25
)

// A level holds the expressions of one size: the count of their symbols, classes and operators but concatenation.
type level struct {
	nodes   []int32
	batches []batch
	// heads match a prefix of each example, and tails a suffix. parts match some
	// example, and no counter-example. Only these are of use at the root.
	heads, parts             []int32
	tailBatches, partBatches []batch
}

// An enumerator builds expressions in order of size.
type enumerator struct {
	*search
	*pool
	levels   []level      // by size, as far as the pool has every expression
	narrow   []bitset.Set // the rows of the smaller expressions that were kept
	exact    bool         // no expression so far has been passed over
	glushkov positions
	table    table
}

// searchExpressions reports whether it tried every expression that is within the bound.
func (s *search) searchExpressions() (complete bool) {
	e := &enumerator{search: s, pool: newPool(newInfixes(s.problem)), levels: make([]level, 1)}
	e.table.letters = len(s.symbols)
	least := s.sampleBits(make([]float64, s.horizon+1))
	e.exact = e.whole
	for size := 1; size <= min(maxSize, 2*len(e.levels)-1) && s.spend(0); size++ {
		if least+cost(size)*(s.unit+starBits) >= s.bound() {
			return e.exact
		}
		e.open = int32(len(e.nodes))
		if size == len(e.levels) && e.affords(size) {
			e.buildAll(size)
			e.close()
		} else {
			e.buildFitting(size)
			e.exact = e.exact && size == len(e.levels)
		}
		e.offerAll(size)
		e.tellSize(size)
	}
	return false
}

// affords reports whether all the expressions of a size can be built with half of the work that is left.
func (e *enumerator) affords(size int) bool {
	count := 3 * len(e.levels[size-1].nodes)
	for i := 1; i < size; i++ {
		count += len(e.levels[i].nodes) * (len(e.levels[size-i].nodes) + len(e.levels[size-i-1].nodes)/2)
	}
	return count <= maxNodes && int64(count)*int64(addWork+10*e.width) <= (e.limit-e.work)/2
}

func (e *enumerator) buildAll(size int) {
	e.addClasses(size)
	e.addPostfixes(e.levels[size-1])
	for i := 1; i < size; i++ {
		few, many, followed := e.levels[i], e.levels[size-i], true
		if len(few.nodes) > len(many.nodes) {
			few, many, followed = many, few, false
		}
		for _, x := range few.nodes {
			for _, b := range many.batches {
				if !e.spend(e.addConcatenations(x, b, b.all(), followed) + addWork*len(b.nodes)) {
					return
				}
			}
		}
	}
	for i := 1; 2*i < size; i++ {
		for _, x := range e.levels[i].nodes {
			others := e.levels[size-1-i].nodes
			from, _ := slices.BinarySearch(others, x)
			for _, y := range others[from:] {
				e.addUnion(x, y)
			}
			if !e.spend(addWork * len(others[from:])) {
				return
			}
		}
	}
}

// addClasses adds each letter and the class of them all, at size 1, and the pairs of letters at size 2.
func (e *enumerator) addClasses(size int) {
	add := func(class int32) {
		clear(e.spare)
		e.spare[0] = uint64(class) << 1 // The letters are the infixes after the empty word.
		breadth := float32(bits.OnesCount32(uint32(class))) / float32(2*len(e.symbols))
		e.add(node{regex.Symbol, class, 0, int32(e.classBits(class)), breadth})
	}
	for a := range e.symbols {
		switch size {
		case 1:
			add(1 << a)
		case 2:
			for b := range a {
				add(1<<a | 1<<b)
			}
		}
	}
	if size == 1 {
		add(1<<len(e.symbols) - 1)
	}
}

func (e *enumerator) addPostfixes(below level) {
	for _, b := range below.batches {
		e.spend(e.addLoops(b) + 3*addWork*len(b.nodes))
		for _, x := range b.nodes {
			e.addOptional(x)
		}
	}
}

// close makes a level of the nodes that were just added.
func (e *enumerator) close() {
	var l level
	var tails []int32
	for n := e.open; int(n) < len(e.nodes); n++ {
		l.nodes = append(l.nodes, n)
	}
	l.batches = e.batches(l.nodes)
	for _, b := range l.batches {
		head, tail, some, none := b.all(), b.all(), uint64(0), b.all()
		for _, w := range e.strings {
			if !w.example {
				none &^= b.columns[w.infix]
				continue
			}
			var prefix, suffix uint64
			for _, cut := range w.cuts {
				prefix, suffix = prefix|b.columns[cut[0]], suffix|b.columns[cut[1]]
			}
			head, tail, some = head&prefix, tail&suffix, some|b.columns[w.infix]
		}
		l.heads, tails, l.parts = b.pick(l.heads, head), b.pick(tails, tail), b.pick(l.parts, some&none)
		e.spend(200 + 4*len(e.strings) + 3*transposeWork*e.width)
	}
	l.tailBatches, l.partBatches = e.batches(tails), e.batches(l.parts)
	e.levels = append(e.levels, l)
}

// pick appends the chosen members of b to nodes.
func (b batch) pick(nodes []int32, chosen uint64) []int32 {
	for i := range (bitset.Set{chosen}).All {
		nodes = append(nodes, b.nodes[i])
	}
	return nodes
}

// buildFitting adds only the expressions of a size that fit the sample, by meeting in
// the middle: two operands from the pool are tried on the labelled strings alone.
func (e *enumerator) buildFitting(size int) {
	top := len(e.levels) - 1
	if size == top+1 {
		e.addPostfixes(e.levels[top])
	}
	for i := max(1, size-top); i <= min(top, size-1); i++ {
		e.joinHeads(e.levels[i].heads, e.levels[size-i].tailBatches)
	}
	for i := max(1, size-1-top); 2*i < size; i++ {
		e.joinParts(e.levels[i].parts, e.levels[size-1-i].partBatches)
	}
}

// joinHeads adds the concatenations that fit.
func (e *enumerator) joinHeads(heads []int32, tails []batch) {
	rests := make([][]int32, len(e.strings)) // by string: the suffixes that follow a match of the head
	for _, x := range heads {
		row, work := e.row(x), 0
		for i, w := range e.strings {
			rests[i] = rests[i][:0]
			for _, cut := range w.cuts {
				if row.Has(int(cut[0])) {
					rests[i] = append(rests[i], cut[1])
				}
			}
			work += len(w.cuts)
		}
		for _, b := range tails {
			fitting := b.all()
			for i := len(rests) - 1; i >= 0 && fitting != 0; i-- {
				var matching uint64
				for _, rest := range rests[i] {
					matching |= b.columns[rest]
				}
				if !e.strings[i].example {
					matching = ^matching
				}
				fitting &= matching
				work += 2 + len(rests[i])
			}
			if fitting != 0 {
				work += e.addConcatenations(x, b, fitting, true) + addWork*bits.OnesCount64(fitting)
			}
		}
		if !e.spend(work) || len(e.nodes) > 2*maxNodes {
			return
		}
	}
}

// joinParts adds the unions that fit.
func (e *enumerator) joinParts(parts []int32, others []batch) {
	var missing []int32
	for _, x := range parts {
		missing = missing[:0]
		for _, w := range e.strings {
			if w.example && !e.row(x).Has(int(w.infix)) {
				missing = append(missing, w.infix)
			}
		}
		if len(missing) == 0 {
			continue // It fits alone.
		}
		work := len(e.strings)
		for _, b := range others {
			fitting := b.all()
			for i := len(missing) - 1; i >= 0 && fitting != 0; i-- {
				fitting &= b.columns[missing[i]]
				work += 2
			}
			for i := range (bitset.Set{fitting}).All {
				e.addUnion(x, b.nodes[i])
				work += addWork
			}
		}
		if !e.spend(work) || len(e.nodes) > 2*maxNodes {
			return
		}
	}
}

// offerAll offers the new expressions that fit, unless one matches all that a smaller one does.
// It may overrun the search's work a little, so that what was built last is not lost.
func (e *enumerator) offerAll(size int) {
	smaller := e.narrow
	e.tried += len(e.nodes) - int(e.open)
	for n := e.open; int(n) < len(e.nodes) && e.task.Budget.Err() == nil && e.work < e.limit*5/4; n++ {
		row := e.row(n)
		if slices.ContainsFunc(e.strings, func(w labelled) bool { return row.Has(int(w.infix)) != w.example }) ||
			slices.ContainsFunc(smaller, func(narrow bitset.Set) bool { return narrow.Within(row) }) {
			continue
		}
		t := &e.table
		small := e.glushkov.determinise(e.nodes, n, t)
		e.spend(100 + len(t.next)*(10+len(t.final)/4))
		e.exact = e.exact && small
		if !small || !e.whole && !e.fits(t) {
			continue
		}
		e.spend(e.census.count(t, e.horizon) + 6*e.horizon)
		forms := func() []model.Language { return e.expressionForms(e.term(n), t) }
		if e.offer(t, size, cost(e.nodes[n].price), forms) {
			e.narrow = append(e.narrow, slices.Clone(row))
		}
	}
}

// term recurses no deeper than maxSize.
func (e *enumerator) term(at int32) *ebnf.Term {
	switch n := e.nodes[at]; n.op {
	case regex.Concat:
		return ebnf.Sequence(e.term(n.left), e.term(n.right))
	case regex.Union:
		return ebnf.Choice(e.term(n.left), e.term(n.right))
	case regex.Optional:
		return ebnf.Repeat(e.term(n.left), 0, 1)
	case regex.Star:
		return ebnf.Repeat(e.term(n.left), 0, ebnf.Unbounded)
	case regex.Plus:
		return ebnf.Repeat(e.term(n.left), 1, ebnf.Unbounded)
	default:
		var class word.Word
		for letter := range (bitset.Set{uint64(n.left)}).All {
			class = append(class, e.symbols[letter])
		}
		return ebnf.Class(class...)
	}
}
