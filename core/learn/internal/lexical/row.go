package lexical

import (
	"slices"

	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// A Slot is a place in a pattern.
type Slot struct {
	Fillers []word.Word // none is empty
	// Peers, if not nil, holds the fillers of all the slots that share its class.
	Peers []word.Word
	// Listed is set if the slot is in a list of any length.
	Listed bool
}

// FitRow is [Lexicon.Fit] for the slots of one pattern, in the order written, signs
// included. A few fillers say little about a width, so slots of one role share their evidence.
func (l *Lexicon) FitRow(slots []Slot) []Fit {
	r := row{Lexicon: l, slots: slots}
	for _, slot := range slots {
		f := l.Fit(slot)
		r.lines = max(r.lines, len(slot.Fillers))
		r.fits, r.kinds = append(r.fits, f), append(r.kinds, l.Kinds(f.Class))
	}
	fits := slices.Clone(r.fits)
	for i, f := range fits {
		switch {
		case f.Constants != nil:
		case f.Min == f.Max && len(slots[i].Fillers) < Plenty && r.isChance(i):
			fits[i] = f.Opened()
		case f.Max == ebnf.Unbounded && r.kinds[i] == Digit:
			fits[i].Max = r.limit(i)
		}
	}
	return fits
}

// A row holds slots, each with the fit that it has alone and the kinds of its class.
type row struct {
	*Lexicon
	slots []Slot
	fits  []Fit
	kinds []Kind
	lines int // the most fillers that a slot has
}

// isRun reports whether there is a slot i, and it is a run of the given kinds.
func (r row) isRun(i int, kinds Kind) bool {
	return i >= 0 && i < len(r.fits) && r.kinds[i]&^kinds == 0 && r.fits[i].Constants == nil
}

func (r row) isFixed(i int, kinds Kind) bool {
	return r.isRun(i, kinds) && r.fits[i].Min == r.fits[i].Max
}

// isChance reports whether the fillers of a slot have one width only by chance.
func (r row) isChance(i int) bool {
	kind, width := r.kinds[i], r.fits[i].Max
	varied, padded := false, false // another slot of its kind has any width, or a fixed one above 1
	for j := range r.fits {
		if r.isRun(j, kind) || kind == Small && r.isRun(j, Small|Digit) && r.kinds[j] != Digit {
			varied = varied || r.fits[j].Min != r.fits[j].Max
			padded = padded || r.fits[j].Min == r.fits[j].Max && r.fits[j].Max > 1
		}
	}
	// A part that few lines have says little of its width.
	n := len(r.slots[i].Fillers)
	if n < r.lines && (n == 1 && (varied || width > 1 && !r.isJoint(i-1) && !r.isJoint(i+1)) ||
		n <= 3 && varied && !r.isJoint(i-1) && !r.isPadded(i)) {
		return true
	}
	switch kind {
	case Digit: // A lone digit is a number, unless it is part of a code.
		return width == 1 && !r.isFixed(i-1, Letter) && !r.isFixed(i+1, Letter) && (varied || !padded)
	case Small, Caseless: // Words are seldom cut to a length.
		return varied && !r.isFixed(i+1, Digit) && (width > 1 || !r.isRun(i-1, Digit)) || width > 3
	}
	return false
}

// isPadded reports whether some filler of a slot has a zero in front.
func (r row) isPadded(i int) bool {
	return slices.ContainsFunc(r.slots[i].Fillers, func(w word.Word) bool {
		return len(w) > 1 && r.Alphabet().Name(w[0]) == "0"
	})
}

// limit returns the greatest width of a number whose fillers differ in width.
func (r row) limit(i int) int {
	fillers := r.slots[i].Fillers
	widths := Widths(fillers)
	longest := widths[len(widths)-1]
	first, last := i, i // of the numbers that single signs join to it
	for r.isJoint(first - 1) {
		first -= 2
	}
	for r.isJoint(last + 1) {
		last += 2
	}
	padded := false
	for j := first; j <= last; j += 2 {
		padded = padded || r.fits[j].Min == r.fits[j].Max && r.fits[j].Max > 1
	}
	switch {
	case i < last && r.slots[i+2].Listed && r.isFixed(i+2, Digit) && longest <= r.fits[i+2].Max:
		return r.fits[i+2].Max // the first of a list of groups, as in 12,345,678
	case r.slots[i].Listed:
	case padded && longest == 2 && (last > first+2 || i == last || !r.isPoint(i+1)):
		return longest // a field beside padded ones, as in 9:05
	case widths[0] == 1 && longest > 2 && countWidth(fillers, longest) >= Plenty/4:
		return longest
	}
	return ebnf.Unbounded
}

// isJoint reports whether slot i is one visible sign between two numbers.
func (r row) isJoint(i int) bool {
	return i > 0 && i+1 < len(r.fits) && r.kinds[i-1] == Digit && r.kinds[i+1] == Digit &&
		r.kinds[i] == Sign && r.fits[i].Max == 1 && r.Alphabet().Name(r.fits[i].Class[0]) != " "
}

// isPoint reports whether a joint may be a decimal mark, before which stands an amount of any size.
func (r row) isPoint(i int) bool {
	name := r.Alphabet().Name(r.fits[i].Class[0])
	return name == "." || name == ","
}
