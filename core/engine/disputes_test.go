package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model/automaton"
)

// labelled writes the numbers from 1 to n in binary, a line each, with the wrong label on some.
func labelled(n int, member func(string) bool, wrong ...int) string {
	var text strings.Builder
	for i := 1; i <= n; i++ {
		w, label := strconv.FormatInt(int64(i), 2), "-"
		if member(w) != slices.Contains(wrong, i) {
			label = "+"
		}
		fmt.Fprintln(&text, label, w)
	}
	return text.String()
}

func oddOnes(w string) bool { return strings.Count(w, "1")%2 == 1 }

func withErrors(learner, text, errors string) engine.LearnRequest {
	return engine.LearnRequest{Learner: learner, Examples: text, Settings: learn.Settings{"errors": errors}}
}

// overruled runs a request, and checks that the result goes against just the lines that it lists.
func overruled(t *testing.T, request engine.LearnRequest) (result *learn.Result, lines []int) {
	t.Helper()
	result, err := engine.Learn(engine.Host{}, request, nil)
	if err != nil {
		t.Fatalf("%s: %v", request.Learner, err)
	}
	for _, o := range result.Overruled {
		lines = append(lines, o.Line)
	}
	sample, _ := engine.ReadSample(request)
	for i, e := range slices.Concat(sample.Positive, sample.Negative) {
		accepted, _ := result.Language().Accepts(nil, e.Word)
		if (accepted != (i < len(sample.Positive))) != slices.Contains(lines, int(e.Line)) {
			t.Fatalf("%s overrules %v, and says %v on line %d", request.Learner, lines, accepted, e.Line)
		}
	}
	return result, lines
}

func TestEachLearnerFindsTheWrongLines(t *testing.T) {
	wrong := []int{5, 6, 17, 40, 41, 90, 133, 150, 177, 199}
	for _, learner := range []string{"auto", "edsm", "rpni", "automaton", "expression"} {
		member := oddOnes
		if learner == "expression" { // Parity takes a longer expression than it can find.
			member = func(w string) bool { return strings.HasSuffix(w, "1") }
		}
		for _, errors := range []string{"auto", "0.05", "10%"} {
			result, lines := overruled(t, withErrors(learner, labelled(200, member, wrong...), errors))
			if d, ok := result.Language().(*automaton.DFA); !slices.Equal(lines, wrong) || ok && d.Len() != 2 {
				t.Errorf("%s with %s overrules %v, or has too many states", learner, errors, lines)
			}
		}
	}
}

func TestAShareIsNeverPassed(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 12 {
		percent, text := r.IntN(9), labelled(98, oddOnes, r.Perm(98)[:r.IntN(20)]...)+"- 11\n- 11\n"
		request := withErrors("edsm", text, fmt.Sprint(percent+1, "%"))
		if _, lines := overruled(t, request); len(lines) > percent+1 {
			t.Errorf("%d%% of 100 labels allowed %v", percent+1, lines)
		}
	}
}

func TestCleanLabelsStand(t *testing.T) {
	for name, text := range map[string]string{
		"regular":       labelled(300, oddOnes),
		"not regular":   labelled(300, func(w string) bool { return strings.Count(w, "1") == strings.Count(w, "0") }),
		"only examples": "ab\naabb\naaabbb",
	} {
		if _, lines := overruled(t, withErrors("auto", text, "auto")); len(lines) > 0 {
			t.Errorf("%s: overrules %v", name, lines)
		}
		if result, _ := overruled(t, withErrors("auto", text, "")); result.Offer != "" {
			t.Errorf("%s: %s", name, result.Offer)
		}
	}
}

func TestRepeatsThatAgreeVouchForTheirLabels(t *testing.T) {
	once := labelled(40, func(w string) bool { return strings.Count(w, "1")%3 == 0 }, 19, 33)
	for copies, want := range map[int]int{1: 2, 6: 0} {
		if _, lines := overruled(t, withErrors("edsm", strings.Repeat(once, copies), "auto")); len(lines) != want {
			t.Errorf("%d copies: overrules %v", copies, lines)
		}
	}
}

func TestAutoFitsEveryLineAndOffersToOverrule(t *testing.T) {
	result, lines := overruled(t, withErrors("auto", labelled(100, oddOnes, 30, 71), ""))
	if want := "An automaton of 2 states fits all but 2 of the 100 labels."; len(lines) > 0 || result.Offer != want {
		t.Errorf("overrules %v, and offers %q", lines, result.Offer)
	}
}

func TestAStringWithBothLabels(t *testing.T) {
	for text, want := range map[string][]int{
		labelled(40, oddOnes) + "+ 110\n":                        {41},
		"+ 2020-01-03\n+ 2021-11-23\n+ 1999-05-30\n- 2020-01-03": {4},
		"+ a\n- a\n+ a\n- b":                                     {2},
	} {
		if _, lines := overruled(t, withErrors("auto", text, "auto")); !slices.Equal(lines, want) {
			t.Errorf("%q: overrules %v, want %v", text, lines, want)
		}
		_, err := engine.Learn(engine.Host{}, withErrors("rpni", text, ""), nil)
		if r := engine.FaultOf(err).Readings; len(r) != 1 || r[0].Option != "errors" {
			t.Errorf("%q: %v has the readings %v", text, err, r)
		}
	}
}

func TestErrorsIsRefusedWhereItCannotHelp(t *testing.T) {
	for want, request := range map[string]engine.LearnRequest{
		"below a half":           withErrors("auto", "a", "5"),
		`not "NaN"`:              withErrors("edsm", "a", "NaN"),
		"of no use with pairs":   withErrors("auto", "a -> b", "auto"),
		"has no option errors":   withErrors("testable", "a", "auto"),
		"this share allows 0":    withErrors("auto", "+ a\n- a\n+ b", "5%"),
		"every example is outvo": withErrors("auto", "+ a\n- a\n- a", "auto"),
	} {
		if _, err := engine.Learn(engine.Host{}, request, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
