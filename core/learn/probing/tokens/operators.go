package tokens

import (
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/word"
)

// customary lists the operators that people write with several signs, a longer one before its prefixes.
var customary = strings.Fields(`=== !== <=> <<= >>= **= //= ::= ... --> <->
	<= >= == != <> && || ** // << >> ++ -- += -= *= /= %= ^= &= |= := -> => <- :: .. =~ !~ ~= ?? |> :- /\ \/`)

const unpaired = "+-*/%^<>=&|!~?:.,;@#$\\"

// Operators returns the signs that may be tried in the place of another: single ones, then those of several characters.
func (l *Lexer) Operators() []word.Word {
	var all []word.Word
	for _, text := range append(strings.Split(unpaired, ""), customary...) {
		if w := l.spell(text); len(w) == len(text) && l.isSign(w) {
			all = append(all, w)
		}
	}
	return all
}

// isSign reports whether some symbols are one sign, and start no comment.
func (l *Lexer) isSign(w word.Word) bool {
	e, _ := l.enclosureAt(w, 0)
	return e == nil && l.skipSign(w, 0) == len(w)
}

// skipSign returns the end of the sign that starts at a place.
func (l *Lexer) skipSign(w word.Word, at int) int {
	if at+1 < len(w) && !l.InWord(w[at+1]) && l.fields[signMark(w[at])] == nil {
		for _, op := range l.operators {
			if startsWith(w[at:], op) {
				return at + len(op)
			}
		}
	}
	return at + 1
}

// findOperators decides which customary operators are one token. Those of the seeds are asked about. Any other
// is one, unless it ends with a sign that may follow another, as the minus of a--b does.
func (l *Lexer) findOperators(ask Test) {
	for _, text := range customary {
		if op := l.spell(text); len(op) == len(text) {
			l.operators = append(l.operators, op)
		}
	}
	whole := map[string]bool{}
	var singles, leading word.Word
	for again := true; again; {
		again, singles, leading = false, nil, nil
		var longer []site
		for _, w := range l.seeds {
			cut := l.Cut(w)
			for i, t := range cut {
				switch {
				case t.Kind != Sign:
				case t.To > t.From+1:
					longer = append(longer, site{w, t.From, t.To})
				case strings.ContainsRune(unpaired, l.runes[w[t.From]]):
					singles = append(singles, w[t.From])
					if p := cut[i-1]; p.Kind == Begin || p.Kind == Sign && !strings.ContainsRune(")]}", l.runes[w[p.From]]) {
						leading = append(leading, w[t.From])
					}
				}
			}
		}
		for _, s := range longer {
			if _, asked := whole[s.text().Key()]; !asked {
				whole[s.text().Key()] = l.isOperator(s, singles, ask)
				again = again || !whole[s.text().Key()]
			}
		}
		l.operators = slices.DeleteFunc(l.operators, func(op word.Word) bool {
			one, asked := whole[op.Key()]
			return asked && !one
		})
	}
	l.operators = slices.DeleteFunc(l.operators, func(op word.Word) bool {
		return !whole[op.Key()] && slices.Contains(leading, op[len(op)-1])
	})
	l.cuts = nil
}

// isOperator reports whether some signs are one token: no space may part them. Where no space may stand
// before them either, they are one unless the last may also follow some sign with which it makes no operator.
func (l *Lexer) isOperator(s site, singles word.Word, ask Test) bool {
	op, space := s.text(), l.spell(" ")
	first, last := op[:len(op)-1], op[len(op)-1:]
	if len(space) > 0 {
		if ask(s.with(first, space, last)) {
			return false
		}
		if s.from > 0 && s.seed[s.from-1] == space[0] || ask(s.with(space, op)) {
			return true
		}
	}
	for _, other := range l.spell("*/+,") {
		pair := word.Word{other, last[0]}
		if slices.Contains(singles, other) && l.skipSign(pair, 0) == 1 && other != op[0] {
			return !ask(s.with(pair))
		}
	}
	return true
}
