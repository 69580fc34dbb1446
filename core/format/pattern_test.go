package format_test

import (
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/model/pattern"
)

func TestAPatternIsReadAsPeopleWriteIt(t *testing.T) {
	for text, want := range map[string]string{
		"a^n b^n c^n, n >= 1":                    "aⁿbⁿcⁿ, n ≥ 1",
		"# three runs\n{ aⁿbⁿcⁿ | n > 0 }\n":     "aⁿbⁿcⁿ, n ≥ 1",
		"L = {a^n b^n | n >= 1}":                 "aⁿbⁿ, n ≥ 1",
		"a^n b^n In Any Order":                   "aⁿbⁿ in any order, n ≥ 0",
		"1^n < 1^(n+1)":                          "1ⁿ<1ⁿ⁺¹, n ≥ 0",
		"a^nb^2n":                                "aⁿb²ⁿ, n ≥ 0",
		"a^2b^n":                                 "a²bⁿ, n ≥ 0",
		"0^n1^{n + 1}":                           "0ⁿ1ⁿ⁺¹, n ≥ 0",
		"x(ab)^n y^(2n-1), 1 <= n":               "x(ab)ⁿy²ⁿ⁻¹, n ≥ 1",
		"a^n b^m, 1 ≤ n < m":                     "aⁿbᵐ, m > n ≥ 1",
		"a^n b^m, n, m >= 1 and m >= 2n":         "aⁿbᵐ, n ≥ 1, m ≥ 2n",
		"a^i b^j c^k, k = i + j, i, j, k >= 1":   "aⁱbʲcⁱ⁺ʲ, i, j ≥ 1",
		"a^n b^m c^k, n = m = k":                 "aᵏbᵏcᵏ, k ≥ 0",
		"a^q b^q":                                "a^qb^q, q ≥ 0",
		"1^n + 1^m = 1^(n+m)":                    "1ⁿ+1ᵐ=1ⁿ⁺ᵐ, n, m ≥ 0",
		`"open"^n "close"^n`:                     `"open"ⁿ "close"ⁿ, n ≥ 0`,
		`"("^n "," " " ")"^n`:                    `"("ⁿ","" "")"ⁿ, n ≥ 0`,
		`"#" a "+" w "w" w, w in {a, "w"}*`:      `"#"a"+"w"w"w, w ∈ {a, w}*`,
		"{ww^R | w ∈ {0,1}^*}":                   "wwᴿ, w ∈ {0, 1}*",
		`w-w, w in \d^4`:                         "w-w, w ∈ [0-9]⁴",
		"u=v=u, u, v in [a-z]+":                  "u=v=u, u, v ∈ [a-z]⁺",
		"w h(w)^R, w in [ab]+, h: [ab] -> {b,a}": "w h(wᴿ), w ∈ {a, b}⁺, h: {a, b} → {b, a}",
		"a^n b^2n c in any order, n >= 1":        "aⁿb²ⁿc in any order, n ≥ 1",
		"ε":                                      "ε",
	} {
		m, err := format.Read("pattern", text, nil)
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		typed, _ := format.Write("", m)
		saved, _ := format.WriteJSON(m)
		for _, form := range [][2]string{{"pattern", text}, {"pattern", want}, {"pattern", typed}, {"json", saved}} {
			back, err := format.Read(form[0], form[1], nil)
			if err != nil || back.(*pattern.Pattern).Statement() != want {
				t.Errorf("%s is read as %v, %v, and not as %s", form[1], back, err, want)
			}
		}
	}
}

func TestAFaultyPatternSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "there is no pattern",
		"a^n\nb^n":                            "one line",
		"a^nb^n : n>0":                        "after a comma",
		"a^n b^m where m ≥ n":                 "after a comma",
		"a^n b^n (1 <= n)":                    "after a comma",
		`{a^{n}b^{n} \mid n \geq 1}`:          "after a comma",
		"a^n b* c^n":                          "“*” is out of place",
		"a^n b+ c^n":                          "could mean two things",
		"a^n b^n+1":                           "whole exponent in brackets",
		"a^(n*n)":                             "an exponent is a sum",
		"a^(n":                                "never closed",
		"(ab^n":                               "out of place",
		"a^n b^(n-1)":                         "shorter than nothing",
		"a^n b^(m-n)":                         "cannot be subtracted",
		"a^n b^m, n <= 5":                     "gives one counter its least value",
		"a^n b^m, n > m, m > n":               "in a circle",
		"a^n b^m, m >= n, m >= 1":             "m has two conditions",
		"a^n b^m, n != m":                     "a condition is as in",
		"a^n, n >= 1, k >= 1":                 "no run is counted by k",
		"a^n, n >= 99999999999999999999":      "too large",
		"a^n, w in {a}+":                      "w is declared, and the pattern does not use it",
		"w^n, w in {a, b}+":                   "can only be reversed",
		"w^R w, w in {a, b}+":                 "must be plain",
		"w w, w in {ab, ba}+":                 "quotes around each word",
		"w w, w in [^a]+":                     "list the symbols",
		"w h(w), w in {a, b}+, h: {a} -> {b}": "does not say what becomes of “b”",
		"(ab)^n c^n in any order":             "only runs of single symbols",
		strings.Repeat("a^n ", 100):           "at most 64 items",
	} {
		if _, err := format.Read("pattern", text, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, and not %q", text, err, want)
		}
	}
}
