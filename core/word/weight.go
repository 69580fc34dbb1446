package word

import (
	"math"
	"strconv"
	"strings"
)

// A Weight is a count or a probability, as it was typed.
type Weight struct {
	Value float64
	Whole bool // it is written in digits alone, so it may be a count
}

// ReadWeight reads 12, 0.25, 2.5e-1, 25% or 1/4, bare or in brackets. It may be negative.
func ReadWeight(text string) (w Weight, ok bool) {
	if n := len(text); n > 2 && (text[0] == '[' && text[n-1] == ']' || text[0] == '(' && text[n-1] == ')') {
		text = strings.TrimSpace(text[1 : n-1])
	}
	number := func(text string) float64 {
		value, err := strconv.ParseFloat(text, 64)
		if err != nil || strings.Trim(text, "0123456789.eE+-") != "" {
			return math.NaN()
		}
		return value
	}
	if above, below, found := strings.Cut(text, "/"); found {
		w.Value = number(above) / number(below)
	} else if percent, found := strings.CutSuffix(text, "%"); found {
		w.Value = number(percent + "e-2")
	} else {
		w = Weight{number(text), strings.Trim(text, "0123456789") == ""}
	}
	return w, !math.IsNaN(w.Value) && !math.IsInf(w.Value, 0)
}

// String writes w so that [ReadWeight] gives it back. It has no exponent, which NLTK could not read.
func (w Weight) String() string {
	text := strconv.FormatFloat(w.Value, 'f', -1, 64)
	if !w.Whole && !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}
