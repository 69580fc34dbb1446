package grammar

// A level is one way to cut the examples into tokens. The search sees only tokens, so it is small where a person
// sees a number or a name, and the judge says which level was the right one.

import (
	"cmp"
	"slices"

	"github.com/gramfold/gramfold/core/learn/internal/lexical"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// A piece is a part of a word that becomes one token.
type piece struct {
	text word.Word
	// class is zero for a constant. Pieces of any other class are all one token.
	class lexical.Kind
	quote word.Word // on both sides of the text, if it is a quotation
}

func (p piece) key() string {
	if p.class == 0 {
		return "\x00" + p.text.Key()
	}
	return string(rune(p.class)) + p.quote.Key()
}

type token struct {
	piece               // the first that was met
	fillers []word.Word // the texts of them all, but for empty ones
	empty   bool        // some text was empty
	slot    lexical.Fit
	term    *ebnf.Term
	sign    bool // it has no letter or digit
}

// An example is a string of tokens, and the number of words that it stands for.
type example struct {
	tokens []symbol
	weight int
}

func shorterFirst(a, b example) int { return cmp.Compare(len(a.tokens), len(b.tokens)) }

type level struct {
	*code
	lexicon  *lexical.Lexicon
	cut      func(word.Word) []piece
	numbers  map[string]symbol
	tokens   []token   // from 1
	examples []example // shortest first, without the empty word and those that are too long to parse
	empty    bool      // the empty word is an example
	brackets brackets
	bits     float64 // the price of the texts of the tokens, which no grammar of the level changes
}

// maxVocabulary bounds the tokens of a level. A grammar that names more is no longer small.
const maxVocabulary = 1000

// bracketPairs are the signs that are taken for brackets in a sample where they nest.
var bracketPairs = [][2]string{{"(", ")"}, {"[", "]"}, {"{", "}"}, {"<", ">"}, {"⟨", "⟩"}, {"«", "»"}, {"“", "”"}}

// newLevel returns nil if no example is short enough to parse.
func newLevel(c *code, lexicon *lexical.Lexicon, words []word.Word, cut func(word.Word) []piece) *level {
	l := &level{code: c, lexicon: lexicon, cut: cut, numbers: map[string]symbol{}, tokens: make([]token, 1)}
	for _, w := range words {
		l.empty = l.empty || len(w) == 0
		if pieces := cut(w); len(w) > 0 && len(pieces) <= maxTokens && len(l.tokens) < maxVocabulary {
			l.add(pieces)
		}
	}
	if len(l.examples) == 0 {
		return nil
	}
	slices.SortStableFunc(l.examples, shorterFirst)
	for t := range l.tokens[1:] {
		l.fit(&l.tokens[t+1])
		l.bits += l.textBits(l.tokens[t+1])
	}
	l.brackets = findBrackets(len(l.tokens)-1, l.pairs(), stringsOf(l.examples))
	return l
}

// pairs returns the tokens that look like an opening bracket and its closing one.
func (l *level) pairs() (pairs [][2]symbol) {
	for _, names := range bracketPairs {
		opening, closing := l.constant(names[0]), l.constant(names[1])
		if opening != 0 && closing != 0 {
			pairs = append(pairs, [2]symbol{opening, closing})
		}
	}
	for t, closing := range l.tokens {
		if text := closing.text; closing.class == 0 && len(text) > 3 && l.lexicon.Alphabet().Name(text[1]) == "/" {
			if opening := l.numbers[piece{text: slices.Concat(text[:1], text[2:])}.key()]; opening != 0 {
				pairs = append(pairs, [2]symbol{opening, symbol(t)})
			}
		}
	}
	return pairs
}

func stringsOf(examples []example) [][]symbol {
	strings := make([][]symbol, len(examples))
	for i, e := range examples {
		strings[i] = e.tokens
	}
	return strings
}

// constant returns the token of one symbol, or 0.
func (l *level) constant(name string) symbol {
	return l.numbers[piece{text: l.lexicon.Alphabet().Word(name)}.key()]
}

func (l *level) add(pieces []piece) {
	tokens := make([]symbol, len(pieces))
	for i, p := range pieces {
		key := p.key()
		if l.numbers[key] == 0 {
			l.numbers[key], l.tokens = symbol(len(l.tokens)), append(l.tokens, token{piece: p})
		}
		tokens[i] = l.numbers[key]
		if t := &l.tokens[tokens[i]]; len(p.text) == 0 {
			t.empty = true
		} else {
			t.fillers = append(t.fillers, p.text)
		}
	}
	if k := slices.IndexFunc(l.examples, func(e example) bool { return slices.Equal(e.tokens, tokens) }); k >= 0 {
		l.examples[k].weight++
	} else {
		l.examples = append(l.examples, example{tokens, 1})
	}
}

// fit gives a token the widest slot that a person could mean by it. One that is always the same text stays that.
func (l *level) fit(t *token) {
	t.sign = t.class == 0 && isMark(l.lexicon.Alphabet().Name(t.text[0]))
	switch distinct, _ := lexical.Tally(t.fillers); {
	case len(distinct) == 0:
		t.slot.Constants = []word.Word{nil}
	case t.quote != nil:
		t.slot = l.lexicon.Open(t.fillers).Opened()
	case len(distinct) == 1:
		t.slot.Constants = distinct
	default:
		t.slot = l.lexicon.Open(t.fillers)
	}
	if t.class&single != 0 {
		t.slot.Max = 1
	}
	if t.empty {
		t.slot.Min = 0
	}
	t.term = ebnf.Sequence(ebnf.Literal(t.quote), t.slot.Term(), ebnf.Literal(t.quote))
}

// takes reports whether a text fits the slot of a token.
func (t token) takes(text word.Word) bool {
	if t.slot.Constants != nil {
		return slices.Equal(text, t.slot.Constants[0])
	}
	isStrange := func(s word.Symbol) bool { return !slices.Contains(t.slot.Class, s) }
	return t.slot.Min <= len(text) && len(text) <= t.slot.Max && !slices.ContainsFunc(text, isStrange)
}

// maxRefuted bounds the counter-examples that steer a search. The result is checked on all.
const maxRefuted = 200

// refuted returns the shortest counter-examples that a grammar over the level's tokens could derive, and could tell
// from the examples.
func (l *level) refuted(negative []word.Example) (refuted [][]symbol) {
	for _, e := range word.Sorted(slices.Clone(negative)) {
		tokens := l.read(e.Word)
		isSame := func(e example) bool { return slices.Equal(e.tokens, tokens) }
		if len(tokens) > 0 && !slices.ContainsFunc(l.examples, isSame) {
			refuted = append(refuted, tokens)
		}
		if len(refuted) == maxRefuted {
			break
		}
	}
	return refuted
}

// read returns the tokens of a word, or nil if it has too many, or a piece that is none of them.
func (l *level) read(w word.Word) (tokens []symbol) {
	for _, p := range l.cut(w) {
		t := l.numbers[p.key()]
		if t == 0 || len(tokens) == maxTokens || !l.tokens[t].takes(p.text) {
			return nil
		}
		tokens = append(tokens, t)
	}
	return tokens
}

// doubled returns examples with a digit twice in place of once, if each digit is a token. A grammar that derives one
// of them reads numbers, which is the job of another level.
func (l *level) doubled() (strings [][]symbol) {
	for _, e := range l.examples[:min(len(l.examples), partExamples)] {
		for k, t := range e.tokens {
			if l.tokens[t].class == lexical.Digit|single && len(e.tokens) < maxTokens {
				strings = append(strings, slices.Concat(e.tokens[:k+1], e.tokens[k:]))
			}
		}
	}
	return slices.CompactFunc(strings, slices.Equal)
}
