// Package builtin holds well-known languages that are defined by code, for use as
// targets. None of them is context-free.
package builtin

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// A Language is a built-in language. Its symbols are a, b and so on, numbered from 0.
type Language struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description"`

	alphabet *word.Alphabet
	// begins reports whether some member of n symbols begins with w.
	begins func(w word.Word, n int) bool
}

// All lists the languages.
var All = []*Language{
	{"mix", "MIX", "as many a as b as c, in any order", letters("abc"), mix},
	{"anbncn", "aⁿbⁿcⁿ", "some a, then as many b, then as many c", letters("abc"), func(w word.Word, n int) bool {
		return n%3 == 0 && inRuns(w, n/3, n/3, n/3)
	}},
	{
		"anbmcndm", "aⁿbᵐcⁿdᵐ", "crossed pairs: as many c as a, as many d as b, and at least one of each",
		letters("abcd"), crossed,
	},
	{"ww", "ww", "a string of a and b, twice", letters("ab"), func(w word.Word, n int) bool {
		return n%2 == 0 && repeats(w, n/2)
	}},
	{"wcw", "wcw", "a string of a and b, then c, then the string again", letters("abc"), func(w word.Word, n int) bool {
		centre := slices.Index(w, 2)
		return n%2 == 1 && (centre == n/2 || centre < 0 && len(w) <= n/2) && repeats(w, n/2+1)
	}},
	{"powers", "Powers of two", "1, 2, 4, 8 or any other power of two of a", letters("a"), func(_ word.Word, n int) bool {
		return bits.OnesCount(uint(n)) == 1
	}},
	{"primes", "Primes", "a prime number of a", letters("a"), func(_ word.Word, n int) bool {
		return isPrime(n)
	}},
}

// Statement returns the language's name and what its members are.
func (l *Language) Statement() string { return l.Title + ": " + l.Description }

func letters(all string) *word.Alphabet { return word.NewAlphabet(strings.Split(all, "")...) }

func mix(w word.Word, n int) bool {
	var counts [3]int
	for _, s := range w {
		counts[s]++
	}
	return n%3 == 0 && slices.Max(counts[:]) <= n/3
}

// inRuns reports whether w begins the word with runs of each symbol of these lengths.
func inRuns(w word.Word, lengths ...int) bool {
	for s, n := range lengths {
		run := w[:min(n, len(w))]
		if slices.ContainsFunc(run, func(x word.Symbol) bool { return int(x) != s }) {
			return false
		}
		w = w[len(run):]
	}
	return true
}

func crossed(w word.Word, n int) bool {
	as := slices.IndexFunc(w, func(s word.Symbol) bool { return s != 0 })
	if as < 0 {
		as = max(1, len(w))
	}
	return n%2 == 0 && 0 < as && as < n/2 && inRuns(w, as, n/2-as, as, n/2-as)
}

// repeats reports whether w has the given period.
func repeats(w word.Word, period int) bool {
	return len(w) <= period || slices.Equal(w[period:], w[:len(w)-period])
}

func isPrime(n int) bool {
	for d := 2; d*d <= n; d++ {
		if n%d == 0 {
			return false
		}
	}
	return n > 1
}

// Named returns the language with the given name, in any letter case.
func Named(name string) (*Language, error) {
	var names []string
	for _, l := range All {
		if strings.EqualFold(l.Name, strings.TrimSpace(name)) {
			return l, nil
		}
		names = append(names, l.Name)
	}
	return nil, word.Errorf(0, "%s is not a built-in language; they are %s", word.Excerpt(strings.TrimSpace(name)),
		strings.Join(names, ", "))
}

// Kind returns [model.Builtin].
func (*Language) Kind() model.Kind { return model.Builtin }

// Heading implements [model.RuleSet].
func (*Language) Heading() string { return "Built-in language" }

// NumRules implements [model.RuleSet].
func (*Language) NumRules() int { return 1 }

// ListRules gives the language's title and description as its one rule.
func (l *Language) ListRules(_ model.Speller, add func(left, right string)) {
	add(l.Title, l.Description)
}

// KnownIrregular reports that the language is not regular, which holds of them all.
func (*Language) KnownIrregular() bool { return true }

// Alphabet returns the language's symbols.
func (l *Language) Alphabet() *word.Alphabet { return l.alphabet }

// Properties returns the language's name and what it holds.
func (l *Language) Properties(*budget.Budget) []model.Property {
	return []model.Property{{Key: "name", Value: l.Name}, {Key: "members", Value: l.Description}}
}

// Accepts reports whether w is in the language.
func (l *Language) Accepts(b *budget.Budget, w word.Word) (bool, error) {
	return !slices.Contains(w, word.Unknown) && l.begins(w, len(w)), b.Spend(len(w))
}

// Explain gives the language's definition as the reason for a rejection.
func (l *Language) Explain(b *budget.Budget, w word.Word, _ int) (explanation model.Explanation, err error) {
	explanation.Accepted, err = l.Accepts(b, w)
	if !explanation.Accepted {
		explanation.Reason = "A member is " + l.Description + "."
	}
	return explanation, err
}

// Words lists the members, by a walk that enters only the prefixes of members.
func (l *Language) Words(b *budget.Budget, maxLength int, yield func(word.Word) bool) error {
	last := word.Symbol(l.alphabet.Len() - 1)
	for n := 0; n <= maxLength; n++ {
		for w := (word.Word{}); ; {
			if err := b.Spend(4 + len(w)); err != nil {
				return err
			}
			if l.begins(w, n) {
				if len(w) < n {
					w = append(w, 0)
					continue
				}
				if !yield(slices.Clone(w)) {
					return nil
				}
			}
			for len(w) > 0 && w[len(w)-1] == last {
				w = w[:len(w)-1]
			}
			if len(w) == 0 {
				break
			}
			w[len(w)-1]++
		}
	}
	return nil
}

// Choose returns a member of the least length from n that has any. Where several
// symbols could come next, pick is given their number and returns one's index.
func (l *Language) Choose(b *budget.Budget, n int, pick func(int) int) (word.Word, error) {
	for !l.begins(nil, n) {
		n++
	}
	w := make(word.Word, n)
	var next []word.Symbol
	for i := range w {
		if err := b.Spend(4 + i); err != nil {
			return nil, err
		}
		next = next[:0]
		for s := range word.Symbol(l.alphabet.Len()) {
			w[i] = s
			if l.begins(w[:i+1], n) {
				next = append(next, s)
			}
		}
		w[i] = next[pick(len(next))]
	}
	return w, nil
}
