package counts

// The examples are cut into the same number of parts, in two ways: into equal shares of their lengths,
// and at the separators that they all have. A column of parts is then a constant, a copy of an earlier
// column, or else a new variable.

import (
	"slices"

	"github.com/gramfold/gramfold/core/word"
)

// A column holds one part of each example.
type column []word.Word

const (
	maxCopies = 6
	// maxConstants bounds the symbols that stand around the copies, where no separator marks them.
	maxConstants = 32
)

// A likeness is how a column follows from an earlier one.
type likeness struct {
	reversed bool
	image    map[word.Symbol]word.Symbol // nil if the symbols are the same
}

// likenessOf returns the plainest way in which c is a copy of an original, if there is one.
func (s *search) likenessOf(original, c column) (likeness, bool) {
	if !slices.EqualFunc(original, c, func(u, v word.Word) bool { return len(u) == len(v) }) {
		return likeness{}, false
	}
	for _, reversed := range []bool{false, true} {
		if s.allPairs(original, c, reversed, func(from, to word.Symbol) bool { return from == to }) {
			return likeness{reversed: reversed}, true
		}
	}
	for _, reversed := range []bool{false, true} {
		if image := s.imageOf(original, c, reversed); image != nil {
			return likeness{reversed, image}, true
		}
	}
	return likeness{}, false
}

// allPairs reports whether each symbol of an original and the one at its place in c pass a test.
func (s *search) allPairs(original, c column, reversed bool, test func(from, to word.Symbol) bool) bool {
	for i, w := range slices.Backward(original) {
		for k, from := range w {
			if reversed {
				k = len(w) - 1 - k
			}
			if s.b.Spend(4) != nil || !test(from, c[i][k]) {
				return false
			}
		}
	}
	return true
}

// imageOf returns the one-to-one map that takes an original to c, or nil. Unless it is a change of class,
// its pairs must be seen more than twice on average, and half of them more than once.
func (s *search) imageOf(original, c column, reversed bool) map[word.Symbol]word.Symbol {
	image, uses, symbols, confirmed := map[word.Symbol]word.Symbol{}, map[word.Symbol]int{}, 0, 0
	holds := s.allPairs(original, c, reversed, func(from, to word.Symbol) bool {
		if want, known := image[from]; known && want != to || !known && uses[to] > 0 {
			return false
		}
		image[from], uses[to], symbols = to, uses[to]+1, symbols+1
		if uses[to] == 2 {
			confirmed++
		}
		return true
	})
	if holds && (symbols > 2*len(image) && 2*confirmed >= len(image) || s.classChange(s.mapOf(image)) != nil) {
		return image
	}
	return nil
}

func (c column) isConstant() bool {
	return !slices.ContainsFunc(c, func(w word.Word) bool { return !slices.Equal(w, c[0]) })
}

// copiedSymbols is how many symbols a copy must be seen to repeat, in all, to be no coincidence.
const copiedSymbols = 3

// variesFreely reports whether the parts are enough to show a variable. If all are prefixes of one
// string, or all suffixes, only their lengths vary, and any periodic string would seem to have copies.
func (c column) variesFreely() bool {
	longest := slices.MaxFunc(c, func(u, v word.Word) int { return len(u) - len(v) })
	symbols, prefixes, suffixes := 0, true, true
	for _, w := range c {
		symbols += len(w)
		prefixes = prefixes && slices.Equal(w, longest[:len(w)])
		suffixes = suffixes && slices.Equal(w, longest[len(longest)-len(w):])
	}
	return symbols >= copiedSymbols && !prefixes && !suffixes
}

// findCopies looks for parts that are copies of others.
func (s *search) findCopies() {
	symbols := symbolsOf(s.words...)
	if len(symbols) < 2 {
		return
	}
	separators := slices.DeleteFunc(symbols, s.variesInCount)
	s.cutAt(separators)
	s.cutAt(slices.DeleteFunc(separators, func(x word.Symbol) bool { return !isSign(s.alphabet.Name(x)) }))
	for copies := 2; copies <= maxCopies; copies++ {
		for constants := range min(len(s.words[0]), maxConstants) + 1 {
			s.cutInShares(copies, constants)
		}
	}
}

func (s *search) variesInCount(symbol word.Symbol) bool {
	count := func(w word.Word) (n int) {
		for _, x := range w {
			if x == symbol {
				n++
			}
		}
		_ = s.b.Spend(len(w))
		return n
	}
	first := count(s.words[0])
	return first == 0 || slices.ContainsFunc(s.words, func(w word.Word) bool { return count(w) != first })
}

// cutAt cuts the examples at some symbols, if all have those in the same order.
func (s *search) cutAt(separators word.Word) {
	if len(separators) == 0 {
		return
	}
	var columns []column
	for i, rest := range s.words {
		for k := 0; ; k += 2 {
			if i == 0 {
				columns = append(columns, nil, nil)
			}
			at := slices.IndexFunc(rest, func(x word.Symbol) bool { return slices.Contains(separators, x) })
			if at < 0 {
				columns[k] = append(columns[k], rest)
				break
			}
			columns[k], columns[k+1] = append(columns[k], rest[:at]), append(columns[k+1], rest[at:at+1])
			rest = rest[at+1:]
			if !slices.Equal(columns[k+1][0], columns[k+1][i]) || k > 2*maxConstants {
				return
			}
		}
	}
	s.offerColumns(columns[:len(columns)-1])
}

// A sharing cuts the examples into copies of one length, constants, and at most one symbol in the middle.
type sharing struct {
	*search
	shares, middles []int // by example
	original        column
}

// cutInShares tries the cuts into so many copies and constant symbols. Only two copies may leave a symbol over.
func (s *search) cutInShares(copies, constants int) {
	x := sharing{search: s}
	for _, w := range s.words {
		share, over := (len(w)-constants)/copies, (len(w)-constants)%copies
		if over > 0 && copies > 2 {
			return
		}
		x.shares, x.middles = append(x.shares, share), append(x.middles, over)
	}
	if slices.Max(x.middles) == 0 {
		x.middles = nil
	}
	x.cut(s.words, nil, copies, constants)
}

// cut tries each thing that could come next in the rests of the examples.
func (x sharing) cut(rests column, columns []column, copies, constants int) {
	if x.b.Spend(64+16*len(rests)) != nil {
		return
	}
	if copies+constants == 0 {
		x.offerColumns(columns)
		return
	}
	split := func(size func(i int) int) (heads, tails column) {
		heads, tails = make(column, len(rests)), make(column, len(rests))
		for i, w := range rests {
			heads[i], tails[i] = w[:size(i)], w[size(i):]
		}
		return heads, tails
	}
	if constants > 0 {
		if heads, tails := split(func(int) int { return 1 }); heads.isConstant() {
			x.cut(tails, append(columns, heads), copies, constants-1)
		}
	}
	if x.original != nil && x.middles != nil {
		heads, tails := split(func(i int) int { return x.middles[i] })
		x.middles = nil
		x.cut(tails, append(columns, heads), copies, constants)
		return
	}
	if copies == 0 {
		return
	}
	heads, tails := split(func(i int) int { return x.shares[i] })
	if x.original == nil {
		x.original = heads
		if !heads.variesFreely() {
			return
		}
	} else if _, ok := x.likenessOf(x.original, heads); !ok {
		return
	}
	x.cut(tails, append(columns, heads), copies-1, constants)
}
