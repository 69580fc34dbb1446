package format_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/compare"
	"github.com/gramfold/gramfold/core/model/convert"
)

func readPairs(t *testing.T, name, text string) model.Transduction {
	t.Helper()
	m, err := format.Read(name, text, nil)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return m.(model.Transduction)
}

// checkOutputs takes inputs and their outputs in turn.
func checkOutputs(t *testing.T, m model.Transduction, pairs ...string) {
	t.Helper()
	translator := model.NewTranslator(m)
	for i := 0; i < len(pairs); i += 2 {
		if got, err := translator.Output(nil, m.Alphabet().Split(pairs[i])); got != pairs[i+1] || err != nil {
			t.Errorf("the %s gives %q for %q (%v), want %q", m.Kind(), got, pairs[i], err, pairs[i+1])
		}
	}
}

func TestTypedRulesMeanTheSameInEveryForm(t *testing.T) {
	for text, pairs := range map[string][]string{
		"consonant = [^aeiou]\ny -> ies / consonant _ #\nε -> s / _ #\nexcept man -> men": {
			"fly", "flies", "boy", "boys", "Жук", "Жукs", "man", "men", "woman", "womans", "ice cream", "ice creams",
			"□", "□s", `"ab"c`, `"ab"cs`, "abc", "abcs",
		},
		"y–>ies / _ #\na-->e\nExcept: man —> men":           {"fly", "flies", "cat", "cet", "man", "men"},
		"1. y → ies / _ #\n(2) “ ” → “-”":                   {"fly", "flies", "a b", "a-b"},
		`"Ø" -> Oe / "C" _ "$"`:                             {"CØ$", "COe$", "Ø", "Ø"},
		"V = a, e, i\nt > d / V__V":                         {"atatQ", "adatQ"},
		"V = a e i\nC = [^aei]\nC → <same><same>ed / CV _#": {"haß", "haßßed", "heat", "heat"},
		"∅ -> ge / # _\nen -> t / _ #":                      {"machen", "gemacht", "üben", "geübt"},
		"a -> e / _ any* i\nh -> ∅":                         {"ahxia", "exia"},
		"":                                                  {"any", "any"},
	} {
		rules := readPairs(t, "rules", text)
		checkOutputs(t, rules, pairs...)
		compiled, err := convert.As(nil, rules, model.FST, convert.Options{})
		if err != nil {
			t.Fatal(err)
		}
		packed, _ := format.Pack(compiled)
		checkOutputs(t, readPairs(t, "json", packed), pairs...)
		for _, name := range []string{"fst", "json", "dot", "att"} {
			written, err := format.Write(name, compiled)
			if name == "att" && strings.Contains(text, "<same><same>") {
				if err == nil || !strings.Contains(err.Error(), "twice") {
					t.Errorf("a doubled copy is written as .att: %v", err)
				}
				continue
			}
			if back, _ := format.Read(name, written, nil); text != "" || name != "att" { // Pure copying reads as an automaton.
				checkOutputs(t, back.(model.Transduction), pairs...)
			}
		}
	}
}

func TestTagsSelectRules(t *testing.T) {
	const text = "∅ -> ler / _ # if PL\n∅ -> de / _ # slot 1 if LOC  (2 examples)\nexcept o -> onlar if PL"
	rules := readPairs(t, "rules", text)
	checkOutputs(t, rules, "ev\tPL;LOC", "evlerde", "ev\tLOC;NEW", "evde", "o\tPL", "onlar", "ev", "ev")
	want := "# read: tags=on\n∅ → ler / _ # if PL\n∅ → de / _ # slot 1 if LOC  (2 examples)\n\nexcept o → onlar if PL\n"
	if got, _ := format.Write("", rules); got != want {
		t.Errorf("written as\n%s", got)
	}
}

func TestFaultsInRulesHaveTheirLines(t *testing.T) {
	for line, want := range map[string]string{
		"Ø -> s / _ #":            "∅ or ε for nothing",
		"a -> b / C _":            "C is not defined",
		"a -> b / _ $":            "# for the edge",
		"a -> b / Vowel _":        "Vowel is not defined",
		"a b":                     "expected a rule",
		"a ->":                    "each side",
		"a -> b / c":              "needs _",
		"a -> b / _ # # plural":   "a comment needs a line",
		"a -> b / vowel _":        "vowel is not defined",
		"a -> b / {s,x} _":        "[sxz]",
		"a* -> b":                 "only in a context",
		"a -> b / c* d* _":        "only one star",
		"ε -> <same>":             "has none",
		"a -> b slot 1":           "can have a slot",
		"a -> b slot":             "needs a number",
		"a -> b if":               "needs tags",
		"a -> V":                  "cannot be the class V",
		"V = b":                   "defined twice",
		"x y = b":                 "a class has a name",
		`a -> "b`:                 "never closed",
		"a -> b / [c _":           "bracket is never closed",
		"except go -> gone":       "already an exception, on line 2",
		"except go -> went / _ #": "whole word",
	} {
		_, err := format.Read("rules", "V = [ae]\nexcept go -> went\n"+line, nil)
		if err == nil || !strings.HasPrefix(err.Error(), "line 3") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", line, err, want)
		}
	}
}

func TestCopiesAreComparedExactly(t *testing.T) {
	const head = "start p\nfinal r\n"
	for _, c := range []struct {
		first, second string
		same          bool
	}{
		{"p any symbol -> r", "p a, [^a] -> r", true},
		{"p any symbol -> r", "p a:b, [^a] -> r", false},
		{"p any symbol -> r", "p any symbol:□ -> r", false},
		{"p any symbol:x<same> -> r", "p ε:x -> q\nq any symbol -> r", true},
		// These agree whenever the two symbols are the same.
		{"p any symbol -> q\nq any symbol:ε -> r", "p any symbol:ε -> q\nq any symbol -> r", false},
	} {
		x, y := readPairs(t, "fst", head+c.first), readPairs(t, "fst", head+c.second)
		result, err := compare.Languages(nil, x, y, compare.Options{})
		if err != nil || !result.Exact || (result.Witness == nil) != c.same {
			t.Errorf("%q and %q: %+v, %v", c.first, c.second, result, err)
		} else if w := result.Witness; w != nil {
			checkOutputs(t, x, w.Alphabet.Format(w.Word), result.Outputs[0])
			checkOutputs(t, y, w.Alphabet.Format(w.Word), result.Outputs[1])
		}
	}
}

func TestIdentityInATTLeavesOutEverySymbolOfTheFile(t *testing.T) {
	const text = "0 0 @_IDENTITY_SYMBOL_@ @_IDENTITY_SYMBOL_@\n0 0 a b\n0"
	checkOutputs(t, readPairs(t, "att", text), "xay", "xby", "b", "")
	open, _ := format.Read("fsa", "start p\nfinal p\np [^a] -> p", nil)
	written, _ := format.Write("att", open)
	checkResponses(t, "att", written, "x·y=yes x·a=no")
}

func TestRulesTooLargeForATransducer(t *testing.T) {
	var text strings.Builder
	for i := range 13 {
		fmt.Fprintf(&text, "∅ -> %d / _ # if T%d\n", i, i)
	}
	rules := readPairs(t, "rules", text.String())
	_, err := convert.As(nil, rules, model.FST, convert.Options{})
	if !errors.Is(err, budget.ErrExhausted) || !strings.Contains(err.Error(), "13 tags, and the limit is 12") {
		t.Errorf("converting gives %v", err)
	}
	against := func(extra string) (compare.Result, error) {
		return compare.Languages(nil, rules, readPairs(t, "rules", text.String()+extra), compare.Options{})
	}
	if result, err := against(""); err != nil || !result.Exact || result.Witness != nil {
		t.Errorf("against themselves: %+v, %v", result, err)
	}
	if result, err := against("a -> b if T2"); err != nil || result.Outputs != [2]string{"a2", "b2"} {
		t.Errorf("against one more rule: %+v, %v", result, err)
	}
	if _, err := against("a -> a"); !errors.Is(err, budget.ErrExhausted) {
		t.Errorf("against a rule that changes nothing: %v", err)
	}
}

func TestDamagedCopiesAreRefused(t *testing.T) {
	const head = `{"version":1,"alphabet":["a","□"],"other":1,"outputs":["a","□"],"copy":1,`
	for _, rest := range []string{
		`"kind":"fst","states":["p"],"transitions":[{"from":0,"symbol":0,"output":[1],"to":0}]}`,
		`"kind":"fst","states":["p"],"final":[{"state":0,"output":[1]}]}`,
		`"kind":"rewrite","rules":"AQE="}`,
		`"kind":"rewrite","rules":"AQFjAAAAAAAAAAAA"}`,
	} {
		if _, err := format.ReadJSON(head + rest); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%s gives %v", rest, err)
		}
	}
}
