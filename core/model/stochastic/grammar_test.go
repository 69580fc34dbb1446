package stochastic_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/stochastic"
	"github.com/gramfold/gramfold/core/word"
)

// plainInside iterates the equations of every nonterminal and span, with no chart and no normal form.
func plainInside(g *stochastic.Grammar, w word.Word) float64 {
	inside := map[[3]int]float64{}
	var derive func(right []cfg.Symbol, i, j int) float64
	derive = func(right []cfg.Symbol, i, j int) (p float64) {
		switch {
		case len(right) == 0 && i == j:
			return 1
		case len(right) == 0:
		case !right[0].IsTerminal():
			for k := i; k <= j; k++ {
				p += inside[[3]int{int(right[0]), i, k}] * derive(right[1:], k, j)
			}
		case i < j && w[i] == right[0].Letter():
			return derive(right[1:], i+1, j)
		}
		return p
	}
	for changed := true; changed; {
		changed = false
		for a := range cfg.Symbol(g.Len()) {
			for j := range len(w) + 1 {
				for i := range j + 1 {
					p, key := 0.0, [3]int{int(a), i, j}
					for n, rule := range g.RulesOf(a) {
						p += g.Weights(a)[n] * derive(rule.Right, i, j)
					}
					changed, inside[key] = changed || p > inside[key]*(1+1e-10), p
				}
			}
		}
	}
	return inside[[3]int{int(g.Start()), 0, len(w)}]
}

func TestScoresAreInsideProbabilities(t *testing.T) {
	symbols := rapid.SampledFrom([]cfg.Symbol{0, 1, cfg.Terminal(0), cfg.Terminal(1)})
	rapid.Check(t, func(t *rapid.T) {
		b := cfg.NewBuilder(word.NewAlphabet("a", "b"))
		for i, name := range []string{"S", "A"} {
			b.Add(b.Nonterminal(name), cfg.Terminal(word.Symbol(i)))
			for _, right := range rapid.SliceOfN(rapid.SliceOfN(symbols, 0, 3), 1, 4).Draw(t, name) {
				b.Add(b.Nonterminal(name), right...)
			}
		}
		rules := b.Build(0)
		g := stochastic.NewGrammar(rules, func(a cfg.Symbol, _ int) float64 { return 1 / float64(len(rules.RulesOf(a))) })
		w := rapid.SliceOfN(rapid.SampledFrom(word.Word{0, 1}), 0, 4).Draw(t, "word")
		got, err := g.LogProbability(nil, w)
		want := math.Log2(plainInside(g, w))
		if member := !math.IsInf(want, 0); err != nil || member && math.Abs(got-want) > 1e-6 ||
			!member && (got > -40 || math.IsInf(got, 0)) || math.IsNaN(got) {
			t.Fatalf("the score is %v, %v; want %v", got, err, want)
		}
	})
}

func readProbabilistic(t *testing.T, name, text string) model.Probabilistic {
	t.Helper()
	m, err := format.Read(name, text, nil)
	if err != nil {
		t.Fatal(err)
	}
	return m.(model.Probabilistic)
}

func TestAGrammarPricesEachSymbol(t *testing.T) {
	g := readProbabilistic(t, "pcfg", "S -> S 'a' [0.75] | 'b' [0.125] | 'c' [0.125]")
	got, err := g.Surprisals(nil, g.Alphabet().Word("b", "a"))
	near := func(x, y float64) bool { return math.Abs(x-y) < 1e-9 }
	if want := []float64{1, -math.Log2(0.75), 2}; err != nil || !slices.EqualFunc(got, want, near) {
		t.Errorf("the bits are %v, %v; want %v", got, err, want)
	}
	if each, _ := g.Surprisals(nil, g.Alphabet().Word("b", "a", "z", "a")); model.Astray(each) != 2 {
		t.Errorf("with an unknown symbol the bits are %v", each)
	}
}

func TestALongStringDoesNotUnderflow(t *testing.T) {
	g := readProbabilistic(t, "pcfg", "S -> 'a' S 'b' [0.0009765625] | [0.9990234375]")
	w := slices.Concat(slices.Repeat(word.Word{0}, 300), slices.Repeat(word.Word{1}, 300))
	if got, err := g.LogProbability(nil, w); err != nil || !(math.Abs(got+3000) < 0.01) {
		t.Errorf("the score is %v, %v", got, err)
	}
}

func TestDrawsFollowTheScores(t *testing.T) {
	a := readProbabilistic(t, "pfa", "start p\np a 0.2 -> p\np b 0.5 -> q\nq a 0.4 -> p\nfinal p q")
	for _, m := range []model.Probabilistic{
		a, stochastic.Of(a).Grammar(), readProbabilistic(t, "pcfg", "S -> S S [0.2] | 'a' [0.3] | 'b' [0.4] | [0.1]"),
	} {
		const draws = 20_000
		random, counts := rand.New(rand.NewPCG(1, 2)), map[string]float64{}
		for range draws {
			if w, ok, _ := m.Sample(nil, random.Float64, 100); ok {
				counts[w.Key()]++
			}
		}
		for _, w := range []word.Word{{}, {0}, {1}, {0, 1}, {1, 0}} {
			score, _ := m.LogProbability(nil, w)
			if share := counts[w.Key()] / draws; math.Abs(share-math.Exp2(score)) > 0.012 {
				t.Errorf("a %s draws %v with the share %v, and gives it %v", m.Kind(), w, share, math.Exp2(score))
			}
		}
	}
}
