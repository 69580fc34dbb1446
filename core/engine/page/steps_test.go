package page

import (
	"slices"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/catalog"
	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/step"
)

// lessonFor returns a small problem that suits a learner.
func lessonFor(l learn.Learner) engine.LearnRequest {
	run := engine.LearnRequest{Learner: l.ID, Examples: "ab\naab\naaab"}
	switch l.Needs {
	case learn.Labelled:
		run.CounterExamples = "a\nb\nabb"
	case learn.Pairs:
		run.Examples = "a -> x\naa -> xy\naaa -> xyx\nb -> y"
	case learn.StringsAndTeacher, learn.Queries:
		run.Teacher = target("re", "a+b")
	case learn.Strings, learn.Structures:
	}
	if l.Gives == learn.Pattern {
		run.Examples = "ab\naabb\naaabbb"
	}
	return run
}

// drawn reports whether a figure has the part that a light marks.
func drawn(f *draw.Figure, light step.Light) bool {
	named := func(id, name string) bool {
		return slices.ContainsFunc(f.Nodes, func(n draw.Node) bool { return n.ID == id && n.Name == name })
	}
	if light.To == "" {
		return slices.ContainsFunc(f.Nodes, func(n draw.Node) bool { return n.Name == light.State })
	}
	return slices.ContainsFunc(f.Edges, func(e draw.Edge) bool {
		return named(e.From, light.State) && named(e.To, light.To)
	})
}

func TestEveryLearnerHasStepsThatEndInItsResult(t *testing.T) {
	for _, l := range catalog.Learners() {
		t.Run(l.ID, func(t *testing.T) {
			run := lessonFor(l)
			result := call[LearnResponse](t, engine.Host{}, "learn", run)
			list := call[StepsResponse](t, engine.Host{}, "steps", StepsRequest{Run: run}).Steps
			if len(list) < 2 {
				t.Fatalf("%d steps", len(list))
			}
			var view View
			for i, summary := range list {
				if !strings.HasSuffix(summary.Reason, ".") || strings.Contains(summary.Reason, "%!") {
					t.Errorf("step %d: %q is no sentence", i, summary.Reason)
				}
				shown := call[StepResponse](t, engine.Host{}, "step", StepRequest{Run: run, Index: i})
				if shown.Model == "" {
					if shown.Table == nil && shown.Trees == nil {
						t.Errorf("step %d shows nothing", i)
					}
					continue
				}
				view = call[View](t, engine.Host{}, "view", ViewRequest{Model: shown.Model})
				// A grammar has several pictures, and each may lack some of what is lit.
				if len(shown.Lights) > 0 && !slices.ContainsFunc(shown.Lights, func(light step.Light) bool {
					return drawn(view.Figure, light)
				}) {
					t.Errorf("step %d lights %+v, none of which is drawn", i, shown.Lights)
				}
			}
			expect(t, "the last step's sentences", view.Sentences, result.View.Sentences)
		})
	}
}

// told returns each step's reason, followed by the states that it lights.
func told(t *testing.T, run engine.LearnRequest) (lines []string) {
	t.Helper()
	for i, summary := range call[StepsResponse](t, engine.Host{}, "steps", StepsRequest{Run: run}).Steps {
		line := summary.Reason
		for _, light := range call[StepResponse](t, engine.Host{}, "step", StepRequest{Run: run, Index: i}).Lights {
			if light.To == "" {
				line += " " + light.State + ":" + string(light.Tone)
			}
		}
		lines = append(lines, line)
	}
	return lines
}

func TestStepsSayWhyAndLightWhat(t *testing.T) {
	for _, c := range []struct {
		run  engine.LearnRequest
		want []string
	}{
		{engine.LearnRequest{Learner: "reversible", Examples: "ab\naab"}, []string{
			"States “ab” and “aab” must merge: both are final. ab:focus aab:focus",
			"State “aab” is now part of “ab”, which takes over its edges. ab:focus",
			"States “a” and “aa” must merge: both lead to “ab” by “b”. a:focus aa:focus",
		}},
		{engine.LearnRequest{Learner: "rpni", Examples: "ε\naa", CounterExamples: "aaa"}, []string{
			"State “a” cannot merge into “ε”: the counter-example “aaa” would end in the same state as the example “ε”. " +
				"aa:trail ε:trail ε:refused a:refused",
			"State “aa” can merge into “ε”: no counter-example forbids it. ε:focus aa:focus",
		}},
		{engine.LearnRequest{Learner: "ostia", Examples: "a -> x\naa -> xy\naaa -> xyx"}, []string{
			"State “a” cannot merge into “ε”: on reading “aa” the two would write different outputs, and the difference " +
				"cannot be put off. aa:trail ε:refused a:refused",
			"State “aa” is now part of “ε”, which takes over its edges. ε:focus",
		}},
		{engine.LearnRequest{Learner: "substitutable", Examples: "c\nacb\nadb"}, []string{
			"The example “acb” is a sentence, as “c” is, so each may replace the other anywhere.",
			"“d” and “c” share the context (a, b), so each may replace the other anywhere.",
		}},
		{engine.LearnRequest{Learner: "lstar", Teacher: target("re", "(a|b)*abb")}, []string{
			"“abb” is a counter-example: the hypothesis rejects it, and the teacher accepts it. q0:refused",
		}},
	} {
		got := told(t, c.run)
		for _, want := range c.want {
			if !slices.Contains(got, want) {
				t.Errorf("%s lacks the step %q in\n%s", c.run.Learner, want, strings.Join(got, "\n"))
			}
		}
	}
}

func TestAJudgedListMarksTheStepsThatChangeTheHypothesis(t *testing.T) {
	run := engine.LearnRequest{Learner: "probing", Examples: "x+1\n2*(y+30)", Teacher: target("ebnf", sums)}
	steps := call[StepsResponse](t, engine.Host{}, "steps", StepsRequest{Run: run, Judge: true}).Steps
	previous, changes := "", 0
	for i, s := range steps[:min(len(steps), 60)] {
		shown := call[StepResponse](t, engine.Host{}, "step", StepRequest{Run: run, Index: i}).Model
		if want := shown != previous; s.Changed != want {
			t.Errorf("step %d: changed is %t, want %t", i, s.Changed, want)
		}
		if previous = shown; s.Changed {
			changes++
		}
	}
	if changes < 2 || changes > 40 {
		t.Errorf("%d of the first 60 steps change the hypothesis", changes)
	}
}
