package tokens

import (
	"cmp"
	"slices"

	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// prose is what only free text would take for a word. It has none of the signs that often end such text.
const prose = "0 ( ?! x"

// A mark is what free text may follow: a sign, a keyword, or the start of the file or of a line.
type mark struct {
	kind Kind
	sign word.Symbol
	name string
	gap  Form // Line or Indent, for the start of a line
}

func signMark(s word.Symbol) mark { return mark{kind: Sign, sign: s} }

// A setting tells uses of one mark apart, as the colons of "12:30 error: no file" are.
type setting struct {
	before Kind // the token before the mark
	spaced bool // whether a gap follows it
}

// A field is the free text that follows a mark. What the seeds did not make it ask about is taken to be text.
type field struct {
	except map[setting]bool
	// These say of a sign whether it ends the text, may start it, and starts an escape in it.
	stops, heads, escapes map[word.Symbol]bool
	lines                 bool // whether it goes on past a line break
}

// markOf returns the mark that the last of some tokens is, for a token on the same line.
func markOf(w word.Word, cut []Token, gap Form) (mark, setting) {
	t, s := cut[len(cut)-1], setting{cut[max(0, len(cut)-2)].Kind, gap != None}
	switch t.Kind {
	case Sign:
		return signMark(w[t.To-1]), s
	case Name:
		return mark{kind: Name, name: w[t.From:t.To].Key()}, s
	}
	return mark{kind: t.Kind}, s
}

// lineMark returns the mark that the start of a line is.
func lineMark(cut []Token, gap Form) (mark, setting) {
	if gap != Indent {
		gap = Line
	}
	return mark{kind: End, gap: gap}, setting{before: cut[len(cut)-1].Kind}
}

func (l *Lexer) fieldOf(m mark, s setting) *field {
	if f := l.fields[m]; f != nil && !f.except[s] {
		return f
	}
	return nil
}

// fieldAt returns the field that is open after some tokens and a gap, if any. last was so before the last token.
func (l *Lexer) fieldAt(w word.Word, cut []Token, gap Form, last *field) *field {
	if len(l.fields) == 0 {
		return nil
	}
	f := last
	if cut[len(cut)-1].Kind != Text {
		f = l.fieldOf(markOf(w, cut, gap))
	}
	if gap >= Line && (f == nil || !f.lines) {
		return l.fieldOf(lineMark(cut, gap))
	}
	return f
}

// skipText returns the end of the text of a field that starts at a place. That is the place itself if none does.
func (l *Lexer) skipText(f *field, w word.Word, from int) int {
	if f == nil {
		return from
	}
	head, asked := f.heads[w[from]]
	if e, _ := l.enclosureAt(w, from); !head && (asked || e != nil) {
		return from
	}
	to := from
	for at := from; at < len(w); {
		r := l.runes[w[at]]
		if end := l.escapeAt(w, at); end > 0 && f.escapes[w[at]] {
			at, to = end, end
			continue
		}
		if f.stops[w[at]] || r == '\n' && !f.lines {
			break
		}
		if at++; !isBlank(r) && r != '\n' {
			to = at
		}
	}
	return to
}

// An opening is a token that follows a mark.
type opening struct {
	site
	setting setting
	// words is the number of words from here to the next sign or line break. It is 0 if the token is no word.
	words int
	// joined is 1 if a hyphen follows it, which may make it the start of a range.
	joined int
	// uses is how often the seeds have the token. A rare one is less likely to be a keyword.
	uses *int
}

// findFields asks of each mark, in the order of the seeds, whether prose may stand before a word that follows it.
func (l *Lexer) findFields(ask Test) {
	if !l.spells(prose) {
		return
	}
	tried := map[mark]bool{}
	for again := true; again; {
		again = false
		marks, openings := l.openings()
		for _, m := range marks {
			if !tried[m] {
				tried[m] = true
				if f := l.field(m, openings[m], ask); f != nil {
					// The signs inside this text are no marks, so the seeds are cut again.
					l.fields[m], l.cuts, again = f, nil, true
					break
				}
			}
		}
	}
}

// openings returns the marks of the seeds, and what follows each. A name is a mark if it starts lines in many seeds.
func (l *Lexer) openings() (marks []mark, after map[mark][]opening) {
	after = map[mark][]opening{}
	uses := map[string]*int{}
	for i, w := range l.seeds {
		cut := l.cutOf(i)
		for k := 1; k < len(cut)-1; k++ {
			t := cut[k]
			m, s := markOf(w, cut[:k], t.Gap)
			switch {
			case t.Kind == Text:
				continue
			case t.Gap >= Line:
				m, s = lineMark(cut[:k], t.Gap)
			case m.kind == Name && t.Gap != None && (k == 2 || cut[k-1].Gap >= Line):
			case m.kind != Sign && m.kind != Begin:
				continue
			}
			o := opening{site: site{w, t.From, t.To}, setting: s}
			o.uses = decide(uses, o.text().Key(), func() *int { return new(0) })
			if *o.uses++; l.at(w, t.To) == '-' {
				o.joined = 1
			}
			for _, u := range cut[k:min(len(cut), k+maxTrials)] {
				if u.Kind != Name && u.Kind != Number || o.words > 0 && u.Gap != Space {
					break
				}
				o.words++
			}
			if after[m] == nil {
				marks = append(marks, m)
			}
			after[m] = append(after[m], o)
		}
	}
	return slices.DeleteFunc(marks, func(m mark) bool {
		return m.kind == Name && len(after[m]) < max(maxTrials, len(l.seeds)/4)
	}), after
}

// field returns the free text that follows a mark, or nil if there is none. That costs one query.
func (l *Lexer) field(m mark, openings []opening, ask Test) *field {
	free := func(o opening) bool { return ask(o.with(l.spell(prose), o.text())) }
	base := slices.MaxFunc(openings, func(a, b opening) int {
		return cmp.Or(a.words-b.words, b.joined-a.joined, *b.uses-*a.uses)
	})
	if base.words == 0 || !free(base) {
		return nil
	}
	s := &survey{Lexer: l, base: base.site, ask: ask, field: &field{
		except: map[setting]bool{},
		stops:  map[word.Symbol]bool{}, heads: map[word.Symbol]bool{}, escapes: map[word.Symbol]bool{},
	}}
	trials := map[setting]int{base.setting: 1}
	for _, o := range slices.Backward(openings) {
		if o.words > 0 && trials[o.setting] < 2 && !s.except[o.setting] {
			trials[o.setting]++
			s.except[o.setting] = !free(o)
		}
	}
	if quote := l.spell(`"`); s.fits(l.letter, quote, l.letter) {
		s.quote = quote
	} else if e, _ := l.enclosureAt(slices.Concat(quote, l.letter, quote), 0); e != nil {
		s.quoted, s.stops[quote[0]] = slices.Concat(quote, l.letter, quote), true
	}
	s.lines = m.kind == Sign && l.spells("\n") && s.takes(l.newline())
	for _, o := range openings {
		if !s.except[o.setting] {
			s.walk(o.seed, o.from)
		}
	}
	s.lines = s.lines && s.closed
	return s.field
}

// A survey finds out what starts and ends a field.
type survey struct {
	*Lexer
	*field
	base   site // a word of the field
	ask    Test
	closed bool // whether some sign must end it
	// A sign after which a quote opens a string is a stop, as a table's comma is. To find that out, quote
	// is set if one is plain text elsewhere in the field, and otherwise quoted is a string.
	quote, quoted word.Word
}

func (s *survey) fits(parts ...word.Word) bool { return s.ask(s.base.with(parts...)) }

// takes reports whether any number of a sign may stand in the text, and no string starts after it.
func (s *survey) takes(sign word.Word) bool {
	q := s.letter
	return s.fits(q, sign, q, sign, q, sign, s.quote, q) && (s.quoted == nil || !s.fits(q, sign, s.quoted, sign, q))
}

// walk reads the text that starts at a place, and asks about each sign that is new. A sign
// is text if more of it may be added, and the one in the seed is not needed.
func (s *survey) walk(w word.Word, from int) {
	q := s.letter
	for at := from; at < len(w); at++ {
		sign, r := w[at:at+1], s.runes[w[at]]
		if r == '\n' && !s.lines {
			return
		}
		if isWord(r) || isBlank(r) || r == '\n' {
			continue
		}
		spare := func() bool { return s.ask(site{w, at, at + 1}.with(q)) }
		if end := s.escapeAt(w, at); end > 0 && (r != '\\' || s.stops[w[at+1]]) &&
			decide(s.escapes, sign[0], func() bool { return s.fits(q, w[at:end], q) }) {
			at = end - 1
			continue
		}
		if at == from && !decide(s.heads, sign[0], func() bool { return s.fits(sign, s.spell(prose)) && spare() }) {
			return
		}
		if decide(s.stops, sign[0], func() bool {
			stop := !s.takes(sign) || !spare()
			s.closed = s.closed || stop
			return stop
		}) {
			return
		}
	}
}

// decide returns what is known of a key, and first finds that out if need be.
func decide[K comparable, V any](known map[K]V, key K, find func() V) V {
	if _, ok := known[key]; !ok {
		known[key] = find()
	}
	return known[key]
}

// free returns the class of free text, or of a comment at the end of a file.
func (w *widening) free() *Class {
	if e, end := w.enclosureAt(w.text, 0); end == len(w.text) && e.comment {
		if all(e.all.probes, w.between(nil, nil)) {
			return w.found("comment", e.all)
		}
		return nil
	}
	plain := cycled(w.like(w.letter[0]))(3)
	if !w.fits(w.spell(prose)) || !w.fits(plain) {
		return nil
	}
	stops, heads, odd, lines := w.fieldSigns()
	c := w.contents(w.between(nil, nil), nil, stops, lines, false)
	// What ends some field may change the meaning of what follows it, so each is tried alone, and before a quote.
	quote := slices.DeleteFunc(w.spell(`"`), func(s word.Symbol) bool { return !c.has(s) })
	for _, s := range stops {
		if c.fits(slices.Concat(word.Word{s}, w.letter, word.Word{s}, quote)) {
			c.add(literal(word.Word{s}))
		}
	}
	probe, ok := c.probe()
	if !ok {
		return nil
	}
	p := part{ebnf.Repeat(choiceOf(c.parts), 1, ebnf.Unbounded), plain, []word.Word{probe, plain[:1]}}
	starts := func(s word.Symbol) bool { return !c.has(s) || w.fits(word.Word{s}, plain) }
	empty, blank := w.fits(), w.spell(" ")
	if anyHead := all(odd, starts); !anyHead || !empty || !w.fits(blank) {
		first := slices.DeleteFunc(c.plain(), func(s word.Symbol) bool {
			r := w.runes[s]
			comment := slices.ContainsFunc(w.enclosed, func(e *enclosure) bool { return e.comment && e.open[0] == s })
			return r <= ' ' || comment || slices.Contains(stops, s) && !slices.Contains(heads, s) ||
				!anyHead && !isWord(r) && (!slices.Contains(heads, s) || !starts(s))
		})
		escapes := slices.DeleteFunc(slices.Clone(c.parts), func(p part) bool { return p.term.Op == ebnf.ClassOp })
		head := ebnf.Choice(ebnf.Class(first...), choiceOf(escapes))
		p.term = ebnf.Sequence(head, ebnf.Repeat(choiceOf(c.parts), 0, ebnf.Unbounded))
		odd = slices.DeleteFunc(slices.Concat(odd, heads), func(s word.Symbol) bool { return !slices.Contains(first, s) })
	}
	if i := slices.IndexFunc(odd, c.has); i >= 0 {
		p.probes = append(p.probes, slices.Concat(odd[i:i+1], plain))
	}
	if empty {
		p.term, p.probes[1] = ebnf.Choice(ebnf.Sequence(), p.term), word.Word{}
	}
	return w.found("text", p)
}

// fieldSigns returns the signs that end some field, those that start one, those that are likely
// to start something else there, and whether any field goes on past a line break.
func (l *Lexer) fieldSigns() (stops, heads, odd word.Word, lines bool) {
	odd = l.spell(`"[`)
	for _, f := range l.fields {
		lines = lines || f.lines
		for s, stop := range f.stops {
			if stop && !f.escapes[s] {
				stops = append(stops, s)
			}
		}
		for s, head := range f.heads {
			if head {
				heads = append(heads, s)
			} else {
				odd = append(odd, s)
			}
		}
	}
	set := func(w word.Word) word.Word { return slices.Compact(slices.Sorted(slices.Values(w))) }
	return set(stops), set(heads), set(odd), lines
}
