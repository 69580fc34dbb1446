package word

import "slices"

// An open alphabet has one symbol that stands for every name that it does not
// list, as "." and "[^a]" need. To a model that symbol is like any other, so
// every algorithm works unchanged. Its name, the stand-in, is a real character
// that is not listed, so a member that holds it can be printed and tested.

// standIn is the first choice of name for the other symbol. The shapes that
// follow it in Unicode serve if it is listed.
const standIn = '□'

// NewOpenAlphabet returns the alphabet of the given names and of all others.
func NewOpenAlphabet(names ...string) *Alphabet {
	listed := NewAlphabet(names...)
	r := standIn
	for listed.Has(string(r)) || !IsGrapheme(string(r)) || Normalize(string(r)) != string(r) {
		r++
	}
	a := NewAlphabet(append(listed.names, string(r))...)
	a.other = a.index[string(r)]
	return a
}

// IsOpen reports whether a has a symbol for the names that it does not list.
func (a *Alphabet) IsOpen() bool { return a.other != Unknown }

// Other returns the symbol that every name that is not listed reads as. It is
// [Unknown] unless the alphabet is open.
func (a *Alphabet) Other() Symbol { return a.other }

// Listed is [Alphabet.Names] without the stand-in of an open alphabet.
func (a *Alphabet) Listed() []string {
	if !a.IsOpen() {
		return a.names
	}
	return slices.Concat(a.names[:a.other], a.names[a.other+1:])
}

// Covers returns, for each symbol of a, the symbols of a wider alphabet that
// read as it. Only [Alphabet.Other] can cover more than one.
func (a *Alphabet) Covers(wider *Alphabet) [][]Symbol {
	covers := make([][]Symbol, a.Len())
	for from, to := range wider.Mapping(a) {
		if to != Unknown {
			covers[to] = append(covers[to], Symbol(from))
		}
	}
	return covers
}

// With returns the alphabet that also lists the given names. It is a itself if a lists them all.
func (a *Alphabet) With(names ...string) *Alphabet {
	if !slices.ContainsFunc(names, func(name string) bool { return !a.Has(name) }) {
		return a
	}
	wider := a.Union(NewAlphabet(names...))
	if a.IsOpen() && a.graphemes && a.notation == (Notation{}) && !a.Has(" ") && wider.Has(" ") {
		wider.notation.Symbols = "letters" // That is how a reads a space, so it needs no quotes.
	}
	return wider
}

// FormatWith is [Alphabet.Format] for a word that is given by its names, which a need not list.
func (a *Alphabet) FormatWith(names []string) string {
	a = a.With(names...)
	return a.Format(a.Word(names...))
}

// Closed returns a with its stand-in as a symbol like the rest. The symbols keep their numbers.
func (a *Alphabet) Closed() *Alphabet {
	closed := *a
	closed.other = Unknown
	return &closed
}
