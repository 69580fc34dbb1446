package generate_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/generate"
	"github.com/gramfold/gramfold/core/word"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(name, text string) model.Language {
	return must(format.Read(name, text, nil)).(model.Language)
}

func members(l model.Language, n int, o generate.Options) (all []generate.Member, r generate.Report, err error) {
	r, err = generate.Members(nil, l, n, o, func(m generate.Member) bool {
		all = append(all, m)
		return true
	})
	return all, r, err
}

func linesOf(all []generate.Member) (lines []string) {
	for _, m := range all {
		lines = append(lines, m.Line())
	}
	return lines
}

func lines(t *testing.T, l model.Language, n int, o generate.Options) ([]string, generate.Report) {
	t.Helper()
	all, report, err := members(l, n, o)
	if err != nil || len(all) != n {
		t.Fatalf("%d members of %d, %v", len(all), n, err)
	}
	return linesOf(all), report
}

func set(lines []string) []string { return slices.Compact(slices.Sorted(slices.Values(lines))) }

func ExampleMembers() {
	language := read("cfg", "S -> a S b | c")
	_, _ = generate.Members(nil, language, 3, generate.Options{Seed: "7"}, func(m generate.Member) bool {
		fmt.Println(m.Line())
		return true
	})
	// Output:
	// aaacbbb
	// c
	// aaaaaacbbbbbb
}

// Grammars with empty rules, unit cycles and useless parts give each short member once, and then repeat.
func TestShortMembersAreExhausted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const maxLength = 5
		g := cfg.NewBuilder(word.NewAlphabet("a", "b"))
		symbols := []cfg.Symbol{g.Fresh("S"), g.Fresh("A"), g.Fresh("B"), cfg.Terminal(0), cfg.Terminal(1)}
		for range rapid.IntRange(0, 8).Draw(t, "rules") {
			left := rapid.SampledFrom(symbols[:3]).Draw(t, "left")
			g.Add(left, rapid.SliceOfN(rapid.SampledFrom(symbols), 0, 3).Draw(t, "right")...)
		}
		l := g.Build(symbols[0])
		var want []string
		_ = model.Lines(nil, l, maxLength, func(line string) bool {
			want = append(want, line)
			return true
		})
		all, report, err := members(l, len(want)+3, generate.Options{MaxLength: maxLength})
		if len(want) == 0 {
			if !errors.Is(err, generate.ErrEmpty) {
				t.Fatalf("with no member it gives %v", err)
			}
			return
		}
		got := linesOf(all)
		if err != nil || report.Repeats != 3 || !report.Whole || len(got) != len(want)+3 ||
			!slices.Equal(set(got[:len(want)]), set(want)) || !slices.Equal(set(got), set(want)) {
			t.Fatalf("got %q, %+v, %v; want %q", got, report, err, want)
		}
	})
}

// As many members as an automaton has transitions and final states use them all. The symbols
// are ones that a sample could take for syntax, and each line is read back as it was meant.
func TestEveryTransitionIsUsed(t *testing.T) {
	names := []string{"a", "1", "0", "+", "-", ">", "#", " ", `"`, ",", "[", "]", "(", "ε", "\t", "\n", "if", "a b", "?"}
	rapid.Check(t, func(t *rapid.T) {
		alphabet := word.NewAlphabet(rapid.SliceOfN(rapid.SampledFrom(names), 1, 4).Draw(t, "symbols")...)
		builder, states := automaton.NewBuilder(alphabet), rapid.IntRange(1, 12).Draw(t, "states")
		for q := range states {
			builder.AddState(fmt.Sprint(q))
		}
		builder.SetStart(0)
		for q := range automaton.State(states) {
			if rapid.IntRange(0, 3).Draw(t, "final") == 0 {
				builder.SetFinal(q)
			}
			for s := range word.Symbol(alphabet.Len()) {
				builder.AddArc(q, s, automaton.State(rapid.IntRange(0, states-1).Draw(t, "to")))
			}
		}
		n := builder.NFA().Trim()
		unused := map[[2]int32]bool{}
		for q := range automaton.State(n.Len()) {
			for _, arc := range n.Arcs(q) {
				unused[[2]int32{int32(q), int32(arc.Symbol)}] = true
			}
			if n.IsFinal(q) {
				unused[[2]int32{int32(q), -1}] = true
			}
		}
		if len(unused) == 0 {
			return
		}
		all, report, err := members(n, len(unused), generate.Options{})
		if err != nil {
			t.Fatal(err)
		}
		tests, err := samples.ReadTestsOf(n, strings.Join(linesOf(all), "\n"), nil)
		if err != nil || len(tests) != len(all) {
			t.Fatalf("%q is read as %d lines, %v", linesOf(all), len(tests), err)
		}
		for i, test := range tests {
			if !slices.Equal(test.Names, all[i].Names()) {
				t.Fatalf("%s is read as %q, not %q", all[i].Line(), test.Names, all[i].Names())
			}
			q := n.Starts()[0]
			for _, s := range alphabet.Word(test.Names...) {
				delete(unused, [2]int32{int32(q), int32(s)})
				q = n.On(q, s)[0].To
			}
			delete(unused, [2]int32{int32(q), -1})
		}
		if len(unused) > 0 || report.Unused > 0 {
			t.Fatalf("%q leaves %v unused, and reports %d", linesOf(all), unused, report.Unused)
		}
	})
}

func TestARuleThatChanceWouldMissIsUsed(t *testing.T) {
	var text strings.Builder
	for i := range 60 {
		fmt.Fprintf(&text, "A%d -> a A%d b | c | d A0\n", i, i+1)
	}
	l := read("cfg", text.String()+"A60 -> z")
	got, report := lines(t, l, 181, generate.Options{})
	if !strings.Contains(strings.Join(got, ""), "z") || report.Unused != 0 {
		t.Errorf("the deepest rule is not used: %+v", report)
	}
	if _, report := lines(t, l, 2, generate.Options{}); report.Unused == 0 {
		t.Error("two members are said to use every rule")
	}
}

func TestSeeds(t *testing.T) {
	l := read("cfg", "S -> S S | ( S ) | x")
	first, _ := lines(t, l, 30, generate.Options{Seed: "1"})
	more, _ := lines(t, l, 60, generate.Options{Seed: "1"})
	other, _ := lines(t, l, 30, generate.Options{Seed: "2"})
	if !slices.Equal(first, more[:30]) || slices.Equal(first, other) {
		t.Errorf("seed 1 gives %q and %q, and seed 2 %q", first, more, other)
	}
}

func TestEveryLoopVaries(t *testing.T) {
	got, _ := lines(t, read("re", "[a-z]*@[a-z]*@[a-z]*"), 100, generate.Options{})
	for part := range 3 {
		lengths := map[int]bool{}
		for _, line := range got {
			lengths[len(strings.Split(line, "@")[part])] = true
		}
		if len(lengths) < 8 {
			t.Errorf("loop %d has only the lengths %v", part, lengths)
		}
	}
}

func TestThinLanguagesGiveDistinctMembers(t *testing.T) {
	for _, l := range []model.Language{
		read("re", "a*"), read("cfg", "S -> a S b | c"), read("fst", "start p\nfinal p\np a:xy -> p"),
		read("mcfg", "S(x y) <- A(x, y)\nA(a x b, c y) <- A(x, y)\nA(ε, ε)"),
	} {
		if got, report := lines(t, l, 600, generate.Options{}); len(set(got)) != 600 || report.Repeats != 0 {
			t.Errorf("a model of kind %s gives %d distinct members, %+v", l.Kind(), len(set(got)), report)
		}
	}
}

func TestPairs(t *testing.T) {
	l := read("fst", "start p\nfinal q\np a:xx -> q\np a:y -> q\np ε:z -> r\nr b:ε -> q")
	got, report := lines(t, l, 5, generate.Options{})
	if diff := cmp.Diff([]string{"a -> xx", "a -> y", "b -> z"}, set(got)); diff != "" || report.Repeats != 2 {
		t.Errorf("%+v\n%s", report, diff)
	}
}

func TestOtherSymbolsAreLettersAndDigits(t *testing.T) {
	got, report := lines(t, read("re", "[^a-zA-Y1-9]"), 3, generate.Options{})
	if !slices.Equal(set(got), []string{"0", "Z"}) || report.Whole {
		t.Errorf("got %q, %+v", got, report)
	}
}

func TestText(t *testing.T) {
	for _, c := range [][3]string{
		{"re", "ε", ""}, {"re", `a\n"#`, "a\n\"#"}, {"cfg", `S -> say "a b" now`, "say a b now"},
		{"cfg", "# read: symbols=words\nS -> a b", "a b"}, {"fst", "start p\nfinal q\np a:ε -> q", "a -> "},
	} {
		if all, _, err := members(read(c[0], c[1]), 1, generate.Options{}); err != nil || all[0].Text() != c[2] {
			t.Errorf("%s gives %v, %v; want %q", c[1], linesOf(all), err, c[2])
		}
	}
}

func TestLimits(t *testing.T) {
	doubling := func(last string) model.Language {
		var text strings.Builder
		for i := range 40 {
			fmt.Fprintf(&text, "A%d -> A%d A%d\n", i, i+1, i+1)
		}
		return read("cfg", "S -> b A0\n"+text.String()+"A40 -> "+last)
	}
	if _, _, err := members(doubling("a"), 1, generate.Options{}); !errors.Is(err, generate.ErrEmpty) {
		t.Errorf("a member of 2⁴⁰ symbols gives %v", err)
	}
	if got, _ := lines(t, doubling("ε"), 1, generate.Options{}); got[0] != "b" {
		t.Errorf("a derivation of 2⁴⁰ nodes gives %q", got)
	}
	for _, text := range []string{"(a|b)*", "a", "a*"} {
		all := func(generate.Member) bool { return true }
		_, err := generate.Members(budget.New(1<<22, nil), read("re", text), 1<<30, generate.Options{}, all)
		if !errors.Is(err, budget.ErrExhausted) {
			t.Errorf("%s, past its budget, gives %v", text, err)
		}
	}
}

func TestFresh(t *testing.T) {
	sample := must(samples.ReadIn(word.NewAlphabet("a", "b", "c"), "ab\naabb\naaabbb", "", nil))
	got := linesOf(generate.Fresh(nil, read("cfg", "S -> a S b | ε"), sample, 3))
	if len(set(got)) != 3 || len(got[0]) < 8 || len(got[2]) > 20 {
		t.Errorf("got %q", got)
	}
	if got := linesOf(generate.Fresh(nil, read("re", "ab|aabb|b"), sample, 3)); !slices.Equal(got, []string{"b"}) {
		t.Errorf("a finite language gives %q", got)
	}
}
