package probing

import (
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/learn/probing/tokens"
	"github.com/gramfold/gramfold/core/word"
)

// A seed is an example, cut into tokens and gaps, and grouped.
type seed struct {
	word word.Word
	text text
	flat []*item // one for each piece of the text
	root *item
}

// An item is a token, a gap or a group: the pieces from..to-1 of a seed.
type item struct {
	from, to int
	// A token or a gap has a spelling.
	*spelling
	// A group has a bracket, and the parts within that.
	bracket *bracket
	parts   []*item
	// entries holds the states that derive the parts, in some version of the automaton.
	entries bitset.Set
	version int
}

// A spelling is what is known of one text of a token or a gap.
type spelling struct {
	token
	word word.Word
	form tokens.Form // of a gap
	// keyword is set if no name can take its place somewhere.
	keyword bool
	widened bool // set once its class has been asked for
	// Set if a seed has a token directly before it, other than an opening bracket, or no blank after it.
	tightBefore, tightAfter bool
	seeds                   int
	labels                  bitset.Set // the leaves that have it
	tried                   int        // how many labels have been tried on it
}

// A token names a spelling.
type token struct {
	kind tokens.Kind
	key  string
	gap  bool
	// loner is set for the name of an element that has no end tag, and so need not match any.
	loner bool
	// indents is set for a line break that the indentation of its block follows. In a written grammar, that has a depth.
	indents bool
	depth   int
	glued   bool // to the word before it, as the unit of 10px is
}

func (x *item) isGap() bool   { return x.spelling != nil && x.gap }
func (x *item) isGroup() bool { return x.bracket != nil }

func (x *item) is(kind tokens.Kind) bool { return x.spelling != nil && !x.gap && x.kind == kind }

// read cuts an example.
func (l *learning) read(w word.Word) *seed {
	s, at := &seed{word: w}, 0
	add := func(to int, t token) {
		if to == at {
			return
		}
		s.flat = append(s.flat, &item{from: len(s.text), to: len(s.text) + 1, spelling: l.spellingOf(t, w[at:to])})
		s.text, at = append(s.text, piece{word: w[at:to], glued: t.glued, apart: true}), to
	}
	for _, t := range l.lexer.Cut(w)[1:] {
		if indent := l.indentOf(w[at:t.From]); t.Gap == tokens.Indent && indent > 0 {
			add(t.From-indent, token{gap: true})
		}
		add(t.From, token{gap: true})
		add(t.To, token{kind: t.Kind, glued: l.lexer.EndsWord(w[:at]) && l.startsWord(w[at:t.To])})
	}
	s.root = &item{to: len(s.text), bracket: l.bare, parts: slices.Clone(s.flat)}
	l.spend(20 * len(w))
	return s
}

// noteSpellings counts a seed for each of its spellings, and notes what stands beside them.
func (l *learning) noteSpellings(s *seed) {
	seen := map[*spelling]bool{}
	for i, x := range s.flat {
		x.seeds, seen[x.spelling] = x.seeds+count(!seen[x.spelling]), true
		x.tightBefore = x.tightBefore || i > 0 && !s.flat[i-1].isGap() &&
			!strings.ContainsRune(opening, l.signOf(s.flat[i-1]))
		x.tightAfter = x.tightAfter || i+1 == len(s.flat) || !s.flat[i+1].isBlank()
	}
}

func (l *learning) spellingOf(t token, w word.Word) *spelling {
	t.key = w.Key()
	if l.spellings[t] == nil {
		l.spellings[t] = &spelling{token: t, word: w}
		if t.gap {
			l.spellings[t].form = l.lexer.Cut(w)[1].Gap
		}
	}
	return l.spellings[t]
}

func (x *item) isBlank() bool { return x.isGap() && x.form < tokens.Line }

// indentOf returns how many blanks end a gap, if a line break comes before them.
func (l *learning) indentOf(gap word.Word) int {
	for i, s := range slices.Backward(gap) {
		if r := l.lexer.Rune(s); r == '\n' {
			return len(gap) - 1 - i
		} else if !strings.ContainsRune(" \t", r) {
			break
		}
	}
	return 0
}

// signOf returns the character of a sign that has only one, and otherwise 0.
func (l *learning) signOf(x *item) rune {
	if x.is(tokens.Sign) && len(x.word) == 1 {
		return l.lexer.Rune(x.word[0])
	}
	return 0
}

func (s *seed) textOf(x *item) text { return s.text[x.from:x.to] }

// contentOf returns the text within the brackets of a group.
func (s *seed) contentOf(x *item) text {
	return s.text[x.from+len(x.bracket.open) : x.to-len(x.bracket.close)]
}

func (s *seed) around(x *item) context { return context{s.text[:x.from], s.text[x.to:]} }

// eachGroup visits the groups of a tree, an inner one before that which holds it.
func eachGroup(x *item, visit func(*item)) {
	for _, part := range x.parts {
		if part.isGroup() {
			eachGroup(part, visit)
		}
	}
	visit(x)
}
