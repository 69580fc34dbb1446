package rewriting

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/rewrite"
	"github.com/gramfold/gramfold/core/step"
)

func TestTheRulesFitTheirSampleAndReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := drawSample(t)
		m := learned(lines, learn.Settings{
			"support": rapid.SampledFrom([]string{"", "1", "3"}).Draw(t, "support"),
			"analogy": rapid.SampledFrom([]string{"", "false"}).Draw(t, "analogy"),
		})
		expect(t, m, lines)
		back, err := format.Read("rules", written(m), nil)
		if err != nil {
			t.Fatalf("%v in\n%s", err, written(m))
		}
		expect(t, back.(*rewrite.Rules), lines)
	})
}

func TestOrderAndRepeatsDoNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := drawSample(t)
		shuffled := rapid.Permutation(append(slices.Clone(lines), lines[0])).Draw(t, "shuffled")
		if want, got := written(learned(lines, nil)), written(learned(shuffled, nil)); got != want {
			t.Fatalf("%q gives\n%s\nand %q gives\n%s", lines, want, shuffled, got)
		}
	})
}

// An ending may cut any letter off, so the new one stands further from the end than the longest lemma reaches.
func TestAnUnseenSymbolIsCopied(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := learned(drawPairs(t), nil)
		in := words("aiktn", 0, 4).Draw(t, "before") + "ж" + words("aiktn", 6, 8).Draw(t, "after")
		if out := output(m, strings.Split(in, "")); strings.Count(out, "ж") != 1 {
			t.Fatalf("%s gives %s, by\n%s", in, out, written(m))
		}
	})
}

func TestTheTransducerAgrees(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := drawPairs(t)
		m := learned(lines[:min(len(lines), 6)], nil)
		compiled, err := m.Compile(nil)
		if errors.Is(err, budget.ErrExhausted) {
			t.Skip(err)
		}
		letters := strings.Split("aiktnж", "")
		rules, machine := m.Widen(letters), sure(compiled, err).Widen(letters)
		for _, names := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(letters), 0, 7), 10, 10).Draw(t, "words") {
			want := sure(model.Output(nil, rules, rules.Alphabet().Word(names...)))
			if got := sure(model.Output(nil, machine, machine.Alphabet().Word(names...))); got != want {
				t.Fatalf("%q gives %s, want %s, by\n%s", names, got, want, written(m))
			}
		}
	})
}

func TestStepsBuildAndEndInTheResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := drawSample(t)
		var last string
		sure(Learner.Learn(learn.Task{Sample: read(lines), Listen: func(s step.Step) {
			if last = written(sure(s.Model()).(*rewrite.Rules)); !strings.HasSuffix(s.Reason, ".") {
				t.Fatalf("%q is no sentence", s.Reason)
			}
			if s.Table != nil && len(s.Table().Rows) != len(lines) {
				t.Fatalf("%d pairs have %d alignments", len(lines), len(s.Table().Rows))
			}
		}}))
		if want := written(learned(lines, nil)); last != want {
			t.Fatalf("the last step has\n%s\nand the result\n%s", last, want)
		}
	})
}

// inventedWords returns n different words of two or three syllables, of which half end in a consonant.
func inventedWords(random *rand.Rand, n int) (all []string) {
	one := func(letters string) string { return string(letters[random.IntN(len(letters))]) }
	for len(all) < n {
		w := ""
		for range 2 + random.IntN(2) {
			w += one("ptkmns") + one("aeiou")
		}
		if random.IntN(2) == 0 {
			w += one("ptkmns")
		}
		if !slices.Contains(all, w) {
			all = append(all, w)
		}
	}
	return all
}

func TestPlantedRulesAreFound(t *testing.T) {
	// Each is a list of patterns with their replacements, of which the first that matches applies.
	// C and V stand for a random consonant and vowel.
	for name, rules := range map[string][]string{
		"an ending by class":         {"[aeiou]$", "${0}r", "$", "Vr"},
		"an ending that cuts":        {"V$", "yl", "$", "l"},
		"a prefix that assimilates":  {"^C", "il$0", "^", "ir"},
		"a circumfix":                {".+", "ge${0}d"},
		"an infix":                   {"^.", "${0}ul"},
		"a change at the end":        {"C$", "z"},
		"a change before a letter":   {"CV", "zV"},
		"a change after a vowel":     {"([aeiou])C", "${1}z"},
		"a change of the last vowel": {"V([^aeiou]?)$", "y$1"},
		"doubling":                   {"[^aeiou]$", "$0${0}er", "$", "r"},
		"harmony":                    {"[ei][^aeiou]?$", "${0}ler", "$", "lar"},
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(5) {
				random := rand.New(rand.NewPCG(seed, 1))
				fill := strings.NewReplacer("C", string("ptkmns"[random.IntN(6)]), "V", string("aeiou"[random.IntN(5)]))
				form := func(w string) string {
					for rule := range slices.Chunk(rules, 2) {
						if pattern := regexp.MustCompile(fill.Replace(rule[0])); pattern.MatchString(w) {
							return pattern.ReplaceAllString(w, fill.Replace(rule[1]))
						}
					}
					return w
				}
				lines := pairsOf(inventedWords(random, 250), form)
				expect(t, learned(lines[:200], nil), lines[200:])
			}
		})
	}
}
