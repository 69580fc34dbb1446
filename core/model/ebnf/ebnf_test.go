package ebnf_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

var alphabet = word.NewAlphabet("a", "b", "c")

const longest = 5

// A set holds the words of up to longest letters.
type set map[string]bool

func (s set) then(other set) set {
	out := set{}
	for u := range s {
		for v := range other {
			if len(u+v) <= longest {
				out[u+v] = true
			}
		}
	}
	return out
}

func (s set) add(other set) set {
	for w := range other {
		s[w] = true
	}
	return s
}

// A plain term gives its words by the definitions, from those of the rules.
type plain func(rules []set) set

func drawTerm(t *rapid.T, rules, depth int) (*ebnf.Term, plain) {
	switch op := rapid.IntRange(0, min(depth*3+1, 5)).Draw(t, "op"); {
	case op == 1 && rules > 0:
		rule := rapid.IntRange(0, rules-1).Draw(t, "rule")
		return ebnf.Call(rule), func(sets []set) set { return set{}.add(sets[rule]) }
	case op <= 1:
		names := rapid.SliceOfN(rapid.SampledFrom(alphabet.Names()), 1, 2).Draw(t, "class")
		return ebnf.Class(alphabet.Word(names...)...), func([]set) set {
			return set{names[0]: true, names[len(names)-1]: true}
		}
	case op == 2:
		body, words := drawTerm(t, rules, depth-1)
		least := rapid.IntRange(0, 2).Draw(t, "least")
		most := rapid.SampledFrom([]int{least, least + 1, least + 2, ebnf.Unbounded}).Draw(t, "most")
		return ebnf.Repeat(body, least, most), func(sets []set) set {
			out, power, once := set{}, set{"": true}, words(sets)
			for n := 0; n <= min(most, longest+2); n, power = n+1, power.then(once) {
				if n >= least {
					out.add(power)
				}
			}
			return out
		}
	case op == 3:
		x, xWords := drawTerm(t, rules, depth-1)
		y, yWords := drawTerm(t, rules, depth-1)
		return ebnf.Choice(x, y), func(sets []set) set { return xWords(sets).add(yWords(sets)) }
	}
	var items []*ebnf.Term
	var parts []plain
	for range rapid.IntRange(0, 3).Draw(t, "length") {
		item, words := drawTerm(t, rules, depth-1)
		items, parts = append(items, item), append(parts, words)
	}
	times := rapid.SampledFrom([]int{1, 1, 1, 2, 3}).Draw(t, "times")
	return ebnf.Sequence(slices.Repeat(items, times)...), func(sets []set) set {
		out := set{"": true}
		for _, part := range slices.Repeat(parts, times) {
			out = out.then(part(sets))
		}
		return out
	}
}

func checkWords(t *rapid.T, what string, m model.Language, want set) {
	n := 0
	err := m.Words(nil, longest, func(w word.Word) bool {
		text := ""
		for _, name := range m.Alphabet().Spell(w) {
			text += name
		}
		if n++; !want[text] {
			t.Fatalf("%s has %q", what, text)
		}
		return true
	})
	if err != nil || n != len(want) {
		t.Fatalf("%s has %d words of %d: %v", what, n, len(want), err)
	}
}

func TestEveryFormKeepsTheLanguage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 3).Draw(t, "rules")
		g, bodies, sets := &ebnf.Grammar{Alphabet: alphabet}, []plain{}, []set{}
		for _, name := range []string{"S", "A", "B"}[:max(n, 1)] {
			body, words := drawTerm(t, n, 3)
			g.Rules, bodies, sets = append(g.Rules, ebnf.Rule{Name: name, Body: body}), append(bodies,
				words), append(sets, set{})
		}
		for changed := true; changed; {
			changed = false
			for i, body := range bodies {
				before := len(sets[i])
				changed = len(sets[i].add(body(sets))) > before || changed
			}
		}
		checkWords(t, "the plain rules", g.CFG(), sets[0])
		checkWords(t, "the factored form", g.Factored().CFG(), sets[0])
		back, _ := ebnf.FromCFG(nil, g.CFG())
		checkWords(t, "the recovered form", back.CFG(), sets[0])
		simple, _ := back.Simplified(nil)
		checkWords(t, "the simplified form", simple.CFG(), sets[0])
		if e := g.Expression(); e != nil {
			checkWords(t, "the expression", e, sets[0])
			checkWords(t, "the expression's form", ebnf.FromExpression(e).CFG(), sets[0])
		}
	})
}

func TestClassesCountsAndListsAreRecovered(t *testing.T) {
	ab, c := ebnf.Class(0, 1), ebnf.Class(2)
	run := ebnf.Repeat(ab, 1, ebnf.Unbounded)
	for i, body := range []*ebnf.Term{
		ebnf.Sequence(ebnf.Repeat(ab, 4, 4), c, ebnf.Repeat(ab, 2, 2), c, ebnf.Repeat(ab, 2, 2)),
		ebnf.Sequence(ebnf.Repeat(c, 0, 1), ebnf.Repeat(ab, 1, 3)),
		ebnf.Sequence(run, ebnf.Repeat(ebnf.Sequence(c, run), 3, 3)),
		ebnf.List(run, c),
		ebnf.Repeat(ebnf.Choice(ebnf.Literal(word.Word{0, 1}), c), 1, ebnf.Unbounded),
	} {
		g := ebnf.Of(alphabet, body)
		plain, _ := ebnf.FromCFG(nil, g.CFG())
		for _, back := range []*ebnf.Grammar{plain, ebnf.FromExpression(g.Expression())} {
			if got := back.Rules[0].Body; len(back.Rules) != 1 || got.Size() != body.Size() {
				t.Errorf("term %d came back with %d rules and size %d, not %d", i, len(back.Rules), got.Size(), body.Size())
			}
		}
	}
}
