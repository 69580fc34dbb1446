package page

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/gramfold/gramfold/core/catalog"
	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/link"
)

// Share returns the fragment of a link. States that differ only in line ends,
// or in whether a default is spelled out, get the same one; so a file given to
// the command and the same text typed in the page do.
func Share(_ engine.Host, request ShareRequest) (*ShareResponse, error) {
	state := request.State
	state.Model = json.RawMessage(request.Model)
	for _, text := range []*string{&state.Examples, &state.CounterExamples, &state.Tests} {
		*text = tidy(*text)
	}
	state.Teacher = canonical(state.Teacher)
	if err := checkExercise(&state); err != nil {
		return nil, err
	}
	defaults := map[string]string{}
	// A link from a later release may name a learner that this one lacks.
	if learner, err := catalog.Find(state.Learner); err == nil {
		state.Learner = learner.ID
		for _, option := range learner.Options {
			defaults[option.Name] = option.Default
		}
	}
	state.Settings = without(state.Settings, defaults)
	state.Reader = without(state.Reader, nil)
	state.View = without(state.View, map[string]string{"labels": string(draw.ByCategory), "full": "false"})
	fragment, err := link.Encode(state)
	return &ShareResponse{Fragment: fragment}, err
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func tidy(text string) string { return strings.TrimRight(lineEnds.Replace(text), "\n") }

func canonical(teacher *link.Teacher) *link.Teacher {
	if teacher == nil || teacher.Target == nil {
		return teacher
	}
	t := *teacher
	t.Target = &link.Source{Format: t.Target.Format, Text: tidy(t.Target.Text)}
	if t.Present == learn.DefaultPresent {
		t.Present = 0
	}
	return &t
}

// without returns the values that are neither empty nor their default.
func without(values, defaults map[string]string) map[string]string {
	values = maps.Clone(values)
	maps.DeleteFunc(values, func(name, value string) bool { return value == "" || value == defaults[name] })
	return values
}

// open runs no learner, so a link shows what it showed when it was made.
func open(host engine.Host, request OpenRequest) (*OpenResponse, error) {
	state, err := link.Decode(request.Fragment)
	if err != nil {
		return nil, err
	}
	if err := checkExercise(&state); err != nil {
		return nil, err
	}
	response := &OpenResponse{Model: string(state.Model)}
	state.Model = nil
	response.State = state
	// A link may hold work in progress, whose text does not read yet.
	response.Sample = engine.Summarise(host, engine.LearnRequest{
		Examples: state.Examples, CounterExamples: state.CounterExamples, Learner: state.Learner, Reader: state.Reader,
		Teacher: state.Teacher,
	})
	if response.Model != "" {
		options := draw.OptionsOf(state.View)
		known := &SampleTexts{state.Examples, state.CounterExamples, state.Reader}
		response.View, err = viewSaved(host, ViewRequest{Model: response.Model, Draw: options, Known: known})
	}
	return response, err
}
