package page

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/link"
	"github.com/gramfold/gramfold/core/word"
)

const anbn = "ab\naabb\naaabbb"

// call makes a request as the page does. Reply is its response's type, or Fault.
func call[Reply any](t *testing.T, host engine.Host, name string, request any) (reply Reply) {
	t.Helper()
	text, err := json.Marshal(request)
	if err != nil {
		t.Fatal(err)
	}
	body, ok := Serve(name, text, host)
	if _, wantFault := any(reply).(engine.Fault); ok == wantFault {
		t.Fatalf("%s gave %.300s", name, body)
	}
	if strings.Contains(string(body), `":null`) {
		t.Errorf("%s gave a null: %s", name, body)
	}
	if err := json.Unmarshal(body, &reply); err != nil {
		t.Fatal(err)
	}
	return reply
}

func expect(t *testing.T, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestEveryLearnerOfTheCatalogAnswers(t *testing.T) {
	learners := call[CatalogResponse](t, engine.Host{}, "catalog", CatalogRequest{}).Learners
	if len(learners) == 0 {
		t.Fatal("the catalog is empty")
	}
	for _, learner := range learners {
		example := "ab"
		if learner.Needs == learn.Pairs {
			example = "ab -> cd"
		}
		examples := example
		if learner.ID == "counts" { // One example shows no relation.
			examples += "\naabb"
		}
		response := call[LearnResponse](t, engine.Host{}, "learn",
			engine.LearnRequest{Examples: examples, Learner: learner.ID, Teacher: target("re", "ab")})
		if view := response.View; !slices.Contains(view.Sentences, example) || view.DOT == "" || view.Text == "" {
			t.Errorf("%s: the view is %+v", learner.ID, view)
		}
	}
}

func TestLearnThenTest(t *testing.T) {
	learned := call[LearnResponse](t, engine.Host{}, "learn", engine.LearnRequest{Examples: anbn, Learner: "flat"})
	expect(t, "sample", learned.Sample, engine.SampleSummary{Symbols: []string{"a", "b"}, Positive: 3})
	expect(t, "sentences", learned.View.Sentences[:4], []string{"ab", "aabb", "aaabbb", "aaaabbbb"})
	expect(t, "more sentences", learned.View.MoreSentences, true)
	expect(t, "rows", len(learned.View.Rows), 2)

	request := TestRequest{Model: learned.Candidates[0].Model, Text: "aaaabbbb\n\naab\nFA(a, b)\nBA(a, b)\nabc"}
	var got []string
	for _, v := range call[TestResponse](t, engine.Host{}, "test", request).Verdicts {
		r := call[RunResponse](t, engine.Host{}, "run", RunRequest{TestRequest: request, Line: v.Line}).Report
		expect(t, "the run's verdict", r.Accepted, v.Accepted)
		got = append(got, fmt.Sprint(v.Line, v.Accepted, v.Structure, r.Listed > 0, r.Reason != ""))
	}
	expect(t, "line, accepted, structure, tree, reason", got, []string{
		"1 true false true false", "3 false false false true",
		"4 true true true false", "5 false true false true", "6 false false false true",
	})
}

func TestLinksOpenWithTheSameView(t *testing.T) {
	options := draw.Options{Labels: draw.ByShortest}
	learned := call[LearnResponse](t, engine.Host{}, "learn",
		engine.LearnRequest{Examples: "<b> é\n<b> <b> é", Learner: "flat", Draw: options})
	// The model is not that of these examples, so a learner cannot have run.
	state := link.State{Examples: anbn, Learner: "reversible", View: map[string]string{"labels": "shortest"}}
	shared := call[ShareResponse](t, engine.Host{}, "share",
		ShareRequest{State: state, Model: learned.Candidates[0].Model})
	opened := call[OpenResponse](t, engine.Host{}, "open", OpenRequest(shared))
	expect(t, "state", opened.State, state)
	expect(t, "model", opened.Model, learned.Candidates[0].Model)
	opened.View.Fresh = learned.View.Fresh // They alone depend on the examples.
	expect(t, "view", *opened.View, learned.View)

	state.Examples = "ab\r\naabb\r\naaabbb\r\n"
	state.Settings = map[string]string{"k": "0"}
	again := call[ShareResponse](t, engine.Host{}, "share", ShareRequest{State: state, Model: learned.Candidates[0].Model})
	expect(t, "the link of an equal state", again, shared)
}

func TestAHugeModelKeepsItsOtherParts(t *testing.T) {
	view := call[LearnResponse](t, engine.Host{}, "learn",
		engine.LearnRequest{Examples: strings.Repeat("a", 3000), Learner: "reversible"}).View
	if view.Figure != nil || view.Large == nil || view.Large.States != 3001 || view.Text == "" ||
		len(view.Properties) == 0 {
		t.Errorf("missing %v, with %d bytes of text and properties %v", view.Missing, len(view.Text), view.Properties)
	}
}

func TestFaults(t *testing.T) {
	ambiguous := call[engine.Fault](t, engine.Host{}, "learn",
		engine.LearnRequest{Examples: "ab, aabb, aaabbb", Learner: "flat"})
	if ambiguous.Kind != engine.BadInput || ambiguous.Source != word.Examples || ambiguous.Line != 1 ||
		len(ambiguous.Readings) < 2 {
		t.Errorf("an ambiguous sample gave %#v", ambiguous)
	}
	negative := call[engine.Fault](t, engine.Host{}, "learn", engine.LearnRequest{Examples: "FA(a, a)", Learner: "rigid"})
	if negative.Kind != engine.Negative || len(negative.Places) == 0 || negative.Sample == nil {
		t.Errorf("a clash gave %#v", negative)
	}
	expect(t, "a damaged link", call[engine.Fault](t, engine.Host{}, "open", OpenRequest{Fragment: "v1.AAAA"}).Kind,
		engine.BadInput)
	expect(t, "a damaged model", call[engine.Fault](t, engine.Host{}, "view", ViewRequest{Model: "{"}).Kind,
		engine.BadInput)
	expect(t, "an unknown operation", call[engine.Fault](t, engine.Host{}, "nonsense", CatalogRequest{}).Kind,
		engine.Internal)

	long := engine.LearnRequest{Examples: strings.Repeat("a", 200_000), Learner: "reversible"}
	expect(t, "a cancelled run", call[engine.Fault](t, engine.Host{Poll: func() error { return context.Canceled }},
		"learn", long).Kind,
		engine.Cancelled)
	expect(t, "a time-out", call[engine.Fault](t, engine.Host{Poll: func() error { return budget.ErrExhausted }},
		"learn", long).Kind,
		engine.OutOfBudget)
	expect(t, "a panic", call[engine.Fault](t, engine.Host{Poll: func() error { panic("oops") }}, "learn", long).Kind,
		engine.Internal)
}

func TestProgressSendsTheFirstBestAtOnceAndKeepsTheNext(t *testing.T) {
	m, err := format.ReadJSON(call[LearnResponse](t, engine.Host{}, "learn",
		engine.LearnRequest{Examples: anbn, Learner: "flat"}).Candidates[0].Model)
	if err != nil {
		t.Fatal(err)
	}
	var withBest []bool
	hear := func(body []byte) { withBest = append(withBest, strings.Contains(string(body), `"best":`)) }
	job := &engine.Job{Task: learn.Task{Sample: &word.Sample{Alphabet: word.NewAlphabet()}}}
	r := &run{host: engine.Host{Progress: hear}, job: job, due: time.Now().Add(time.Hour)}
	r.report(learn.Progress{})
	for range 2 {
		r.report(learn.Progress{Best: func() *learn.Result { return learn.Found(m) }})
		r.due = time.Now().Add(time.Hour)
	}
	expect(t, "reports before one is due", withBest, []bool{true})
	r.due = time.Time{}
	r.report(learn.Progress{})
	expect(t, "reports before the next result is due", withBest, []bool{true, false})
	for range 2 {
		r.due, r.bestDue = time.Time{}, time.Time{}
		r.report(learn.Progress{})
	}
	expect(t, "reports with a best result", withBest, []bool{true, false, true, false})
}
