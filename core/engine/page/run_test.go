package page

import (
	"testing"

	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/format"
)

func TestATreeNamesItsRulesOnlyWhereTheyExplainSomething(t *testing.T) {
	for _, c := range []struct{ lexicon, line, want string }{
		{"a: S/A\nb: A", "a b", ""},
		{"a: S/A\nb: A", "FA(a, b)", "FA"},
		{"a: S/A\nb: A\nc: S\\S", "a b", "FA"},
	} {
		m, err := format.Read("cg", c.lexicon, nil)
		if err != nil {
			t.Fatal(err)
		}
		saved, err := engine.Save(m)
		if err != nil {
			t.Fatal(err)
		}
		request := RunRequest{TestRequest: TestRequest{Model: saved, Text: c.line}}
		report := call[RunResponse](t, engine.Host{}, "run", request).Report
		expect(t, c.line+" by "+c.lexicon, report.Readings[0].Tree[0].Rule, c.want)
	}
}
