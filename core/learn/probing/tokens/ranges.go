package tokens

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// customaryBounds lists the numbers at which ranges often end. They are tried before a range is bisected.
var customaryBounds = []int{
	1, 7, 9, 12, 23, 28, 29, 30, 31, 32, 59, 63, 99, 100, 127, 128, 255, 999, 9999, 32767, 65535, 99999, 999999,
}

// maxWidth is the most digits that a range may have, so that its numbers fit in 32 bits.
const maxWidth = 9

// bounded returns the range of numbers that fit where own does, in the widths that do. If those that
// fit are no range, it returns own.
func (w *widening) bounded(own word.Word, fits Test) part {
	value, err := strconv.Atoi(w.alphabet.Plain(own))
	if err != nil || len(own) > maxWidth || !w.spells(digits) {
		return w.fixed(own, fits)
	}
	width, small := len(own), min(value, 9)
	padded := width > len(strconv.Itoa(value))
	has := func(n int) bool { return fits(w.decimal(n, 1)) }
	if width > 1 && !has(small) &&
		(padded || fits(w.decimal(small, width)) || !has(power(width-1)-1) && !has(power(width))) {
		return w.fixed(own, fits)
	}
	least, most, ok := w.span(value, power(maxWidth)-1, has)
	if !ok {
		return literal(own)
	}
	p := part{
		term: w.unpadded(least, most), plain: w.decimal(least+(most-least)/3, 1),
		probes: []word.Word{w.decimal(most, 1), w.decimal(least, 1)},
	}
	// Leading zeros may fill any width up to that of the largest number, or be as many as one likes.
	widest := max(len(strconv.Itoa(most)), width)
	switch zeros := w.decimal(least, widest+2); {
	case !padded && !fits(w.decimal(least, len(strconv.Itoa(least))+1)):
	case fits(zeros):
		p.term, p.probes = ebnf.Sequence(many(w.spell("0"), 0), p.term), append(p.probes, zeros)
	case fits(w.decimal(least, widest)):
		for k := 2; k <= widest; k++ {
			p.term = ebnf.Choice(p.term, w.inWidth(least, min(most, power(k)-1), k))
		}
		if least == 0 && most == power(widest)-1 {
			p.term = ebnf.Repeat(ebnf.Class(w.spell(digits)...), 1, widest)
		}
		p.probes = append(p.probes, w.decimal(least, widest))
	}
	return p
}

// fixed returns the numbers of own's width that fit. They may be fields side by side, as in 20240131.
func (w *widening) fixed(own word.Word, fits Test) part {
	width := len(own)
	value, err := strconv.Atoi(w.alphabet.Plain(own))
	if err != nil || width > maxWidth || !w.spells(digits) {
		all := w.spell(digits)
		probes := []word.Word{cycled(all[len(all)-1:])(width), cycled(all)(width)}
		if !fits(probes[0]) || !fits(probes[1]) {
			return literal(own)
		}
		return part{exactly(all, width), own, probes}
	}
	has := func(n int) bool { return n >= 0 && fits(w.decimal(n, width)) }
	if hundreds := value / 100 * 100; width > 2 && width%2 == 0 && !has(hundreds+99) && !has(hundreds-1) {
		head, tail := own[:width-2], own[width-2:]
		return joined(
			w.fixed(head, func(x word.Word) bool { return fits(slices.Concat(x, tail)) }),
			w.fixed(tail, func(x word.Word) bool { return fits(slices.Concat(head, x)) }))
	}
	least, most, ok := w.span(value, power(width)-1, has)
	if !ok {
		return literal(own)
	}
	return part{
		term: w.inWidth(least, most, width), plain: w.decimal(least+(most-least)/3, width),
		probes: []word.Word{w.decimal(most, width), w.decimal(least, width)},
	}
}

// span returns the range around a value in which numbers up to a limit fit, and whether some inside it do too.
func (w *widening) span(value, limit int, has func(int) bool) (least, most int, ok bool) {
	// The ends lie in good..bad-1 and in low+1..least.
	good, bad := value, limit+1
	try := func(n int) bool {
		if good < n && n < bad {
			if has(n) {
				good = n
			} else {
				bad = n
			}
		}
		return n == good
	}
	for _, n := range w.bounds[:min(len(w.bounds), maxTrials)] {
		if try(n) {
			try(n + 1)
		}
	}
	for {
		open := slices.DeleteFunc(slices.Clone(customaryBounds), func(n int) bool { return n <= good || n >= bad })
		if len(open) == 0 {
			break
		}
		try(open[len(open)/2])
	}
	for try(good + 1); good+1 < bad; {
		try(good + (bad-good)/2)
	}

	low := -1
	least = value
	lower := func(n int) {
		if low < n && n < least {
			if has(n) {
				least = n
			} else {
				low = n
			}
		}
	}
	round := power(len(strconv.Itoa(value)) - 1)
	for _, n := range []int{0, 1, value - 1, round, round - 1} {
		lower(n)
	}
	for low+1 < least {
		lower(low + (least-low)/2)
	}
	third := least + (good-least)/3
	if least == good || !has(third) || !has(min(good, third+(good-least)/3+1)) {
		return 0, 0, false
	}
	w.bounds = slices.Insert(slices.DeleteFunc(w.bounds, func(n int) bool { return n == good }), 0, good)
	return least, good, true
}

func power(digits int) int {
	n := 1
	for range digits {
		n *= 10
	}
	return n
}

// decimal spells a number, with zeros before it to fill a width.
func (l *Lexer) decimal(n, width int) word.Word { return l.spell(fmt.Sprintf("%0*d", width, n)) }

// unpadded returns the term of the numbers from least to most, with no leading zero.
func (l *Lexer) unpadded(least, most int) *ebnf.Term {
	var terms []*ebnf.Term
	for least <= most {
		width := len(strconv.Itoa(least))
		terms, least = append(terms, l.inWidth(least, min(most, power(width)-1), width)), power(width)
	}
	return ebnf.Choice(terms...)
}

// inWidth returns the term of the numbers from least to most, in so many digits.
func (l *Lexer) inWidth(least, most, width int) *ebnf.Term {
	switch {
	case least > most:
		return ebnf.Class()
	case width == 0:
		return ebnf.Sequence()
	}
	// First digits are grouped by the range that may follow them: there are at most three such.
	var terms []*ebnf.Term
	unit := power(width - 1)
	for least <= most {
		first, last, top := least/unit, least/unit, min(most-least/unit*unit, unit-1)
		if least%unit == 0 && top == unit-1 {
			last = (most+1)/unit - 1
		}
		head := ebnf.Class(l.spell(digits[first : last+1])...)
		terms = append(terms, ebnf.Sequence(head, l.inWidth(least%unit, top, width-1)))
		least = (last + 1) * unit
	}
	return ebnf.Choice(terms...)
}
