package teacher

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/word"
)

// evenLengths accepts words of even length, and runs out at the first of four symbols.
type evenLengths struct{ asked []word.Word }

func (s *evenLengths) Accepts(_ *budget.Budget, w word.Word) (bool, error) {
	if len(w) == 4 {
		return false, budget.ErrExhausted
	}
	s.asked = append(s.asked, w)
	return len(w)%2 == 0, nil
}

type batched struct {
	*evenLengths
	batches int
}

func (s *batched) AcceptsEach(b *budget.Budget, words []word.Word) ([]bool, error) {
	s.batches++
	return AcceptsEach(b, s.evenLengths, words)
}

func TestPrefetch(t *testing.T) {
	plain, batch := &evenLengths{}, &batched{evenLengths: &evenLengths{}}
	for _, source := range []Source{plain, batch} {
		teacher := New(word.NewAlphabet("a", "b"), source)
		if _, err := teacher.Member(nil, word.Word{0}); err != nil {
			t.Fatal(err)
		}
		err := teacher.Prefetch(nil, []word.Word{{0, 1}, {0}, {1}, {0, 1}, {0, 0, 0, 0}, {1, 1}})
		if !errors.Is(err, budget.ErrExhausted) {
			t.Errorf("%T: the error is %v", source, err)
		}
		if member, known := teacher.Known(word.Word{0, 1}); !member || !known {
			t.Errorf("%T: an answer from before the error is lost", source)
		}
		if words, symbols := teacher.Queries(); words != 3 || symbols != 4 {
			t.Errorf("%T: counted %d words of %d symbols, want 3 of 4", source, words, symbols)
		}
	}
	for _, asked := range [][]word.Word{plain.asked, batch.asked} {
		if diff := cmp.Diff([]word.Word{{0}, {0, 1}, {1}}, asked); diff != "" {
			t.Error(diff)
		}
	}
	if batch.batches != 1 {
		t.Errorf("asked in %d batches, want 1", batch.batches)
	}
}
