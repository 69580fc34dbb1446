package word

import (
	"fmt"
	"testing"
)

func TestTally(t *testing.T) {
	words, counts := Tally([]Example{{Word: Word{1, 0}}, {}, {Word: Word{1}}, {Word: Word{1, 0}}, {Word: Word{}}})
	if got := fmt.Sprint(words, counts); got != "[[1 0] [] [1]] [2 2 1]" {
		t.Errorf("got %s", got)
	}
}
