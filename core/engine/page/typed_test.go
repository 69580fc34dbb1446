package page

import (
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/format/machines"
	"github.com/gramfold/gramfold/core/link"
)

func typed(t *testing.T, name, text string) string {
	t.Helper()
	return call[ReadResponse](t, engine.Host{}, "read", ReadRequest{Source: link.Source{Format: name, Text: text}}).Model
}

func TestEveryFormatHasAStarterWithMembers(t *testing.T) {
	for _, f := range call[CatalogResponse](t, engine.Host{}, "catalog", CatalogRequest{}).Targets {
		view := call[View](t, engine.Host{}, "view", ViewRequest{Model: typed(t, f.Name, f.Starter)})
		if f.Syntax == "" || len(view.Sentences) == 0 {
			t.Errorf("%s has the help %q and the members %q", f.Name, f.Syntax, view.Sentences)
		}
	}
}

func TestFormsKeepTheLanguageOrSayWhyNot(t *testing.T) {
	for _, c := range []struct{ format, text, title, want string }{
		{"re", "ab", "Complete DFA", "a, b ->"},
		{"fsa", "start p\nfinal p\np a -> p", "Regular expression", "a*"},
		{"re", "a*", "Categorial grammar", "empty word"},
		{"cfg", "S -> a S b | a b", "Minimal DFA", "may not be regular"},
		{"fst", "start p\nfinal p\np a:b -> p", "Mealy machine", "mealy"},
	} {
		m, got := typed(t, c.format, c.text), ""
		for _, form := range call[FormsResponse](t, engine.Host{}, "forms", ModelRequest{m}).Forms {
			text := form.Refusal
			if form.Source != nil {
				text = form.Source.Text
				r := call[ContrastResponse](t, engine.Host{}, "compare", ContrastRequest{m, typed(t, form.Source.Format, text)})
				if r.OnlyFirst.Witness+r.OnlySecond.Witness != "" {
					t.Errorf("%s as %s differs: %+v", c.text, form.Title, r)
				}
			}
			if form.Title == c.title {
				got = text
			}
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s as %s is %q, without %q", c.text, c.title, got, c.want)
		}
	}
}

func TestContrastLooksBothWays(t *testing.T) {
	only := func(witness string) Excess { return Excess{Witness: witness, Exact: true, Shortest: witness != ""} }
	bounded := Excess{UpTo: 100, Beyond: "No difference showed in 37 longer strings of up to 186 symbols."}
	grammar := typed(t, "cfg", "S -> a S b | ε")
	for i, c := range []struct {
		first, second string
		want          ContrastResponse
	}{
		{typed(t, "re", "(ab)*a"), typed(t, "re", "a(ba)*"), ContrastResponse{only(""), only("")}},
		{typed(t, "re", "a*"), typed(t, "re", "a+|ccc"), ContrastResponse{only("ε"), only("ccc")}},
		{typed(t, "re", "a+"), typed(t, "re", "a*"), ContrastResponse{only(""), only("ε")}},
		{grammar, typed(t, "re", "(ab)*"), ContrastResponse{only("aabb"), only("abab")}},
		{grammar, typed(t, "re", "a*b*"), ContrastResponse{only(""), only("a")}},
		{grammar, grammar, ContrastResponse{bounded, bounded}},
		{
			typed(t, "fst", "start p\nfinal p\np a:b -> p"), typed(t, "fst", "start p\nfinal p\np a:c -> p"),
			ContrastResponse{
				Excess{Witness: "a", Exact: true, Shortest: true, Output: "b"},
				Excess{Witness: "a", Exact: true, Shortest: true, Output: "c"},
			},
		},
	} {
		if got := call[ContrastResponse](t, engine.Host{}, "compare", ContrastRequest{c.first, c.second}); got != c.want {
			t.Errorf("case %d: got %+v, want %+v", i, got, c.want)
		}
	}
}

func TestReadingIsShownOnlyIfThereAreTwo(t *testing.T) {
	read := func(text, plus string) ReadingResponse {
		return call[ReadingResponse](t, engine.Host{}, "reading",
			ReadRequest{link.Source{Format: "re", Text: text}, map[string]string{"plus": plus}})
	}
	if r := read("(a+b)*", ""); r.AsRead != "(a⁺b)*" || r.Other.Meaning != "(a|b)*" || r.Other.Value != "union" {
		t.Errorf("got %+v", r)
	}
	if r := read("(a+b)*", "union"); r.AsRead != "(a|b)*" || r.Other.Value != "" {
		t.Errorf("got %+v", r)
	}
	if r := read("a+b+", ""); r.Other != nil {
		t.Errorf("got %+v", r)
	}
	// The choice made for an earlier text can be taken back.
	if r := read("a+b+", "union"); r.AsRead != "" || r.Other == nil || r.Other.Meaning != "a⁺b⁺" {
		t.Errorf("got %+v", r)
	}
}

func TestANewStateOfARecursiveAutomatonIsDrawn(t *testing.T) {
	source := link.Source{Format: "ra", Text: "start S\nfinal F\nS a -> F"}
	drawn := call[DrawResponse](t, engine.Host{}, "draw", DrawRequest{source, &machines.Edit{Kind: machines.AddState}})
	nodes := call[View](t, engine.Host{}, "view", ViewRequest{Model: typed(t, "ra", drawn.Text)}).Figure.Nodes
	if drawn.Made != "q0" || len(drawn.Parts) != 4 || len(nodes) != 3 {
		t.Errorf("got %+v, drawn as %+v", drawn, nodes)
	}
}

func TestChosenLearnerLearnsItsTarget(t *testing.T) {
	for _, f := range call[CatalogResponse](t, engine.Host{}, "catalog", CatalogRequest{}).Targets {
		m := typed(t, f.Name, f.Starter)
		if f.Name == "fst" || f.Name == "rules" {
			call[engine.Fault](t, engine.Host{}, "learnerFor", ModelRequest{m})
			continue
		}
		chosen := call[LearnerResponse](t, engine.Host{}, "learnerFor", ModelRequest{m})
		learned := call[LearnResponse](t, engine.Host{}, "learn", engine.LearnRequest{
			Learner: chosen.Learner, Teacher: &link.Teacher{Target: &link.Source{Format: f.Name, Text: f.Starter}},
		})
		if r := call[ContrastResponse](t, engine.Host{}, "compare",
			ContrastRequest{m, learned.Candidates[0].Model}); r.OnlyFirst.Witness+r.OnlySecond.Witness != "" {
			t.Errorf("%s misses the starter of %s: %+v", chosen.Learner, f.Name, r)
		}
	}
}
