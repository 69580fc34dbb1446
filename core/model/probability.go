package model

import (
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
}
