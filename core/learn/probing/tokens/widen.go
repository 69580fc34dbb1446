package tokens

import (
	"cmp"
	"slices"

	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

const (
	smallLetters = "abcdefghijklmnopqrstuvwxyz"
	capitals     = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits       = "0123456789"
	hexDigits    = digits + "abcdefABCDEF"
)

// Widen returns a class that has a token, and whose other members fit in its place. It
// returns nil if the token seems to be the only one of its kind that does, as a keyword is.
func (l *Lexer) Widen(kind Kind, text word.Word, fits Test) *Class {
	if l.symbolic || len(text) == 0 {
		return nil
	}
	w := l.widening(kind, text, fits)
	switch kind {
	case Name:
		return w.name()
	case Number:
		return w.number()
	case Quoted:
		return w.recalled(w.quoted)
	case Escape:
		return w.recalled(w.escape)
	case Text:
		return w.recalled(w.free)
	}
	return nil
}

// A widening is the search for the class of one token in one place.
type widening struct {
	*Lexer
	kind    Kind
	text    word.Word
	test    Test
	answers map[string]bool
	refused []word.Word
	// letter pads what is asked about, unless single is set: then the token's quotes hold one character.
	letter word.Word
	single bool
}

func (l *Lexer) widening(kind Kind, text word.Word, test Test) *widening {
	return &widening{
		Lexer: l, kind: kind, text: text, test: test, answers: map[string]bool{text.Key(): true}, letter: l.letter,
	}
}

// fits asks, once, whether some parts in a row may stand for the token.
func (w *widening) fits(parts ...word.Word) bool {
	text := append(word.Word{}, slices.Concat(parts...)...)
	yes, asked := w.answers[text.Key()]
	if !asked {
		yes = w.test(text)
		w.answers[text.Key()] = yes
		if !yes {
			w.refused = append(w.refused, text)
		}
	}
	return yes
}

// between returns the test of a piece of the token.
func (w *widening) between(before, after word.Word) Test {
	return func(piece word.Word) bool { return w.fits(before, piece, after) }
}

// found returns the class of a part, if that has the token and more.
func (w *widening) found(name string, p part) *Class {
	if p.term == nil || ebnf.Equal(p.term, ebnf.Literal(w.text)) {
		return nil
	}
	return w.class(w.kind, name, p, w.text)
}

// recalled returns a known class whose probes fit here and whose near misses do not. Failing that, it searches.
func (w *widening) recalled(search func() *Class) *Class {
	fits := w.between(nil, nil)
	for _, c := range w.classes {
		if c.Kind == w.kind && c.Has(w.text) && all(c.Probes, fits) && !slices.ContainsFunc(c.refused, fits) {
			return c
		}
	}
	c := search()
	if c != nil && c.refused == nil {
		misses := slices.DeleteFunc(w.refused, c.Has)
		slices.SortStableFunc(misses, func(a, b word.Word) int { return cmp.Compare(len(a), len(b)) })
		c.refused = misses[:min(len(misses), maxProbes)]
	}
	return c
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(x T) bool { return !holds(x) })
}

// fitting returns the parts whose plain members fit, by halving any row of them that does not.
func fitting(parts []part, fits Test) []part {
	switch half := len(parts) / 2; {
	case len(parts) == 0 || fits(plainOf(parts)):
		return parts
	case half > 0:
		return slices.Concat(fitting(parts[:half], fits), fitting(parts[half:], fits))
	}
	return nil
}

func plainOf(parts []part) (w word.Word) {
	for _, p := range parts {
		w = append(w, p.plain...)
	}
	return w
}

func choiceOf(parts []part) *ebnf.Term {
	var terms []*ebnf.Term
	for _, p := range parts {
		terms = append(terms, p.term)
	}
	return ebnf.Choice(terms...)
}

// groups returns a part for each set of symbols that is not empty. Its first and last stand for it.
func groups(sets ...word.Word) (parts []part) {
	for _, set := range sets {
		if len(set) > 0 {
			parts = append(parts, part{term: ebnf.Class(set...), plain: slices.Compact(word.Word{set[len(set)-1], set[0]})})
		}
	}
	return parts
}

// widths returns the words that have as many of some symbols as fit. A word of width own does, and spelt makes one.
// Those of up to longest symbols are tried.
func widths(symbols word.Word, own, longest int, spelt func(width int) word.Word, fits Test) part {
	const beyond = 11 // no customary width, nor a multiple of one
	p := part{plain: spelt(own)}
	if long := spelt(max(own+1, beyond)); fits(long) {
		least := 1
		for least < own && (least > longest || !fits(spelt(least))) {
			least++
		}
		p.term, p.probes = many(symbols, least), []word.Word{long, spelt(least)}
		return p
	}
	var terms []*ebnf.Term
	var fit []int
	for width := 1; width <= max(own, longest); width++ {
		if width == own || width <= longest && fits(spelt(width)) {
			fit = append(fit, width)
		}
	}
	for from, to := 0, 1; from < len(fit); to++ {
		if to == len(fit) || fit[to] > fit[to-1]+1 {
			terms, from = append(terms, ebnf.Repeat(ebnf.Class(symbols...), fit[from], fit[to-1])), to
		}
	}
	p.term = ebnf.Choice(terms...)
	p.probes = []word.Word{spelt(fit[len(fit)-1]), spelt(fit[0])}
	if len(terms) == 1 && len(fit) > 3 {
		return p
	}
	p.probes = append(p.probes, spelt(fit[len(fit)/2]))
	return p
}

// cycled returns the function that repeats a word to a given width.
func cycled(w word.Word) func(int) word.Word {
	return func(width int) word.Word { return slices.Repeat(w, width/len(w)+1)[:width:width] }
}
