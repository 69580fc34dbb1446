// Package lexical sees a sample as people do: as digits, letters and signs, in runs.
// It widens the alphabet to the whole of each class that the sample touches, and
// fits a slot of a pattern to the strings that fill it.
package lexical

import (
	"iter"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// A Kind is a sort of symbol, or a set of sorts.
type Kind uint8

// The kinds of one symbol, and the set of those that are letters.
const (
	Sign Kind = 1 << iota // whatever stands only for itself: a mark, a space, a word of a sentence
	Digit
	Small
	Capital
	Caseless // a letter of a script that has one case

	Letter = Small | Capital | Caseless
)

// A Lexicon knows the classes of a sample's symbols. It is not safe for concurrent use.
type Lexicon struct {
	// Sample is over the wide alphabet, as are all words and terms here.
	Sample *word.Sample
	given  *word.Alphabet
	kinds  []Kind
	// family holds, for each symbol, the widest named class of its kind that has it, or -1.
	family []int
	// named holds the symbols of each of [ebnf.Classes], or nil if the alphabet lacks one.
	named  []word.Word
	unions map[uint64]word.Word // by set of families
	counts []int32              // zero between calls
}

// Plain returns the lexicon in which every symbol is a sign, as a and b are in a textbook.
func Plain(sample *word.Sample) *Lexicon {
	n := sample.Alphabet.Len()
	return &Lexicon{
		Sample: sample, given: sample.Alphabet, kinds: slices.Repeat([]Kind{Sign}, n), family: slices.Repeat([]int{-1}, n),
		unions: map[uint64]word.Word{}, counts: make([]int32, n),
	}
}

// New returns the lexicon of digits and letters. It is [Plain] if the symbols are words.
func New(sample *word.Sample) *Lexicon {
	given := sample.Alphabet
	if !given.Graphemes() {
		return Plain(sample)
	}
	var added []string
	examples := make([]word.Word, 0, len(sample.Positive)) // Counter-examples widen nothing.
	for _, e := range sample.Positive {
		examples = append(examples, e.Word)
	}
	for _, name := range given.Spell(Plain(sample).Symbols(examples...)) {
		for _, class := range slices.Backward(ebnf.Classes) {
			if slices.Contains(class.Names, name) && isFamily(class) {
				added = append(added, class.Names...)
				break
			}
		}
	}
	slices.Sort(added)
	wide := given.Union(word.NewAlphabet(slices.Compact(added)...))
	l := Plain(sample.Over(wide))
	l.given = given
	for s, name := range wide.Names() {
		l.kinds[s] = kindOf(name)
	}
	l.named = make([]word.Word, len(ebnf.Classes))
	for i, class := range slices.Backward(ebnf.Classes) {
		l.named[i] = class.In(wide)
		if isFamily(class) {
			for _, s := range l.named[i] {
				l.family[s] = i
			}
		}
	}
	return l
}

// isFamily reports whether a class is all of one kind, as the digits are and the hex digits are not.
func isFamily(class ebnf.NamedClass) bool {
	kind := kindOf(class.Names[0])
	return !slices.ContainsFunc(class.Names, func(name string) bool { return kindOf(name) != kind })
}

func kindOf(name string) Kind {
	switch r, _ := utf8.DecodeRuneInString(name); {
	case unicode.IsDigit(r):
		return Digit
	case unicode.IsLower(r):
		return Small
	case unicode.IsUpper(r):
		return Capital
	case unicode.IsLetter(r):
		return Caseless
	}
	return Sign
}

// Alphabet returns the wide alphabet.
func (l *Lexicon) Alphabet() *word.Alphabet { return l.Sample.Alphabet }

// Kind returns the kind of a symbol.
func (l *Lexicon) Kind(s word.Symbol) Kind { return l.kinds[s] }

// Opens returns 1 for an opening bracket, -1 for a closing one, and otherwise 0.
func (l *Lexicon) Opens(s word.Symbol) int {
	switch l.Alphabet().Name(s) {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

// Kinds returns the set of the kinds in some words.
func (l *Lexicon) Kinds(words ...word.Word) (kinds Kind) {
	for _, w := range words {
		for _, s := range w {
			kinds |= l.kinds[s]
		}
	}
	return kinds
}

// Runs cuts w into numbers, words and single signs. The kind of a word is [Letter].
func (l *Lexicon) Runs(w word.Word) iter.Seq2[Kind, word.Word] {
	return func(yield func(Kind, word.Word) bool) {
		for rest := w; len(rest) > 0; {
			kind, n := l.kinds[rest[0]], 1
			if kind&Letter != 0 {
				kind = Letter
			}
			for kind != Sign && n < len(rest) && l.kinds[rest[n]]&kind != 0 {
				n++
			}
			if !yield(kind, rest[:n:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// Trim returns g over the symbols that it or the sample has, without the rest of the wide alphabet.
func (l *Lexicon) Trim(g *ebnf.Grammar) *ebnf.Grammar {
	var used word.Word
	for _, r := range g.Rules {
		r.Body.Walk(func(t *ebnf.Term) { used = append(used, t.Symbols...) })
	}
	slices.Sort(used)
	alphabet := l.given.Union(word.NewAlphabet(g.Alphabet.Spell(slices.Compact(used))...))
	if alphabet.Len() == g.Alphabet.Len() {
		return g
	}
	mapping, rules := g.Alphabet.Mapping(alphabet), slices.Clone(g.Rules)
	for i, r := range rules {
		rules[i].Body = mapped(r.Body, mapping)
	}
	return &ebnf.Grammar{Alphabet: alphabet, Rules: rules}
}

func mapped(t *ebnf.Term, mapping []word.Symbol) *ebnf.Term {
	items := make([]*ebnf.Term, len(t.Items))
	for i, item := range t.Items {
		items[i] = mapped(item, mapping)
	}
	switch t.Op {
	case ebnf.ClassOp:
		return ebnf.Class(t.Symbols.Map(mapping)...)
	case ebnf.SequenceOp:
		return ebnf.Sequence(items...)
	case ebnf.ChoiceOp:
		return ebnf.Choice(items...)
	case ebnf.RepeatOp:
		return ebnf.Repeat(items[0], t.Min, t.Max)
	case ebnf.CallOp:
	}
	return t
}
