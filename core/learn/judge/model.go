package judge

// The code for models. It is looser than the shortest code possible, on purpose: with the sample
// weighted, a tight one would pay for any coincidence.

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/internal/logarithm"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// The prices of the parts of a grammar, in bits.
const (
	itemBits        = 1.5 // a symbol or a call, before saying which
	firstUseBits    = 5   // more for a symbol's first use
	namedClassBits  = 4
	mixedClassBits  = 16 // more for a class of both signs and letters or digits, which people seldom mean
	operatorBits    = 2  // *, + or ?
	groupBits       = 1  // brackets under an operator
	alternativeBits = 2
	ruleBits        = 3
	copyBits        = 3   // a part that was written before, before saying which
	chanceBits      = 6   // over the size of the alphabet: see [coder.chance]
	boundBits       = 120 // over its square: see [Judge.boundBits]
)

// The prices of the parts of an automaton, in bits.
const (
	stateBits   = 3
	partialBits = 6 // a state that lacks an arc
	returnBits  = 3 // a class that leads back to the start, and does not loop there
	finalBits   = 7 // each final state or each other one, unless there is one or all are
)

// A sort is a broad kind of symbol. Naming a symbol is choosing among those of its sort.
type sort uint8

const (
	sign sort = iota
	digit
	letter
	numSorts
)

func sortOf(name string) sort {
	switch r, _ := utf8.DecodeRuneInString(name); {
	case unicode.IsDigit(r):
		return digit
	case unicode.IsLetter(r):
		return letter
	}
	return sign
}

// A coder prices the parts of one model in turn.
type coder struct {
	rules   int
	sorts   []sort // by symbol
	ofSort  [numSorts]int
	named   []word.Word
	used    []bool          // by symbol
	written map[uint64]bool // the hashes of the parts that may be copied
}

func newCoder(a *word.Alphabet, rules int) *coder {
	c := &coder{rules: rules, used: make([]bool, a.Len()), written: map[uint64]bool{}}
	for _, name := range a.Names() {
		c.sorts = append(c.sorts, sortOf(name))
		c.ofSort[sortOf(name)]++
	}
	for _, class := range ebnf.Classes {
		if symbols := class.In(a); symbols != nil {
			c.named = append(c.named, symbols)
		}
	}
	return c
}

// ModelBits returns the length of the description of a grammar as it is written.
func ModelBits(g *ebnf.Grammar) (bits float64) {
	c := newCoder(g.Alphabet, len(g.Rules))
	for _, r := range g.Rules {
		bits += ruleBits + c.term(r.Body)
	}
	return bits - ruleBits
}

func (c *coder) term(t *ebnf.Term) float64 {
	switch {
	case t.IsSymbol():
		return c.symbol(t.Symbols[0])
	case t.Op == ebnf.CallOp:
		return itemBits + logarithm.Of(c.rules+2) + c.chance(t)
	case c.written[t.Hash()]:
		return min(copyBits+logarithm.Of(len(c.written)), c.spelled(t))
	}
	bits := c.spelled(t)
	c.written[t.Hash()] = true
	return bits
}

func (c *coder) spelled(t *ebnf.Term) (bits float64) {
	switch t.Op {
	case ebnf.ClassOp:
		return c.class(t.Symbols) + 2*c.chance(t)
	case ebnf.RepeatOp:
		if t.Items[0].Op != ebnf.ClassOp && t.Items[0].Op != ebnf.CallOp {
			bits = groupBits
		}
		return bits + RepeatBits(t.Min, t.Max) + c.chance(t) + c.term(t.Items[0])
	case ebnf.ChoiceOp:
		for _, item := range t.Items {
			bits += alternativeBits + c.term(item)
		}
		return bits - alternativeBits + c.chance(t)*float64(len(t.Items)-1)
	case ebnf.SequenceOp, ebnf.CallOp:
	}
	for i, item := range t.Items {
		if item.HasCalls() && i > 0 && i+1 < len(t.Items) && c.isAny(t.Items[i-1]) && c.isAny(t.Items[i+1]) {
			bits += paddingBits
		}
		separator := separatorOf(t.Items[:i], item)
		if separator == nil {
			bits += c.term(item)
			continue
		}
		bits += groupBits + RepeatBits(item.Min, item.Max)
		for _, part := range separator {
			bits += c.term(part)
		}
	}
	return bits
}

// paddingBits is the price of a call with any symbol on each side, which says only that something stands in
// the very middle. People who show that a string may stand anywhere pad it evenly, without meaning to.
const paddingBits = 80

// isAny reports whether t reads any symbol, a fixed number of times.
func (c *coder) isAny(t *ebnf.Term) bool {
	if t.Op == ebnf.RepeatOp && t.Min == t.Max {
		t = t.Items[0]
	}
	return len(t.Symbols) > 1 && len(t.Symbols) == len(c.used)
}

// separatorOf returns s if a repetition is the (s x)* or (s x)? of a list, whose x ends the row before it.
func separatorOf(before []*ebnf.Term, loop *ebnf.Term) []*ebnf.Term {
	if loop.Op != ebnf.RepeatOp {
		return nil
	}
	body, shared := loop.Items[0].Factors(), 0
	for shared < min(len(before), len(body)-1) && ebnf.Equal(before[len(before)-1-shared], body[len(body)-1-shared]) {
		shared++
	}
	if shared == 0 {
		return nil
	}
	return body[:len(body)-shared]
}

// RepeatBits returns the price of repeating something from least to most times.
func RepeatBits(least, most int) float64 {
	count := func(n int) float64 { return 1 + 1.5*logarithm.Of(n) }
	switch {
	case least <= 1 && (most == 1 || most == ebnf.Unbounded):
		return operatorBits
	case least == most:
		return 1 + count(least)
	case most == ebnf.Unbounded:
		return 2*operatorBits + count(least)
	}
	return 2*operatorBits + count(least+1) + count(most-least+1)
}

func (c *coder) symbol(s word.Symbol) float64 {
	bits := itemBits + logarithm.Of(c.ofSort[c.sorts[s]]+c.rules)
	if !c.used[s] {
		c.used[s], bits = true, bits+firstUseBits
	}
	return bits
}

// class prices the named classes that a class holds, and each symbol that it has besides.
func (c *coder) class(symbols word.Word) (bits float64) {
	var has [numSorts]bool
	for _, s := range symbols {
		has[c.sorts[s]] = true
	}
	rest, parts := symbols, 0
	for _, named := range c.named {
		inNamed := func(s word.Symbol) bool { _, ok := slices.BinarySearch(named, s); return ok }
		if len(named) > len(rest) {
			continue
		}
		if without := slices.DeleteFunc(slices.Clone(rest), inNamed); len(rest)-len(without) == len(named) {
			rest, parts, bits = without, parts+1, bits+namedClassBits
		}
	}
	for at := 0; at < len(rest); {
		if n, within := c.rangeAt(rest[at:]); n > 2 {
			at, bits = at+n, bits+namedClassBits+2*logarithm.Of(within)
		} else {
			at, bits = at+1, bits+c.symbol(rest[at])
		}
	}
	if has[sign] && (has[letter] || has[digit]) {
		bits += mixedClassBits
	}
	return bits + float64(min(parts+len(rest)-1, 1))
}

// rangeAt returns how many of the first symbols are neighbours in a named class, as 0 to 5 are, and its size.
func (c *coder) rangeAt(symbols word.Word) (n, within int) {
	for _, named := range slices.Backward(c.named) {
		if at, ok := slices.BinarySearch(named, symbols[0]); ok {
			for n < min(len(symbols), len(named)-at) && named[at+n] == symbols[n] {
				n++
			}
			return n, len(named)
		}
	}
	return 0, 0
}

// chance returns what a loop, an option, an alternative or a call costs more; a class pays it
// twice. The fewer the symbols, the more often one of these fits a sample by coincidence.
func (c *coder) chance(t *ebnf.Term) float64 {
	if t.Op == ebnf.RepeatOp && t.Min == t.Max {
		return 0
	}
	return chanceBits / float64(max(len(c.used), 2))
}

// graphBits returns the length of the description of an automaton. In those that people mean, a
// state is entered by few classes, from however many others; most states have every arc; and one
// state is final, or all are. Those that fit by coincidence are not so regular.
func graphBits(d *automaton.DFA, edges []edge) float64 {
	c, states, finals := newCoder(d.Alphabet(), 1), d.Len(), 0
	bits := stateBits*float64(max(states, 2)) - 1
	entered := map[[2]uint64]bool{}
	for _, e := range edges {
		class := ebnf.Class(e.symbols...)
		key := [2]uint64{class.Hash(), uint64(e.to)}
		if entered[key] {
			continue
		}
		entered[key], bits = true, bits+c.term(class)-1
		if e.to == d.Start() && d.Next(e.to, e.symbols[0]) != e.to {
			bits += returnBits
		}
	}
	// Among a few states, an edge has little choice of target.
	bits += float64(len(edges)-states+1) * max(0, logarithm.Of(states)-2)
	for q := range automaton.State(states) {
		if d.IsFinal(q) {
			finals++
		}
		if len(d.Arcs(q)) < d.Alphabet().Len() {
			bits += partialBits
		}
	}
	if finals > 1 {
		bits += finalBits * float64(min(finals, states-finals))
	}
	return bits
}
