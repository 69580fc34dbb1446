package rewrite_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/compare"
	"github.com/gramfold/gramfold/core/model/rewrite"
	"github.com/gramfold/gramfold/core/word"
)

// oddNames could each be taken for a part of some notation.
var oddNames = []string{
	"a", "b", "i", "f", "V", "n", "y", "#", "_", "/", "*", "-", ">", "→", "∅", "ε", "ɛ", "[", "]", "^", `"`, `\`, " ",
	"=", ",", "(", "□", "\u0301", "if", "any", "tʼ", "<same>", "except", "0", ":", "other", "same",
	"Ø", "$", "C", "I", "–", "“", "”", ".",
}

// drawRules returns random rules over some letters, with tags half of the time.
func drawRules(t *rapid.T, letters []string) *rewrite.Rules {
	inputs, tags := word.NewOpenAlphabet(letters...), word.Word{}
	if rapid.Bool().Draw(t, "tagged") {
		inputs = inputs.With("+P", "+Q(1,2)").WithNotation(word.Tagged)
		tags = inputs.Word("+P", "+Q(1,2)")
	}
	outputs := rewrite.OutputsFor(inputs, word.NewOpenAlphabet("x"))
	listed := rapid.SampledFrom(inputs.Word(letters...))
	some := func(symbols word.Word) word.Word {
		return slices.DeleteFunc(slices.Clone(symbols), func(word.Symbol) bool { return rapid.Bool().Draw(t, "out") })
	}
	classes := []*rewrite.Class{nil, nil, nil}
	for _, name := range []string{"V", "[odd]"} {
		members := append(some(inputs.Word(letters[1:]...)),
			inputs.Symbol(rapid.SampledFrom([]string{letters[0], ""}).Draw(t, "one")))
		classes = append(classes, &rewrite.Class{Name: name, Members: slices.Sorted(slices.Values(members))})
	}
	items := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) rewrite.Item {
		return rewrite.Item{Symbol: listed.Draw(t, "symbol"), Class: rapid.SampledFrom(classes).Draw(t, "class")}
	}), 0, 2)
	context := func() rewrite.Context {
		c := rewrite.Context{Items: items.Draw(t, "context"), Edge: rapid.Bool().Draw(t, "edge")}
		if star := rapid.IntRange(0, 4).Draw(t, "star"); star < len(c.Items) {
			c.Items[star].Star = true
		}
		return c
	}
	written := outputs.Word(outputs.Listed()...)
	var rules []rewrite.Rule
	for range rapid.IntRange(0, 4).Draw(t, "rules") {
		r := rewrite.Rule{From: items.Draw(t, "from"), Left: context(), Right: context(), Tags: some(tags)}
		r.To = rapid.SliceOfN(rapid.SampledFrom(append(written, rewrite.Copy)), 0, 2).Draw(t, "to")
		r.Slot, r.Covers = rapid.IntRange(0, 1).Draw(t, "slot"), rapid.IntRange(0, 2000).Draw(t, "covers")
		if r.Check() != nil {
			r.Slot = 0
		}
		if r.Check() == nil {
			rules = append(rules, r)
		}
	}
	var exceptions []rewrite.Exception
	for _, in := range rapid.SliceOfNDistinct(rapid.SliceOfN(listed, 0, 3), 0, 2, func(w []word.Symbol) string {
		return word.Word(w).Key()
	}).Draw(t, "exceptions") {
		out := rapid.SliceOfN(rapid.SampledFrom(written), 0, 3).Draw(t, "out")
		exceptions = append(exceptions, rewrite.Exception{In: append(some(tags), in...), Out: out})
	}
	return rewrite.New(inputs, outputs, rules, exceptions)
}

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTheTransducerAgreesWithTheRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawRules(t, []string{"a", "b"})
		compiled := sure(m.Compile(nil))
		// Two letters that neither lists show that each is copied to its own place.
		rules, machine := m.Widen([]string{"p", "q"}), compiled.Widen([]string{"p", "q"})
		check := func(w word.Word) bool {
			if want, got := sure(model.Output(nil, rules, w)), sure(model.Output(nil, machine, w)); got != want {
				t.Fatalf("%q gives %s, want %s, by\n%s", rules.Alphabet().Spell(w), got, want, sure(format.Write("", m)))
			}
			return true
		}
		if err := rules.Words(nil, 3, check); err != nil {
			t.Fatal(err)
		}
		letters := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "a", "b", "p", "q"}), 4, 9)
		for range 20 {
			names := letters.Draw(t, "word")
			if m.Alphabet().Tagged() {
				names = append([]string{"+P", "+Q(1,2)"}, names...)
			}
			check(rules.Alphabet().Word(names...))
		}
	})
}

func TestRulesAndTheirTransducerReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawRules(t, rapid.SliceOfNDistinct(rapid.SampledFrom(oddNames), 2, 3, rapid.ID).Draw(t, "letters"))
		compiled := sure(m.Compile(nil))
		for _, c := range []struct {
			format string
			model  model.Model
		}{{"rules", m}, {"json", m}, {"fst", compiled}, {"json", compiled}, {"dot", compiled}} {
			text := sure(format.Write(c.format, c.model))
			back, err := format.Read(c.format, text, nil)
			if err != nil {
				t.Fatalf("%v in\n%s", err, text)
			}
			if result := sure(compare.Languages(nil, m, back.(model.Language), compare.Options{})); result.Witness != nil {
				t.Fatalf("%q gives %q, once read from\n%s",
					result.Witness.Alphabet.Spell(result.Witness.Word), result.Outputs, text)
			}
			if again := sure(format.Write(c.format, back)); c.model == model.Model(m) && again != text {
				t.Fatalf("written as\n%s\nand then as\n%s", text, again)
			}
		}
	})
}
