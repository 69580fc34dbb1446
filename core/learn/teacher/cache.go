package teacher

import (
	"bytes"
	"encoding/binary"

	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/word"
)

// A cache maps words to answers. Words lie end to end in one array, mostly a byte
// to a symbol, so millions of them give the collector nothing to trace. The zero
// value is ready to use.
type cache struct {
	entries hashing.Table[uint32, uint32] // by a word's hash: twice its place in keys, plus its answer
	keys    []byte
	count   int
	// The word of the last get.
	key  []byte
	hash uint32
}

func (c *cache) get(w word.Word) (answer, found bool) {
	var hash uint64
	c.key = binary.AppendUvarint(c.key[:0], uint64(len(w)))
	for _, s := range w {
		hash = hashing.Extend(hash, uint64(s))
		c.key = binary.AppendUvarint(c.key, uint64(s))
	}
	c.hash = uint32(hash >> 32)
	entry, found := c.entries.GetFunc(c.hash, c.matches)
	return entry%2 == 1, found
}

func (c *cache) matches(entry uint32) bool { return bytes.HasPrefix(c.keys[entry/2:], c.key) }

// maxKeyBytes keeps a key's place within an entry. Past it, words are asked again.
const maxKeyBytes = 1<<31 - 2

// put records the answer for the word that get last failed to find.
func (c *cache) put(answer bool) {
	c.count++
	if len(c.keys) >= maxKeyBytes {
		return
	}
	entry, _ := c.entries.PutFunc(c.hash, c.matches)
	*entry = 2 * uint32(len(c.keys))
	if answer {
		*entry++
	}
	c.keys = append(c.keys, c.key...)
}

// all yields the words in the order that they were put, with their answers. A word is valid until the next.
func (c *cache) all(yield func(word.Word, bool) bool) {
	var w word.Word
	for at := 0; at < len(c.keys); {
		next := func() uint64 {
			value, size := binary.Uvarint(c.keys[at:])
			at += size
			return value
		}
		w = w[:0]
		for range next() {
			w = append(w, word.Symbol(next()))
		}
		if answer, _ := c.get(w); !yield(w, answer) {
			return
		}
	}
}

// flip reverses the answer for w.
func (c *cache) flip(w word.Word) {
	if _, found := c.get(w); found {
		entry, _ := c.entries.PutFunc(c.hash, c.matches)
		*entry ^= 1
	}
}
