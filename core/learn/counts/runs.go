package counts

// A template is a row of units, such as a, bc, d. An example fits it if it is a run of each in turn,
// where a run may be empty. Templates come from the short ways to write a few examples as runs.

import (
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model/pattern"
	"github.com/gramfold/gramfold/core/word"
)

type template []word.Word

const (
	// seeds is how many examples give templates, and cutsPerSeed how many each gives.
	seeds       = 4
	cutsPerSeed = 24
	// detour is how much longer than the shortest a way to write a seed may be.
	detour = 2
)

// findRuns looks for runs whose lengths are related. The seeds are the examples that take the most to
// write as runs, since in those each run is there, and is seen to repeat.
func (s *search) findRuns() {
	var all []seed
	for i, w := range slices.Backward(s.words) {
		if len(w) > searchedSymbols && i > 0 {
			continue
		}
		if s.b.Spend(128*len(w)) != nil {
			return
		}
		x := s.newSeed(w)
		if x.least[0] > 2*pattern.MaxCounters { // No template could hold this example.
			return
		}
		all = append(all, x)
	}
	slices.SortStableFunc(all, func(x, y seed) int { return y.least[0] - x.least[0] })
	tried := map[string]bool{}
	for _, x := range all[:min(len(all), seeds)] {
		for _, t := range x.templates(s.b) {
			if key := fmt.Sprint(t); !tried[key] {
				tried[key] = true
				s.relate(table{units: t, rows: s.fit(t)})
			}
		}
	}
}

// A seed is an example with the ways to write it as runs.
type seed struct {
	word.Word
	stretches [][]stretch // by the place where they start
	least     []int       // the cost of each suffix, in its shortest way
}

func (s *search) newSeed(w word.Word) seed {
	x := seed{w, stretchesOf(w, s.Settings.Int("longest-unit")), make([]int, len(w)+1)}
	for at := len(w) - 1; at >= 0; at-- {
		x.least[at] = len(w) + 1
		for _, next := range x.stretches[at] {
			x.least[at] = min(x.least[at], next.cost(at)+x.least[next.end])
		}
	}
	return x
}

// A stretch is a unit of some size, repeated up to an end.
type stretch struct{ size, end int }

// cost counts what is written for a stretch from a place: its unit, and an exponent if it repeats.
func (x stretch) cost(from int) int {
	if x.end-from > x.size {
		return x.size + 1
	}
	return x.size
}

// stretchesOf returns, for each place of w, its symbol alone and the runs that start there. A run may
// leave its last few repeats to its neighbour, as aⁿ does in aⁿ(aab)ⁿ.
func stretchesOf(w word.Word, longestUnit int) [][]stretch {
	const mostLeft = 3
	all := make([][]stretch, len(w))
	for size := 1; size <= min(len(w)/2, longestUnit); size++ {
		end := len(w) // of the part from this place that has the period
		for at := len(w) - size - 1; at >= 0; at-- {
			if w[at] != w[at+size] {
				end = at + size
				continue
			}
			times := (end - at) / size
			isPower := func(x stretch) bool { return x.size < size && size%x.size == 0 && x.end >= at+size }
			if slices.ContainsFunc(all[at], isPower) {
				continue
			}
			for n := times; n >= max(2, times-mostLeft); n-- {
				all[at] = append(all[at], stretch{size, at + n*size})
			}
		}
	}
	for at := range all {
		all[at] = append(all[at], stretch{1, at + 1})
	}
	return all
}

// templates returns those of the shortest ways to write x as runs, the shortest first.
func (x seed) templates(b *budget.Budget) (found []template) {
	var from func(at, spare int, t template)
	from = func(at, spare int, t template) {
		if at == len(x.Word) && spare == 0 {
			found = append(found, slices.Clone(t))
		}
		if at == len(x.Word) || len(t) == pattern.MaxCounters {
			return
		}
		for _, next := range x.stretches[at] {
			unit, extra := x.Word[at:at+next.size], next.cost(at)+x.least[next.end]-x.least[at]
			repeats := len(t) > 0 && slices.Equal(t[len(t)-1], unit)
			if extra <= spare && !repeats && len(found) < cutsPerSeed && b.Spend(8) == nil {
				from(next.end, spare-extra, append(t, unit))
			}
		}
	}
	for spare := range detour + 1 {
		from(0, spare, nil)
	}
	return found
}

// fit returns the lengths of the runs in each example that fits a template in just one way, or nil if
// some example does not fit it.
func (s *search) fit(t template) (rows [][]int) {
	spec := pattern.Spec{Counters: make([]pattern.Counter, len(t))}
	for i, unit := range t {
		spec.Items = append(spec.Items, pattern.Item{Unit: s.alphabet.Spell(unit), Times: pattern.Count(i)})
	}
	free, err := pattern.New(spec, s.alphabet)
	if err != nil || s.b.Spend(200*len(t)) != nil {
		return nil
	}
	for _, w := range slices.Backward(s.words) {
		var ways [][]int
		err := free.Counts(s.b, w, func(values []int) bool {
			ways = append(ways, values)
			return len(ways) < 2
		})
		if err != nil || ways == nil {
			return nil
		}
		if len(ways) == 1 {
			rows = append(rows, ways[0])
		}
	}
	return rows
}
