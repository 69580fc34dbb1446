package page

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/catalog"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/link"
)

func lines(text string) string { return strings.ReplaceAll(text, "|", "\n") }

func taughtBy(format, text string) *link.Teacher {
	return &link.Teacher{Target: &link.Source{Format: format, Text: text}}
}

func randomStrings(n int) string {
	random, text := rand.New(rand.NewPCG(1, 2)), strings.Builder{}
	for range n {
		fmt.Fprintf(&text, "%b\n", random.Uint32())
	}
	return text.String()
}

const (
	prefix = "S -> c S S | k S S | n S | p | q | r"
	sums   = `S ::= T ([+*] T)*
T ::= [a-z]+ | [0-9]+ | "(" S ")"`
)

func TestAutoGivesWhatItsPickGives(t *testing.T) {
	for _, c := range []struct {
		want, examples, counter string
		teacher                 *link.Teacher
	}{
		{want: "flat", examples: "ab|aabb|aaabbb"},
		{want: "flat", examples: "ab|aabb|aaabbb", counter: "aab"},
		{want: "flat", examples: "a|aaa|aaaaa", counter: "aa"},
		{want: "flat", examples: "+ ab|+ aabb|+ aaabbb|- aab"},
		{want: "categorial --prefer natural", examples: "John runs|Mary runs"},
		{want: "categorial --prefer natural --prose on", examples: "The cat runs.|John sees the cat."},
		{want: "categorial --prefer natural --prose on", examples: "+ The cat runs.|- cat the runs."},
		{want: "categorial", examples: "[a man] runs|John runs"},
		{want: "expression", examples: strings.Repeat("[very ", 100) + "good" + strings.Repeat("]", 100)},
		{want: "expression", examples: "ε|ab|abab"},
		{want: "rigid", examples: "BA(John, runs)"},
		{want: "bp", examples: "FA(a, b)|FA(a, FA(a, FA(b, b)))"},
		{want: "ostia", examples: "a -> x|aa -> xx"},
		{want: "ostia", examples: "a\tx|aa\txx"},
		{want: "flat", examples: "+\ta|-\tb"},
		{want: "testable -k 2", examples: randomStrings(700)},
		{want: "history --share 30", examples: "# read: events=on|in pay ship ×60|in ship pay out ×40"},
		{want: "lsharp", teacher: taughtBy("re", "(ab)*")},
		{want: "lsharp", teacher: taughtBy("fst", "mealy\nstart p\np a/x -> p")},
		{want: "congruential", teacher: taughtBy("cfg", "S -> a S b | a b")},
		{want: "congruential", teacher: taughtBy("cfg", prefix)},
		{want: "congruential", teacher: taughtBy("cfg", "S -> if S then S else S | go | stop | wait | run")},
		{want: "probing", examples: "x+1|2*(y+30)", teacher: taughtBy("ebnf", sums)},
		// With every symbol in the examples, Clark's learners follow where probing is wrong.
		{want: "probing", examples: "(p&q)|~(q>~p)", teacher: taughtBy("ebnf", `S ::= "(" S [&>] S ")" | "~" S | [pq]`)},
		{want: "congruential", examples: "p|q|r|t|np|cpq|krt|cnpkqr", teacher: taughtBy("cfg", prefix+" | t")},
	} {
		request := engine.LearnRequest{
			Learner: "auto", Examples: lines(c.examples), CounterExamples: c.counter, Teacher: c.teacher,
		}
		got := call[LearnResponse](t, engine.Host{}, "learn", request)
		if got.Pick.Command() != c.want || got.Pick.Why == "" {
			t.Errorf("%.40q: chose %s (%s), want %s", c.examples, got.Pick.Command(), got.Pick.Why, c.want)
		}
		steps := call[StepsResponse](t, engine.Host{}, "steps", StepsRequest{Run: request})
		request.Learner, request.Settings, request.Reader = got.Pick.Learner, got.Pick.Settings, got.Pick.Reader
		named := call[LearnResponse](t, engine.Host{}, "learn", request)
		if got.Candidates[0].Model != named.Candidates[0].Model {
			t.Errorf("%.40q: %s gives another model by name", c.examples, c.want)
		}
		if own := call[StepsResponse](t, engine.Host{}, "steps",
			StepsRequest{Run: request}); len(own.Steps) != len(steps.Steps) {
			t.Errorf("%.40q: auto has %d steps, and %s has %d", c.examples, len(steps.Steps), c.want, len(own.Steps))
		}
	}
}

func TestAutoFitsWhatNoSearchDoes(t *testing.T) {
	examples := randomStrings(40)
	got := call[LearnResponse](t, engine.Host{}, "learn", engine.LearnRequest{Learner: "auto", Examples: examples})
	for _, v := range call[TestResponse](t, engine.Host{}, "test",
		TestRequest{Model: got.Candidates[0].Model, Text: examples}).Verdicts {
		if !v.Accepted {
			t.Errorf("%s rejects line %d", got.Pick.Learner, v.Line)
		}
	}
}

func TestAutoAsksThePersonWhoTeaches(t *testing.T) {
	request := engine.LearnRequest{Learner: "auto", Teacher: &link.Teacher{Symbols: "a b"}}
	_, err := learnAndView(engine.Host{}, LearnAndViewRequest{LearnRequest: request})
	if fault := engine.FaultOf(err); fault.Question == nil || fault.Pick.Learner != "lsharp" {
		t.Errorf("got %+v", fault)
	}
}

func TestSuit(t *testing.T) {
	for _, c := range [][3]string{
		{"ab", "flat", ""}, {"ab", "ostia", "needs pairs"}, {"ab", "rpni", "needs counter-examples"},
		{"ab", "lstar", "needs a teacher"}, {"ab", "rigid", "needs structures"}, {"+ a|- b", "rpni", ""},
		{"ε|a", "flat", "cannot derive the empty word"}, {"a -> b", "flat", "does not take pairs"},
		{"", "flat", "needs examples"},
	} {
		got := call[SuitResponse](t, engine.Host{}, "suit", engine.LearnRequest{Examples: lines(c[0])})
		tried := slices.ContainsFunc(got.Trials, func(r catalog.Recommendation) bool { return r.Learner == c[1] })
		if got.Unsuited[c[1]] != c[2] || tried != (c[2] == "") {
			t.Errorf("%s on %q: %q, tried: %v; want %q", c[1], c[0], got.Unsuited[c[1]], tried, c[2])
		}
	}
}

func TestDisputesAreShortest(t *testing.T) {
	var request DisputeRequest
	for _, text := range []string{"a+", "aa*", "a+|b", "a|aa|b"} {
		request.Models = append(request.Models,
			call[ReadResponse](t, engine.Host{}, "read", ReadRequest{Source: link.Source{Format: "re", Text: text}}).Model)
	}
	var got []string
	for _, d := range call[DisputeResponse](t, engine.Host{}, "dispute", request).Disputes {
		got = append(got, fmt.Sprint(d.Text, d.Answers))
	}
	if want := []string{"b[reject reject accept accept]", "aaa[accept accept accept reject]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// No example forces "cat" and "dog" into one class, so the steps must add that merge.
func TestAutosStepsEndInItsLexicon(t *testing.T) {
	run := engine.LearnRequest{
		Learner:  "auto",
		Examples: lines("the dog barks|the cat meows|the big dog barks|the small cat meows|the big big dog barks"),
	}
	result := call[LearnResponse](t, engine.Host{}, "learn", run).Candidates[0].Model
	steps := call[StepsResponse](t, engine.Host{}, "steps", StepsRequest{Run: run}).Steps
	last := call[StepResponse](t, engine.Host{}, "step", StepRequest{Run: run, Index: len(steps) - 1}).Model
	if got := call[DisputeResponse](t, engine.Host{}, "dispute",
		DisputeRequest{Models: []string{result, last}}).Disputes; len(got) > 0 {
		t.Errorf("the last step and the result differ on %s", got[0].Text)
	}
}
