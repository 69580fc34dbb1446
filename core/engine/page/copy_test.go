package page

import (
	"slices"
	"testing"

	"github.com/gramfold/gramfold/core/engine"
)

func TestThePageShowsTheLettersThatAreCopied(t *testing.T) {
	rules := typed(t, "rules", "ε -> s / _ #")
	machine := typed(t, "fst", "start p\nend p s\np any other -> p")
	first := call[TestResponse](t, engine.Host{}, "test", TestRequest{Model: rules, Text: "Жук -> Жукs"}).Verdicts[0]
	second := call[TestResponse](t, engine.Host{}, "test", TestRequest{Model: machine, Text: "Жук -> Жукs"}).Verdicts[0]
	for _, v := range []Verdict{first, second} {
		if v.Output != "Жукs" || v.ExpectedOutput != v.Output {
			t.Errorf("the verdict is %+v", v)
		}
	}
	other := typed(t, "rules", "ε -> s / _ #\nж -> ш")
	request := DisputeRequest{[]string{rules, machine, other}}
	disputes := call[DisputeResponse](t, engine.Host{}, "dispute", request).Disputes
	if len(disputes) != 1 || !slices.Equal(disputes[0].Outputs, []string{"жs", "жs", "шs"}) {
		t.Errorf("they dispute %+v", disputes)
	}
}
