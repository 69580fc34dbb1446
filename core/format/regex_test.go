package format_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/format/grammars"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/regex"
)

func TestRegexAsRead(t *testing.T) {
	for text, want := range map[string][2]string{
		"(a+b)*":             {"(a⁺b)*", "(a|b)*"},
		"a+b+":               {"a⁺b⁺"},
		"a^+ + b":            {"(a⁺)⁺b", "a⁺|b"},
		"((a)) (b ∪ λ)·∅?":   {"a(b|ε)∅?"},
		"[a-z0-9]*[+-]":      {`[0-9a-z]*(\+|-)`},
		`"the" ("cat"|\*)`:   {`"the" ("cat"|"*")`},
		"# two\r\nab\r\n| c": {"ab|c"},
	} {
		e, err := grammars.ReadRegex(text)
		if err != nil {
			t.Fatal(text, err)
		}
		got := [2]string{grammars.RegexAsRead(e)}
		if other := grammars.RegexOtherReading(text); other != nil {
			got[1] = grammars.RegexAsRead(other)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestRegexErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "there is no expression",
		"é(b":                     "line 1, column 2: this bracket is never closed",
		"ab)":                     "column 3: this bracket was never opened",
		"a||b":                    "column 3: an alternative is missing",
		"*a":                      "nothing before it",
		"{a,b}*":                  "column 1: { has no meaning",
		`(a)\1`:                   `column 4: \1 is a back-reference`,
		`(?P<x>a)(?P=x)`:          "a back-reference",
		`a(?=b)`:                  "column 2: (?= starts a look-ahead",
		`(?<!a)b`:                 "a look-behind",
		`\ba`:                     "word boundary",
		`\d++`:                    "possessive",
		`\y`:                      "no class or escape that is known",
		`a^2`:                     "column 2: ^ is an anchor",
		`(a$|b)c`:                 "column 7: this follows the anchor",
		`(^a)*`:                   "an anchor cannot be repeated",
		`a{3,2}`:                  "larger number first",
		`a{99999999999999999999}`: "limit of 1000",
		`((a{1000}){1000}){1000}`: "the limit is 1048576",
		`[\x00-\x{fffff}]`:        "more characters than the limit",
		`\d+ | \w+`:               "the spaces here may be symbols",
		`a{2} b`:                  "the spaces here may be symbols",
		`"id":\d+`:                "the quotes here may be symbols",
		`"[a-z]*"`:                "the quotes here may be symbols",
		"[z-a]":                   "z-a is not a range",
		"a[bc":                    "column 2: this square bracket is never closed",
		"a\nb":                    "line 2, column 1: a second expression",
	} {
		if _, err := grammars.ReadRegex(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestRegexNestsDeeply(t *testing.T) {
	text := strings.Repeat("(a", 10_000) + strings.Repeat("b)*", 10_000)
	e, err := grammars.ReadRegex(text)
	if err != nil || grammars.WriteRegex(e) != text+"\n" {
		t.Errorf("it does not read back (%v)", err)
	}
}

func TestRegexOfAutomatonReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := drawAutomaton(t)
		e, err := regex.FromAutomaton(nil, n)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range []string{grammars.WriteRegex(e), grammars.RegexAsRead(e)} {
			read, err := grammars.ReadRegex(text)
			if err != nil {
				t.Fatal(text, err)
			}
			if w, err := automaton.Difference(nil, n, read.NFA()); w != nil || err != nil {
				t.Fatalf("%s differs on %v (%v)", text, w, err)
			}
		}
	})
}
