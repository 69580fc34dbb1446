package tokens

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// oftenSpecial lists the signs that many languages give a meaning inside text. They are asked about apart.
const oftenSpecial = "<&%$\"'`"

// contents holds the characters and escapes that fit in a string, a comment or free text.
type contents struct {
	*widening
	inside Test
	parts  []part
	safe   int // how many of the parts were confirmed first, and together
}

// singles returns a part for each symbol.
func singles(symbols word.Word) (parts []part) {
	for _, s := range symbols {
		parts = append(parts, literal(word.Word{s}))
	}
	return parts
}

// contents asks which characters fit in a place, and which escapes stand for those that do not. It leaves
// out the symbols of barred and of apart, and line breaks unless lines is set. A backslash may escape the barred.
func (w *widening) contents(inside Test, barred, apart word.Word, lines, comment bool) *contents {
	c := &contents{widening: w, inside: inside}
	var likely, unlikely word.Word
	// Signs go in falling order, in which no brackets pair.
	signs := w.symbols(func(r rune) bool { return r >= ' ' && r <= '~' && !isWord(r) && r != '\\' })
	for _, s := range slices.Backward(signs) {
		switch {
		case slices.Contains(barred, s) || slices.Contains(apart, s):
		case slices.Contains(w.suspect, s) || !comment && strings.ContainsRune(oftenSpecial, w.runes[s]):
			unlikely = append(unlikely, s)
		default:
			likely = append(likely, s)
		}
	}
	beyond := w.symbols(func(r rune) bool { return r > unicode.MaxASCII && !isLetter(r) })
	words := groups(w.spell(smallLetters), w.spell(capitals), w.spell(digits), w.spell("_"), w.foreign(), beyond)
	if w.alphabet.IsOpen() {
		words = append(words, literal(word.Word{w.alphabet.Other()}))
	}
	if !c.fits(slices.Concat(plainOf(words), likely)) && !c.fits(w.spell(" ")) {
		// This is a name in quotes, and halving all the signs would cost two queries for each.
		c.try(words...)
		c.safe = len(c.parts)
		c.try(singles(slices.DeleteFunc(likely, func(s word.Symbol) bool {
			return !strings.ContainsRune("-./:", w.runes[s]) && !slices.Contains(w.text, s)
		}))...)
		return c
	}
	c.try(slices.Concat(words, singles(likely))...)
	c.safe = len(c.parts)
	c.try(singles(unlikely)...)
	w.suspect = append(w.suspect, slices.DeleteFunc(likely, c.has)...)
	c.try(singles(w.symbols(func(r rune) bool { return r < ' ' && r != '\n' }))...)
	if lines {
		if !c.try(singles(w.symbols(func(r rune) bool { return r == '\n' }))...) && w.spells("\r\n") {
			c.try(literal(w.spell("\r\n")))
		}
	}

	// A backslash is plain if it may come last.
	if slash := w.spell(`\`); len(slash) > 0 && inside(slices.Concat(w.letter, slash, w.letter, slash)) {
		c.add(part{term: ebnf.Literal(slash), plain: slices.Concat(slash, w.letter)})
	} else if len(slash) > 0 && w.single && inside(slash) {
		c.add(literal(slash))
	} else if len(slash) > 0 {
		c.addBackslashes(slash, slices.Concat(barred, apart))
	}
	if amp := w.spell("&"); len(amp) > 0 && !c.has(amp[0]) {
		c.addEntities()
	}
	if percent := w.spell("%"); len(percent) > 0 && !c.has(percent[0]) && w.spells("4aA") {
		if !c.try(w.percent()) {
			c.try(literal(w.spell("%%")))
		}
	}
	return c
}

// fits asks about some text between two letters, or where only one character may stand, about each in turn.
func (c *contents) fits(text word.Word) bool {
	if c.single {
		return all(c.characters(text), c.inside)
	}
	return c.inside(slices.Concat(c.letter, text, c.letter))
}

// characters cuts a text into characters and escapes. An escape runs to the next backslash.
func (l *Lexer) characters(text word.Word) (cut []word.Word) {
	for len(text) > 0 {
		end := 1
		if l.at(text, 0) == '\\' && len(text) > 1 {
			end = l.skip(text, 2, func(r rune) bool { return r != '\\' })
		}
		cut, text = append(cut, text[:end:end]), text[end:]
	}
	return cut
}

func (c *contents) add(parts ...part) { c.parts = append(c.parts, parts...) }

// try adds those parts that fit, and reports whether any does.
func (c *contents) try(parts ...part) bool {
	fit := fitting(parts, c.fits)
	c.add(fit...)
	return len(fit) > 0
}

// has reports whether a symbol fits as itself.
func (c *contents) has(s word.Symbol) bool {
	return slices.ContainsFunc(c.parts, func(p part) bool { return slices.Contains(p.term.Symbols, s) })
}

// plain returns the symbols that fit as themselves.
func (c *contents) plain() (symbols word.Word) {
	for _, p := range c.parts {
		symbols = append(symbols, p.term.Symbols...)
	}
	return symbols
}

// probe returns a text that has every part, and whether it fits. If they do not fit together, the doubtful ones go.
func (c *contents) probe() (word.Word, bool) {
	if !c.fits(plainOf(c.parts)) {
		c.parts = c.parts[:c.safe]
	}
	return slices.Concat(c.letter, plainOf(c.parts), c.letter), len(c.parts) > 0 && c.fits(plainOf(c.parts))
}

// addStartOf adds the first sign of a closing mark of several, where what follows does not make it that mark.
func (c *contents) addStartOf(mark word.Word) {
	first := mark[:1]
	others := slices.DeleteFunc(c.plain(), func(s word.Symbol) bool { return slices.Contains(mark, s) })
	if len(others) == 0 || !c.fits(first) {
		return
	}
	most := 1
	if c.fits(slices.Concat(first, first)) {
		most = 2
		if mark[1] != mark[0] {
			most = ebnf.Unbounded
		}
	}
	c.add(part{
		term:  ebnf.Sequence(ebnf.Repeat(ebnf.Literal(first), 1, most), ebnf.Class(others...)),
		plain: slices.Concat(cycled(first)(min(most, 2)), c.letter),
	})
}

// addBackslashes adds the customary escapes that fit, those of the marks, and any other that the seeds have.
func (c *contents) addBackslashes(slash, marks word.Word) {
	var escaped []part
	try := func(sets ...word.Word) bool {
		var parts []part
		for _, set := range sets {
			set = slices.DeleteFunc(slices.Clone(set), func(s word.Symbol) bool {
				return slices.ContainsFunc(escaped, func(p part) bool { return slices.Contains(p.term.Symbols, s) })
			})
			p := part{term: ebnf.Class(set...)}
			for _, s := range set {
				p.plain = append(p.plain, slash[0], s)
			}
			if len(set) > 0 {
				parts = append(parts, p)
			}
		}
		fit := fitting(parts, c.fits)
		escaped = append(escaped, fit...)
		return len(fit) > 0
	}
	if !try(slash, marks, c.spell("n"), c.spell("t"), c.spell("r")) {
		return
	}
	for _, set := range []string{"bf", "/", `"`, "'", "av"} {
		try(c.spell(set))
	}
	var seen []word.Word
	for _, s := range c.escapedInSeeds(slash[0]) {
		if !strings.ContainsRune("xuU", c.runes[s]) {
			seen = append(seen, word.Word{s})
		}
	}
	try(seen...)
	c.add(part{term: ebnf.Sequence(ebnf.Literal(slash), choiceOf(escaped)), plain: plainOf(escaped)})
	c.addCodes()
}

// escapedInSeeds returns the symbols that follow a backslash in the token or in a seed.
func (c *contents) escapedInSeeds(slash word.Symbol) (escaped word.Word) {
	for _, w := range append([]word.Word{c.text}, c.seeds...) {
		for at := 0; at+1 < len(w); at++ {
			if w[at] == slash {
				at++
				escaped = append(escaped, w[at])
			}
		}
	}
	slices.Sort(escaped)
	return slices.Compact(escaped)
}

// addCodes adds the escapes that give a character by its number in hex.
func (c *contents) addCodes() {
	if !c.spells(hexDigits + `xuU{}`) {
		return
	}
	hex := c.spell(hexDigits)
	code := func(before string, digits *ebnf.Term, after, example string) part {
		term := ebnf.Sequence(ebnf.Literal(c.spell(before)), digits, ebnf.Literal(c.spell(after)))
		return part{term: term, plain: c.spell(example)}
	}
	c.try(code(`\x`, exactly(hex, 2), "", `\xfA`))
	// Half a surrogate pair is no character, and some programs know it. Those start with d.
	whole := ebnf.Sequence(ebnf.Class(c.spell(digits+"abcefABCEF")...), exactly(hex, 3))
	if !c.try(code(`\u`, exactly(hex, 4), "", `\ud8fA`)) && !c.try(code(`\u`, whole, "", `\u00fA`)) {
		c.try(code(`\u{`, ebnf.Choice(ebnf.Repeat(ebnf.Class(hex...), 1, 3), whole), "}", `\u{fA}`))
	}
	if c.inSeeds(`\U`) {
		c.try(code(`\U000`, ebnf.Sequence(ebnf.Class(hex[:2]...), whole), "", `\U0001f60A`))
	}
}

// addEntities adds &amp; and its like: the customary names, those of the token, and numbers if the seeds have any.
func (c *contents) addEntities() {
	if !c.spells("&;#xmplgtquos"+hexDigits) || !c.fits(c.spell("&amp;")) {
		return
	}
	var parts []part
	for _, name := range []string{"amp", "lt", "gt", "quot", "apos"} {
		parts = append(parts, literal(c.spell(name)))
	}
	if hex := c.spell(hexDigits); c.inSeeds("&#") {
		parts = append(parts,
			part{term: ebnf.Sequence(ebnf.Literal(c.spell("#")), c.unpadded(' ', 9999)), plain: c.spell("#233")},
			part{term: ebnf.Sequence(ebnf.Literal(c.spell("#x")), ebnf.Choice(
				ebnf.Sequence(ebnf.Class(hex[2:]...), ebnf.Repeat(ebnf.Class(hex...), 1, 2)),
				ebnf.Sequence(ebnf.Class(hex[1:len(digits)]...), exactly(hex, 3)),
			)), plain: c.spell("#xeA")})
	}
	for at := range c.text {
		if end := c.escapeAt(c.text, at); end > 0 && c.runes[c.text[at]] == '&' {
			parts = append(parts, literal(c.text[at+1:end-1]))
		}
	}
	amp, semicolon := c.spell("&"), c.spell(";")
	for i, p := range parts {
		parts[i].plain = slices.Concat(amp, p.plain, semicolon)
	}
	parts = fitting(parts, c.fits)
	c.add(part{term: ebnf.Sequence(ebnf.Literal(amp), choiceOf(parts), ebnf.Literal(semicolon)), plain: plainOf(parts)})
}

// percent returns the escapes such as %20.
func (l *Lexer) percent() part {
	return part{term: ebnf.Sequence(ebnf.Literal(l.spell("%")), exactly(l.spell(hexDigits), 2)), plain: l.spell("%4a")}
}

// escapeAt returns the end of what looks like an escape at a place, or 0: \n, &amp;, &#38;, %26 or %%.
func (l *Lexer) escapeAt(w word.Word, at int) int {
	switch r := l.at(w, at); {
	case r == '\\' && at+1 < len(w), r == '%' && l.at(w, at+1) == '%':
		return at + 2
	case l.percentAt(w, at):
		return at + len("%26")
	case r == '&':
		if end := l.skip(w, at+1, func(r rune) bool { return isWord(r) || r == '#' }); end > at+1 && l.at(w, end) == ';' {
			return end + 1
		}
	}
	return 0
}
