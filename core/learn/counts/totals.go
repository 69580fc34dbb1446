package counts

import (
	"slices"

	"github.com/gramfold/gramfold/core/model/pattern"
	"github.com/gramfold/gramfold/core/word"
)

// maxTotals bounds the symbols whose totals are related: more than that tie by chance.
const maxTotals = 6

// findTotals looks for relations between the totals of the symbols, wherever they stand.
func (s *search) findTotals() {
	symbols := symbolsOf(s.words...)
	if len(symbols) < 2 || len(symbols) > maxTotals {
		return
	}
	t := table{anyOrder: true}
	for i := range symbols {
		t.units = append(t.units, symbols[i:i+1])
	}
	for _, w := range s.words {
		row := make([]int, len(symbols))
		for _, symbol := range w {
			row[slices.Index(symbols, symbol)]++
		}
		t.rows = append(t.rows, row)
	}
	s.relate(t)
}

// showsAnyOrder reports whether, among the symbols that each counter ties, two are seen to come in either
// order. Brackets are as many as each other too, but one of them always comes first.
func (s *search) showsAnyOrder(x solution, bounds []pattern.Sum) bool {
	for k := range bounds {
		var tied []word.Word
		for c, sum := range x.sums {
			if sum.Factor(k) > 0 || sum.Substitute(bounds).Factor(k) > 0 {
				tied = append(tied, x.units[c])
			}
		}
		if len(tied) > 1 && !s.anySwap(tied) {
			return false
		}
	}
	return len(bounds) > 0 || s.anySwap(x.units)
}

// anySwap reports whether the first occurrences of some two of the symbols come in both orders.
func (s *search) anySwap(symbols []word.Word) bool {
	var before [maxTotals][maxTotals]bool
	for _, w := range s.words {
		for i, x := range symbols {
			for j, y := range symbols {
				if at := slices.Index(w, x[0]); at >= 0 && at < slices.Index(w, y[0]) {
					before[i][j] = true
				}
				if before[i][j] && before[j][i] {
					return true
				}
			}
		}
	}
	return false
}
