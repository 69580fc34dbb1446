package tokens

import (
	"slices"
	"unicode"

	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/model/regex"
	"github.com/gramfold/gramfold/core/word"
)

// An enclosure is a kind of string or comment: text between two marks that has no structure.
type enclosure struct {
	open, close word.Word // close is nil if the line's end closes it
	comment     bool
	// These say how its end is found. A backslash before the closing mark, or a second mark, may make that plain.
	backslash, doubled, lines bool
	all                       part // of a comment
	patience                  int  // what may still be spent on places that do not bear it out
}

// conventions lists the marks that may enclose text, a longer one before its prefixes.
var conventions = []struct {
	open, close string
	comment     bool
}{
	{`"""`, `"""`, false}, {"'''", "'''", false}, {`"`, `"`, false}, {"'", "'", false}, {"`", "`", false},
	{"<!--", "-->", true}, {"/*", "*/", true}, {"(*", "*)", true}, {"{-", "-}", true},
	{"//", "", true}, {"--", "", true}, {"#", "", true}, {";", "", true}, {"%", "", true},
}

const (
	// junk is what no grammar would take outside a string, a comment or free text.
	junk = "x )( ]}, ;("
	// maxTrials is the number of places at which a guess is tried.
	maxTrials = 3
	// trial is the patience that a refusal costs. A place in free text, which tells nothing, costs 1.
	trial = 4
)

// findEnclosures reads the seeds from the left, and asks of each mark that it meets whether junk may follow it.
func (l *Lexer) findEnclosures(ask Test) {
	var guesses []*enclosure
	for _, c := range conventions {
		if l.spells(c.open + c.close) {
			e := &enclosure{open: l.spell(c.open), close: l.spell(c.close), comment: c.comment, patience: maxTrials * trial}
			if !c.comment {
				e.patience *= 2
			}
			guesses = append(guesses, e)
		}
	}
	type place struct {
		*enclosure
		after string
	}
	tried, known := map[place]bool{}, map[*enclosure]bool{}
	for _, w := range l.seeds {
		closers := map[int]bool{} // of the guesses that were not borne out
		for at := 0; at < len(w); at++ {
			for _, e := range guesses {
				if !known[e] && e.patience > 0 && !closers[at] && startsWith(w[at:], e.open) {
					// A string may have a form of its own after some keyword, so a mark is tried after other text.
					p := place{e, w[max(0, at-maxTrials):at].Key()}
					if s, ok := l.guessEnd(e, w, at); ok {
						known[e] = !tried[p] && l.encloses(e, s, ask)
						tried[p], closers[s.to-len(e.close)] = true, true
					}
				}
				if end := l.end(e, w, at); known[e] && end > 0 {
					at = end - 1
					break
				}
			}
		}
	}
	l.enclosed = slices.DeleteFunc(slices.Clone(guesses), func(e *enclosure) bool { return !known[e] })
	for _, e := range guesses {
		if !known[e] && !e.comment && len(e.open) == 1 {
			e.backslash, e.lines = true, false
			l.enclosed, l.cuts = append(l.enclosed, e), nil
			if !l.restricts(e, ask) {
				l.enclosed = l.enclosed[:len(l.enclosed)-1]
			}
		}
	}
	l.cuts = nil
}

// restricts reports whether quotes that take no junk hold strings all the same: one character, or some sorts of
// character in any order. If one class cannot hold all that the seeds have in them, that has a structure to learn.
func (l *Lexer) restricts(e *enclosure, ask Test) bool {
	var sites []site
	for i, w := range l.seeds {
		for _, t := range l.cutOf(i) {
			if t.Kind == Quoted && w[t.From] == e.open[0] {
				sites = append(sites, site{w, t.From, t.To})
			}
		}
	}
	if len(sites) == 0 {
		return false
	}
	s := slices.MaxFunc(sites, func(a, b site) int { return len(a.text()) - len(b.text()) })
	w := l.widening(Quoted, s.text(), func(text word.Word) bool { return ask(s.with(text)) })
	if w.fits(e.open, w.ownLetter()) {
		return false
	}
	class := w.recalled(w.quoted)
	if class == nil || !all(sites, func(s site) bool { return class.Has(s.text()) }) {
		return false
	}
	// Signs and digits were tried between letters, where they may have joined two names.
	return all(l.symbols(func(r rune) bool { return !isWord(r) || r == '0' || r == '_' }), func(s word.Symbol) bool {
		twice := slices.Concat(e.open, word.Word{s, s}, e.close)
		return !class.Has(twice) || w.fits(twice)
	})
}

// guessEnd returns the site of an enclosure that may start at a place, by the commonest rules that give it an end.
func (l *Lexer) guessEnd(e *enclosure, w word.Word, at int) (site, bool) {
	for _, rules := range [][2]bool{{true, false}, {false, false}, {true, true}} {
		e.backslash, e.lines = rules[0] && !e.comment, rules[1] || len(e.close) > 1
		if end := l.end(e, w, at); end > 0 {
			return site{w, at, end}, true
		}
	}
	return site{}, false
}

// encloses reports whether junk fits between the marks at a site, and needs them. If so, it completes e.
func (l *Lexer) encloses(e *enclosure, s site, ask Test) bool {
	w := l.widening(Quoted, s.text(), func(text word.Word) bool { return ask(s.with(text)) })
	inside, q, rubbish := w.between(e.open, e.close), l.letter, l.spell(junk)
	switch triple := len(e.open) > 1 && !e.comment; {
	case !inside(rubbish), e.comment && !w.fits(), triple && !inside(slices.Concat(q, e.close[:1], q)):
		e.patience -= trial
		return false
	case w.fits(rubbish) && (e.close == nil || w.fits(e.open, rubbish)):
		e.patience--
		return false
	}
	e.lines = e.close != nil && l.spells("\n") && inside(slices.Concat(q, l.newline(), q))
	if e.comment {
		e.all = w.enclose(e)
		e.patience--
		return e.all.term != nil
	}
	slash := l.spell(`\`)
	e.backslash = len(slash) > 0 && inside(slices.Concat(q, slash, e.close[:1], q)) && !inside(slices.Concat(q, slash))
	e.doubled = !e.backslash && len(e.close) == 1 && inside(slices.Concat(q, e.close, e.close, q))
	return true
}

// coverComments adds to the terms of comments any of the seeds' that they lack.
func (l *Lexer) coverComments() {
	compiled := map[*ebnf.Term]*regex.Expression{}
	for i, w := range l.seeds {
		cut := l.cutOf(i)
		for k, t := range cut[1:] {
			for at := cut[k].To; at < t.From; at++ {
				if e, end := l.enclosureAt(w, at); e != nil {
					if compiled[e.all.term] == nil {
						compiled[e.all.term] = ebnf.Of(l.alphabet, e.all.term).Expression()
					}
					if has, _ := compiled[e.all.term].Accepts(nil, w[at:end]); !has {
						e.all.term = ebnf.Choice(e.all.term, ebnf.Literal(w[at:end]))
					}
					at = end - 1
				}
			}
		}
	}
}

// enclosureAt returns the string or comment that starts at a place, if any, and its end.
func (l *Lexer) enclosureAt(w word.Word, at int) (*enclosure, int) {
	for _, e := range l.enclosed {
		if end := l.end(e, w, at); end > 0 {
			return e, end
		}
	}
	return nil, 0
}

func startsWith(w, prefix word.Word) bool {
	return len(w) >= len(prefix) && slices.Equal(w[:len(prefix)], prefix)
}

// end returns the end of an enclosure that starts at a place, or 0 if none does.
func (l *Lexer) end(e *enclosure, w word.Word, at int) int {
	if !startsWith(w[at:], e.open) {
		return 0
	}
	for at += len(e.open); at < len(w); at++ {
		switch r := l.runes[w[at]]; {
		case e.close == nil && r == '\n':
			return at
		case e.close == nil:
		case e.backslash && r == '\\', e.doubled && w[at] == e.close[0] && startsWith(w[at+1:], e.close):
			at++
		case startsWith(w[at:], e.close):
			return at + len(e.close)
		case r == '\n' && !e.lines:
			return 0
		}
	}
	if e.close == nil {
		return len(w)
	}
	return 0
}

func (w *widening) quoted() *Class {
	if e, end := w.enclosureAt(w.text, 0); end == len(w.text) {
		return w.found("string", w.enclose(e))
	}
	return nil
}

// ownLetter returns a rare letter, which is a capital if the token has capitals only.
func (w *widening) ownLetter() word.Word {
	has := func(sort func(rune) bool) int {
		return slices.IndexFunc(w.text, func(s word.Symbol) bool { return sort(w.runes[s]) })
	}
	if i := has(unicode.IsUpper); i >= 0 && has(unicode.IsLower) < 0 {
		return w.like(w.text[i])[:1]
	}
	return w.letter
}

// enclose returns the strings or comments of a kind that fit, or no term if plain letters in one do not.
func (w *widening) enclose(e *enclosure) part {
	w.letter = w.ownLetter()
	inside, plain := w.between(e.open, e.close), cycled(w.like(w.letter[0]))(3)
	if !inside(plain) {
		if !e.comment && len(e.close) == 1 && inside(w.letter) {
			return w.character(e)
		}
		return part{}
	}
	c := w.contents(inside, e.close[:min(1, len(e.close))], nil, e.lines, e.comment)
	if e.doubled && c.fits(slices.Concat(e.close, e.close)) {
		c.add(literal(slices.Concat(e.close, e.close)))
	}
	if len(e.close) > 1 {
		c.addStartOf(e.close)
	}
	probe, ok := c.probe()
	if !ok {
		return part{}
	}
	body := part{ebnf.Repeat(choiceOf(c.parts), 1, ebnf.Unbounded), plain, []word.Word{probe, plain[:1]}}
	if inside(nil) {
		body.term, body.probes[1] = ebnf.Repeat(choiceOf(c.parts), 0, ebnf.Unbounded), nil
	}
	return joined(literal(e.open), body, literal(e.close))
}

// character returns the literals of one character or escape, such as 'a' and '\n'.
func (w *widening) character(e *enclosure) part {
	w.single = true
	c := w.contents(w.between(e.open, e.close), e.close, nil, false, false)
	body := part{term: choiceOf(c.parts), plain: w.letter}
	for _, p := range slices.Backward(c.parts) {
		body.probes = append(body.probes, c.characters(p.plain)[0])
	}
	return joined(literal(e.open), body, literal(e.close))
}
