package trace

import (
	"fmt"
	"math"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
)

// A Surprise says how unlikely a model with probabilities finds a string, and where.
type Surprise struct {
	Bits float64 `json:"bits"` // minus the base-2 logarithm of its smoothed probability
	// Each holds the bits of each symbol, and last those of the end.
	Each []float64 `json:"each"`
	// Worst is the place in Each where a rejected string stops, or else the costliest.
	Worst  int    `json:"worst"`
	Reason string `json:"reason"` // two sentences, on the whole and on that place
}

// SurpriseOf gives the [Report.Surprise] of a string, without the rest of its report.
func SurpriseOf(b *budget.Budget, language model.Language, symbols []string) (*Surprise, error) {
	if _, ok := language.(model.Probabilistic); !ok {
		return nil, nil
	}
	e, err := language.Explain(b, language.Alphabet().Word(symbols...), 1)
	if err != nil {
		return nil, err
	}
	var stop *int
	if e.Stop != nil {
		stop = &e.Stop.Read
	}
	return surprise(b, language, symbols, stop)
}

// surprise returns nil for a model without probabilities.
func surprise(b *budget.Budget, language model.Language, symbols []string, stop *int) (*Surprise, error) {
	p, ok := language.(model.Probabilistic)
	if !ok {
		return nil, nil
	}
	each, err := p.Surprisals(b, p.Alphabet().Word(symbols...))
	if err != nil {
		return nil, err
	}
	s := &Surprise{Each: each, Worst: model.Astray(each)}
	for _, bits := range each {
		s.Bits += bits
	}
	verdict := "The least likely step is"
	if stop != nil {
		s.Worst, verdict = *stop, "It goes astray at"
	}
	where := "the end"
	if s.Worst < len(symbols) {
		where = fmt.Sprintf("symbol %d, %s", s.Worst+1, quote(symbols[s.Worst]))
	}
	s.Reason = fmt.Sprintf("Surprise: %.1f bits. %s %s: %s there.", s.Bits, verdict, where, chance(each[s.Worst]))
	return s, nil
}

// chance words the probability that so many bits stand for.
func chance(bits float64) string {
	switch odds := math.Exp2(bits); {
	case odds < 20:
		return fmt.Sprintf("a chance of %.0f%%", 100/odds)
	case odds < 1e6:
		return fmt.Sprintf("a chance of 1 in %.0f", odds)
	}
	return "less than 1 chance in a million"
}
