package tokens

import (
	"slices"

	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// findEscapes asks whether a backslash outside strings takes one character, as in \d, or a whole name, as in \alpha.
// It takes one if the seeds have a sign after it, or if its first letter will do without the others and with others.
func (l *Lexer) findEscapes(ask Test) {
	for i, w := range l.seeds {
		cut := l.cutOf(i)
		for k, t := range cut[:len(cut)-1] {
			next := cut[k+1]
			if t.Kind != Sign || l.runes[w[t.From]] != '\\' || next.Gap != None || next.Kind == End {
				continue
			}
			rest := site{w, next.From + 1, next.To}
			if next.Kind != Name || ask(rest.with()) && ask(rest.with(slices.Repeat(l.letter, 3))) {
				l.backslashes, l.cuts = true, nil
			}
			return
		}
	}
}

// backslashAt reports whether a backslash and one character are a token at a place.
func (l *Lexer) backslashAt(w word.Word, at int) bool {
	return l.backslashes && l.at(w, at) == '\\' && l.at(w, at+1) > ' '
}

// EndsWord reports whether a name or a number would run into the end of a text.
func (l *Lexer) EndsWord(w word.Word) bool {
	return len(w) > 0 && l.InWord(w[len(w)-1]) && !l.backslashAt(w, len(w)-2)
}

// escape finds the characters that may follow the backslash.
func (w *widening) escape() *Class {
	var signs, letters []part
	for s := range word.Symbol(len(w.runes)) {
		p := part{term: ebnf.Class(s), plain: word.Word{w.text[0], s}}
		if r := w.runes[s]; isLetter(r) && r <= 'z' {
			letters = append(letters, p)
		} else if !isWord(r) && ' ' < r && r <= '~' {
			signs = append(signs, p)
		}
	}
	fits := w.between(nil, nil)
	parts := slices.Concat(fitting(signs, fits), fitting(letters, fits),
		[]part{{term: ebnf.Class(w.text[1]), plain: w.text}})
	return w.found("escape", part{
		term:  ebnf.Sequence(ebnf.Class(w.text[0]), choiceOf(parts)),
		plain: w.text, probes: []word.Word{parts[0].plain, parts[max(0, len(parts)-2)].plain},
	})
}
