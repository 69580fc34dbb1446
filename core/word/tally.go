package word

import (
	"slices"

	"github.com/gramfold/gramfold/core/internal/hashing"
)

// Tally returns the distinct words of some examples in the order that they first come, and how often each does.
func Tally(examples []Example) (words []Word, counts []int) {
	var places hashing.Table[uint32, int32]
	for i := range examples {
		if len(words) == cap(words) { // Append would add only a quarter to a long list.
			room := min(len(words), len(examples)-i)
			words, counts = slices.Grow(words, room), slices.Grow(counts, room)
		}
		w := examples[i].Word
		place, found := places.PutFunc(hashing.Of(w), func(k int32) bool { return slices.Equal(words[k], w) })
		if !found {
			*place, words, counts = int32(len(words)), append(words, w), append(counts, 0)
		}
		counts[*place]++
	}
	return words, counts
}
