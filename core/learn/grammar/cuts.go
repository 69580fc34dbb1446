package grammar

// Which levels a sample is tried at.

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/learn/internal/lexical"
	"github.com/gramfold/gramfold/core/word"
)

// single marks the class of a piece that is one symbol, and not a run.
const single lexical.Kind = 1 << 7

// maxPlain is the most letters, or digits, that stand for themselves among signs, as in 01#10. Whoever types more
// means any of them.
const maxPlain = 2

// maxTextbook is the most symbols that are taken for a textbook's alphabet when some are signs.
const maxTextbook = 4

// A cutter cuts the words of one sample.
type cutter struct {
	*lexical.Lexicon
	quotes    word.Word      // those that come in pairs in every example
	seen      map[string]int // by run of letters, how often it occurs
	lone      word.Word      // the letters that stand alone
	long      lexical.Kind   // the kinds that have runs of several symbols
	operators []word.Word
	markup    word.Word // the brackets that begin a closing tag in some example
}

// levels returns the distinct levels that suit some words, the coarsest first. grain is the value of the option.
func levels(lexicon *lexical.Lexicon, words []word.Word, grain string) (levels []*level) {
	c := newCutter(lexicon, words)
	if !lexicon.Alphabet().Graphemes() {
		grain = bySymbol // Words are tokens already.
	}
	symbols := lexicon.Symbols(words...)
	count := func(kind lexical.Kind) (n int) {
		for _, s := range symbols {
			if lexicon.Kind(s)&kind != 0 {
				n++
			}
		}
		return n
	}
	signs, digits, letters := count(lexical.Sign), count(lexical.Digit), count(lexical.Letter)
	var cuts []func(word.Word) []piece
	if grain == byRun || grain == byAny && (signs > 0 || digits > maxPlain) {
		names := c.runs(noKeyword)
		cuts = append(cuts,
			names,
			c.runs(func(run word.Word) bool { return len(run) > 1 && c.seen[run.Key()] > 1 }),
			c.runs(func(run word.Word) bool { return len(run) > 1 }),
			c.runs(func(run word.Word) bool { return len(run) > 1 || len(c.lone) <= maxPlain }),
			c.apart(names, lexical.Letter),
			c.apart(names, lexical.Letter|lexical.Digit))
	}
	isPlain := digits <= maxPlain && c.markup == nil && (letters <= maxPlain || letters <= maxTextbook && c.long != 0)
	if grain == bySymbol || grain == byAny && (signs == 0 || isPlain) {
		cuts = append(cuts, c.symbols)
	}
	prices := &everyday
	isTextbook := len(symbols) <= maxTextbook && signs <= maxPlain || signs == 0 && digits <= maxPlain
	if isTextbook && lexicon.Alphabet().Graphemes() {
		prices = &textbook
	}
	for _, cut := range cuts {
		l := newLevel(prices, lexicon, words, cut)
		if l != nil && !slices.ContainsFunc(levels, l.sameAs) {
			levels = append(levels, l)
		}
	}
	return levels
}

func (l *level) sameAs(other *level) bool {
	sameTerm := func(a, b token) bool { return a.term.Hash() == b.term.Hash() }
	return slices.EqualFunc(l.tokens[1:], other.tokens[1:], sameTerm) &&
		slices.EqualFunc(stringsOf(l.examples), stringsOf(other.examples), slices.Equal)
}

func newCutter(lexicon *lexical.Lexicon, words []word.Word) cutter {
	c := cutter{Lexicon: lexicon, seen: map[string]int{}}
	for _, quote := range lexicon.Alphabet().Word(`"`, "'", "`") {
		isOdd := func(w word.Word) (odd bool) {
			for _, s := range w {
				odd = odd != (s == quote)
			}
			return odd
		}
		if lexicon.Alphabet().Graphemes() && !slices.ContainsFunc(words, isOdd) {
			c.quotes = append(c.quotes, quote)
		}
	}
	for _, w := range words {
		for i := range w {
			if tag := c.tag(w[i:]); tag != nil && lexicon.Alphabet().Name(tag[1]) == "/" {
				c.markup = including(c.markup, tag[0])
			}
		}
	}
	if lexicon.Alphabet().Graphemes() {
		c.operators = c.findOperators(words)
	}
	for _, w := range words {
		for _, p := range c.runs(noKeyword)(w) {
			c.seen[p.text.Key()]++
			if len(p.text) > 1 && p.quote == nil {
				c.long |= p.class
			} else if p.class&lexical.Letter != 0 {
				c.lone = including(c.lone, p.text[0])
			}
		}
	}
	if c.long&lexical.Letter != 0 {
		c.long |= lexical.Letter
	}
	return c
}

// symbols makes each symbol a constant.
func (cutter) symbols(w word.Word) (pieces []piece) {
	for i := range w {
		pieces = append(pieces, piece{text: w[i : i+1]})
	}
	return pieces
}

// apart returns a cut in which each symbol of some kinds of run is a token of its class, as in H2O or +12. A kind
// whose runs are all of one symbol is left as it is, so that a lone digit still stands for any number.
func (c cutter) apart(cut func(word.Word) []piece, kinds lexical.Kind) func(word.Word) []piece {
	return func(w word.Word) (pieces []piece) {
		for _, p := range cut(w) {
			if p.class&kinds&c.long == 0 {
				pieces = append(pieces, p)
				continue
			}
			for i, s := range p.text {
				pieces = append(pieces, piece{text: p.text[i : i+1], class: c.Kind(s) | single})
			}
		}
		return pieces
	}
}

// runs returns the cut into numbers, quotations, signs, keywords, and names by the case of their first letter.
func (c cutter) runs(isKeyword func(run word.Word) bool) func(word.Word) []piece {
	return func(w word.Word) (pieces []piece) {
		for len(w) > 0 {
			p := c.firstRun(w)
			w = w[len(p.text)+2*len(p.quote):]
			if p.class&lexical.Letter != 0 && isKeyword(p.text) {
				p.class = 0
			}
			pieces = append(pieces, p)
		}
		return pieces
	}
}

func (c cutter) firstRun(w word.Word) piece {
	if slices.Contains(c.quotes, w[0]) {
		if n := slices.Index(w[1:], w[0]); n >= 0 {
			return piece{text: w[1 : 1+n], class: lexical.Sign, quote: w[:1]}
		}
	}
	if tag := c.tag(w); tag != nil && slices.Contains(c.markup, w[0]) {
		return piece{text: tag}
	}
	if k := slices.IndexFunc(c.operators, func(o word.Word) bool { return hasPrefix(w, o) }); k >= 0 {
		return piece{text: c.operators[k]}
	}
	p := piece{class: c.Kind(w[0]) &^ lexical.Sign}
	for _, p.text = range c.Runs(w) {
		break
	}
	return p
}

// signs returns how many signs w begins with that are neither brackets nor quotes.
func (c cutter) signs(w word.Word) int {
	for n, s := range w {
		name := c.Alphabet().Name(s)
		isBracket := func(pair [2]string) bool {
			return slices.Contains(pair[:], name) && c.Alphabet().Has(pair[0]) && c.Alphabet().Has(pair[1])
		}
		if c.Kind(s) != lexical.Sign || slices.Contains(c.quotes, s) || slices.ContainsFunc(bracketPairs, isBracket) {
			return n
		}
	}
	return len(w)
}

// findOperators returns the rows of signs that are one token, as && and -> are, the longest first. Such a row has a
// sign that stands nowhere else, and it either recurs or has a space, which is no operator by itself.
func (c cutter) findOperators(words []word.Word) (operators []word.Word) {
	var rows []word.Word
	for _, w := range words {
		for len(w) > 0 {
			p := c.firstRun(w)
			n := max(len(p.text)+2*len(p.quote), c.signs(w))
			if p.class == 0 {
				rows = append(rows, w[:n])
			}
			w = w[n:]
		}
	}
	distinct, _ := lexical.Tally(rows)
	space := c.Alphabet().Symbol(" ")
	for _, operator := range slices.Backward(distinct[:min(len(distinct), maxVocabulary)]) {
		outside, times := slices.Clone(operator), 0
		for _, row := range rows {
			for len(row) > 0 {
				n := 1
				if hasPrefix(row, operator) {
					n, times = len(operator), times+1
				} else {
					outside = slices.DeleteFunc(outside, func(s word.Symbol) bool { return s == row[0] })
				}
				row = row[n:]
			}
		}
		if len(operator) > 1 && len(outside) > 0 && (times > 1 || slices.Contains(operator, space)) {
			operators = append(operators, operator)
		}
	}
	return operators
}

func hasPrefix(w, prefix word.Word) bool {
	return len(w) >= len(prefix) && slices.Equal(w[:len(prefix)], prefix)
}

func noKeyword(word.Word) bool { return false }

// tag returns the named bracket, such as <b> or [/b], that w begins with, or nil.
func (c cutter) tag(w word.Word) word.Word {
	name := c.Alphabet().Name
	k := slices.IndexFunc(bracketPairs, func(pair [2]string) bool { return pair[0] == name(w[0]) })
	if k < 0 {
		return nil
	}
	for n := 1; n < len(w); n++ {
		if c.Kind(w[n]) != lexical.Sign || name(w[n]) == "/" {
			continue
		}
		if name(w[n]) == bracketPairs[k][1] && c.Kinds(w[:n])&lexical.Letter != 0 {
			return w[:n+1]
		}
		break
	}
	return nil
}

// isMark reports whether a symbol is neither a letter, nor a digit, nor a word.
func isMark(name string) bool {
	r, _ := utf8.DecodeRuneInString(name)
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}
