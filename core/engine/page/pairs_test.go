package page

import (
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/engine"
)

const birds = "hen -> hens\nowl -> owls\nduck -> ducks\nswan -> swans\ncrow -> crows\ngull -> gulls"

func TestRulesAreStatedAndListed(t *testing.T) {
	request := engine.LearnRequest{Learner: "auto", Examples: birds + "\ngoose -> geese"}
	view := call[LearnResponse](t, engine.Host{}, "learn", request).View
	expect(t, "statement", view.Statement.String(), "∅ → s / _ #")
	expect(t, "covered", view.Rewriting.Rules[0].Covers, 6)
	expect(t, "exceptions", view.Rewriting.Exceptions, []string{"goose → geese"})
	copied := opened(t, "copy."+view.Extension, view.Statement.Copy)
	tested := call[TestResponse](t, engine.Host{}, "test", TestRequest{Model: copied, Text: "ibex\ngoose"})
	expect(t, "the copy's outputs", []string{tested.Verdicts[0].Output, tested.Verdicts[1].Output},
		[]string{"ibexs", "geese"})
}

func TestAMemoriserAnswersOnlyItsOwnInputs(t *testing.T) {
	learned := call[LearnResponse](t, engine.Host{}, "learn", engine.LearnRequest{Learner: "ostia", Examples: birds})
	expect(t, "doubt", learned.Doubt.Memorised, true)
	request := TestRequest{Model: learned.Candidates[0].Model, Text: "owl\nhun", Known: &SampleTexts{Examples: birds}}
	verdicts := call[TestResponse](t, engine.Host{}, "test", request).Verdicts
	expect(t, "an input of the sample", verdicts[0].Output, "owls")
	expect(t, "another", verdicts[1], Verdict{Line: 2, Symbols: []string{"h", "u", "n"}, Guess: true})
	ran := call[RunResponse](t, engine.Host{}, "run", RunRequest{TestRequest: request, Line: 2})
	expect(t, "its run", []any{ran.Guess, ran.Report.Accepted, ran.Report.Output}, []any{true, false, ""})
}

func TestAPairIsFiledLikeItsNeighbours(t *testing.T) {
	for _, separator := range []string{" -> ", " → ", "\t"} {
		examples := strings.ReplaceAll(birds, " -> ", separator)
		request := FileRequest{SampleTexts: SampleTexts{Examples: examples}, Text: "hew", Output: "hews"}
		expect(t, separator, call[FileResponse](t, engine.Host{}, "file", request).Examples,
			examples+"\nhew"+separator+"hews")
	}
	_, err := filePair(FileRequest{SampleTexts: SampleTexts{Examples: birds}, Text: "hen", Output: "hen"})
	expect(t, "a second output is refused", err != nil, true)
}
