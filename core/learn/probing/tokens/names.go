package tokens

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// spelling holds what the names of a language have besides letters and digits.
type spelling struct {
	hyphens  bool      // between their letters, as in max-age
	inner    word.Word // signs that are like letters, as in empty? and x'
	percents bool      // escapes such as %20
	// cased is the number of keywords whose case mattered, or -1 once one's did not.
	cased int
}

// skipName returns the end of the name that goes on at a place.
func (l *Lexer) skipName(w word.Word, at int) int {
	for {
		at = l.skip(w, at, isWord)
		hyphens := l.skip(w, at, func(r rune) bool { return r == '-' })
		switch {
		case l.percents && l.percentAt(w, at):
			at += len("%20")
		case l.hyphens && hyphens > at && (isWord(l.at(w, hyphens)) || l.percents && l.percentAt(w, hyphens)):
			at = hyphens
		case at < len(w) && slices.Contains(l.inner, w[at]):
			at++
		default:
			return at
		}
	}
}

func (l *Lexer) percentAt(w word.Word, at int) bool {
	return l.at(w, at) == '%' && isHex(l.at(w, at+1)) && isHex(l.at(w, at+2))
}

// findSpelling asks about the signs that touch the seeds' names. Any sign that may be an operator is left alone.
func (l *Lexer) findSpelling(ask Test) {
	l.percents = l.confirmed(func(w word.Word, t Token) (site, bool) {
		return site{w, t.From, t.From + len("%20")}, t.Kind == Sign && l.percentAt(w, t.From)
	}, func(s site) bool {
		return l.spells("%4az") && ask(s.with(l.spell("%4a"))) && !ask(s.with(l.spell("%4z")))
	})
	fixed := 0 // names that take no other letter, and so tell nothing
	l.hyphens = l.confirmed(func(w word.Word, t Token) (site, bool) {
		// A minus at the end would be no fault if an operand came next.
		end := l.skip(w, t.To+1, isWord)
		operand := strings.ContainsRune("-+([{~!*&", l.at(w, l.skip(w, end, isBlank)))
		s := site{w, t.To, end}
		if t.Kind != Name || l.at(w, t.To) != '-' || !isLetter(l.at(w, t.To+1)) || operand || fixed == 2*maxTrials {
			return s, false
		}
		free := ask(s.with(s.text(), l.letter))
		if !free {
			fixed++
		}
		return s, free
	}, func(s site) bool {
		hyphen, rest := s.text()[:1], s.text()[1:]
		apart := func(open, closed string) bool {
			return l.spells(open+closed) && ask(s.with(l.spell(open), rest, l.spell(closed)))
		}
		return ask(s.with(hyphen, hyphen, rest)) &&
			(ask(s.with(hyphen, rest, hyphen)) || !apart(" - ", "") && !apart("-(", ")"))
	})
	for _, sign := range "?!'$" {
		if l.confirmed(func(w word.Word, t Token) (site, bool) {
			return site{w, t.To, t.To + 1}, t.Kind == Name && l.at(w, t.To) == sign && isWord(l.at(w, t.To+1)) == (sign == '$')
		}, func(s site) bool { return ask(s.with(cycled(s.text())(3), l.letter, s.text())) }) {
			l.inner = append(l.inner, l.spell(string(sign))...)
		}
	}
}

// confirmed reports whether the seeds have sites of some sort, and a test holds at the first few, one in each seed.
func (l *Lexer) confirmed(find func(word.Word, Token) (site, bool), holds func(site) bool) bool {
	count := 0
	for i, w := range l.seeds {
		for _, t := range l.cutOf(i) {
			if count == maxTrials {
				break
			}
			if s, ok := find(w, t); ok {
				if count++; !holds(s) {
					return false
				}
				break
			}
		}
	}
	if count > 0 {
		l.cuts = nil // The caller will change the lexer.
	}
	return count > 0
}

func (w *widening) name() *Class {
	head, tail := w.like(w.text[0]), w.like(w.text[len(w.text)-1])
	if !unicode.IsLetter(w.runes[w.text[len(w.text)-1]]) {
		tail = head
	}
	plain := slices.Concat(head[:1], cycled(tail)(3)[1:])
	sized := slices.Concat(head[:1], cycled(tail)(len(w.text))[1:])
	if slices.Equal(sized, w.text) {
		plain[0], sized[0] = head[len(head)-1], head[len(head)-1]
	}
	long := slices.Concat(plain, cycled(tail)(8))
	switch {
	case w.fits(plain):
		if c := w.identifier(plain, long); c != nil {
			return c
		}
		return w.code(plain)
	case len(w.text) < len(plain) && w.fits(sized):
		return w.code(sized)
	}
	return w.keyword()
}

// like returns a few rare letters of the case that a symbol has.
func (l *Lexer) like(s word.Symbol) word.Word {
	rare := "qzjxvkwybgpfmcudhlrsnioate"
	if unicode.IsUpper(l.runes[s]) {
		rare = strings.ToUpper(rare)
	}
	letters := append(l.spell(rare), s)
	return letters[:min(3, len(letters))]
}

// foreign returns the letters of the alphabet that are not ASCII.
func (l *Lexer) foreign() word.Word {
	return l.symbols(func(r rune) bool { return r > unicode.MaxASCII && isLetter(r) })
}

// identifier returns the class of names of any length, or nil if a long one does not fit.
func (w *widening) identifier(plain, long word.Word) *Class {
	letters, numerals := groups(w.spell(smallLetters), w.spell(capitals), w.spell("_")), groups(w.spell(digits))
	rare := groups(w.foreign())
	if w.percents {
		rare = append(rare, w.percent())
	}
	after := w.between(long, nil)
	if !after(plainOf(slices.Concat(letters, numerals))) && !after(nil) {
		return nil
	}
	tails := slices.Concat(
		fitting(slices.Concat(letters, numerals), after), fitting(slices.Concat(rare, singles(w.inner)), after))
	tail, body := choiceOf(tails), slices.Concat(long[1:], plainOf(tails))
	if hyphen := w.spell("-"); w.hyphens && after(slices.Concat(hyphen, hyphen, plain)) {
		if body = slices.Concat(body, hyphen, hyphen, plain); after(hyphen) {
			tail, body = ebnf.Choice(tail, ebnf.Literal(hyphen)), slices.Concat(body, hyphen)
		} else {
			tail = ebnf.Sequence(many(hyphen, 0), tail)
		}
	}

	var heads []part
	var others []word.Word // the heads that are unlike that of plain
	for _, p := range slices.Concat(letters, rare) {
		first := p.plain
		if p.term.Op == ebnf.ClassOp {
			first = first[:1]
		}
		if slices.Contains(p.term.Symbols, plain[0]) {
			heads = append(heads, p)
		} else if w.fits(first, plain[1:]) {
			heads, others = append(heads, p), append(others, first)
		}
	}
	if len(heads) == 0 || len(tails) == 0 {
		return nil
	}
	short := plain[:1]
	if !w.fits(short) {
		short = plain[:min(len(plain), len(w.text))]
	}
	// A probe has only one head. The rarest takes the long body.
	probes := []word.Word{slices.Concat(plain[:1], body), short}
	if len(others) > 0 {
		probes[0] = slices.Concat(others[len(others)-1], body)
		probes = append(probes, slices.Concat(others[0], plain[1:]))
	}
	if len(others) == 1 {
		probes = probes[:2]
	}
	term := ebnf.Sequence(choiceOf(heads), ebnf.Repeat(tail, len(short)-1, ebnf.Unbounded))
	return w.found("name", part{term, plain, probes})
}

// code returns the class of a few letters, such as a country's or a variable of one. A sample of them fits.
func (w *widening) code(sample word.Word) *Class {
	var letters, mixed word.Word
	for _, group := range []word.Word{w.spell(smallLetters), w.spell(capitals)} {
		if len(group) == 0 {
			continue
		}
		if like := w.like(group[0]); w.fits(cycled(like)(len(sample))) {
			letters, mixed = append(letters, group...), append(mixed, like[0])
		}
	}
	if len(letters) == 0 {
		return nil
	}
	const longest = 4
	p := widths(letters, len(sample), max(longest, min(len(w.text), 2*longest)), cycled(mixed), w.between(nil, nil))
	if last := len(p.probes) - 1; len(mixed) > 1 {
		p.probes[last] = cycled(word.Word{mixed[1], mixed[0]})(len(p.probes[last]))
	}
	p.plain = sample
	if p.term.Op == ebnf.ClassOp {
		return w.found("letter", p)
	}
	return w.found("letters", p)
}

// keyword returns the class of a word in any case, if that fits. Once case has mattered in several, it asks no more.
func (w *widening) keyword() *Class {
	if w.cased >= maxTrials {
		return nil
	}
	var terms []*ebnf.Term
	var swapped, mixed word.Word
	for i, s := range w.text {
		r, other := w.runes[s], s
		if r <= unicode.MaxASCII && unicode.IsLetter(r) && w.spells(string(r^0x20)) {
			other = w.spell(string(r ^ 0x20))[0]
		}
		terms, swapped = append(terms, ebnf.Class(s, other)), append(swapped, other)
		mixed = append(mixed, word.Word{other, s}[(len(w.text)-1-i)%2])
	}
	if slices.Equal(mixed, w.text) {
		return nil
	}
	if !w.fits(mixed) || !w.fits(swapped) {
		if w.cased >= 0 {
			w.cased++
		}
		return nil
	}
	w.cased = -1
	name := strings.ToLower(strings.Join(w.alphabet.Spell(w.text), ""))
	c := w.found(name, part{ebnf.Sequence(terms...), w.text, []word.Word{mixed, swapped}})
	if c != nil {
		c.Keyword = true
	}
	return c
}
