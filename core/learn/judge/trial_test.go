package judge

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/word"
)

func TestFoldsHoldOutEachLineOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		symbol := rapid.Custom(func(t *rapid.T) word.Symbol { return word.Symbol(rapid.IntRange(0, 2).Draw(t, "s")) })
		sample := &word.Sample{Alphabet: word.NewAlphabet("a", "b", "c")}
		var lines, held []word.Word
		for _, w := range rapid.SliceOfN(rapid.SliceOfN(symbol, 0, 4), 1, 40).Draw(t, "lines") {
			lines, sample.Positive = append(lines, w), append(sample.Positive, word.Example{Word: w})
		}
		slices.SortFunc(lines, word.Compare)
		same := func(x, y []word.Word) bool {
			return slices.EqualFunc(slices.SortedFunc(slices.Values(x), word.Compare), y, slices.Equal)
		}
		for number := range Folds {
			f := New(sample).Fold(number, 1000)
			held = append(held, f.held...)
			all := slices.Clone(f.held)
			for _, e := range f.Kept {
				all = append(all, e.Word)
			}
			if !same(all, lines) {
				t.Fatalf("fold %d has %v", number, all)
			}
			for _, w := range f.corrupted {
				if _, found := slices.BinarySearchFunc(lines, w, word.Compare); found {
					t.Fatalf("the example %v is taken for a fault", w)
				}
			}
		}
		if !same(held, lines) {
			t.Fatalf("held out %v", held)
		}
	})
}

func TestCostPrefersNeitherExtreme(t *testing.T) {
	fair := Record{Accepted: 970, Tried: 1000, Caught: 850, Corrupted: 1000}
	anything := Record{Accepted: 1000, Tried: 1000, Caught: 30, Corrupted: 1000}
	listing := Record{Accepted: 880, Tried: 1000, Caught: 1000, Corrupted: 1000}
	if fair.Cost() >= min(anything.Cost(), listing.Cost()) {
		t.Errorf("got %v, %v and %v", fair.Cost(), anything.Cost(), listing.Cost())
	}
}
