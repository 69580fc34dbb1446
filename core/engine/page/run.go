package page

import (
	"errors"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/categorial"
	"github.com/gramfold/gramfold/core/model/recursive"
	"github.com/gramfold/gramfold/core/trace"
	"github.com/gramfold/gramfold/core/word"
)

// maxRunSteps is more steps of one run than anyone goes through.
const maxRunSteps = 2000

// RunRequest asks how a saved model reads one of the lines of a [TestRequest].
type RunRequest struct {
	TestRequest
	// Line picks the string on that line, or else the nearest above, or the first.
	Line  int          `json:"line"`
	Parse int          `json:"parse,omitempty"` // which of its parses, from 0
	Draw  draw.Options `json:"draw,omitzero"`
}

// RunResponse has no report if the text has no string.
type RunResponse struct {
	Report *trace.Report `json:"report,omitempty"`
	// Undecided is set if the budget ran out before a verdict.
	Undecided bool `json:"undecided,omitempty"`
	// Guess is as in a [Verdict].
	Guess bool `json:"guess,omitempty"`
}

func runSaved(host engine.Host, request RunRequest) (*RunResponse, error) {
	language, err := load(request.Model)
	if err != nil {
		return nil, err
	}
	tests, err := readTests(language, request.Text, request.Reader)
	if err != nil || len(tests) == 0 {
		return &RunResponse{}, err
	}
	test := tests[0]
	for _, t := range tests {
		if t.Line <= request.Line {
			test = t
		}
	}
	if guessesOf(request.Known)(test) {
		reason := "The model only memorises its pairs, and this input is not one of them."
		return &RunResponse{Report: &trace.Report{Symbols: onTape(language, test), Reason: reason}, Guess: true}, nil
	}
	options := trace.Options{Draw: request.Draw, First: request.Parse, MaxSteps: maxRunSteps}
	report, err := trace.Explain(host.Budget(lineWork), language, test.Names, test.Shape, options)
	if !errors.Is(err, budget.ErrExhausted) {
		if test.Shape == nil && appliesForwardOnly(language) {
			dropRuleNames(report)
		}
		if report.Changes != nil {
			report.Symbols = onTape(language, test)
		}
		return &RunResponse{Report: &report}, err
	}
	verdict, err := verdictOn(host.Budget(lineWork), language, test)
	report = trace.Report{Symbols: test.Names, Accepted: verdict.Accepted, Output: verdict.Output}
	report.Reason = "This line takes too long to follow here; gramfold test --explain allows more."
	return &RunResponse{Report: &report, Undecided: verdict.Undecided}, err
}

// appliesForwardOnly reports whether every node of every parse of m has the rule FA, which then explains nothing.
func appliesForwardOnly(m model.Model) bool {
	if s, ok := m.(recursive.Source); ok {
		return !s.Recursive().Bidirectional() && s.Recursive().Sides()[0].Rule == word.FA
	}
	g, ok := categorial.Of(m)
	return ok && g.Unidirectional(word.FA)
}

func dropRuleNames(report trace.Report) {
	trees := slices.Clone(report.Pieces)
	for _, reading := range report.Readings {
		trees = append(trees, reading.Tree)
	}
	for _, tree := range trees {
		for n := range tree {
			tree[n].Rule = ""
		}
	}
}
