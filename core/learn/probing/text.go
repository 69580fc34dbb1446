package probing

import (
	"math/rand/v2"
	"slices"

	"github.com/gramfold/gramfold/core/learn/probing/tokens"
	"github.com/gramfold/gramfold/core/word"
)

// A text is a row of pieces. Its names are chosen only when it is spelled, so that no query has
// one twice: a program may refuse a key that it has met before.
type text []piece

// A piece is a token or a gap.
type piece struct {
	word  word.Word
	class *tokens.Class // if not nil, a fresh member stands for the word
	// If it would run into the word before it, a glued piece does, and one that is apart gets a space.
	// Any other cannot stand there.
	glued, apart bool
	// A line break that indents is followed by the indentation of its block. shift enters a block, or leaves one.
	indents bool
	shift   int8
}

// A context is a text with a hole in it.
type context struct{ left, right text }

func plain(w word.Word) text { return text{{word: w}} }

// setApart returns t with its first piece set apart, or not.
func (t text) setApart(apart bool) text {
	if len(t) == 0 || t[0].apart == apart {
		return t
	}
	t = slices.Clone(t)
	t[0].apart = apart
	return t
}

// spell returns some texts in a row as one word, or nil if two of their pieces cannot stand together.
func (l *learning) spell(texts ...text) word.Word {
	w, names, depth, left := word.Word{}, 0, 0, false
	for _, t := range texts {
		for _, p := range t {
			if p.class != nil {
				p.word = l.fresh(p.class, names)
				names++
			}
			if left && !p.indents && len(p.word) > 0 { // Nothing may join the last line of a block.
				return nil
			}
			left = p.shift < 0 || left && len(p.word) == 0
			if !p.glued && len(w) > 0 && l.startsWord(p.word) && l.lexer.EndsWord(w) {
				space := l.lexer.Gap(tokens.Space)
				if !p.apart || space == nil {
					return nil
				}
				w = append(w, space...)
			}
			w, depth = append(w, p.word...), depth+int(p.shift)
			for range depth * count(p.indents) {
				w = append(w, l.unit...)
			}
		}
	}
	l.spend(len(w))
	return w
}

// maxFresh is the number of names after which they repeat.
const maxFresh = 500

// fresh returns the member of a class that stands for the nth name of a text.
func (l *learning) fresh(c *tokens.Class, n int) word.Word {
	n %= maxFresh
	for len(l.members[c]) <= n {
		random := rand.New(rand.NewPCG(uint64(len(l.members[c])), 1)) //nolint:gosec // Runs must repeat.
		w := c.Fresh(random)
		for range 8 {
			if !slices.ContainsFunc(l.members[c], func(u word.Word) bool { return slices.Equal(u, w) }) {
				break
			}
			w = c.Fresh(random)
		}
		l.members[c] = append(l.members[c], w)
	}
	return l.members[c][n]
}

func (l *learning) startsWord(w word.Word) bool { return len(w) > 0 && l.lexer.InWord(w[0]) }
