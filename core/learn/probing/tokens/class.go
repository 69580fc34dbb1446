package tokens

import (
	"math/rand/v2"
	"slices"
	"unicode"

	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// maxProbes bounds the queries that it takes to try a class in a new place.
const maxProbes = 3

// A Class is a set of tokens of one kind. A lexer has one value for each kind and term.
type Class struct {
	Name string // such as "number"
	Kind Kind
	// Term may have the empty word if Kind is Text, though no token is empty.
	Term *ebnf.Term
	// Probes are at most three extreme members. Where they all fit, the class is taken to. One may be empty.
	Probes []word.Word
	// Keyword is set if the members are one word, in small letters and capitals.
	Keyword bool

	lexer     *Lexer
	automaton *automaton.NFA
	plain     word.Word   // a short member with nothing odd about it
	refused   []word.Word // near misses, in the place where the class was found
	within    map[*Class]bool
}

// A part is a class, or a piece of one: its term, a plain member, and members that hold its extremes.
type part struct {
	term   *ebnf.Term
	plain  word.Word
	probes []word.Word
}

func literal(w word.Word) part { return part{term: ebnf.Literal(w), plain: w} }

// joined returns some parts in a row. Its first probe is made of their first probes, and so on.
func joined(parts ...part) (row part) {
	var terms []*ebnf.Term
	for _, p := range parts {
		terms, row.plain = append(terms, p.term), append(row.plain, p.plain...)
		for len(row.probes) < len(p.probes) {
			row.probes = append(row.probes, word.Word{})
		}
	}
	for i := range row.probes {
		for _, p := range parts {
			if i < len(p.probes) {
				row.probes[i] = append(row.probes[i], p.probes[i]...)
			} else {
				row.probes[i] = append(row.probes[i], p.plain...)
			}
		}
	}
	row.term = ebnf.Sequence(terms...)
	return row
}

func many(symbols word.Word, least int) *ebnf.Term {
	return ebnf.Repeat(ebnf.Class(symbols...), least, ebnf.Unbounded)
}

func exactly(symbols word.Word, count int) *ebnf.Term {
	return ebnf.Repeat(ebnf.Class(symbols...), count, count)
}

// class returns the lexer's value for a part, or nil if that lacks a token or is too large to compile.
func (l *Lexer) class(kind Kind, name string, p part, token word.Word) *Class {
	for _, c := range l.classes {
		if c.Kind == kind && ebnf.Equal(c.Term, p.term) && c.Has(token) {
			return c
		}
	}
	expression := ebnf.Of(l.alphabet, p.term).Expression()
	if expression == nil {
		return nil
	}
	c := &Class{
		Name: name, Kind: kind, Term: p.term,
		lexer: l, automaton: expression.NFA(), plain: p.plain, within: map[*Class]bool{},
	}
	if !c.Has(token) {
		return nil
	}
	// A program that is not consistent can take a word, and refuse what the term would need to have it.
	if !c.Has(c.plain) {
		c.plain = slices.Clone(token)
	}
	for _, probe := range p.probes {
		if len(c.Probes) < maxProbes && c.Has(probe) && !slices.ContainsFunc(c.Probes, equalTo(probe)) {
			c.Probes = append(c.Probes, probe)
		}
	}
	if c.Probes == nil {
		c.Probes = []word.Word{c.plain}
	}
	l.classes = append(l.classes, c)
	return c
}

func equalTo(w word.Word) func(word.Word) bool {
	return func(v word.Word) bool { return slices.Equal(v, w) }
}

// Has reports whether a token is in the class.
func (c *Class) Has(w word.Word) bool {
	has, _ := c.automaton.Accepts(nil, w) // Without a budget it cannot fail.
	return has
}

// Within reports whether d holds all of c. The answer is exact.
func (c *Class) Within(d *Class) bool {
	within, known := c.within[d]
	if !known {
		excess, err := automaton.Excess(nil, c.automaton, d.automaton)
		within = err == nil && excess == nil
		c.within[d] = within
	}
	return within
}

// Fresh returns a plain member, which is never empty. Its letters are drawn anew, since a program may refuse a
// name that it has met before. They are consonants, which seldom spell a keyword.
func (c *Class) Fresh(random *rand.Rand) word.Word {
	w := slices.Clone(c.plain)
	for i, s := range w {
		var letters word.Word
		switch r := c.lexer.runes[s]; {
		case unicode.IsLower(r):
			letters = c.lexer.spell("bcdfghjkmnpqrstvwxz")
		case unicode.IsUpper(r):
			letters = c.lexer.spell("BCDFGHJKMNPQRSTVWXZ")
		}
		if len(letters) > 0 {
			w[i] = letters[random.IntN(len(letters))]
		}
	}
	if c.Keyword || !c.Has(w) {
		return c.plain
	}
	return w
}

// Draw returns any short member. It is not nil, even if empty.
func (c *Class) Draw(random *rand.Rand) word.Word { return draw(word.Word{}, c.Term, random) }

func draw(w word.Word, t *ebnf.Term, random *rand.Rand) word.Word {
	switch t.Op {
	case ebnf.ClassOp:
		return append(w, t.Symbols[random.IntN(len(t.Symbols))])
	case ebnf.ChoiceOp:
		return draw(w, t.Items[random.IntN(len(t.Items))], random)
	case ebnf.RepeatOp:
		for range t.Min + random.IntN(min(t.Max-t.Min, 4)+1) {
			w = draw(w, t.Items[0], random)
		}
	default:
		for _, item := range t.Items {
			w = draw(w, item, random)
		}
	}
	return w
}
