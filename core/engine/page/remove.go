package page

import (
	"errors"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/word"
)

// RemoveRequest asks for a run's texts without the examples on some lines, one for each place.
type RemoveRequest struct {
	Run    engine.LearnRequest `json:"run"`
	Places []word.Place        `json:"places"`
}

var errNotRemoved = errors.New("removing these lines would change the other examples, so edit them by hand")

// removeLines deletes the lines, and reads the texts again to check that every other example means what it did.
func removeLines(_ engine.Host, request RemoveRequest) (*FileResponse, error) {
	run, gone := request.Run, map[word.Place]bool{}
	before, err := engine.ReadSample(run)
	if err != nil {
		return nil, err
	}
	for _, place := range request.Places {
		gone[place] = true
	}
	run.Examples = withoutLines(run.Examples, word.Examples, gone)
	run.CounterExamples = withoutLines(run.CounterExamples, word.CounterExamples, gone)
	after, err := engine.ReadSample(run)
	if err != nil {
		return nil, errNotRemoved
	}
	removed := 0
	keeps := func(was, is []word.Example) bool {
		kept := slices.DeleteFunc(slices.Clone(was), func(e word.Example) bool { return gone[e.Place()] })
		removed += len(was) - len(kept)
		return slices.EqualFunc(kept, is, func(e, f word.Example) bool {
			return slices.Equal(before.Alphabet.Spell(e.Word), after.Alphabet.Spell(f.Word))
		})
	}
	if !keeps(before.Positive, after.Positive) || !keeps(before.Negative, after.Negative) ||
		removed != len(request.Places) {
		return nil, errNotRemoved
	}
	return &FileResponse{Examples: run.Examples, CounterExamples: run.CounterExamples}, nil
}

func withoutLines(text, source string, gone map[word.Place]bool) string {
	var kept strings.Builder
	place := word.Place{Source: source}
	for line := range strings.Lines(text) {
		if place.Line++; !gone[place] {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
