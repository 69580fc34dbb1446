package page

import (
	"testing"

	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/link"
)

func savedLexicon(t *testing.T, text string) string {
	t.Helper()
	return call[ReadResponse](t, engine.Host{}, "read", ReadRequest{Source: link.Source{Format: "cg", Text: text}}).Model
}

func TestANameFollowsItsCategory(t *testing.T) {
	first := savedLexicon(t, "John: x1\nloves: (x1\\S)/x1\nruns: x1\\S")
	names := call[RenameResponse](t, engine.Host{}, "rename", RenameRequest{Model: first, From: "x1", To: " NP "}).Names
	for text, want := range map[string]string{
		"John: x2\na: x2/x1\ncat: x1\nloves: x2\\(S/x2)": "John: NP\na: NP/x1\ncat: x1\nloves: NP\\(S/NP)\n",
		"a: S/x1\nb: x1":                 "a: S/x1\nb: x1\n",
		"John: x1\ncat: NP\nruns: x1\\S": "John: NP'\ncat: NP\nruns: NP'\\S\n",
	} {
		named := call[NameResponse](t, engine.Host{}, "name", NameRequest{Model: savedLexicon(t, text), Names: names})
		expect(t, text, call[View](t, engine.Host{}, "view", ViewRequest{Model: named.Model}).Text, want)
	}
	fault := call[engine.Fault](t, engine.Host{}, "rename", RenameRequest{Model: first, From: "x1", To: "S"})
	expect(t, "a name in use", fault.Kind, engine.BadInput)
}

func TestAWitnessIsFiledAsTheLearnerReadsIt(t *testing.T) {
	request := FileRequest{
		SampleTexts: SampleTexts{Examples: "BA(a, b)"},
		Learner:     "bp", Text: "aab", Model: savedLexicon(t, "a: A, A/A\nb: A\\S"), Positive: true,
	}
	expect(t, "bp", call[FileResponse](t, engine.Host{}, "file", request).Examples, "BA(a, b)\nBA(FA(a, a), b)")
	request.Learner = "categorial"
	expect(t, "categorial", call[FileResponse](t, engine.Host{}, "file", request).Examples, "BA(a, b)\naab")
}
