package tokens

import (
	"slices"

	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// A Form is a kind of gap between tokens. A language that takes one gap of a form is taken to allow them all.
type Form uint8

// The forms of gap. A comment that ends its line counts among Lines, Comments or Indent, and any other among Blanks.
const (
	None     Form = iota
	Space         // one space
	Blanks        // any other gap within a line
	Line          // one line break
	Lines         // any other gap that ends with a line break
	Comments      // a gap of unindented comments and empty lines, which starts with a comment
	Indent        // a gap that has a line break, and goes on after it
	Forms         // their number
)

// gaps holds the white space that the seeds have, and any that the teacher took in its place.
type gaps struct {
	blanks   word.Word
	breaks   []word.Word
	examples [Forms]word.Word
	layout
}

func (l *Lexer) skipGap(w word.Word, at int) int {
	for !l.symbolic && at < len(w) {
		if r := l.runes[w[at]]; isBlank(r) || r == '\n' {
			at++
		} else if e, end := l.enclosureAt(w, at); e != nil && e.comment && (e.close != nil || end < len(w)) {
			at = end
		} else {
			break
		}
	}
	return at
}

func (l *Lexer) formOf(gap word.Word) Form {
	last := -1 // the last line break outside a comment
	for at := 0; at < len(gap); at++ {
		if e, end := l.enclosureAt(gap, at); e != nil {
			at = end - 1
		} else if l.runes[gap[at]] == '\n' {
			last = at
		}
	}
	switch {
	case len(gap) == 0:
		return None
	case len(gap) == 1 && l.runes[gap[0]] == ' ':
		return Space
	case last < 0:
		return Blanks
	case len(gap) == len(l.breakAt(gap, 0)):
		return Line
	case last == len(gap)-1 && areComments(l.kindsOf(gap)):
		return Comments
	case last == len(gap)-1:
		return Lines
	}
	return Indent
}

// findGaps notes the white space of the seeds, and makes an example of each form that has all that the form may hold.
func (l *Lexer) findGaps(ask Test) {
	for i, w := range l.seeds {
		at := 0
		for _, t := range l.cutOf(i) {
			for at < t.From {
				e, end := l.enclosureAt(w, at)
				switch line := l.breakAt(w, at); {
				case e != nil:
					at = end - 1
				case line != nil:
					if at += len(line) - 1; !slices.ContainsFunc(l.breaks, equalTo(line)) {
						l.breaks = append(l.breaks, line)
					}
				case isBlank(l.runes[w[at]]) && !slices.Contains(l.blanks, w[at]):
					l.blanks = append(l.blanks, w[at])
				}
				at++
			}
			at = t.To
		}
	}
	if !l.symbolic {
		l.tryWhiteSpace(ask)
	}
	blank, end := slices.Clone(l.blanks), word.Word{}
	for _, e := range l.enclosed {
		if e.comment && e.close == nil {
			end = e.all.plain
		} else if e.comment {
			blank = slices.Concat(blank, e.all.plain)
		}
	}
	l.examples[None] = word.Word{}
	if slices.ContainsFunc(l.blanks, func(s word.Symbol) bool { return l.runes[s] == ' ' }) {
		l.examples[Space] = l.spell(" ")
	}
	if len(blank) > 0 {
		l.examples[Blanks] = slices.Concat(blank, l.blanks[:min(1, len(l.blanks))])
	}
	if len(l.breaks) > 0 {
		l.examples[Line] = slices.Clone(l.breaks[0])
		l.examples[Lines] = slices.Concat(blank, end, slices.Concat(l.breaks...), l.breaks[0])
		if len(blank) > 0 {
			l.examples[Indent] = slices.Concat(l.breaks[0], blank)
		}
		if len(end) > 0 {
			l.findLayout(blank, end, ask)
		}
	}
}

// tryWhiteSpace asks once about each kind of white space that the seeds lack. It is put in all the places of a
// seed where it might stand, so a kind that only some of them take is not added.
func (l *Lexer) tryWhiteSpace(ask Test) {
	takes := func(text string, at func(Form) bool) bool {
		w := l.respaced(l.spell(text), at)
		return w != nil && ask(w)
	}
	within := func(f Form) bool { return f == Space || f == Blanks || f == Indent }
	// Where any sign may stand between tokens, a space is one more character, and no gap.
	if anywhere := func(Form) bool { return true }; len(l.blanks) == 0 && takes(" ", anywhere) && !takes("@", anywhere) {
		l.blanks, within = l.spell(" "), anywhere
	}
	if tab := l.spell("\t"); len(tab) > 0 && !slices.Contains(l.blanks, tab[0]) && takes("\t", within) {
		l.blanks = append(l.blanks, tab...)
	}
	if len(l.breaks) > 0 {
		within = func(f Form) bool { return f == Line || f == Lines || f == Comments }
	}
	if line := l.spell("\n"); line != nil && !slices.ContainsFunc(l.breaks, equalTo(line)) && takes("\n", within) {
		l.breaks = append(l.breaks, line)
	}
}

// newline returns a line break that the program is likely to take: CRLF if the seeds have that.
func (l *Lexer) newline() word.Word {
	if l.inSeeds("\r\n") {
		return l.spell("\r\n")
	}
	return l.spell("\n")
}

// breakAt returns the line break at a place, which is two symbols in CRLF. It is empty if none is there.
func (l *Lexer) breakAt(w word.Word, at int) word.Word {
	switch {
	case l.at(w, at) != '\n':
		return nil
	case l.at(w, at+1) == '\n' && l.alphabet.Name(w[at]) == "\r" && l.alphabet.Name(w[at+1]) == "\n":
		return w[at : at+2]
	}
	return w[at : at+1]
}

// respaced returns a seed with white space at the end of its inner gaps of some forms, or nil if none has any.
func (l *Lexer) respaced(kind word.Word, at func(Form) bool) (best word.Word) {
	most := 0
	for i, w := range l.seeds {
		var spaced word.Word
		cut, done, forms := l.cutOf(i), 0, map[Form]bool{}
		for _, t := range cut[min(2, len(cut)-1) : len(cut)-1] {
			if at(t.Gap) {
				spaced, done, forms[t.Gap] = append(append(spaced, w[done:t.From]...), kind...), t.From, true
			}
		}
		// The seed with the most forms is the hardest test, and then the one with the most gaps.
		if score := len(forms)<<20 + len(spaced) - done; score > most {
			best, most = slices.Concat(spaced, w[done:]), score
		}
	}
	return best
}

// Gap returns a gap of a form, or nil if the seeds lack the white space for one.
func (l *Lexer) Gap(f Form) word.Word { return l.examples[f] }

// GapTerm returns the gaps of the allowed forms. name is given each kind of comment, and returns what stands for it.
func (l *Lexer) GapTerm(allowed [Forms]bool, name func(string, *ebnf.Term) *ebnf.Term) *ebnf.Term {
	var blanks, comments []*ebnf.Term
	if len(l.blanks) > 0 {
		blanks = append(blanks, ebnf.Class(l.blanks...))
	}
	for _, e := range l.enclosed {
		if e.comment && e.close == nil {
			comments = append(comments, name("comment", e.all.term))
		} else if e.comment {
			blanks = append(blanks, name("comment", e.all.term))
		}
	}
	var breaks []*ebnf.Term
	for _, b := range l.breaks {
		breaks = append(breaks, ebnf.Literal(b))
	}
	blank, line := ebnf.Choice(blanks...), ebnf.Choice(breaks...)
	end := line
	if len(comments) > 0 {
		end = ebnf.Choice(line, ebnf.Sequence(ebnf.Choice(comments...), line))
	}
	var parts []*ebnf.Term
	if allowed[None] {
		parts = append(parts, ebnf.Sequence())
	}
	if allowed[Blanks] && allowed[Lines] && allowed[Indent] && !l.isStrict() {
		return ebnf.Choice(append(parts, some(ebnf.Choice(blank, end), 1))...)
	}
	switch {
	case allowed[Blanks]:
		parts = append(parts, some(blank, 1))
	case allowed[Space]:
		parts = append(parts, ebnf.Literal(l.examples[Space]))
	}
	lines, comment := some(ebnf.Sequence(some(blank, 0), end), 1), ebnf.Choice(comments...)
	if l.isStrict() {
		lines = ebnf.Sequence(l.lineTerm(0, blank, comment, line), some(l.lineTerm(wholeLine, blank, comment, line), 0))
	}
	if allowed[Comments] && !allowed[Lines] {
		parts = append(parts, ebnf.Sequence(comment, line, some(l.lineTerm(wholeLine, nil, comment, line), 0)))
	}
	switch {
	case allowed[Lines] && allowed[Indent]:
		parts = append(parts, ebnf.Sequence(lines, some(blank, 0)))
	case allowed[Lines]:
		parts = append(parts, lines)
	case allowed[Indent]:
		parts = append(parts, ebnf.Sequence(lines, some(blank, 1)))
	}
	if allowed[Line] && !allowed[Lines] {
		parts = append(parts, line)
	}
	return ebnf.Choice(parts...)
}
