package page

import (
	"errors"
	"testing"

	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/word"
)

func TestRemoveLeavesTheOtherExamplesAsTheyWere(t *testing.T) {
	remove := func(examples string, options map[string]string) (*FileResponse, error) {
		return removeLines(engine.Host{}, RemoveRequest{
			Run:    engine.LearnRequest{Learner: "edsm", Examples: examples, CounterExamples: "b\nbb", Reader: options},
			Places: []word.Place{{Source: word.Examples, Line: 2}, {Source: word.CounterExamples, Line: 1}},
		})
	}
	if got, err := remove("a\r\naa\r\n\r\nab", nil); err != nil || *got != (FileResponse{"a\r\n\r\nab", "bb"}) {
		t.Errorf("got %v, %v", got, err)
	}
	if got, err := remove("a\naa, ab", map[string]string{"commas": "split"}); !errors.Is(err, errNotRemoved) {
		t.Errorf("a line of two examples gave %v, %v", got, err)
	}
}
