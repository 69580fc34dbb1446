package judge

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/word"
)

var ab = word.NewAlphabet("a", "b")

func allWords(length int) []word.Word {
	words := []word.Word{{}}
	for range length {
		var longer []word.Word
		for _, w := range words {
			longer = append(longer, append(slices.Clone(w), 0), append(slices.Clone(w), 1))
		}
		words = longer
	}
	return words
}

func near(x, y float64) bool { return x == y || math.Abs(x-y) < 1e-6 }

func drawGrammar(t *rapid.T) *cfg.Grammar {
	g := cfg.NewBuilder(ab)
	symbols := []cfg.Symbol{g.Nonterminal("S"), g.Nonterminal("A"), cfg.Terminal(0), cfg.Terminal(1)}
	for range rapid.IntRange(1, 6).Draw(t, "rules") {
		g.Add(symbols[rapid.IntRange(0, 1).Draw(t, "left")],
			rapid.SliceOfN(rapid.SampledFrom(symbols), 0, 3).Draw(t, "right")...)
	}
	return g.Build(0).Trim()
}

func TestDerivationsAreThoseOfEveryWordInTurn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGrammar(t)
		counts, _ := countDerivations(nil, g, g.Rules(), 5)
		for n, got := range counts {
			want := 0.0
			for _, w := range allWords(n) {
				parses, _ := g.Count(nil, w)
				if inside, _ := g.Inside(nil, w, make([]float64, len(g.Rules()))); !near(inside, math.Log2(parses)) {
					t.Fatalf("%v has %v parses, and the weight 2^%v", w, parses, inside)
				}
				want += parses
			}
			if !near(got, math.Log2(want)) {
				t.Fatalf("length %d has 2^%v derivations, want %v", n, got, want)
			}
		}
	})
}

func TestCountsDoNotOverflow(t *testing.T) {
	g := cfg.NewBuilder(ab)
	s := g.Nonterminal("S")
	g.Add(s)
	g.Add(s, cfg.Terminal(0), s)
	g.Add(s, cfg.Terminal(1), s)
	built := g.Build(s)
	if counts, _ := countDerivations(nil, built, built.Rules(), 1500); !near(counts[1500], 1500) || !near(counts[3], 3) {
		t.Errorf("got 2^%v and 2^%v", counts[3], counts[1500])
	}
}

func TestPathsAreTheMembersOfEachLength(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, states := automaton.NewBuilder(ab), rapid.IntRange(1, 4)
		for _, name := range []string{"0", "1", "2", "3", "4"} {
			b.AddState(name)
		}
		b.SetStart(1)
		b.SetFinal(automaton.State(states.Draw(t, "final")))
		for range rapid.IntRange(0, 9).Draw(t, "arcs") {
			b.AddArc(automaton.State(states.Draw(t, "from")), word.Symbol(rapid.IntRange(0, 1).Draw(t, "symbol")),
				automaton.State(states.Draw(t, "to")))
		}
		d, _ := b.NFA().Minimal(nil)
		counts, _ := (&Judge{horizon: 6}).countPaths(nil, d, edgesOf(d), func(e edge) float64 {
			return float64(len(e.symbols))
		})
		for n, got := range counts {
			members := slices.DeleteFunc(allWords(n), func(w word.Word) bool { ok, _ := d.Accepts(nil, w); return !ok })
			if !near(got, math.Log2(float64(len(members)))) {
				t.Fatalf("length %d has 2^%v paths, want %d", n, got, len(members))
			}
		}
	})
}

func TestTheOrderOfLinesChangesNoScore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGrammar(t)
		var examples []word.Example
		_ = g.Words(nil, 5, func(w word.Word) bool {
			examples = append(examples, slices.Repeat([]word.Example{{Word: w}}, rapid.IntRange(1, 2).Draw(t, "times"))...)
			return len(examples) < 8
		})
		if examples == nil {
			return
		}
		first, err := New(&word.Sample{Alphabet: ab, Positive: examples}).Score(nil, g)
		second, _ := New(&word.Sample{Alphabet: ab, Positive: rapid.Permutation(examples).Draw(t, "order")}).Score(nil, g)
		if err != nil || first != second || math.IsInf(first.Bits(), 0) || !(first.Sample >= -1e-6) {
			t.Fatalf("got %v and %v: %v", first, second, err)
		}
	})
}
