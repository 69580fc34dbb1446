package cfg_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format/grammars"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/word"
)

const horizon = 5 // the longest word that property tests look at

var ab = word.NewAlphabet("a", "b")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(text string) *cfg.Grammar { return must(grammars.ReadCFG(text)) }

func spell(g *cfg.Grammar, text string) word.Word {
	return g.Alphabet().Word(strings.Split(text, "")...)
}

func randomGrammar(t *rapid.T) *cfg.Grammar {
	b, n := cfg.NewBuilder(ab), rapid.IntRange(1, 4).Draw(t, "nonterminals")
	for a := range n {
		b.Nonterminal("SABC"[a : a+1])
	}
	symbol := rapid.Map(rapid.IntRange(-2, n-1), func(x int) cfg.Symbol { return cfg.Symbol(x) })
	for a := range cfg.Symbol(n) {
		for _, right := range rapid.SliceOfN(rapid.SliceOfN(symbol, 0, 4), 0, 4).Draw(t, "rules") {
			b.Add(a, right...)
		}
	}
	g := b.Build(0)
	t.Log(grammars.WriteCFG(g))
	return g
}

// allWords returns the words over a and b up to a length, shortest first.
func allWords(length int) []string {
	words := []string{""}
	for i := 0; len(words[i]) < length; i++ {
		words = append(words, words[i]+"a", words[i]+"b")
	}
	return words
}

// fixpoint computes the language up to the horizon by its definition.
func fixpoint(g *cfg.Grammar) []string {
	of := map[cfg.Symbol]map[string]bool{cfg.Terminal(0): {"a": true}, cfg.Terminal(1): {"b": true}}
	for a := range cfg.Symbol(g.Len()) {
		of[a] = map[string]bool{}
	}
	for changed := true; changed; {
		changed = false
		for _, r := range g.Rules() {
			words := map[string]bool{"": true}
			for _, x := range r.Right {
				longer := map[string]bool{}
				for u := range words {
					for v := range of[x] {
						if len(u)+len(v) <= horizon {
							longer[u+v] = true
						}
					}
				}
				words = longer
			}
			before := len(of[r.Left])
			maps.Copy(of[r.Left], words)
			changed = changed || len(of[r.Left]) > before
		}
	}
	return slices.DeleteFunc(allWords(horizon), func(w string) bool { return !of[g.Start()][w] })
}

func words(l model.Language, maxLength, limit int) []string {
	list := []string{}
	err := l.Words(budget.New(1e8, nil), maxLength, func(w word.Word) bool {
		list = append(list, strings.Join(l.Alphabet().Spell(w), ""))
		return len(list) < limit
	})
	return must(list, err)
}

func equal[T any](t rapid.TB, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func TestLanguageIsTheFixpoint(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := randomGrammar(t)
		want := fixpoint(g)
		equal(t, "words", want, words(g, horizon, math.MaxInt))
		for _, w := range allWords(horizon) {
			equal(t, "accepts "+w, slices.Contains(want, w), must(g.Accepts(nil, spell(g, w))))
		}
		shortest, ok, err := g.Shortest(nil, g.Start())
		equal(t, "has a shortest word", !g.IsEmpty(), must(ok, err))
		if len(want) > 0 {
			equal(t, "shortest length", len(want[0]), len(shortest))
			equal(t, "shortest is a member", true, must(g.Accepts(nil, shortest)))
		}
	})
}

func TestOtherFormsKeepTheLanguage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := randomGrammar(t)
		want := fixpoint(g)
		chomsky, greibach := must(g.Chomsky(nil)), must(g.Greibach(nil))
		equal(t, "in normal form", true, chomsky.IsChomsky() && greibach.IsGreibach())
		equal(t, "Chomsky", want, words(chomsky, horizon, math.MaxInt))
		equal(t, "Greibach", want, words(greibach, horizon, math.MaxInt))
		equal(t, "trim", want, fixpoint(g.Trim()))
		if n, ok, err := g.NFA(nil); must(ok, err) {
			equal(t, "automaton", want, words(n, horizon, math.MaxInt))
			equal(t, "extent", n.Extent(), g.Extent())
		} else {
			equal(t, "extent", automaton.Infinite, g.Extent())
		}
	})
}

// naiveTrees lists the trees of x over w in which no node repeats one above it.
func naiveTrees(b *budget.Budget, g *cfg.Grammar, x cfg.Symbol, w string, above []cfg.Symbol) (trees []string) {
	if x.IsTerminal() && g.Name(x) == w {
		return []string{w}
	}
	if x.IsTerminal() || slices.Contains(above, x) {
		return nil
	}
	var extend func(tree string, right []cfg.Symbol, rest string)
	extend = func(tree string, right []cfg.Symbol, rest string) {
		if len(right) == 0 && rest == "" {
			trees = append(trees, tree+")")
		}
		for k := 0; len(right) > 0 && k <= len(rest) && b.Spend(1) == nil; k++ {
			var same []cfg.Symbol
			if k == len(w) {
				same = append(slices.Clip(above), x)
			}
			for _, daughter := range naiveTrees(b, g, right[0], rest[:k], same) {
				extend(tree+daughter, right[1:], rest[k:])
			}
		}
	}
	for _, r := range g.RulesOf(x) {
		extend(g.Name(x)+"(", r.Right, w)
	}
	return trees
}

func brackets(tree model.Tree, at int) string {
	if tree[at].Leaf {
		return strings.TrimPrefix(tree[at].Label, word.Empty)
	}
	text := tree[at].Label + "("
	for i, node := range tree {
		if node.Parent == at {
			text += brackets(tree, i)
		}
	}
	return text + ")"
}

func TestTreesAreTheAcyclicParses(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, limit := randomGrammar(t), rapid.SampledFrom([]int{1, 3, 50}).Draw(t, "limit")
		for _, w := range allWords(4) {
			b := budget.New(5000, nil)
			want := naiveTrees(b, g, g.Start(), w, nil)
			e := must(g.Explain(budget.New(1e8, nil), spell(g, w), limit))
			if b.Err() != nil {
				continue
			}
			equal(t, "accepted "+w, len(want) > 0, e.Accepted)
			equal(t, "trees of "+w, min(len(want), limit), len(e.Trees))
			equal(t, "more trees of "+w, len(want) > limit, e.MoreTrees)
			if count := must(g.Count(nil, spell(g, w))); !math.IsInf(count, 1) {
				equal(t, "count of "+w, float64(len(want)), count)
			}
			for _, tree := range e.Trees {
				i := slices.Index(want, brackets(tree, 0))
				equal(t, brackets(tree, 0)+" is a new parse", true, i >= 0)
				want = slices.Delete(want, i, i+1)
			}
		}
	})
}

func TestExpectedSymbolsAreThoseThatGetFurther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := randomGrammar(t)
		for _, text := range allWords(3) {
			w := spell(g, text)
			stop := must(g.Explain(nil, w, 0)).Stop
			if stop == nil {
				continue
			}
			prefix := slices.Clip(w[:stop.Read])
			equal(t, "the end after "+text, must(g.Accepts(nil, prefix)), stop.CanEnd)
			whole, found, _ := g.Complete(nil, prefix)
			equal(t, "a completion of "+text, !g.IsEmpty(), found && must(g.Accepts(nil, whole)) &&
				slices.Equal(whole[:len(prefix)], prefix))
			for s := range word.Symbol(g.Alphabet().Len()) {
				next := must(g.Explain(nil, append(prefix, s), 0))
				equal(t, "a symbol after "+text, next.Accepted || next.Stop.Read > stop.Read, slices.Contains(stop.Expected, s))
			}
		}
	})
}

func TestRejections(t *testing.T) {
	g := read("S -> aSb | ab")
	for text, want := range map[string]string{
		"":       "The empty word is not a sentence.",
		"aaabb":  "It ends too soon: it is only the start of a sentence. 1:S(aS(ab)b)",
		"abbab":  "No sentence starts with “abb”. 0:S(ab) 3:S(ab)",
		"abxab":  "Symbol 3 is not in the alphabet. 0:S(ab) 3:S(ab)",
		"bbbbbb": "No sentence starts with “b”.",
	} {
		e := must(g.Explain(nil, spell(g, text), 1))
		for _, piece := range e.Pieces {
			e.Reason += fmt.Sprintf(" %d:%s", piece[0].From, brackets(piece, 0))
		}
		equal(t, text, want, e.Reason)
	}
}

func TestRecursionIsLinear(t *testing.T) {
	const n = 20_000
	for _, text := range []string{"S -> aS | ε", "S -> Sa | a", "S -> AT\nT -> S | ε\nA -> a", "S -> aS | aaaab | a"} {
		g := read(text)
		e := must(g.Explain(budget.New(500*n, nil), spell(g, strings.Repeat("a", n)), 2))
		equal(t, text, 1, len(e.Trees))
	}
}

func lexicon(size int) string {
	text := "S -> W W W\n"
	for i := range size {
		text += fmt.Sprintf("W -> w%03d\n", i)
	}
	return text
}

func TestWordsAreLazyAndEnd(t *testing.T) {
	equal(t, "twentieth", "w000w000w019", words(read(lexicon(1000)), math.MaxInt, 20)[19])
	finite := read("S -> AA | S | aB\nA -> ε | A | aaa\nB -> aB")
	equal(t, "finite", []string{"", "aaa", "aaaaaa"}, words(finite, math.MaxInt, math.MaxInt))
}

func TestWordsOfAChainTakeLinearWork(t *testing.T) {
	const links = 20_000
	for _, rule := range []string{"N%d -> a N%d\n", "N%d -> N%d a\n", "N%d -> A N%d A\n"} {
		var text strings.Builder
		for i := range links {
			fmt.Fprintf(&text, rule, i, i+1)
		}
		fmt.Fprintf(&text, "N%d -> A\nA -> a\n", links)
		found := 0
		err := read(text.String()).Words(budget.New(200*links, nil), 1<<30, func(word.Word) bool {
			found++
			return true
		})
		if err != nil || found != 1 {
			t.Errorf("%q gives %d words (%v)", rule, found, err)
		}
	}
}

func TestExponentialGrammarsAreRefused(t *testing.T) {
	text := ""
	for i := range 40 {
		text += fmt.Sprintf("A%d -> A%d A%[2]d\n", i, i+1)
	}
	g := read(text + "A40 -> a")
	_, _, tooLong := g.Shortest(nil, g.Start())
	_, _, tooLarge := g.NFA(budget.New(1e6, nil))
	_, tooDeep := read(text+"A40 -> ε").Explain(budget.New(1e6, nil), nil, 1)
	for _, err := range []error{tooLong, tooLarge, tooDeep} {
		equal(t, "out of budget", true, errors.Is(err, budget.ErrExhausted))
	}
}

func TestTextbookNormalForms(t *testing.T) {
	for _, c := range []struct{ text, chomsky, greibach string }{
		{"S -> aSb | ab", "S -> A S_1 | A B\nS_1 -> S B\nA -> 'a'\nB -> 'b'\n", "S -> 'a' S B | 'a' B\nB -> 'b'\n"},
		{"S -> Sa | b", "S -> S A | 'b'\nA -> 'a'\n", "S -> 'b' | 'b' S-S\nS-S -> 'a' | 'a' S-S\n"},
	} {
		equal(t, "Chomsky", c.chomsky, grammars.WriteCFG(must(read(c.text).Chomsky(nil))))
		equal(t, "Greibach", c.greibach, grammars.WriteCFG(must(read(c.text).Greibach(nil))))
	}
}

func TestLinearGrammarsGiveAStateForEachNonterminal(t *testing.T) {
	for _, text := range []string{"S -> aS | bA\nA -> bA | c", "S -> Sa | Ab\nA -> Ab | c"} {
		n, _, err := read(text).NFA(nil)
		equal(t, text, []int{3, 4}, []int{must(n, err).Len(), n.Transitions()})
	}
}

const arithmetic = "E -> E+T | T\nT -> T*F | F\nF -> (E) | x"

func BenchmarkAccepts(b *testing.B) {
	for _, c := range []struct{ name, grammar, text string }{
		{"right-recursive-100k", "S -> aS | ε", strings.Repeat("a", 100_000)},
		{"arithmetic-80k", arithmetic, strings.Repeat("(x+x)*x+", 10_000) + "x"},
		{"ambiguous-300", "S -> SS | a", strings.Repeat("a", 300)},
	} {
		g := read(c.grammar)
		w := spell(g, c.text)
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				equal(b, "accepted", true, must(g.Accepts(nil, w)))
			}
		})
	}
}

func BenchmarkWords(b *testing.B) {
	for _, c := range []struct {
		name, grammar string
		count         int
	}{{"lexicon-20", lexicon(1000), 20}, {"arithmetic-100k", arithmetic, 100_000}, {"anbn-500", "S -> aSb | ab", 500}} {
		g := read(c.grammar)
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				words(g, math.MaxInt, c.count)
			}
		})
	}
}
