package tokens

import (
	"slices"

	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// A lineKind says what a gap has before one of its line breaks. The zero kind has nothing, and follows a token.
type lineKind uint8

const (
	withBlanks  lineKind = 1 << iota // first of all
	withComment                      // one that ends the line
	wholeLine                        // another line break comes before it
	lineKinds
)

// layout holds the kinds of line that a language with comments refuses, as some do an indented comment.
type layout struct {
	refused [lineKinds]bool
}

func (y layout) isStrict() bool { return slices.Contains(y.refused[:], true) }

// kindsOf returns the kind of each line that a gap ends.
func (l *Lexer) kindsOf(gap word.Word) (kinds []lineKind) {
	var kind lineKind
	for at := 0; at < len(gap); at++ {
		switch e, end := l.enclosureAt(gap, at); {
		case e != nil && e.close == nil:
			kind, at = kind|withComment, end-1
		case e != nil:
			kind, at = kind|withBlanks, end-1
		case l.runes[gap[at]] == '\n':
			kinds, kind, at = append(kinds, kind), wholeLine, at+len(l.breakAt(gap, at))-1
		default:
			kind |= withBlanks
		}
	}
	return kinds
}

// areComments reports whether lines start with a comment, and have no blanks.
func areComments(kinds []lineKind) bool {
	return kinds[0] == withComment && !slices.ContainsFunc(kinds, func(k lineKind) bool { return k&withBlanks != 0 })
}

// findLayout asks about each kind of line that the seeds lack, unless all fit at once. One is refused
// only if it is at each of a few line breaks. It then makes the examples of gaps keep to the others.
func (l *Lexer) findLayout(blank, comment word.Word, ask Test) {
	line := func(k lineKind) word.Word {
		return slices.Concat(blank[:len(blank)*int(k&withBlanks)], comment[:len(comment)*int(k&withComment/withComment)],
			l.breaks[0])
	}
	// lines returns the fullest end of a line, and each whole line, that have only some parts.
	lines := func(parts lineKind) (w word.Word) {
		for k := range lineKinds {
			switch {
			case l.refused[k] || k&^(parts|wholeLine) != 0:
			case k < wholeLine:
				w = line(k)
			default:
				w = append(w, line(k)...)
			}
		}
		return w
	}
	sites, seen := l.lineEnds()
	fits := func(gap word.Word, sites []site) bool {
		return len(sites) == 0 || slices.ContainsFunc(sites, func(s site) bool { return ask(s.with(gap)) })
	}
	if !fits(lines(withBlanks|withComment), sites) {
		for k := withBlanks; k < lineKinds; k++ {
			l.refused[k] = !seen[k] && !fits(slices.Concat(line(0)[:len(line(0))*int(k/wholeLine)], line(k)), sites)
		}
	}
	if l.isStrict() {
		l.examples[Lines] = lines(withBlanks | withComment)
	}
	plain := lines(withComment)
	l.examples[Comments] = slices.Concat(line(withComment), plain[slices.Index(plain, l.breaks[0][0])+len(l.breaks[0]):])
}

// lineEnds returns a few line breaks that follow tokens directly, and the kinds of line that the seeds have.
func (l *Lexer) lineEnds() (sites []site, seen [lineKinds]bool) {
	for i, w := range l.seeds {
		cut := l.cutOf(i)
		for k, t := range cut[1:] {
			from := cut[k].To
			if line := l.breakAt(w, from); k > 0 && line != nil && len(sites) < maxTrials && t.From > from {
				sites = append(sites, site{w, from, from + len(line)})
			}
			for n, kind := range l.kindsOf(w[from:t.From]) {
				if n == 0 && k == 0 && t.Gap == Comments {
					kind |= wholeLine
				}
				seen[kind] = true
			}
		}
	}
	return sites, seen
}

// LineForms returns the forms of the gaps that end with a line break, and may follow a token.
func (l *Lexer) LineForms() []Form {
	if l.refused[withComment] || l.examples[Comments] == nil {
		return []Form{Line, Lines}
	}
	return []Form{Line, Lines, Comments}
}

// lineTerm returns the lines that are not refused: whole ones, or those that follow a token.
func (y layout) lineTerm(whole lineKind, blank, comment, lineBreak *ebnf.Term) *ebnf.Term {
	var terms []*ebnf.Term
	for i, end := range []*ebnf.Term{lineBreak, ebnf.Sequence(comment, lineBreak)} {
		k := whole | lineKind(i)*withComment
		switch bare, spaced := !y.refused[k], blank != nil && !y.refused[k|withBlanks]; {
		case bare && spaced:
			terms = append(terms, ebnf.Sequence(some(blank, 0), end))
		case spaced:
			terms = append(terms, ebnf.Sequence(some(blank, 1), end))
		case bare:
			terms = append(terms, end)
		}
	}
	return ebnf.Choice(terms...)
}

func some(t *ebnf.Term, least int) *ebnf.Term { return ebnf.Repeat(t, least, ebnf.Unbounded) }
