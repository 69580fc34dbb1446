package draw_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/model"
)

func figure(t testing.TB, name, text string, options draw.Options) (*draw.Figure, error) {
	t.Helper()
	m, err := format.Read(name, text, nil)
	if err != nil {
		t.Fatal(err)
	}
	return draw.Model(nil, m, options)
}

// dump writes a line for each edge or rule. A start state has >, a final one *,
// and a state of a pair its side.
func dump(f *draw.Figure) []string {
	names := map[string]string{}
	for _, n := range f.Nodes {
		name := strings.TrimPrefix(n.Group+":"+n.Label, ":")
		if n.Start {
			name = ">" + name
		}
		if n.Final {
			name += "*"
		}
		names[n.ID] = name
	}
	var lines []string
	for _, e := range f.Edges {
		line := fmt.Sprintf("%s -%s-> %s", names[e.From], e.Label, names[e.To])
		if e.Kind != draw.Word {
			line += fmt.Sprintf(" (%s %s)", e.Kind, names[e.Calls])
		}
		lines = append(lines, line)
	}
	for _, r := range f.Rules {
		lines = append(lines, r.Left+" → "+strings.Join(r.Rights, " | "))
	}
	return lines
}

const figure8 = "a: S/(x3/x2), (x3/x2)/x3\nb: x3/x2, x2"

func TestFigures(t *testing.T) {
	shortest := draw.Options{Labels: draw.ByShortest}
	for _, c := range []struct {
		name, format, text string
		options            draw.Options
		want               []string
	}{
		{"Figure 8", "cg", figure8, draw.Options{}, []string{
			">S -a-> x3/x2", "x3 -[x3/x2]-> x2 (call x3/x2)", "x2 -b-> F*", "x3/x2 -a-> x3", "x3/x2 -b-> F*",
		}},
		{"Figure 8 by shortest string", "cg", figure8, shortest, []string{
			">ab -a-> b", "bb -[b]-> b (call b)", "b -b-> ε*", "b -a-> bb", "b -b-> ε*",
		}},
		{
			"full", "cg", "a: S/A\nb: A", draw.Options{Full: true},
			[]string{">S -[S/A]-> A (call S/A)", "A -b-> F*", "S/A -a-> F*"},
		},
		{"Example 11", "cg", "a: (S/x2)/x1\nman: x1\ncat: x1\nruns: x2\nfast: x2\\x2", draw.Options{}, []string{
			">fa:S -[S/x2]-> fa:x2 (call fa:S/x2)", "fa:x2 -runs-> fa:F*", "fa:x2 -[x2] in BA-> fa:F* (handover ba:x2)",
			"fa:S/x2 -a-> fa:x1", "fa:x1 -cat, man-> fa:F*", "ba:x2 -fast-> ba:x2", ">ba:I -runs-> ba:x2",
		}},
		{"sentences built backward", "cg", "John: T\nloves: (T\\S)/T", draw.Options{}, []string{
			"fa:T -John-> fa:F*", "fa:T\\S -loves-> fa:T", ">ba:I -John-> ba:T", "ba:T -[T\\S] in FA-> ba:S* (call fa:T\\S)",
		}},
		{
			"parallel edges", "fsa", "start p\nfinal q\np b, a, ε, \"ε\", \",\" -> q", draw.Options{},
			[]string{">p -ε, “,”, a, b, “ε”-> q*"},
		},
		{"unreachable state", "fsa", "start p\nfinal\nq a -> p", shortest, []string{"∅ -a-> >ε"}},
		{"expression", "re", "(a|b)*a", shortest, []string{">ε -a-> a*", ">ε -b-> >ε", "a* -a-> a*", "a* -b-> >ε"}},
	} {
		f, err := figure(t, c.format, c.text, c.options)
		if err != nil {
			t.Fatal(c.name, err)
		}
		if diff := cmp.Diff(c.want, dump(f), cmpopts.SortSlices(strings.Compare)); diff != "" {
			t.Errorf("%s:\n%s", c.name, diff)
		}
	}
}

func TestAnEndlessShortestStringStopsNoFigure(t *testing.T) {
	text := "start q0\nfinal F\nq80 a -> F\n"
	for i := range 80 {
		text += fmt.Sprintf("q%d <q%d> -> q%[2]d\n", i, i+1)
	}
	f, err := figure(t, "ra", text, draw.Options{})
	if err != nil || f.Nodes[0].Shortest != "…" {
		t.Fatal(f, err)
	}
}

func chain(states int) string {
	var text strings.Builder
	text.WriteString("start 0\nfinal\n")
	for q := 1; q < states; q++ {
		fmt.Fprintf(&text, "%d a -> %d\n", q-1, q)
	}
	return text.String()
}

func TestLayoutFollowsSize(t *testing.T) {
	for states, want := range map[int]string{60: "ranksep=0.4, pad", 61: "splines=line", 301: "layout=sfdp"} {
		if f, err := figure(t, "fsa", chain(states), draw.Options{}); err != nil || !strings.Contains(f.DOT(), want) {
			t.Errorf("%d states: no %s, %v", states, want, err)
		}
	}
	_, err := figure(t, "fsa", chain(draw.MaxNodes+1), draw.Options{})
	if !errors.Is(err, budget.ErrExhausted) ||
		!strings.Contains(err.Error(), "1001 states, and a picture holds at most 1000") {
		t.Error(err)
	}
}

// Eight Ж are 96 points wide in Arial, where Graphviz would allow 58.
func TestWideTextGetsRoom(t *testing.T) {
	f, err := figure(t, "fsa", "start ЖЖЖЖЖЖЖЖ\nfinal q\nЖЖЖЖЖЖЖЖ ЖЖЖЖЖЖЖЖ -> q", draw.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"shape=box, width=1.722", `width="104">ЖЖЖЖЖЖЖЖ<`} {
		if !strings.Contains(f.DOT(), want) {
			t.Errorf("no %s in\n%s", want, f.DOT())
		}
	}
}

func BenchmarkLargestFigure(b *testing.B) {
	text := chain(draw.MaxNodes)
	for b.Loop() {
		if f, err := figure(b, "fsa", text, draw.Options{}); err != nil || f.DOT() == "" {
			b.Fatal(err)
		}
	}
}

func TestManyRightSidesShareRows(t *testing.T) {
	for text, rows := range map[string]int{
		"S -> a | b | c": 3,
		"S -> a | b | c | d | e | f | g | h | T\nT -> i | '|'": 2,
	} {
		m, err := format.Read("cfg", text, nil)
		if err != nil {
			t.Fatal(err)
		}
		f, err := draw.Rules(m.(model.RuleSet))
		if err != nil {
			t.Fatal(err)
		}
		dot := f.DOT()
		if strings.Count(dot, "<tr>") != rows || rows == 2 && !strings.Contains(dot, "i  |  “|”") {
			t.Errorf("want %d rows:\n%s", rows, dot)
		}
	}
}
