// Package word holds symbols, words and samples, and the one tokeniser that
// every reader and writer shares.
//
// An [Alphabet] is sorted, so a symbol's number does not depend on the order
// of the input, and comparing words by number compares them by spelling.
package word

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// A Symbol is an index into an [Alphabet].
type Symbol int32

// Unknown stands for a symbol that the alphabet lacks. Every model rejects a
// word that holds it.
const Unknown Symbol = -1

// A Word is a string of symbols.
type Word []Symbol

// Compare orders words shortest first, and words of one length by spelling.
func Compare(u, v Word) int {
	if c := cmp.Compare(len(u), len(v)); c != 0 {
		return c
	}
	return slices.Compare(u, v)
}

// Key returns a string that is equal for equal words, for use in a map.
func (w Word) Key() string {
	key := make([]byte, 0, 32)
	for _, s := range w {
		key = binary.AppendUvarint(key, uint64(s+1))
	}
	return string(key)
}

// Map returns w with each symbol s replaced by mapping[s].
func (w Word) Map(mapping []Symbol) Word { return w.AppendMapped(make(Word, 0, len(w)), mapping) }

// AppendMapped is [Word.Map] into the room at the end of another word.
func (w Word) AppendMapped(to Word, mapping []Symbol) Word {
	for _, s := range w {
		if s != Unknown {
			s = mapping[s]
		}
		to = append(to, s)
	}
	return to
}
