package page

import (
	"runtime"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/engine"
)

func nested(n int) string { return strings.Repeat("a", n) + strings.Repeat("b", n) }

func wantText(t *testing.T, text, want, unwanted string) {
	t.Helper()
	if !strings.Contains(text, want) || strings.Contains(text, unwanted) {
		t.Errorf("got %q, want %q and not %q", text, want, unwanted)
	}
}

// outOfTime is a host whose time runs out at the given poll.
func outOfTime(polls int) engine.Host {
	return engine.Host{Poll: func() error {
		polls--
		if polls > 0 {
			return nil
		}
		return budget.Exhausted("out of time")
	}}
}

func allocated() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.TotalAlloc
}

func TestOneLongExampleEndsWithNoBackstop(t *testing.T) {
	for _, learner := range []string{"congruential", "dual", "cbfg", "lattice", "mcfg", "lstar", "lsharp"} {
		for _, n := range []int{500, 5000} {
			request := engine.LearnRequest{Learner: learner, Examples: nested(n), Teacher: taughtBy("cfg", "S -> a S b | a b")}
			fault := call[engine.Fault](t, engine.Host{}, "learn", request)
			if fault.Kind != engine.OutOfBudget || fault.Message == budget.ErrExhausted.Error() {
				t.Errorf("%s on a^%d b^%[2]d: %s: %q", learner, n, fault.Kind, fault.Message)
			}
		}
	}
}

func TestAStoppedLearnerTakesNoMoreMemory(t *testing.T) {
	for _, learner := range []string{"regular", "congruential", "dual", "cbfg", "lattice"} {
		request := engine.LearnRequest{Learner: learner, Examples: nested(60), Teacher: taughtBy("re", "a*b*")}
		var atStop uint64
		clock := outOfTime(20)
		_, err := engine.Learn(engine.Host{Poll: func() error { atStop = allocated(); return clock.Poll() }}, request, nil)
		if more := allocated() - atStop; err != nil && (more > 1<<20 || err.Error() != "out of time") {
			t.Errorf("%s took %d bytes after it was stopped (%v)", learner, more, err)
		}
	}
}

func TestATimeOutIsNamed(t *testing.T) {
	learned := func(host engine.Host, request engine.LearnRequest) string {
		result, err := engine.Learn(host, request, nil)
		if err != nil {
			return err.Error()
		}
		expect(t, request.Learner+" is complete", result.Complete, false)
		return strings.Join(result.Notes, " ")
	}
	for _, learner := range []string{"lstar", "lsharp"} {
		request := engine.LearnRequest{Learner: learner, Teacher: taughtBy("cfg", "S -> a S b | a b")}
		wantText(t, learned(outOfTime(3), request), "out of time", "regular")
	}
	for _, examples := range []string{randomStrings(40), nested(500)} {
		for _, learner := range []string{"flat", "categorial", "bp"} {
			wantText(t, learned(outOfTime(300), engine.LearnRequest{Learner: learner, Examples: examples}),
				"out of time", "effort")
		}
	}
}

func TestAutoNamesTheTrueCause(t *testing.T) {
	late := call[LearnResponse](t, outOfTime(1), "learn",
		engine.LearnRequest{Learner: "auto", Examples: randomStrings(30)})
	wantText(t, strings.Join(late.Notes, " "), "incomplete (out of time)", "too large")
	expect(t, "complete after a time-out", late.Complete, false)

	empty := call[engine.Fault](t, engine.Host{}, "learn", engine.LearnRequest{Learner: "auto"})
	if empty.Message != "there are no examples to learn from" || empty.Pick != nil {
		t.Errorf("with no examples: %q, and the pick %+v", empty.Message, empty.Pick)
	}

	request := engine.LearnRequest{Learner: "auto", Examples: nested(5000), Teacher: taughtBy("cfg", "S -> a S b | a b")}
	untaught := call[LearnResponse](t, engine.Host{}, "learn", request)
	wantText(t, untaught.Pick.Why, "lattice (the sample is too large)", "time")
	wantText(t, strings.Join(untaught.Notes, " "), "from the examples alone", "time")
	expect(t, "complete without its teacher", untaught.Complete, false)
}
