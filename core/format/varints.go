package format

import (
	"encoding/binary"

	"github.com/gramfold/gramfold/core/word"
)

// varints is a run of numbers, which JSON holds in base 64. They are put at its end and taken from its start.
type varints []byte

func (v *varints) put(numbers ...int) {
	for _, n := range numbers {
		*v = binary.AppendUvarint(*v, uint64(n))
	}
}

func (v *varints) putWord(w word.Word) {
	v.put(len(w))
	for _, symbol := range w {
		v.put(int(symbol))
	}
}

// take returns the next number, which must be below the limit, or else fails and gives 0.
func (v *varints) take(c *checker, limit int) int {
	n, size := binary.Uvarint(*v)
	if size <= 0 || n >= uint64(limit) {
		*v = nil
		c.fail("its packed numbers are damaged")
		return 0
	}
	*v = (*v)[size:]
	return int(n)
}

// count returns the length of a list, each of whose items takes a byte or more.
func (v *varints) count(c *checker) int { return v.take(c, len(*v)) }

// takeWord returns a word whose numbers are places among some symbols.
func (v *varints) takeWord(c *checker, symbols []word.Symbol) word.Word {
	w := make(word.Word, v.count(c))
	for i := range w {
		if place := v.take(c, len(symbols)); c.err == nil {
			w[i] = symbols[place]
		}
	}
	return w
}
