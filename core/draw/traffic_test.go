package draw_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/format"
)

const orders = `start q0
q0 "Place order" 100 -> q1
q1 "Take payment" 88 -> q2
q1 "Send <reminder>" 10 -> q3
q1 "Cancel order" 2 -> q4
q3 "Take payment" 6 -> q2
q3 "Cancel order" 4 -> q4
final q2 94, q4 6`

func drawHiding(t *testing.T, text string, hide *float64) *draw.Figure {
	t.Helper()
	m, err := format.Read("pfa", text, nil)
	if err != nil {
		t.Fatal(err)
	}
	f, err := draw.Model(nil, m, draw.Options{Hide: hide})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestRareEdgesAreHiddenUnlessOthersNeedThem(t *testing.T) {
	for hide, want := range map[float64][2]string{
		0:    {"e0-1 e1-2 e1-3 e1-4 e3-2 e3-4", ""},
		0.04: {"e0-1 e1-2 e1-3 e3-2 e3-4", "Hidden: 1 of 6 edges, taken by under 4% of strings"},
		0.08: {"e0-1 e1-2 e1-3 e3-2", "Hidden: 2 of 6 edges and 1 state, taken by under 10% of strings"},
		1:    {"e0-1 e1-2", "Hidden: 4 of 6 edges and 2 states, taken by under 100% of strings"},
	} {
		f := drawHiding(t, orders, &hide)
		var ids []string
		for _, e := range f.Edges {
			ids = append(ids, e.ID)
		}
		slices.Sort(ids)
		if got := [2]string{strings.Join(ids, " "), f.Note}; got != want || !strings.Contains(f.DOT(), f.Note) {
			t.Errorf("hiding %v gives %q, want %q", hide, got, want)
		}
		if want := []float64{0, 0.04, 0.1, 1}; !slices.Equal(f.Traffic.Stops, want) {
			t.Errorf("the stops are %v, want %v", f.Traffic.Stops, want)
		}
	}
}

func TestAProcessMapNamesItsStatesByActivity(t *testing.T) {
	f := drawHiding(t, orders, nil)
	n, e := f.Nodes[2], f.Edges[0]
	if n.Label != "Take payment" || n.Under != "ends 100% (94)" || e.Label != "100% (100)" {
		t.Errorf("it has %+v and %+v", n, e)
	}
}

func TestOnlyALongProcessRunsDownward(t *testing.T) {
	for states, want := range map[int]bool{12: false, 13: true} {
		text := fmt.Sprintf("start q1\nfinal q%d 1\n", states)
		for q := 1; q < states; q++ {
			text += fmt.Sprintf("q%d \"Check part %d\" 1 -> q%d\n", q, q, q+1)
		}
		if got := drawHiding(t, text, nil).Downward; got != want {
			t.Errorf("with %d states, Downward is %v", states, got)
		}
	}
}

func TestTrafficFollowsFromProbabilities(t *testing.T) {
	f := drawHiding(t, "start p\np a 0.25, b 0.5 -> p\np c 0.25 -> q\nfinal q", nil)
	if loop, out := f.Edges[0], f.Edges[1]; loop.Traffic != 3 || out.Traffic != 1 || loop.Label != "b 50%, a 25%" {
		t.Errorf("the edges are %+v", f.Edges)
	}
}
