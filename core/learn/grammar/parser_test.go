package grammar

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

const testTokens = 3

func drawStrings(t *rapid.T) [][]symbol {
	token := rapid.Map(rapid.IntRange(1, testTokens), func(n int) symbol { return symbol(n) })
	return rapid.SliceOfN(rapid.SliceOfN(token, 1, 6), 1, 4).Draw(t, "strings")
}

// drawLoaded returns a tidy grammar, and a parser that holds it.
func drawLoaded(t *rapid.T) (*grammar, *parser) {
	p := &parser{tokens: testTokens, starters: make([][]int32, testTokens+1)}
	items := rapid.Custom(func(t *rapid.T) item {
		it := item{symbol: rapid.SampledFrom([]symbol{1, 2, 3, 1, 2, -1, -2}).Draw(t, "symbol")}
		form := rapid.IntRange(0, 9).Draw(t, "form")
		it.optional, it.loop = form >= 5 && form <= 7, form >= 6
		if form == 7 || form == 8 {
			it.separator = 3
		}
		return it
	})
	g := &grammar{heads: 2, rules: []rule{{-1, sequence(1)}, {-2, sequence(2)}}}
	for range rapid.IntRange(1, 4).Draw(t, "rules") {
		head := nonterminal(rapid.IntRange(0, 1).Draw(t, "head"))
		g.rules = append(g.rules, rule{head, rapid.SliceOfN(items, 1, 3).Draw(t, "body")})
	}
	if !g.tidy() || !p.load(g) {
		t.Skip("no grammar")
	}
	return g, p
}

// plainCount counts derivations by trying every cut, as the definition does.
func plainCount(g *grammar, s symbol, w []symbol) (sum float64) {
	if s > 0 {
		if len(w) == 1 && w[0] == s {
			return 1
		}
		return 0
	}
	class := 0.0
	for _, r := range g.of(s) {
		if r.unit() > 0 {
			class++
		}
	}
	for _, r := range g.of(s) {
		count := plainBody(g, r.body, w)
		if r.unit() > 0 {
			count /= class
		}
		sum += count
	}
	return sum
}

func plainBody(g *grammar, body []item, w []symbol) (sum float64) {
	if len(w) < required(body) || len(body) == 0 && len(w) > 0 {
		return 0
	}
	if len(w) == 0 {
		return 1
	}
	it, rest := body[0], body[1:]
	if it.optional {
		sum = plainBody(g, rest, w)
	}
	again := slices.Concat(sequence(it.separator), []item{{it.symbol, it.separator, false, true}}, rest)
	for cut := 1; cut <= len(w); cut++ {
		after := plainBody(g, rest, w[cut:])
		if it.loop {
			after += plainBody(g, again, w[cut:])
		}
		if after > 0 {
			sum += after * plainCount(g, it.symbol, w[:cut])
		}
	}
	return sum
}

// allStrings returns those of each length from 1 to longest, shortest first.
func allStrings(longest int) [][]symbol {
	all := [][]symbol{nil}
	for i := 0; len(all[i]) < longest; i++ {
		for t := range symbol(testTokens) {
			all = append(all, append(slices.Clip(all[i]), t+1))
		}
	}
	return all[1:]
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestParserCountsAsTheDefinitionDoes(t *testing.T) {
	const longest = 4
	rapid.Check(t, func(t *rapid.T) {
		g, p := drawLoaded(t)
		var totals [longest + 1]float64
		for _, w := range allStrings(longest) {
			want, got := plainCount(g, start, w), 0.0
			if p.derives(w) {
				got = p.derivations(len(w))
			}
			if !near(got, want) {
				t.Fatalf("%v has %v derivations of %v, want %v", g.rules, got, w, want)
			}
			totals[len(w)] += want
		}
		if got := p.byLength(longest); !slices.EqualFunc(got, totals[:], near) {
			t.Fatalf("%v has %v derivations by length, want %v", g.rules, got, totals)
		}
	})
}

func TestWhatIsNeededKeepsTheExamplesAndAddsNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, p := drawLoaded(t)
		members := slices.DeleteFunc(allStrings(4), func(w []symbol) bool { return !p.derives(w) })
		examples := rapid.SliceOfN(rapid.SampledFrom(members), 1, 3).Draw(t, "examples")
		for _, w := range examples {
			p.derives(w)
			p.trace(p.nodeOf(start), 0, len(w), 1)
		}
		less := p.needed(g)
		if less == nil {
			return
		}
		if !less.tidy() || !p.load(less) {
			t.Fatalf("%v became %v, which is no grammar", g.rules, less.rules)
		}
		for _, w := range allStrings(4) {
			isIt := func(other []symbol) bool { return slices.Equal(w, other) }
			if got := p.derives(w); got && !slices.ContainsFunc(members, isIt) || !got && slices.ContainsFunc(examples, isIt) {
				t.Fatalf("%v became %v, which is wrong about %v", g.rules, less.rules, w)
			}
		}
	})
}

// The search checks each grammar against the examples, so a move that lost some would only waste its time.
func TestMovesThatWidenKeepTheExamples(t *testing.T) {
	widening := []moveKind{reduced, adopted, united, clustered, named, optional, nested, factored}
	rapid.Check(t, func(t *rapid.T) {
		strings := drawStrings(t)
		g, p := listing(strings), &parser{tokens: testTokens, starters: make([][]int32, testTokens+1)}
		g.tidy()
		proposer{g, make(brackets, testTokens+1), func(draft *grammar, m move) {
			if !slices.Contains(widening, m.kind) || !draft.tidy() || !p.load(draft) {
				return
			}
			for _, w := range strings {
				if !p.derives(w) {
					t.Fatalf("move %v made %v, which lacks %v", m, draft.rules, w)
				}
			}
		}}.propose()
	})
}

func TestHashIgnoresTheNumbersOfNonterminals(t *testing.T) {
	with := func(a, b, last symbol) uint64 {
		g := &grammar{heads: 3, rules: []rule{
			{start, sequence(a, b, a, b)}, {a, sequence(1)}, {a, sequence(2)}, {b, sequence(2)}, {b, sequence(last)},
		}}
		g.tidy()
		return g.hash()
	}
	if with(-2, -3, 3) != with(-3, -2, 3) || with(-2, -3, 3) == with(-2, -3, 4) {
		t.Error("the hash must tell rules apart, and not their names")
	}
}
