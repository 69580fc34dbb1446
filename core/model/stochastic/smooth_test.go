package stochastic

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// weighted returns the automaton in which next(q, s) gives the target and the weight of each arc.
func weighted(states int, counted bool, next func(q, s int) (to, weight int), end func(q int) int) *Automaton {
	b, weights := automaton.NewBuilder(word.NewAlphabet("a", "b", "c")), make([][3]float64, states)
	b.SetStart(0)
	for q := range states {
		b.AddState("")
		for s := range 3 {
			to, weight := next(q, s)
			b.AddArc(automaton.State(q), word.Symbol(s), automaton.State(to))
			weights[q][s] = float64(weight)
		}
	}
	d, _ := b.NFA().AsDFA()
	return New(d, counted, func(q automaton.State, i int) float64 { return weights[q][i] },
		func(q automaton.State) float64 { return float64(end(int(q))) })
}

func TestSmoothedPredictionsAddUpToOne(t *testing.T) {
	symbols := []word.Symbol{0, 1, 2, word.Unknown}
	rapid.Check(t, func(t *rapid.T) {
		states, weight := rapid.IntRange(1, 3*maxPool).Draw(t, "states"), rapid.SampledFrom([]int{0, 0, 1, 2, 1000})
		a := weighted(states, rapid.Bool().Draw(t, "counted"),
			func(int, int) (int, int) { return rapid.IntRange(0, states-1).Draw(t, "to"), weight.Draw(t, "weight") },
			func(int) int { return weight.Draw(t, "end") })
		prefix := word.Word(rapid.SliceOf(rapid.SampledFrom(symbols)).Draw(t, "prefix"))
		ended, _ := a.Surprisals(nil, prefix)
		sum := math.Exp2(-ended[len(prefix)])
		for _, s := range symbols {
			bits, _ := a.Surprisals(nil, append(slices.Clip(prefix), s))
			if math.IsInf(bits[len(prefix)], 0) || !slices.Equal(bits[:len(prefix)], ended[:len(prefix)]) {
				t.Fatalf("with %d the bits are %v, and without it %v", s, bits, ended)
			}
			sum += math.Exp2(-bits[len(prefix)])
		}
		if !(math.Abs(sum-1) < 1e-9) {
			t.Fatalf("the probabilities add up to %v", sum)
		}
	})
}

func TestOneFaultIsPaidForOnce(t *testing.T) {
	// (abc)*, in which half of the strings go on.
	cycle := weighted(3, true, func(q, s int) (to, weight int) {
		if q == s {
			weight = 1000
		}
		return (q + 1) % 3, weight
	}, func(q int) int { return []int{1000, 0, 0}[q] })
	for name, w := range map[string]word.Word{
		"a missing symbol":  {0, 2, 0, 1, 2},
		"a repeated symbol": {0, 0, 1, 2, 0, 1, 2},
		"an unknown symbol": {0, word.Unknown, 1, 2},
	} {
		bits, _ := cycle.Surprisals(nil, w)
		if fault := bits[1]; fault < 10 || slices.Max(slices.Delete(bits, 1, 2)) > 1.01 {
			t.Errorf("%s costs %.1f bits, and the rest %.1f", name, fault, bits[:len(w)])
		}
	}
}
