package draw_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/format/machines"
)

func TestEdgesShowRunsAsClasses(t *testing.T) {
	for _, c := range [][3]string{
		{"fsa", "a, b, c", "a, b, c"},
		{"fsa", `\w, ε`, "ε, [0-9A-Za-z], _"},
		{"fsa", "(, ), *, +", "(, ), *, +"},
		{"fsa", "[^a-c]", "[^a-c]"},
		{"fsa", "any symbol", "any symbol"},
		{"fsa", `"[0-9]"`, "“[0-9]”"},
		{"ra", "[^a]", "[^a]"},
		{"fst", "0-9:n, a-z, _:n", "[0-9]:n, _:n, [a-z]:[a-z]"},
		{"fst", "a:x, b:y, c:x", "a:x, b:y, c:x"},
		{"fst", "a:y, other:x", "a:y, [^a]:x"},
	} {
		m, err := format.Read(c[0], "start p\nfinal q\np "+c[1]+" -> q", nil)
		if err != nil {
			t.Fatal(err)
		}
		f, err := draw.Model(nil, m, draw.Options{Labels: draw.ByShortest})
		if err != nil || f.Edges[0].Label != c[2] || strings.Contains(f.DOT(), "□") {
			t.Errorf("%s is drawn as %+v, %v; want %s", c[1], f, err, c[2])
		}
	}
}

func TestTablesShareAColumnForARun(t *testing.T) {
	m, err := format.Read("fsa", "start p\nfinal q\np 0-9 -> q\nq 0-4, other -> p\nq 5-9, x -> q", nil)
	if err != nil {
		t.Fatal(err)
	}
	machine, _ := draw.AsMachine(m)
	table := machine.Table(0, 2, 16, 4)
	if want := []string{"[0-4]", "[5-9]", "x", "[^0-9x]"}; table.Cut || !slices.Equal(table.Columns, want) {
		t.Fatalf("got %+v, want the columns %v", table, want)
	}
	if cell := table.Rows[1].Cells[1]; len(cell) != 1 || cell[0].To != "q" {
		t.Errorf("q leads to %v on 5 to 9", cell)
	}
}

func TestPicturesReadBackOrSaySo(t *testing.T) {
	const ends = "start p\nfinal q\np "
	for _, c := range []struct {
		format, text string
		opens        bool
	}{
		{"fsa", ends + `\w, ε, "other", "a-z", "eps", [ -> q`, true},
		{"fsa", ends + "[^a-f] -> q", true},
		{"fsa", ends + "α, β -> q", true},
		{"fst", "mealy\nstart p\np 0-9/n, a-z, _/x -> p", true},
		{"fsa", ends + `a, "," -> q`, false},
		{"fsa", ends + `"[0-9]" -> q`, false},
		{"fsa", ends + `"f(x,y)" -> q`, false},
		{"fsa", ends + strings.Repeat("x", 99) + " -> q", false},
		{"fst", ends + "a:bb -> q", false},
		{"cfg", "S -> a S b | c", false},
		{"cfg", "S -> a b c", false},
		{"re", "abcdefghij", false},
	} {
		m, err := format.Read(c.format, c.text, nil)
		if err != nil {
			t.Fatal(err)
		}
		f, _ := draw.Model(nil, m, draw.Options{})
		back, err := machines.ReadDOT(f.DOT())
		if err != nil {
			if c.opens || !strings.Contains(err.Error(), "is a picture") {
				t.Errorf("%s: %v", c.text, err)
			}
			continue
		}
		want, _ := format.WriteJSON(m)
		if got, _ := format.WriteJSON(back); !c.opens || got != want {
			t.Errorf("%s\ncame back as %s", c.text, got)
		}
	}
}
