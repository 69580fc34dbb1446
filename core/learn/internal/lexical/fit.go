package lexical

import (
	"slices"

	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// Plenty is how often a thing must be seen, with nothing beyond it, to be taken
// for a limit. It is more than anyone types.
const Plenty = 20

// A Fit is what may fill a slot: one of a few constants, or a run of a class.
type Fit struct {
	// Constants, if not nil, lists all that may. The other fields then describe the run that would replace them.
	Constants []word.Word
	Class     word.Word
	// Head, if not nil, is the narrower class of the first symbol.
	Head word.Word
	// Min and Max bound the width, and Widths, if not nil, lists the only ones between them.
	Min, Max int
	Widths   []int
	// Model is the cost of writing the fit, and Data that of the fillers given the fit.
	Model, Data Cost
}

// Term returns the fit as an expression.
func (f Fit) Term() *ebnf.Term {
	var choices []*ebnf.Term
	switch {
	case f.Constants != nil:
		for _, w := range f.Constants {
			choices = append(choices, ebnf.Literal(w))
		}
	case f.Widths != nil:
		for _, n := range f.Widths {
			choices = append(choices, f.run(n, n))
		}
	default:
		return f.run(f.Min, f.Max)
	}
	return ebnf.Choice(choices...)
}

func (f Fit) run(least, most int) *ebnf.Term {
	if f.Head == nil {
		return ebnf.Repeat(ebnf.Class(f.Class...), least, most)
	}
	if most != ebnf.Unbounded {
		most--
	}
	return ebnf.Sequence(ebnf.Class(f.Head...), ebnf.Repeat(ebnf.Class(f.Class...), least-1, most))
}

// Opened returns the fit with no constants and any width.
func (f Fit) Opened() Fit {
	f.Constants, f.Widths, f.Min, f.Max = nil, nil, 1, ebnf.Unbounded
	return f
}

// Open returns the widest fit that a person could mean by some fillers, none empty:
// any number, any letter if each is one letter, and otherwise any word.
func (l *Lexicon) Open(fillers []word.Word) Fit {
	f := Fit{}.Opened()
	f.Class, f.Model = l.Widen(l.Symbols(fillers...))
	if widths := Widths(fillers); widths[len(widths)-1] == 1 && l.Kinds(fillers...) != Digit {
		f.Max = 1
	}
	f.Data = f.dataCost(fillers)
	return f
}

// Fit returns what a person means who shows the fillers of one slot.
// Each comes from a place of its own, so that a repeat is evidence. The same width
// every time means that width, and widths that differ mean any.
func (l *Lexicon) Fit(slot Slot) Fit {
	fillers := slot.Fillers
	var f Fit
	if slot.Peers == nil {
		f.Class, f.Model = l.classOf(fillers)
	} else {
		f.Class, f.Model = l.classOf(slot.Peers)
	}
	kinds := l.Kinds(f.Class)
	f.fitWidths(fillers, kinds)
	f.Data = f.dataCost(fillers)
	if f.Max == ebnf.Unbounded && len(fillers) > 2 && kinds&Digit != 0 {
		f.Head = l.headOf(fillers, f.Class)
	}
	constants, once := Tally(fillers)
	model, data := -2*Bit, Cost(len(fillers))*Log(len(constants))
	for _, w := range constants {
		model += SymbolCost*Cost(len(w)) + 2*Bit
	}
	if slot.Peers == nil && l.areConstants(constants, len(fillers), once, f.Model+f.Data-model-data) {
		f.Constants, f.Model, f.Data = constants, model, data
	} else if repeats := len(fillers) - len(constants); repeats > 0 && kinds != Digit {
		// A filler that comes again is named and not spelled, or every repeat would pay for a case of its own.
		f.Data = min(f.Data, f.dataCost(constants)+Cost(repeats)*Log(2*len(constants)))
	}
	return f
}

func (f *Fit) fitWidths(fillers []word.Word, kinds Kind) {
	widths := Widths(fillers)
	f.Min, f.Max = widths[0], widths[len(widths)-1]
	short, long := countWidth(fillers, f.Min), countWidth(fillers, f.Max)
	// Two widths far apart are two forms. Words and amounts have such gaps by chance.
	twoForms := len(widths) == 2 && f.Min > 2 && f.Max > f.Min+1 && kinds&Digit != 0 &&
		(kinds != Digit && len(fillers) > 3 || f.Min > 4 && min(short, long) > 1 || min(short, long) > 3)
	switch {
	case f.Max == 1:
	case f.Min == f.Max:
		f.Model += 3 * Bit
	case twoForms:
		f.Widths = widths
		f.Model += 8 * Bit
	default:
		if kinds != Sign && len(f.Class) > 1 && (short < Plenty || kinds&Small != 0) {
			f.Min = 1
		}
		if long < Plenty || kinds&(Small|Sign) != 0 {
			f.Max = ebnf.Unbounded
		}
		f.Model += 2 * Bit
	}
}

func (f Fit) dataCost(fillers []word.Word) Cost {
	total, shortest, longest := 0, len(fillers[0]), 0
	for _, w := range fillers {
		total, shortest, longest = total+len(w), min(shortest, len(w)), max(longest, len(w))
	}
	var width Cost
	switch {
	case f.Widths != nil:
		width = Log(len(f.Widths))
	case f.Min != f.Max && len(f.Class) > 16: // Words differ in length as a matter of course.
		width = 2 * Bit
	case f.Min != f.Max:
		width = Bit + Log(longest-shortest+1)
	}
	return Cost(total)*Log(len(f.Class)) + Cost(len(fillers))*width
}

// headOf returns the class without its digits, if no filler begins with one: names may hold digits, but not first.
func (l *Lexicon) headOf(fillers []word.Word, class word.Word) word.Word {
	isDigit := func(s word.Symbol) bool { return l.kinds[s] == Digit }
	if slices.ContainsFunc(fillers, func(w word.Word) bool { return isDigit(w[0]) }) {
		return nil
	}
	// Hex digits, which are not the whole of their families, are all alike.
	if wide, _ := l.Widen(class); len(wide) > len(class) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(class), isDigit)
}

// areConstants reports whether n fillers show all that a slot takes. By Good and Turing's
// estimate, the next is new as often as a filler was seen just once.
func (l *Lexicon) areConstants(constants []word.Word, n, once int, saving Cost) bool {
	kinds, d := l.Kinds(constants...), len(constants)
	switch {
	case kinds == Sign:
		return d == 1 || saving > 0
	case kinds&Sign != 0:
		return d == 1 && n > 1 && kinds&Digit == 0
	case d == 1 && kinds == Digit:
		return n > 3
	case d == 1:
		return n > 1
	case saving <= 0 || d > Plenty:
		return false
	case kinds&Digit != 0:
		return once == 0 && n >= Plenty*d && 2*d <= 10*len(constants[0])
	case kinds&Small == 0 || isVariant(constants):
		return 4*once <= n
	}
	return 8*once <= n
}

// isVariant reports whether each word, shortest first, holds the one before it, as https does http.
func isVariant(words []word.Word) bool {
	for i, w := range words[1:] {
		if n := len(words[i]); !slices.Equal(w[:n], words[i]) && !slices.Equal(w[len(w)-n:], words[i]) {
			return false
		}
	}
	return true
}

// Tally returns the distinct words, shortest first, and how many of them occur once.
func Tally(words []word.Word) (distinct []word.Word, once int) {
	distinct = slices.Clone(words)
	slices.SortFunc(distinct, word.Compare)
	for i, w := range distinct {
		if (i == 0 || !slices.Equal(w, distinct[i-1])) && (i+1 == len(distinct) || !slices.Equal(w, distinct[i+1])) {
			once++
		}
	}
	return slices.CompactFunc(distinct, slices.Equal), once
}

// Widths returns the distinct lengths of some words, in order.
func Widths(words []word.Word) []int {
	widths := make([]int, len(words))
	for i, w := range words {
		widths[i] = len(w)
	}
	slices.Sort(widths)
	return slices.Compact(widths)
}

func countWidth(words []word.Word, width int) (n int) {
	for _, w := range words {
		if len(w) == width {
			n++
		}
	}
	return n
}
