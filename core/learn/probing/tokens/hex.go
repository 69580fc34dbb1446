package tokens

import (
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/word"
)

func isHex(r rune) bool { return strings.ContainsRune(hexDigits, r) }

// hexes says where a word of hex digits is a number, though it may look like a name.
type hexes struct {
	hexMarks word.Word // beside one of these signs, as in #c0ffee and fe80::1
	bareHex  bool      // anywhere, if it has a digit and a letter
}

// hexWord returns the end of the word at a place if it is all hex digits, else 0, and whether it has both sorts.
func (l *Lexer) hexWord(w word.Word, at int) (end int, mixed bool) {
	if end = l.skip(w, at, isHex); end == at || isWord(l.at(w, end)) || isWord(l.at(w, at-1)) {
		return 0, false
	}
	return end, l.skip(w, at, isDigit) < end && l.skip(w, at, isLetter) < end
}

// skipHex returns the end of the hex number that starts at a place, or 0 if none does.
func (l *Lexer) skipHex(w word.Word, at int) int {
	if l.hexMarks == nil && !l.bareHex {
		return 0
	}
	end, mixed := l.hexWord(w, at)
	marked := func(i int) bool { return i >= 0 && i < len(w) && slices.Contains(l.hexMarks, w[i]) }
	if end > 0 && (l.bareHex && mixed || marked(at-1) || marked(end)) {
		return end
	}
	return 0
}

// findHexes asks of words that mix digits and the letters a to f whether those letters fit there, and no others.
func (l *Lexer) findHexes(ask Test) {
	if !l.spells("9fq") {
		return
	}
	tried := map[rune]bool{} // by the character before the word
	for i, w := range l.seeds {
		for _, t := range l.cutOf(i) {
			end, mixed := l.hexWord(w, t.From)
			mark := l.at(w, t.From-1)
			if mark <= ' ' {
				mark = ' '
			}
			if t.Kind != Name && t.Kind != Number || !mixed || tried[mark] || len(tried) > 2*maxTrials {
				continue
			}
			tried[mark] = true
			fits := func(text string) bool { return ask(site{w, t.From, end}.with(cycled(l.spell(text))(end - t.From))) }
			switch {
			case !fits("9f") || fits("qf") || !fits("f"):
			case mark == ' ':
				l.bareHex = true
			default:
				l.hexMarks = append(l.hexMarks, w[t.From-1])
			}
		}
	}
	l.cuts = nil
}

// radix returns the digits that the prefix of a number calls for, as 0x does, or "" if it has none.
func (l *Lexer) radix(w word.Word, at int) string {
	set := map[rune]string{'x': hexDigits, 'o': digits[:8], 'b': digits[:2]}[l.at(w, at+1)|0x20]
	if l.at(w, at) != '0' || !strings.ContainsRune(set, l.at(w, at+2)) {
		return ""
	}
	return set
}

// hex widens what follows a prefix of the token to hex digits, in each case and width that fits.
func (w *widening) hex(prefix int) *Class {
	fits, own := w.between(w.text[:prefix], nil), len(w.text)-prefix
	symbols, sample := w.spell(digits), word.Word{}
	for _, group := range []word.Word{w.spell("fedcba"), w.spell("FEDCBA")} {
		if len(group) > 0 && fits(cycled(group[:1])(own)) {
			symbols, sample = append(symbols, group...), append(sample, group[0])
		}
	}
	// Where any letters fit, those of a hex number were taken for a name.
	if len(sample) == 0 || prefix == 0 && fits(cycled(w.like(sample[0]))(own)) {
		return nil
	}
	return w.digitsAfter(prefix, "hex", symbols, append(sample, w.spell("9")...))
}

// digitsAfter returns the class of a prefix of the token and some digits, for all of which a sample stands.
func (w *widening) digitsAfter(prefix int, name string, symbols, sample word.Word) *Class {
	const longest = 8
	fits, own := w.between(w.text[:prefix], nil), len(w.text)-prefix
	if len(sample) == 0 || !fits(cycled(sample)(own)) {
		return nil
	}
	return w.found(name, joined(literal(w.text[:prefix]), widths(symbols, own, longest, cycled(sample), fits)))
}

// prefixed returns the class of a number such as 0x1F or 0b101, whose digits are those of a set.
func (w *widening) prefixed(set string) *Class {
	if set == hexDigits {
		return w.hex(len("0x"))
	}
	return w.digitsAfter(len("0b"), "digits", w.spell(set), w.spell(set[len(set)-1:]+"0"))
}
