package merging

import (
	"fmt"
	"math"

	"github.com/gramfold/gramfold/core/internal/trie"
	"github.com/gramfold/gramfold/core/word"
)

// hoeffdingAlpha is the α of the test: the most chance that one comparison refuses equal probabilities.
const hoeffdingAlpha = 0.05

// hoeffding is the test of ALERGIA. Two states are compatible if no symbol, nor the end, has
// different shares of their counts, and their successors are compatible too.
type hoeffding struct {
	*frequencies
	tolerance float64
	blue      node
	compared  []pair
	paths     trie.Links[word.Symbol] // from blue to each of compared
	// fault is what differed in the latest test that failed.
	fault struct {
		at     int32 // in compared
		symbol word.Symbol
	}
}

func (h *hoeffding) begin(blue state) { h.blue = blue.node }

// bound returns how far the shares of a symbol in two states may differ.
func (h *hoeffding) bound(p pair) float64 {
	spread := 1/math.Sqrt(float64(h.total(p.into))) + 1/math.Sqrt(float64(h.total(p.from)))
	return h.tolerance * math.Sqrt(math.Log(2/hoeffdingAlpha)/2) * spread
}

func (h *hoeffding) share(n node, s word.Symbol) float64 {
	_, count := h.follow(n, s)
	return float64(count) / float64(h.total(n))
}

func (h *hoeffding) passes(red node) (score float64, ok bool, work int) {
	h.compared, h.paths = append(h.compared[:0], pair{red, h.blue}), append(h.paths[:0], trie.Link[word.Symbol]{})
	ok = true
	for i := int32(0); int(i) < len(h.compared) && ok; i++ {
		p := h.compared[i]
		bound := h.bound(p)
		compare := func(s word.Symbol, _ node, _ int32) {
			work += 8 * h.width
			if ok && math.Abs(h.share(p.into, s)-h.share(p.from, s)) > bound {
				ok, h.fault.at, h.fault.symbol = false, i, s
			}
		}
		h.outcomes(p.into, compare)
		h.outcomes(p.from, func(s word.Symbol, from node, count int32) {
			compare(s, from, count)
			// Counts only fall below blue, so once its own term exceeds 1 nothing can differ.
			into, met := h.follow(p.into, s)
			if s != ending && met > 0 && h.bound(pair{from, from}) < 2 {
				h.compared = append(h.compared, pair{into, from})
				h.paths = append(h.paths, trie.Link[word.Symbol]{Parent: i, Symbol: s})
			}
		})
	}
	return 0, ok, work
}

func (h *hoeffding) explain(red node) string {
	if _, ok, _ := h.passes(red); ok {
		return fmt.Sprintf("no share differs by more than Hoeffding's bound, here %.2f, nor does any further on",
			h.bound(h.compared[0]))
	}
	p, s, after := h.compared[h.fault.at], h.fault.symbol, ""
	if h.fault.at > 0 {
		after = "after " + h.quote(h.paths.Spell(h.fault.at)) + " "
	}
	return fmt.Sprintf("%sthe shares of %s, %.2f and %.2f, differ by more than Hoeffding's bound of %.2f",
		after, h.outcomeName(s), h.share(p.from, s), h.share(p.into, s), h.bound(p))
}
