package word

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// An Alphabet is an immutable, sorted set of symbol names.
type Alphabet struct {
	names     []string
	index     map[string]Symbol
	longest   int    // the longest name, in bytes
	graphemes bool   // every name is one grapheme
	other     Symbol // see [Alphabet.Other]
	notation  Notation
}

// NewAlphabet returns the alphabet of the given names, which may repeat.
func NewAlphabet(names ...string) *Alphabet {
	sorted := slices.Compact(slices.Sorted(slices.Values(names)))
	a := &Alphabet{names: sorted, index: make(map[string]Symbol, len(sorted)), graphemes: true, other: Unknown}
	for i, name := range sorted {
		a.index[name] = Symbol(i)
		a.longest = max(a.longest, len(name))
		a.graphemes = a.graphemes && IsGrapheme(name)
	}
	return a
}

// Len returns the number of symbols.
func (a *Alphabet) Len() int { return len(a.names) }

// Names returns the names in symbol order. The caller must not change them.
func (a *Alphabet) Names() []string { return a.names }

// Name returns the name of s.
func (a *Alphabet) Name(s Symbol) string { return a.names[s] }

// Graphemes reports whether every symbol is a single grapheme, so that words
// are written without spaces.
func (a *Alphabet) Graphemes() bool { return a.graphemes }

// Has reports whether name is listed, and not merely covered by [Alphabet.Other].
func (a *Alphabet) Has(name string) bool {
	s, ok := a.index[name]
	return ok && s != a.other
}

// Symbol returns the symbol with the given name. If there is none it returns
// [Alphabet.Other], which is [Unknown] unless the alphabet is open.
func (a *Alphabet) Symbol(name string) Symbol {
	if s, ok := a.index[name]; ok {
		return s
	}
	return a.other
}

// Word returns the word with the given symbol names.
func (a *Alphabet) Word(names ...string) Word {
	w := make(Word, len(names))
	for i, name := range names {
		w[i] = a.Symbol(name)
	}
	return w
}

// Spell returns the names of the symbols of w.
func (a *Alphabet) Spell(w Word) []string {
	names := make([]string, len(w))
	for i, s := range w {
		names[i] = a.names[s]
	}
	return names
}

// Union returns the alphabet with the symbols of both a and b. It is open if
// either is, and has the notation of a, or else that of b.
func (a *Alphabet) Union(b *Alphabet) *Alphabet {
	union := NewAlphabet
	if a.IsOpen() || b.IsOpen() {
		union = NewOpenAlphabet
	}
	u := union(slices.Concat(a.Listed(), b.Listed())...)
	u.notation = cmp.Or(a.notation, b.notation)
	return u
}

// Mapping returns, for each symbol of a, the symbol of to that its name reads as.
// From a union to one of its parts that is exact. The other way, an open part's
// [Alphabet.Other] maps to just one of the symbols that it covers: see [Alphabet.Covers].
func (a *Alphabet) Mapping(to *Alphabet) []Symbol { return to.Word(a.names...) }

// An Interner numbers names in the order met, for a reader that does not know
// its alphabet until the end. The zero value is ready to use.
type Interner struct {
	names []string
	index map[string]Symbol
	ascii [128]Symbol // one more than the number of a one-byte name
}

// Intern returns the provisional number of name.
func (n *Interner) Intern(name string) Symbol {
	short := len(name) == 1 && name[0] < 128
	if short && n.ascii[name[0]] != 0 {
		return n.ascii[name[0]] - 1
	}
	s, ok := n.index[name]
	if !ok {
		if n.index == nil {
			n.index = map[string]Symbol{}
		}
		s = Symbol(len(n.names))
		n.names = append(n.names, name)
		n.index[name] = s
	}
	if short {
		n.ascii[name[0]] = s + 1
	}
	return s
}

// AppendWords appends the words of a line of a sample to w.
func (n *Interner) AppendWords(w Word, line string) Word {
	at := 0
	for ; isByteField(line, at) && n.ascii[line[at]] != 0; at += 2 {
		w = append(w, n.ascii[line[at]]-1)
	}
	if at < len(line) {
		for token := range Fields(line[at:]) {
			w = append(w, n.Intern(token.Text))
		}
	}
	return w
}

// AppendLetters appends the characters of a line to w, as [Quoting.Letters] gives
// them without spaces.
func (n *Interner) AppendLetters(w Word, line string, q Quoting) Word {
	if !strings.Contains(line, `"`) {
		for ; line != "" && n.knows(line[0]) && (len(line) == 1 || line[1] < 128); line = line[1:] {
			w = append(w, n.ascii[line[0]]-1)
		}
	}
	if line == "" {
		return w
	}
	return n.Append(w, q.Letters(line, false))
}

// Append appends the named symbols to w.
func (n *Interner) Append(w Word, names iter.Seq[string]) Word {
	for name := range names {
		w = append(w, n.Intern(name))
	}
	return w
}

// knows reports whether a byte is a visible symbol that has its number already.
func (n *Interner) knows(b byte) bool { return b > ' ' && b < 128 && n.ascii[b] != 0 }

// Finish returns the alphabet, and the final symbol of each provisional number.
func (n *Interner) Finish() (*Alphabet, []Symbol) {
	a := NewAlphabet(n.names...)
	return a, a.Word(n.names...)
}
