package model

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/word"
)

// A Probabilistic language gives each word a probability. Its members are the words that it
// can generate. Its scores are smoothed, so every word has a finite one, even with [word.Unknown].
type Probabilistic interface {
	Language
	// LogProbability returns the base-2 logarithm of the smoothed probability of w.
	LogProbability(b *budget.Budget, w word.Word) (float64, error)
	// Surprisals returns the bits that each symbol of w costs after those before it, and
	// last the bits of ending there. They add up to minus LogProbability.
	Surprisals(b *budget.Budget, w word.Word) ([]float64, error)
	// Sample draws a member by its unsmoothed probability, given numbers that are uniform
	// in [0, 1). It gives false if the draw grows past maxLength symbols.
	Sample(b *budget.Budget, uniform func() float64, maxLength int) (word.Word, bool, error)
}

// Astray returns the place of the first of the greatest surprisals.
func Astray(surprisals []float64) int { return slices.Index(surprisals, slices.Max(surprisals)) }
