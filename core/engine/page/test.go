package page

import (
	"errors"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/trace"
)

// lineWork bounds the page's work on one line to about a second, so that one
// long line does not hold up the verdicts of the others.
const lineWork = 1 << 27

// readTests reads the page's test strings as the model's notation says. The page has one
// set of options for all its texts, so of those it takes only what tests can ask about.
func readTests(m model.Model, text string, reader map[string]string) ([]samples.Test, error) {
	options := map[string]string{"labels": reader["labels"], "comments": reader["comments"]}
	if options["labels"] == "on" && m.Alphabet().Notation().Labels != "on" {
		options["labels"] = "spaced"
	}
	return samples.ReadTestsOf(m, text, options)
}

func testSaved(host engine.Host, request TestRequest) (*TestResponse, error) {
	language, err := load(request.Model)
	if err != nil {
		return nil, err
	}
	tests, err := readTests(language, request.Text, request.Reader)
	if err != nil {
		return nil, err
	}
	guesses := guessesOf(request.Known)
	response := &TestResponse{Verdicts: make([]Verdict, len(tests))}
	for i, test := range tests {
		// A short line ends before its budget polls.
		if err := host.Pause(); err != nil {
			return nil, err
		}
		if guesses(test) {
			response.Verdicts[i] = Verdict{Line: test.Line, Symbols: test.Names, Guess: true}
		} else if response.Verdicts[i], err = verdictOn(host.Budget(lineWork), language, test); err != nil {
			return nil, err
		}
	}
	return response, nil
}

var expected = map[string]string{"+": "accept", "-": "reject"}

func verdictOn(b *budget.Budget, language model.Language, test samples.Test) (Verdict, error) {
	_, structured := language.(model.Structured)
	verdict := Verdict{
		Line: test.Line, Symbols: test.Names, Structure: structured && test.Shape != nil, Expected: expected[test.Label],
		ExpectedOutput: test.Output,
	}
	var err error
	if t, ok := language.(model.Transduction); ok {
		verdict.Output, err = model.OutputOf(b, t, test.Names)
		verdict.Accepted = verdict.Output != ""
	} else {
		verdict.Accepted, err = engine.Accepts(b, language, test)
	}
	if verdict.Undecided = errors.Is(err, budget.ErrExhausted); err == nil {
		verdict.Surprise, err = trace.SurpriseOf(b, language, test.Names)
	}
	if errors.Is(err, budget.ErrExhausted) {
		err = nil
	}
	return verdict, err
}
