package format_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/format/machines"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/convert"
	"github.com/gramfold/gramfold/core/model/transducer"
)

// response returns "no" if m rejects the symbols, and otherwise its outputs or "yes".
func response(m model.Model, names ...string) string {
	why, err := m.(model.Language).Explain(nil, m.Alphabet().Word(names...), 1)
	switch _, writes := m.(model.Transduction); {
	case err != nil:
		return err.Error()
	case !why.Accepted:
		return "no"
	case writes:
		return why.Output
	}
	return "yes"
}

// checkResponses takes cases such as "a·b=yes", with spaces between them and ␣ for a space.
func checkResponses(t *testing.T, name, text, cases string) {
	t.Helper()
	m, err := format.Read(name, text, nil)
	if err != nil {
		t.Errorf("%s\n%v", text, err)
		return
	}
	for c := range strings.FieldsSeq(cases) {
		input, want, _ := strings.Cut(strings.ReplaceAll(c, "␣", " "), "=")
		if got := response(m, strings.FieldsFunc(input, func(r rune) bool { return r == '·' })...); got != want {
			t.Errorf("%s\n%s gives %s, want %s", text, input, got, want)
		}
	}
}

func TestEdgesReadClassesInEveryFormat(t *testing.T) {
	for label, cases := range map[string]string{
		"[0-9]":       "0=yes 7=yes a=no -=no [0-9]=no",
		"a-z":         "q=yes -=no a-z=no",
		"a-cX-Z, _":   "b=yes Y=yes _=yes d=no",
		"[^a]":        "a=no b=yes ж=yes □=yes",
		"[^,/ ]":      ",=no /=no ␣=no x=yes",
		"[a-c,]":      "b=yes ,=yes",
		`\d`:          "3=yes d=no",
		`[\d_]`:       "3=yes _=yes d=no",
		"[xyz]":       "y=yes [=no",
		"a|b":         "a=yes b=yes |=no",
		"a|0-9|ε":     "a=yes 5=yes =yes",
		"push | pop":  "push=yes pop=yes |=no",
		"any other":   "z=yes",
		"[, ]":        "[=yes ]=yes ,=no",
		"ACK|SYN":     "ACK|SYN=yes ACK=no",
		"other":       "other=yes z=no",
		"the, a-z":    "a-z=yes b=no",
		"the, other":  "other=yes b=no",
		"the, [UNK]":  "[UNK]=yes U=no",
		"if, [a-z]":   "if=yes b=yes",
		"z-a":         "z-a=yes",
		".":           ".=yes a=no",
		"eps":         "=yes eps=no",
		"Λ, a":        "=yes Λ=no",
		"EPSILON, go": "=yes go=yes",
		"ɛ, ʃ":        "=no ɛ=yes",
	} {
		for _, name := range []string{"fsa", "ra"} {
			checkResponses(t, name, "start p\nfinal q\np "+label+" -> q", cases)
		}
		checkResponses(t, "dot", `digraph { __start0 -> p; q [shape=doublecircle]; p -> q [label="`+label+`"] }`, cases)
	}
}

func TestLabelsDependOnTheirMachine(t *testing.T) {
	const ends, graph = "start p\nfinal q\n", "digraph { __start0 -> p; "
	for _, c := range [][3]string{
		{"fsa", ends + "p a -> r\np other -> q\nq b -> q", "a=no b=yes z=yes z·b=yes z·z=no"},
		{"fsa", ends + "alphabet a b\np a -> r\np other -> q", "a=no b=yes z=no"},
		{"fsa", ends + "symbols a-z\np [^a] -> q", "a=no b=yes 1=no"},
		{"fsa", ends + "symbols a a-z b\np a-z -> q", "a-z=yes b=no"},
		{"fsa", ends + "symbols pop push\np push|pop -> q", "pop=yes"},
		{"fsa", ends + `p "a-z", "eps", [, \, ] -> q`, `a-z=yes b=no eps=yes =no \=yes`},
		{"fsa", ends + "symbols [ \\ ] a\np a -> q", "a=yes"},
		{"fst", ends + "p a-c, [0-9]:n, any other:x -> q", "b=b 4=n z=x"},
		{"fst", ends + "p [a-c]:[a-c], d:Λ, e:eps -> q", "b=b d=ε e=ε"},
		{"dot", graph + `p -> p [label="[^/a]/x"]; p -> p [label="a|b/u|v"] }`, "z=x /=no a=u|v"},
		{
			"dot", graph + `p [shape=doublecircle]; p -> p [label="&alpha;, &Omega;, &#X41;, a\|b, \\d"] }`,
			"α·Ω·A=yes a|b=yes a=no",
		},
		{
			"dot", graph + `machine=acceptor; p [shape=doublecircle]; p -> p [label="a-z"]; p -> p [label=eps] }`,
			"a-z·eps=yes b=no",
		},
		{
			"dot", graph + `p [label="p/0"]; q [label="q/1", shape=doublecircle]; p -> q [label=a]; q -> p [label=a] }`,
			"a·a·a=101 a·a=no",
		},
		{"dot", graph + `p -> p [label="a/led:0"]; p -> p [label="b/led:1"] }`, "a=led:0"},
		{"att", "0\t1\t \t \n1\t2\ta\ta\n2\n", "␣·a=yes a=no"},
		{"att", "0\t1\t \n1\n", "␣=yes =no"},
		{"att", "0\t1\t \t_\t0.5\n1\t\n", "␣=_"},
		{"att", "0 1 eps\n1 2 a\n2", "a=yes"},
		{"att", "0 1 eps\n1 2 <eps>\n2", "eps=yes =no"},
		{"jff", jffArc("fa", "<read>[a-zA-Z]</read>"), "q=yes Q=no"},
		{"jff", jffArc("fa", "<read>[</read>"), "[=yes"},
		{"jff", jffArc("fa", "<read>[[-[]</read>"), "[=yes ]=no"},
		{"jff", jffArc("fa", "<read>Λ</read>"), "=yes"},
		{"dot", fstDrawn(`1 -> 0 [label = "a:x/0.5"]; 0 -> 0 [label = "::<eps>"]`), "a·:=x =no"},
		{"dot", fstDrawn(`1 -> 0 [label = "a/2"]; 0 -> 0 [label = "\""]`), `a·"=yes =no`},
		{"dot", fstDrawn(`1 -> 0 [label = "a:a"]`), "a=yes"},
		{"dot", flexFringed("0:4 ,", "0:1 , 1:6 ,"), "=no x=yes x·y=no"},
		{"dot", flexFringed("", "0:7 ,"), "=no x=yes"},
	} {
		checkResponses(t, c[0], c[1], c[2])
	}
}

func fstDrawn(edges string) string {
	return `digraph FST { center = 1; orientation = Landscape; ranksep = "0.4";
		1 [label = "1", shape = circle, style = bold] 0 [label = "0/1.5", shape = doublecircle, style = solid] ` + edges + "}"
}

func flexFringed(first, second string) string {
	return `digraph DFA { 0 [label="root" shape=box]; I -> 0;
		0 [ label="0 #9 fin: ` + first + "\n" + ` path: 0:2 , " ]; 0 -> 1 [label="x 7 "];
		1 [ label="1 #7 fin: ` + second + "\n" + ` path: " ]; 1 -> 0 [label="y "]; }`
}

func TestWhatWouldLoseItsMeaningIsRefused(t *testing.T) {
	loops := func(shape string, labels ...string) string {
		return `digraph { __start0 -> p; p [shape=` + shape + `]; p -> p [label="` + strings.Join(labels,
			`"]; p -> p [label="`) + `"] }`
	}
	for _, c := range [][3]string{
		{"fsa", "start q0\nfinal Q1\nq0 a -> q1", "line 2: “Q1” and “q1”"},
		{"fsa", "start q0\nfinal q1\nq0 a -> q1;", "line 3: “q1;” and “q1”"},
		{"fsa", "start Q0\nfinal q1\nq0 a -> q1", "line 1: “Q0” and “q0”"},
		{"fsa", "start q0\nfinal q_1\nq0 a -> q1", "“q_1” and “q1”"},
		{"ra", "start S\nfinal F\nS a -> f", "two states"},
		{"fst", "start q0\nend Q1 t\nq0 a -> q1", "two states"},
		{"fsa", "start p\nfinal p\np [0-9]+ -> p", "line 3: a transition reads one symbol"},
		{"fsa", "start p\nfinal p\np [z-a] -> p", "line 3: z-a is not a range"},
		{"fsa", "start p\nfinal p\n" + strings.Repeat("p [\\p{L}] -> p\n", 99), "more than the limit"},
		{"fst", "start p\nfinal p\np [a-z]:[A-Z] -> p", "cannot be the class"},
		{"att", "0 0 a @_UNKNOWN_SYMBOL_@\n0", "writes any symbol at all"},
		{"jff", jffArc("fa", "<read>[^a]</read>"), "JFLAP reads"},
		{"dot", loops("circle", "a:0.3", "a:0.7"), "probabilities"},
		{"dot", loops("circle", "a : 1", "b : 1"), "probabilities"},
		{"dot", loops("circle", "1.0"), "probabilities"},
		{"dot", loops("circle", "a/x:0.25", "a/y:0.75"), "probabilities"},
		{"dot", loops("doublecircle", "( / push(A)", ") / pop(A)", "x"), "pushdown"},
		{"dot", loops("circle", "( / push(A)", ") / pop(A)"), "pushdown"},
		{"dot", loops("doublecircle", ") / ('q0', '(')", "x"), "pushdown"},
		{"dot", loops("doublecircle", "a, Z → AZ", "b, A → ε"), "pushdown"},
		{"dot", loops("doublecircle", "a,Z/AZ", "b,A/ε"), "pushdown"},
		{"dot", loops("doublecircle", "a/b,R"), "Turing"},
		{"dot", `digraph { __start0 -> p; p [label="p/1"]; p -> q [label=a] }`, "this state has no output"},
		{"dot", `digraph { __start0 -> p; p [label="p\n1"]; p -> p [label=a] }`, "no state is final"},
		{"dot", `digraph { graph [id="figure", layout=dot] __start0 -> p }`, "this is a picture"},
		{"dot", flexFringed("cat:4 ,", "dog:6 ,"), "into the types"},
		{"dot", fstDrawn(`1 -> 0 [label = "a:b:c"]`), "several colons"},
	} {
		if _, err := format.Read(c[0], c[1], nil); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%.200s\ngot %v, want %s", c[1], err, c[2])
		}
	}
	checkResponses(t, "fsa", "states q1 Q1\nstart q1\nfinal Q1", "=no")
}

func TestMooreMachinesKeepTheirFirstOutput(t *testing.T) {
	m, err := machines.ReadDOT(`digraph { __start0 -> p; p [label="p|idle"]; q [label="q|on"]; p -> q [label=a]; ` +
		`q -> q [label=a] }`)
	if err != nil {
		t.Fatal(err)
	}
	packed, _ := format.Pack(m)
	files := [][2]string{{"json", packed}}
	for _, name := range []string{"fst", "dot", "jff", "json"} {
		text, _ := format.Write(name, m)
		files = append(files, [2]string{name, text})
	}
	for _, file := range files {
		back, err := format.Read(file[0], file[1], nil)
		if err != nil {
			t.Fatal(file[1], err)
		}
		if first, _ := back.(*transducer.Transducer).StartOutput(); back.Kind() != model.Mealy ||
			!slices.Equal(first, []string{"idle"}) {
			t.Errorf("%s\ngave a %s that starts with %q", file[1], back.Kind(), first)
		}
	}
}

func TestThePenKeepsClassesAndQuotes(t *testing.T) {
	text := "start p\nfinal q\np [^,], \"a-z\" -> q\n"
	for _, e := range []machines.Edit{
		{Kind: machines.AddEdge, State: "q", To: "q", Text: "0-9 | x"},
		{Kind: machines.AddEdge, State: "q", To: "p", Text: "any other"},
		{Kind: machines.RenameState, State: "q", Text: "P"},
	} {
		var err error
		if text, _, err = machines.Apply("fsa", text, e); err != nil {
			t.Fatal(e, err)
		}
	}
	checkResponses(t, "fsa", text, ",=no z=yes z·5·x=yes z·y=no z·y·z=yes")
}

var machineSymbols = slices.Concat(awkward, []string{
	"b", "c", "[", "]", "|", "/", ":", ",", "-", "^", "<", "'", "□", "a-z", "a|b", "[0-9]", "[^", "[a", `\d`, "other",
	"any other",
	"eps", "EPS", "Λ", "ɛ", "ʃ", "e", "p", "s", `""`, "word", "q\u0301", "\u0301", "A", "a;", "&alpha;", "a:0.5",
})

// reopened returns m over an open alphabet, with the arcs of its first symbol on the other symbol.
func reopened(m model.Model) model.Model {
	text, _ := format.WriteJSON(m)
	open, _ := format.ReadJSON(strings.Replace(text, `"alphabet"`, `"other": 0, "alphabet"`, 1))
	return open
}

// behaviour lists what m does with every short string of the names.
func behaviour(t *rapid.T, m model.Model, names []string) (lines []string) {
	inputs := [][]string{nil}
	for i := 0; len(inputs[i]) < 3; i++ {
		for _, name := range names {
			inputs = append(inputs, append(slices.Clone(inputs[i]), name))
		}
	}
	for _, input := range inputs {
		line := response(m, input...)
		if fst, ok := m.(*transducer.Transducer); ok && line != "no" {
			outputs, err := fst.Translate(nil, m.Alphabet().Word(input...), 1)
			if err != nil {
				t.Fatal(err)
			}
			line = strings.Join(append([]string{"yes"}, fst.Outputs().Spell(outputs[0])...), "·")
		}
		lines = append(lines, strings.Join(input, "·")+"="+line)
	}
	return lines
}

// copying reports whether m is a transducer whose arcs all copy, which .att holds as an automaton.
func copying(m, back model.Model) bool {
	_, before := m.(*transducer.Transducer)
	_, after := back.(*transducer.Transducer)
	return before && !after
}

func TestMachinesReadBackOrAreRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawMachine(t, machineSymbols)
		names := append(slices.Clone(m.Alphabet().Names()), "ж")
		if rapid.Bool().Draw(t, "open") {
			m = reopened(m)
		}
		want, models := behaviour(t, m, names), []model.Model{m}
		if _, finite := m.(interface{ NFA() *automaton.NFA }); finite {
			for _, kind := range []model.Kind{model.RA, model.MRA} {
				a, err := convert.As(budget.New(budget.Unlimited, nil), m, kind, convert.Options{})
				if err != nil {
					t.Fatal(err)
				}
				models = append(models, a)
			}
		}
		for _, m := range models {
			for _, name := range []string{"fsa", "fst", "ra", "mra", "dot", "att", "jff", "json"} {
				f, _ := format.Named(name)
				text, err := format.Write(name, m)
				if !f.Holds(m.Kind()) || err != nil && (name == "att" || name == "jff") {
					continue
				}
				back, err := format.Read(name, text, nil)
				if err != nil {
					t.Fatalf("%v in\n%s", err, text)
				}
				if name == "att" && copying(m, back) {
					continue
				}
				for i, got := range behaviour(t, back, names) {
					if got != want[i] {
						t.Fatalf("%s\ngives %q, want %q", text, got, want[i])
					}
				}
			}
		}
	})
}
