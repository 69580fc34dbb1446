package trace_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/trace"
)

func explainByRules(t *testing.T, rules, input string, options trace.Options) (trace.Report, *draw.Figure) {
	t.Helper()
	m, err := format.Read("rules", rules, nil)
	if err != nil {
		t.Fatal(err)
	}
	figure, err := draw.Model(nil, m, draw.Options{})
	if err != nil {
		t.Fatal(err)
	}
	report, err := trace.Explain(nil, m.(model.Language), m.Alphabet().Split(input), nil, options)
	if err != nil {
		t.Fatal(err)
	}
	return report, figure
}

const pluralRules = "y -> ies / [^aeiou] _ #\nε -> s / _ #"

func TestRulesAreNamedWithTheLettersTyped(t *testing.T) {
	report, _ := explainByRules(t, pluralRules, "Žly", trace.Options{Unseen: true})
	want := []string{"Run:", "  Copy “Žl”.", "  Change “y” to “ies”, by y → ies / [^aeiou] _ #"}
	if report.Output != "Žlies" || !slices.Equal(report.Lines(), want) {
		t.Errorf("%s, by %q", report.Output, report.Lines())
	}
}

func TestARunOfRulesLightsTheirTransducer(t *testing.T) {
	report, figure := explainByRules(t, pluralRules, "aŽly", trace.Options{})
	var labels, texts []string
	for _, s := range report.Readings[0].Steps {
		if i := slices.IndexFunc(figure.Edges, func(e draw.Edge) bool { return e.ID == s.Edge }); i >= 0 {
			labels = append(labels, figure.Edges[i].Label)
		}
		texts = append(texts, s.Text)
	}
	want := []string{"[aeiou]", "any other", "any other", "y:ε"}
	if !slices.Equal(labels, want) || len(figure.Nodes) != 3 {
		t.Errorf("the run takes %q among %d states", labels, len(figure.Nodes))
	}
	if all := strings.Join(texts, "\n"); !strings.Contains(all, "Read “Ž”, write “Ž”") ||
		!strings.HasSuffix(all, "Write “ies” at the end. Rule: y → ies / [^aeiou] _ #") {
		t.Error(all)
	}
}

func TestRulesWithALargeTransducerAreListedInOrder(t *testing.T) {
	report, figure := explainByRules(t, "a -> b / a any any any any any _\nb -> c\na -> d", "ab", trace.Options{})
	var lefts []string
	for _, rule := range figure.Rules {
		lefts = append(lefts, rule.Left)
	}
	if !slices.Equal(lefts, []string{"a", "b", "a"}) || report.Output != "dc" || len(report.Readings[0].Steps) != 2 {
		t.Errorf("listed as %q, and run as %+v", lefts, report)
	}
}

func TestTheFigureOfManyRulesListsTheMainOnes(t *testing.T) {
	rules := "a -> b / a any any any any any _  (2 examples)\n" + strings.Repeat("c -> d\n", 20) + "e -> f  (9 examples)"
	_, figure := explainByRules(t, rules, "a", trace.Options{})
	if r := figure.Rules; len(r) != 12 || r[0].Left != "a" || r[10].Left != "e" ||
		r[11].Rights[0] != "11 more rules and exceptions" {
		t.Errorf("listed as %q", r)
	}
}
