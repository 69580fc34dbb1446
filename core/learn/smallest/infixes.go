package smallest

import (
	"maps"
	"slices"

	"github.com/gramfold/gramfold/core/word"
)

const (
	// maxSplits bounds the cost of one concatenation. It allows one string of 60
	// symbols, or some hundreds of short ones.
	maxSplits = 4000
	// maxProbes is how many of the shortest words count as infixes, whether or not they
	// occur. They keep a⁺b apart from [ab]⁺b when no example has two b's.
	maxProbes = 40
)

// A split is a way to cut an infix in two, as seen from one of the parts.
type split struct{ other, whole int32 }

// A labelled string is one that the expressions are tried on as they are built.
type labelled struct {
	infix   int32
	example bool
	cuts    [][2]int32 // each prefix with its suffix
}

// infixes numbers the substrings of a sample, shortest first, so the empty word is 0.
// It is the paper's infix closure, with its guide table.
type infixes struct {
	words []word.Word
	// after holds, for each infix, those that can follow it, and before those that can precede it.
	after, before [][]split
	strings       []labelled
	whole         bool // no string of the sample was left out
}

// newInfixes takes the shortest strings of p while there is room. The rest are only checked.
func newInfixes(p *problem) *infixes {
	x, set, splits := &infixes{whole: true}, map[string]word.Word{"": nil}, 0
	add := func(w word.Word) bool {
		for from := range w {
			for to := len(w); to > from && splits <= maxSplits; to-- {
				if _, known := set[w[from:to].Key()]; known {
					break // So are its prefixes.
				}
				splits += to - from + 1
			}
		}
		for from := 0; from < len(w) && splits <= maxSplits; from++ {
			for to := from + 1; to <= len(w); to++ {
				set[w[from:to].Key()] = w[from:to]
			}
		}
		return splits <= maxSplits
	}
	for _, w := range shortWords(len(p.symbols)) {
		add(w)
	}
	strings := slices.SortedFunc(slices.Values(slices.Concat(p.examples, p.counters)), word.Compare)
	if i := slices.IndexFunc(strings, func(w word.Word) bool { return !add(w) }); i >= 0 {
		strings, x.whole = strings[:i], false
	}

	x.words = slices.SortedFunc(maps.Values(set), word.Compare)
	x.after, x.before = make([][]split, len(x.words)), make([][]split, len(x.words))
	for whole, w := range x.words {
		for _, cut := range x.cuts(w) {
			x.after[cut[0]] = append(x.after[cut[0]], split{cut[1], int32(whole)})
			x.before[cut[1]] = append(x.before[cut[1]], split{cut[0], int32(whole)})
		}
	}
	for _, w := range strings {
		_, example := slices.BinarySearchFunc(p.examples, w, word.Compare)
		x.strings = append(x.strings, labelled{x.number(w), example, x.cuts(w)})
	}
	return x
}

func (x *infixes) number(w word.Word) int32 {
	i, _ := slices.BinarySearchFunc(x.words, w, word.Compare)
	return int32(i)
}

func (x *infixes) cuts(w word.Word) [][2]int32 {
	cuts := make([][2]int32, len(w)+1)
	for i := range cuts {
		cuts[i] = [2]int32{x.number(w[:i]), x.number(w[i:])}
	}
	return cuts
}

// shortWords returns the letters, and all words up to the greatest length that maxProbes allows.
func shortWords(letters int) []word.Word {
	words := []word.Word{nil}
	for from := 0; from == 0 || from < len(words) && len(words)+(len(words)-from)*letters <= maxProbes; {
		longest := words[from:]
		from = len(words)
		for _, w := range longest {
			for s := range word.Symbol(letters) {
				words = append(words, append(slices.Clip(w), s))
			}
		}
	}
	return words
}
