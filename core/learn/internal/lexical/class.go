package lexical

import (
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/word"
)

// A Cost is an estimate of description length. It is a whole number, so that
// comparisons come out alike on every machine.
type Cost int64

// Bit is the cost of one even choice.
const Bit Cost = 64

// Log returns the cost of one choice among n.
func Log(n int) Cost { return Cost(math.Round(math.Log2(float64(n)) * float64(Bit))) }

// The costs of the parts of a slot.
const (
	// SymbolCost is that of a symbol that is written out, or of a named class.
	SymbolCost = 6 * Bit
	// listingDoubt is what a listed class must save to be believed: people favour
	// round numbers and early letters, whatever they mean.
	listingDoubt = 18 * Bit
	// mixCost is added for a class of several kinds, and signCost if signs are among them.
	mixCost, signCost = 4 * Bit, 14 * Bit
)

// Symbols returns the distinct symbols of some words, in order.
func (l *Lexicon) Symbols(words ...word.Word) (seen word.Word) {
	for _, w := range words {
		for _, s := range w {
			if l.counts[s] == 0 {
				seen = append(seen, s)
			}
			l.counts[s] = 1
		}
	}
	for _, s := range seen {
		l.counts[s] = 0
	}
	slices.Sort(seen)
	return seen
}

// Widen returns the symbols with all others of their classes, and the cost of writing that.
// The caller must not change the result.
func (l *Lexicon) Widen(seen word.Word) (class word.Word, cost Cost) {
	var families uint64
	var others word.Word
	for _, s := range seen {
		if l.family[s] < 0 {
			others = append(others, s)
		} else {
			families |= 1 << l.family[s]
		}
	}
	class, known := l.unions[families]
	if !known {
		for i, symbols := range l.named {
			if families>>i&1 != 0 {
				class = append(class, symbols...)
			}
		}
		slices.Sort(class)
		l.unions[families] = class
	}
	if families != 0 {
		cost = SymbolCost
	}
	if others != nil {
		class = slices.Concat(class, others)
		slices.Sort(class)
	}
	switch kinds := l.Kinds(seen); {
	case kinds&(kinds-1) == 0:
	case kinds&Sign != 0:
		cost += signCost
	default:
		cost += mixCost
	}
	return class, cost + SymbolCost*Cost(len(others))
}

// classOf returns the class that the writer of some fillers had in mind, and the cost of writing it.
func (l *Lexicon) classOf(fillers []word.Word) (word.Word, Cost) {
	seen := l.Symbols(fillers...)
	class, cost := l.Widen(seen)
	if l.Jumbled(fillers) {
		// Letters that stand among digits in no order are digits themselves, if some class says so.
		for _, named := range l.named {
			if len(named) < len(class) && holds(named, seen) {
				class, cost = named, SymbolCost
			}
		}
	}
	total := 0
	for _, w := range fillers {
		total += len(w)
	}
	listed := SymbolCost * Cost(len(seen))
	if 2*len(seen) <= len(class) && Cost(total)*(Log(len(class))-Log(len(seen))) > listed+listingDoubt &&
		len(fillers) > 1 {
		return seen, listed
	}
	return class, cost
}

func holds(class, symbols word.Word) bool {
	return !slices.ContainsFunc(symbols, func(s word.Symbol) bool {
		_, found := slices.BinarySearch(class, s)
		return !found
	})
}

// Jumbled reports whether the fillers, none empty, mix letters and digits in no
// steady order, as 3fa and b72 do, and 12a and 7b do not.
func (l *Lexicon) Jumbled(fillers []word.Word) bool {
	if kinds := l.Kinds(fillers...); kinds&Sign != 0 || kinds&Digit == 0 || kinds&Letter == 0 {
		return false
	}
	var firsts, lasts Kind
	fewest, most := math.MaxInt, 0
	for _, w := range fillers {
		runs := 1
		for i := 1; i < len(w); i++ {
			if (l.kinds[w[i]] == Digit) != (l.kinds[w[i-1]] == Digit) {
				runs++
			}
		}
		firsts, lasts = firsts|l.kinds[w[0]], lasts|l.kinds[w[len(w)-1]]
		fewest, most = min(fewest, runs), max(most, runs)
	}
	mixed := func(kinds Kind) bool { return kinds&Digit != 0 && kinds&Letter != 0 }
	switch {
	case mixed(firsts) && mixed(lasts):
		return true
	case fewest == most:
		return len(fillers) == 1 && most > 4 || mixed(firsts)
	}
	return most > 2
}
