package tokens

import (
	"slices"

	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// A numeral holds the ends of the parts of a decimal number. A part that is absent ends where the one before it does.
type numeral struct{ whole, fraction, exponent int }

// numeralAt reads digits, which may be grouped by _, with their fraction and exponent. In a dotted run such
// as 10.0.0.1 no dot starts a fraction.
func (l *Lexer) numeralAt(w word.Word, at int) numeral {
	end := l.skip(w, at, isDigit)
	for l.at(w, end) == '_' && isDigit(l.at(w, end+1)) {
		end = l.skip(w, end+1, isDigit)
	}
	n := numeral{end, end, end}
	if l.at(w, end) == '.' && isDigit(l.at(w, end+1)) && (l.at(w, at-1) != '.' || !isWord(l.at(w, at-2))) {
		if end = l.skip(w, end+1, isDigit); l.at(w, end) != '.' || !isWord(l.at(w, end+1)) {
			n.fraction, n.exponent = end, end
		}
	}
	if end = n.fraction + 1; l.at(w, n.fraction)|0x20 == 'e' {
		if l.at(w, end) == '+' || l.at(w, end) == '-' {
			end++
		}
		if to := l.skip(w, end, isDigit); to > end && !isLetter(l.at(w, to)) {
			n.exponent = to
		}
	}
	return n
}

// skipNumber takes a numeral, and leaves a unit to be a token of its own. A prefix, as in 0x1F, is no unit.
func (l *Lexer) skipNumber(w word.Word, at int) int {
	digits := l.skip(w, at, isDigit)
	if end := l.numeralAt(w, at).exponent; end > digits {
		return end
	}
	if l.radix(w, at) != "" {
		return l.skip(w, digits, isWord)
	}
	return digits
}

// numerals says which parts the numbers of the seeds have.
type numerals struct {
	groups, fractions, exponents bool
	// minus is set if a minus touches the token after it. It is then a token itself, and no number has it.
	minus bool
}

func (l *Lexer) findNumerals() {
	for i, w := range l.seeds {
		cut := l.cutOf(i)
		for k, t := range cut {
			l.minus = l.minus || t.Kind == Sign && l.at(w, t.To-1) == '-' && cut[k+1].Gap == None
			if t.Kind != Number {
				continue
			}
			if n := l.numeralAt(w, t.From); n.exponent == t.To {
				l.groups = l.groups || n.whole > l.skip(w, t.From, isDigit)
				l.fractions = l.fractions || n.fraction > n.whole
				l.exponents = l.exponents || n.exponent > n.fraction
			}
		}
	}
}

func (w *widening) number() *Class {
	n := w.numeralAt(w.text, 0)
	if end, _ := w.hexWord(w.text, 0); end > 0 && (w.hexMarks != nil || w.bareHex) {
		if c := w.hex(0); c != nil {
			return c
		}
	}
	if set := w.radix(w.text, 0); set != "" {
		return w.prefixed(set)
	}
	if n.whole == 0 || n.exponent < len(w.text) || !isDigit(w.runes[w.text[0]]) {
		return nil
	}
	// Whole numbers are tried alone if they may be, since a fraction can excuse a leading zero.
	own, rest := w.text[:n.whole], w.text[n.whole:]
	if w.fits(own) {
		rest = nil
	}
	fits := w.between(nil, rest)
	whole, free := w.unbounded(own, fits)
	if !free {
		whole = w.bounded(own, fits)
	}
	if free && !w.minus {
		whole = w.signed(whole, fits)
	}
	name, parts, head := "integer", []part{whole}, whole.plain
	if free && (w.fractions || w.takesFraction(head)) || n.fraction > n.whole {
		if p, ok := w.fraction(head, w.text[n.whole:n.fraction], w.text[n.fraction:]); ok {
			name, parts, head = "number", append(parts, p), slices.Concat(head, p.plain)
		}
	}
	if free && (w.exponents || len(parts) > 1) || n.exponent > n.fraction {
		if p, ok := w.exponent(head, w.text[n.fraction:]); ok {
			name, parts = "number", append(parts, p)
		}
	}
	return w.found(name, joined(parts...))
}

// unbounded returns the whole numbers, and whether they fit: one of many digits, one of one, and own's width in nines.
func (w *widening) unbounded(own word.Word, test Test) (part, bool) {
	fits := func(parts ...word.Word) bool { return test(slices.Concat(parts...)) }
	all, zero := w.spell(digits), w.spell("0")
	nonzero := all[len(zero):]
	if len(nonzero) == 0 {
		return part{}, false
	}
	long, plain := cycled(slices.Concat(nonzero, zero))(len(digits)), nonzero[len(nonzero)/2:][:1]
	if !fits(long) || !fits(plain) || len(own) > 1 && !fits(cycled(all[len(all)-1:])(len(own))) {
		return part{}, false
	}
	p, tail := part{plain: plain, probes: []word.Word{long, plain}}, many(all, 0)
	if bar := w.spell("_"); w.groups && fits(long, bar, long[:1]) {
		tail = ebnf.Repeat(ebnf.Sequence(ebnf.Repeat(ebnf.Literal(bar), 0, 1), ebnf.Class(all...)), 0, ebnf.Unbounded)
		p.probes[0] = slices.Concat(long, bar, long[:1])
	}
	// A leading zero goes before a nine, which an octal number may not have.
	switch padded := slices.Concat(zero, all[len(all)-1:]); {
	case len(zero) > 0 && fits(padded) && fits(zero):
		p.term, p.probes = ebnf.Sequence(ebnf.Class(all...), tail), []word.Word{p.probes[0], padded, zero}
	case len(zero) > 0 && fits(zero):
		p.term, p.probes[1] = ebnf.Choice(ebnf.Literal(zero), ebnf.Sequence(ebnf.Class(nonzero...), tail)), zero
	default:
		p.term = ebnf.Sequence(ebnf.Class(nonzero...), tail)
	}
	return p, len(own) == 1 || w.runes[own[0]] != '0' || len(p.probes) == maxProbes
}

// signed lets whole numbers have a minus, if one fits and is no operator. Some languages have no -0.
func (w *widening) signed(whole part, fits Test) part {
	minus, all := w.spell("-"), w.spell(digits)
	negative := slices.Concat(minus, whole.probes[0])
	if !w.spells("-"+digits) || !fits(negative) || w.spells(" ") && fits(slices.Concat(w.spell("- "), whole.plain)) {
		return whole
	}
	if fits(w.spell("-0")) {
		whole.term = ebnf.Sequence(ebnf.Repeat(ebnf.Literal(minus), 0, 1), whole.term)
	} else {
		whole.term = ebnf.Choice(whole.term, ebnf.Sequence(ebnf.Literal(minus), ebnf.Class(all[1:]...), many(all, 0)))
	}
	whole.probes[0] = negative
	return whole
}

// takesFraction reports whether a dot and a digit may follow a whole number, but not twice as in a dotted run.
func (w *widening) takesFraction(whole word.Word) bool {
	tenths := w.spell(".9")
	return w.spells(".9") && w.fits(whole, tenths) && !w.fits(whole, tenths, tenths)
}

// optional lets a part be left out, if the token has none or fits without it.
func (w *widening) optional(p part, head, own, rest word.Word) part {
	if p.plain = own; len(own) == 0 || w.fits(head, rest) {
		p.term, p.plain = ebnf.Repeat(p.term, 0, 1), nil
	}
	return p
}

func (w *widening) fraction(head, own, rest word.Word) (part, bool) {
	dot, all := w.spell("."), w.spell(digits)
	fits, spelt, width := w.between(slices.Concat(head, dot), rest), cycled(slices.Concat(all[len(all)-1:], all)), 1
	if len(own) > 0 {
		width = len(own) - 1
	}
	if !fits(spelt(width)) {
		return literal(own), len(own) > 0
	}
	const longest = 6
	return w.optional(joined(literal(dot), widths(all, width, longest, spelt, fits)), head, own, rest), true
}

func (w *widening) exponent(head, own word.Word) (part, bool) {
	// A sign goes with the first try, since 7e2 may be two tokens, or a hex number.
	mark, power := w.spell("e"), w.spell("2")
	if len(own) > 0 {
		mark = own[:1]
	}
	fits := func(parts ...word.Word) bool { return w.fits(head, slices.Concat(parts...), power) }
	if len(mark) == 0 || len(power) == 0 || len(own) == 0 && (!fits(mark) || fits(w.spell("q"))) {
		return part{}, false
	}
	marks, signs := mark, word.Word{}
	other := w.spell(string(w.runes[mark[0]] ^ 0x20))
	if len(other) > 0 && fits(other, w.spell("+")) {
		marks, signs = slices.Concat(mark, other), w.spell("+")
	} else if fits(mark, w.spell("+")) {
		signs = w.spell("+")
	}
	if len(signs) > 0 || fits(mark, w.spell("-")) {
		signs = append(signs, w.spell("-")...)
	}
	slices.Sort(marks)
	sign := ebnf.Choice(ebnf.Sequence(), ebnf.Class(signs...))
	p := part{
		term: ebnf.Sequence(ebnf.Class(marks...), sign, many(w.spell(digits), 1)),
		probes: []word.Word{
			slices.Concat(marks[:1], signs[:min(1, len(signs))], power), slices.Concat(marks[len(marks)-1:], power),
		},
	}
	return w.optional(p, head, own, nil), true
}
