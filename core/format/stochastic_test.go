package format_test

import (
	"math"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/model"
)

// rewritten reads a text in one format, and writes it in another.
func rewritten(t *testing.T, from, text, to string) string {
	t.Helper()
	m, err := format.Read(from, text, nil)
	if err == nil {
		text, err = format.Write(to, m)
	}
	if err != nil {
		t.Fatalf("%q as .%s: %v", text, to, err)
	}
	return text
}

func TestWaysToTypeProbabilities(t *testing.T) {
	const want = "start q0\nq0 a 0.25 -> q0\nq0 b 0.75 -> q1\nfinal q1 1.0\n"
	for _, c := range [][2]string{
		{"pfa", "Start: q0\nq0 a: 25% -> q0\nq0 b (3/4) -> q1\nFinal: q1"},
		{"pfa", "start q0\nq0 a -> q0 [0.25]\nq0 b -> q1: .75\nfinal q1: 100%"},
		{"pfa", "start q0\nq0 a q0 0.25\nq0 b/0.75 -> q1\nfinal q1 1"},
		{"att", "0 0 a 1.38629436111989\n0 1 b 0.287682072451781\n1"},
		{"pfa", "I: (state)\n\t(0) 1.0\nF: (state)\n\t(1) 1.0\nS: (state,symbol)\n\t(0,a) 0.25\n\t(0,b) 0.75\n" +
			"T: (state,symbol,state)\n\t(0,a,0) 1.0\n\t(0,b,1) 1.0"},
	} {
		if got := rewritten(t, c[0], c[1], ""); got != want {
			t.Errorf("%q is read as %q", c[1], got)
		}
	}
}

func TestCommasBetweenNumberedSymbolsAndStates(t *testing.T) {
	const text = "symbols 0,1\nstart 0\n0 0 3,1 4 -> 1\nfinal 0 2,1 7"
	const want = "start 0\n0 0 3 -> 1\n0 1 4 -> 1\nfinal 0 2\nfinal 1 7\n"
	if got := rewritten(t, "pfa", text, ""); got != want {
		t.Errorf("got %q", got)
	}
}

func TestWeightsSurviveExactly(t *testing.T) {
	for _, c := range []struct{ own, text, formats string }{
		{"pfa", "symbols \"[0-9]\" \"a b\" \"c:1\" unused\nstates 7 \"x:2\" lone\nstart \"x:2\"\n" +
			"7 \"[0-9]\" 3 -> \"x:2\"\nfinal 7 12\n\"x:2\" \"a b\" 12 -> 7\n\"x:2\" \"c:1\" 3 -> 7\n", "pfa json dot"},
		{"pfa", "start p\np 1 0.3333333333333333 -> p\nfinal p 0.6666666666666666\n", "pfa json dot"},
		{"pfa", "start q0\nq0 1 0.000001 -> q0\nfinal q0 0.999999\n", "att"},
		{"cfg", "S -> 'a' S B [0.00001] | [0.99999]\nB -> 'b' [1.0] | S [0.0]\n", "cfg pcfg json"},
	} {
		for name := range strings.FieldsSeq(c.formats) {
			if got := rewritten(t, name, rewritten(t, c.own, c.text, name), ""); got != c.text {
				t.Errorf("through .%s, %q became %q", name, c.text, got)
			}
		}
	}
}

func TestFaultsInWeightsAreNamed(t *testing.T) {
	saved := rewritten(t, "pfa", "start p\np a 0.25 -> p\nfinal p", "json")
	for _, c := range [][3]string{
		{"pfa", "start p\np a 0.5, b 0.6 -> p\nfinal p 0.1", "line 2: the probabilities of p add up to 1.2"},
		{"pfa", "start p\np a 0.7 -> p", `add the line "final p 0.3"`},
		{"pfa", "start p\np a 1.0 -> p\nfinal p", "line 3: the transitions of p add up to 1"},
		{"pfa", "start p\np a 3 -> p\nfinal p 0.5", "line 2: 3 is more than 1"},
		{"pfa", "start p\np a -1 -> p\nfinal p 2", "line 2: -1 is negative"},
		{"pfa", "start p\np a NaN -> p\nfinal p", "line 2: a transition reads one symbol, with its count"},
		{"pfa", "start p\np a 1 -> p\np a 1 -> q\nfinal q 1", "line 3: p reads a on line 2 already"},
		{"pfa", "start p\np a 1 -> q\nfinal p 1", "line 2: a string that gets to q can never end"},
		{"pfa", "start p\np ε 1 -> p\nfinal p 1", "line 2: a probabilistic automaton has no empty moves"},
		{"pfa", "start p\np a 0,5 -> p\nfinal p", "line 2: “0,5” has a comma"},
		{"pfa", "start p\np a/0,5, b/0,1 -> p\nfinal p", "line 2: “a/0,5” has a comma"},
		{"pfa", "start p\np a -> p 12,5%\nfinal p", "line 2: “12,5%” has a comma"},
		{"pfa", "start p\np a 30 -> p\nfinal p 1,200", "line 3: “1,200” has a comma"},
		{"pfa", "start p\np a 1.0 -> q\nFinal states: q 1,0", "line 3: “1,0” has a comma"},
		{"pfa", "start p q", "line 1: a probabilistic automaton has one start state"},
		{"pfa", "I: (state)\n(0) 0.5\n(1) 0.5", "line 3: this PAutomaC model is not deterministic"},
		{"pcfg", "S -> A [1.0]\nA -> 'a' [0.5] | 'b' [0.6]", "line 2: the probabilities of A add up to 1.1"},
		{"pcfg", "S -> A [1.0]\nA -> 'a'", "line 2: each alternative of A must end with a probability"},
		{"json", strings.Replace(saved, "0.25", "0.5", 1), "not probabilities that add up to 1"},
		{"json", strings.Replace(saved, "0.25", "-1", 1), "-1 is not a count or a probability"},
	} {
		if _, err := format.Read(c[0], c[1], nil); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q gave %v, want %q", c[1], err, c[2])
		}
	}
}

func TestOnlyProbabilitiesAndCountsMakeAProbabilisticModel(t *testing.T) {
	const flexFringe = "digraph DFA {\n0 [label=\"root\" shape=box];\nI -> 0;\n" +
		"0 [label=\"0 #4000 fin: 1:3000 , \n path: 1:1000 , \"];\n0 -> 0 [label=\"a 1000 \"];\n}"
	for _, c := range []struct {
		format, text string
		kind         model.Kind
	}{
		{"att", "0 0 a 0.5\n0 2.5", model.DFA},
		{"att", "0 1 a\n1", model.DFA},
		{"cfg", "S -> 'a' [0.5] | 'b' [0.6]", model.CFG},
		{"cfg", "S -> 'a' [0.1875] | 'b' [0.8125]", model.PCFG},
		{"dot", flexFringe, model.PFA},
		{"dot", strings.Replace(flexFringe, "a 1000 ", "a", 1), model.DFA},
	} {
		m, err := format.Read(c.format, c.text, nil)
		if err != nil || m.Kind() != c.kind {
			t.Fatalf("%q gave %v, %v", c.text, m, err)
		}
		if p, ok := m.(model.Probabilistic); ok {
			if score, _ := p.LogProbability(nil, p.Alphabet().Word("a")); math.Abs(math.Exp2(score)-0.1875) > 0.001 {
				t.Errorf("%q gives a the probability %v", c.text, math.Exp2(score))
			}
		}
	}
}
