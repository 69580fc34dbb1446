package merging

import (
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/internal/logarithm"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/stochastic"
	"github.com/gramfold/gramfold/core/word"
)

// usualTolerance is in percent. It predicts best from a large sample.
const usualTolerance = 100

const (
	// smallSample is the most symbols at which all the tolerances take under a tenth of a second.
	smallSample = 50_000
	// smallResult is the most states at which the shortest description is also the best guide to new
	// strings. A larger source is only approximated, and then states that do not pay their way still help.
	smallResult = 8
)

// pickTolerance returns the tolerance whose result describes the sample in the fewest bits, if both
// are small. With few examples, a test of two states misses what only a whole automaton shows, such as
// that lengths are multiples of three; and a state that was kept by chance is a large part of the result.
func pickTolerance(task learn.Task) int {
	size := len(task.Sample.Positive) + len(task.Sample.Negative)
	for _, examples := range [][]word.Example{task.Sample.Positive, task.Sample.Negative} {
		for _, e := range examples {
			size += len(e.Word)
		}
	}
	best, fewest := usualTolerance, math.Inf(1)
	if size > smallSample || task.Settings.Bool("literal") {
		return best
	}
	task.Listen, task.Report = nil, nil
	for _, percent := range []int{usualTolerance, 140, 200, 70, 50, 35, 25} {
		result, err := mergeByCounts(task, percent)
		if err != nil { // The run that follows fails in the same way.
			break
		}
		a := result.Language().(*stochastic.Automaton)
		if bits := descriptionLength(a); bits < fewest {
			best, fewest = percent, bits
		}
		if a.Len() > smallResult && percent <= usualTolerance { // Less tolerance would only give more.
			break
		}
	}
	return best
}

// descriptionLength returns the bits that name the ends and arcs of a, and then give the strings
// that it has counted, in Krichevsky and Trofimov's code for each state.
func descriptionLength(a *stochastic.Automaton) (bits float64) {
	logGamma := func(x float64) float64 {
		y, _ := math.Lgamma(x)
		return y * math.Log2E
	}
	for q := range automaton.State(a.Len()) {
		counts := a.Weights(q)
		bits += float64(len(counts)) * logarithm.Of(a.Len())
		if a.IsFinal(q) {
			counts = append(slices.Clip(counts), a.End(q))
		}
		for _, count := range counts {
			bits += logarithm.Of(a.Alphabet().Len()+1) - logGamma(count+0.5) + logGamma(0.5)
		}
		prior := float64(len(counts)) / 2
		bits += logGamma(a.Total(q)+prior) - logGamma(prior)
	}
	return bits
}
