package word

import (
	"cmp"
	"math/bits"
	"slices"
	"strconv"
)

// The texts that a sample is read from.
const (
	Examples        = "examples"
	CounterExamples = "counter-examples"
)

// A Place is a line of one of the user's texts.
type Place struct {
	Source string `json:"source"`
	Line   int    `json:"line"`
}

// A Span is the symbols From to To-1 of a word.
type Span struct{ From, To int32 }

// An Example is one line of a sample.
type Example struct {
	Word  Word
	Shape Shape // nil for a plain string
	// Output is the second half of a pair, over the sample's Outputs.
	Output Word
	// Brackets holds the spans of a string that are known to be constituents.
	Brackets []Span
	Line     int32
	// Apart is set if the line is in the text of counter-examples, and not a
	// labelled line among the examples.
	Apart bool
	// File is set if the example is a whole file, so that its line means nothing to the user.
	File bool
}

// Structured reports whether the example has a shape or brackets.
func (e Example) Structured() bool { return e.Shape != nil || e.Brackets != nil }

// Crosses reports whether the brackets of e keep from..to from being a constituent.
func (e Example) Crosses(from, to int32) bool {
	for _, b := range e.Brackets {
		if from < b.From && b.From < to && to < b.To || b.From < from && from < b.To && b.To < to {
			return true
		}
	}
	return false
}

// Place returns where the example was written.
func (e Example) Place() Place {
	if e.Apart {
		return Place{CounterExamples, int(e.Line)}
	}
	return Place{Examples, int(e.Line)}
}

// A Sample is what a learner learns from. Examples keep the order in which they
// were written, and may repeat. None is both positive and negative, unless the learner may overrule labels.
type Sample struct {
	Alphabet *Alphabet
	Outputs  *Alphabet // nil unless the examples are pairs
	Positive []Example
	Negative []Example
	// Unlabelled holds the lines that were left out because their label is unknown.
	Unlabelled []Place
	// Variants holds the rows of a table that were left out for another form of their lemma and tags.
	Variants []Variant
	// Stepwise is set if the pairs were written as the steps of a machine, such as coin/ok.
	Stepwise bool
}

// A Variant is a pair whose input has another output in the sample.
type Variant struct {
	Example
	Kept Word
}

// LeftOut names the unlabelled lines or the variants in a sentence, or returns "" if there is none.
func (s *Sample) LeftOut() string {
	line := func(i int) string { return strconv.Itoa(s.Unlabelled[i].Line) }
	variant := func(i int) string {
		v := s.Variants[i]
		return s.Outputs.Excerpt(v.Output) + " on line " + strconv.Itoa(int(v.Line)) + " for " + s.Outputs.Excerpt(v.Kept)
	}
	switch {
	case len(s.Variants) > 0:
		return "A lemma and its tags keep one form, the commonest or else the shortest. This leaves out " +
			firstFew(len(s.Variants), variant) + "."
	case len(s.Unlabelled) == 0:
		return ""
	case len(s.Unlabelled) == 1:
		return "The string on line " + line(0) + " has no label, and is left out."
	}
	return "The strings on lines " + firstFew(len(s.Unlabelled), line) + " have no label, and are left out."
}

// firstFew names the first of some items, and counts the rest.
func firstFew(count int, name func(int) string) string {
	const named = 5
	var names []string
	for i := range min(count, named) {
		names = append(names, name(i))
	}
	if count > named {
		names = append(names, strconv.Itoa(count-named)+" more")
	}
	return Enumerate(names)
}

// HasStructures reports whether any positive example is a structure, or has
// brackets.
func (s *Sample) HasStructures() bool {
	return slices.ContainsFunc(s.Positive, Example.Structured)
}

// Over returns a copy of s over an alphabet that has all of its symbols.
func (s *Sample) Over(alphabet *Alphabet) *Sample {
	return s.Mapped(alphabet, s.Alphabet.Mapping(alphabet))
}

// Mapped returns a copy of s in which each symbol is replaced by one of another alphabet.
func (s *Sample) Mapped(alphabet *Alphabet, mapping []Symbol) *Sample {
	over := new(*s)
	over.Alphabet, over.Positive, over.Negative = alphabet, slices.Clone(s.Positive), slices.Clone(s.Negative)
	for _, examples := range [][]Example{over.Positive, over.Negative} {
		size := 0
		for i := range examples {
			size += len(examples[i].Word)
		}
		arena := make(Word, 0, size)
		for i := range examples {
			start := len(arena)
			arena = examples[i].Word.AppendMapped(arena, mapping)
			examples[i].Word = slices.Clip(arena[start:])
		}
	}
	return over
}

// Format writes an example as a line of the sample, without its label.
func (s *Sample) Format(e Example) string {
	if s.Outputs != nil && s.Alphabet.Tagged() {
		lemma, tags := LemmaAndTags(s.Alphabet.Spell(e.Word))
		return lemma + "\t" + s.Outputs.Format(e.Output) + "\t" + tags
	}
	if s.Outputs != nil {
		return s.Alphabet.Format(e.Word) + " -> " + s.Outputs.Format(e.Output)
	}
	if len(e.Shape) > 1 {
		return s.Alphabet.FormatStructure(e.Word, e.Shape)
	}
	if e.Brackets != nil {
		return s.Alphabet.FormatBrackets(e.Word, e.Brackets)
	}
	return s.Alphabet.Format(e.Word)
}

// Sorted returns the distinct examples, shortest first. Of equal ones it keeps
// the first.
func Sorted(examples []Example) []Example {
	distinct := Distinct(examples)
	sorted := make([]Example, len(distinct))
	for i, e := range distinct {
		sorted[i] = *e
	}
	return sorted
}

// Distinct is [Sorted] without the copies.
func Distinct(examples []Example) []*Example {
	compare := func(k, l sortKey) int {
		if k.head != l.head {
			return cmp.Compare(k.head, l.head)
		}
		e, f := &examples[k.index], &examples[l.index]
		if c := Compare(e.Word, f.Word); c != 0 {
			return c
		}
		return cmp.Or(Compare(e.Output, f.Output), slices.Compare(e.Shape, f.Shape),
			slices.CompareFunc(e.Brackets, f.Brackets, func(s, t Span) int {
				return cmp.Or(int(s.From-t.From), int(s.To-t.To))
			}))
	}
	keys := sortKeys(examples)
	slices.SortFunc(keys, compare)
	sorted := make([]*Example, 0, len(keys))
	for i, k := range keys {
		if e := &examples[k.index]; i == 0 || compare(keys[i-1], k) != 0 {
			sorted = append(sorted, e)
		} else if last := &sorted[len(sorted)-1]; e.Line < (*last).Line {
			*last = e
		}
	}
	return sorted
}

// ByWord returns all the examples, shortest word first, and those of one word in the order of their lines.
func ByWord(examples []Example) []Example {
	keys := sortKeys(examples)
	slices.SortFunc(keys, func(k, l sortKey) int {
		if k.head != l.head {
			return cmp.Compare(k.head, l.head)
		}
		e, f := &examples[k.index], &examples[l.index]
		return cmp.Or(Compare(e.Word, f.Word), cmp.Compare(e.Line, f.Line))
	})
	sorted := make([]Example, len(keys))
	for i, k := range keys {
		sorted[i] = examples[k.index]
	}
	return sorted
}

// A sortKey stands for an example, and settles most comparisons without a visit to it.
type sortKey struct {
	head  uint64 // the word's length, and then as many of its symbols as fit
	index int
}

func sortKeys(examples []Example) []sortKey {
	var lengths, symbols uint
	for i := range examples {
		lengths |= uint(len(examples[i].Word))
		for _, s := range examples[i].Word {
			symbols |= uint(s - Unknown)
		}
	}
	width := bits.Len(symbols | 1)
	room := (64 - bits.Len(lengths)) / width
	keys := make([]sortKey, len(examples))
	for i := range examples {
		w := examples[i].Word
		head := uint64(len(w))
		for _, s := range w[:min(len(w), room)] {
			head = head<<width | uint64(s-Unknown)
		}
		keys[i] = sortKey{head << (width * max(0, room-len(w))), i}
	}
	return keys
}
