package page

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/learn"
)

func TestAResultIsStatedWithFreshMembers(t *testing.T) {
	request := engine.LearnRequest{Learner: "flat", Examples: "ab\naabb\naaabbb"}
	learned := call[LearnResponse](t, engine.Host{}, "learn", request)
	expect(t, "statement", learned.View.Statement.String(), "S → ab | aSb")
	expect(t, "fresh members", len(learned.View.Fresh) >= 3, true)
	for _, member := range learned.View.Fresh {
		n := len(member) / 2
		expect(t, member, n > 3 && member == strings.Repeat("a", n)+strings.Repeat("b", n), true)
	}
	for _, runner := range learned.Candidates[1:] {
		view := call[View](t, engine.Host{}, "view",
			ViewRequest{Model: runner.Model, Known: &SampleTexts{Examples: "+ ab\n+ aabb\n+ aaabbb"}})
		expect(t, "a runner-up's statement", runner.Statement, view.Statement.String())
		expect(t, "an example among the fresh", slices.Contains(view.Fresh, "aabb"), false)
	}
}

func TestTheModelOnShowStandsWhileItFitsAndIsNoWorse(t *testing.T) {
	const tight, loose, long = "(ab)+", "[ab]*b", "ab\nabab\nababab\nabababab"
	for _, c := range []struct {
		examples, shown, best string
		stands                bool
	}{
		{long, tight, loose, true}, {long, tight, tight, true}, {long, loose, tight, false},
		{"ab\nabb", tight, loose, false}, {"+ ab\n- abab", tight, loose, false},
		{"+ ab\n+ abab\n+ ababab\n+ abababab\n- a", loose, tight, true},
	} {
		examples, shown, stands := c.examples, opened(t, "a.re", c.shown), c.stands
		best, _ := load(opened(t, "a.re", c.best))
		job, err := engine.Prepare(engine.Host{}, engine.LearnRequest{Learner: "rpni", Examples: examples}, engine.Oracle{})
		if err != nil {
			t.Fatal(err)
		}
		var heard Progress
		host := engine.Host{Progress: func(body []byte) { _ = json.Unmarshal(body, &heard) }}
		r := &run{host: host, job: job, shown: shown, due: time.Now().Add(time.Hour)}
		r.report(learn.Progress{Best: func() *learn.Result { return learn.Found(best) }})
		expect(t, examples, []bool{heard.Stands != nil, heard.Best != nil}, []bool{stands, !stands})
	}
}

func TestTheStepsOfEachCandidateEndInIt(t *testing.T) {
	others := 0
	for _, examples := range []string{
		"ab\naabb\naaabbb", "ab\nabab", "+ a\n+ aaa\n- aa", "12:30\n07:45\n23:59", "x\n(x)\nx+x",
	} {
		run := engine.LearnRequest{Learner: "auto", Examples: examples}
		candidates := call[LearnResponse](t, engine.Host{}, "learn", run).Candidates
		for _, c := range candidates {
			if c.Learner != candidates[0].Learner {
				others++
			}
			steps := call[StepsResponse](t, engine.Host{}, "steps",
				StepsRequest{Run: run, Of: c.Model, By: c.Learner}).Steps
			last := call[StepResponse](t, engine.Host{}, "step",
				StepRequest{Run: run, Of: c.Model, By: c.Learner, Index: len(steps) - 1})
			expect(t, examples+" by "+c.Learner, firstMembers(t, last.Model, 12), firstMembers(t, c.Model, 12))
		}
	}
	expect(t, "some runner-up is of another learner", others > 0, true)
}

func TestRulesAreListedWithTheirClassesAndLoopsInPlace(t *testing.T) {
	saved := opened(t, "a.ebnf", `list ::= "[" (item ("," item)*)? "]"`+"\n"+`item ::= [0-9]+ | "nil" | list`)
	expect(t, "rows", call[View](t, engine.Host{}, "view", ViewRequest{Model: saved}).Rows, []Row{
		{"list", []string{`"[" (item ("," item)*)? "]"`}}, {"item", []string{"[0-9]+", `"nil"`, "list"}},
	})
}

func TestAContestCountsTheCounterExamplesThatItsWinnerDidNotNeed(t *testing.T) {
	request := engine.LearnRequest{Learner: "auto", Examples: "+ ab\n+ aabb\n- a\n- ba"}
	expect(t, "counter-examples", call[LearnResponse](t, engine.Host{}, "learn", request).Sample.Negative, 2)
}
