package page

import (
	"testing"

	"github.com/gramfold/gramfold/core/engine"
)

func TestLinesOfDataAreLearnedAndLabelledByCharacter(t *testing.T) {
	request := engine.LearnRequest{Learner: "auto", Examples: lines("2 kg|450 kg|17 kg|1200 kg")}
	got := call[LearnResponse](t, engine.Host{}, "learn", request)
	if got.Pick.Command() != "format --symbols text" {
		t.Fatalf("chose %s", got.Pick.Command())
	}
	filed := call[FileResponse](t, engine.Host{}, "file", FileRequest{
		SampleTexts: SampleTexts{Examples: request.Examples}, Learner: "auto", Model: got.Candidates[0].Model, Text: "0 kg",
	})
	if filed.CounterExamples != "0 kg" {
		t.Errorf("the counter-examples are %q", filed.CounterExamples)
	}
}
