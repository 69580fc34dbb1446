package pattern_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format/grammars"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/pattern"
	"github.com/gramfold/gramfold/core/word"
)

func read(t *testing.T, text string) *pattern.Pattern {
	t.Helper()
	p, err := grammars.ReadPattern(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return p
}

func members(t *testing.T, l model.Language, longest int) (all []string) {
	t.Helper()
	err := l.Words(nil, longest, func(w word.Word) bool {
		all = append(all, strings.Join(l.Alphabet().Spell(w), ""))
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// stringsOver returns all strings of some symbols up to a length, shortest first.
func stringsOver(symbols []string, longest int) []string {
	all := []string{""}
	for i := 0; i < len(all) && len(all[i]) < longest; i++ {
		for _, s := range symbols {
			all = append(all, all[i]+s)
		}
	}
	return all
}

func sorted(text string) string {
	return strings.Join(slices.Sorted(strings.SplitSeq(text, "")), "")
}

// plainMembers follows the definition: it tries all values of the counters and the variables, and
// counts the ways to get each string. In any order, a string stands for all its permutations.
func plainMembers(spec pattern.Spec, longest int) map[string]int {
	ways, values, texts := map[string]int{}, make([]int, len(spec.Counters)), map[*pattern.Variable]string{}
	var spell func(items []pattern.Item, text string)
	spell = func(items []pattern.Item, text string) {
		if len(text) > longest {
			return
		}
		if len(items) == 0 {
			if spec.AnyOrder {
				text = sorted(text)
			}
			ways[text]++
			return
		}
		item, v := items[0], items[0].Variable
		value, known := texts[v]
		switch {
		case v == nil:
			spell(items[1:], text+strings.Repeat(strings.Join(item.Unit, ""), item.Times.At(values)))
		case known:
			symbols := strings.Split(value, "")
			if item.Reversed {
				slices.Reverse(symbols)
			}
			for i := 0; item.Map != nil && i < len(symbols); i++ {
				symbols[i] = item.Map.To[slices.Index(item.Map.From, symbols[i])]
			}
			spell(items[1:], text+strings.Join(symbols, ""))
		default:
			for _, value := range stringsOver(v.Symbols, longest-len(text)) {
				if len(value) >= v.Least && (v.Most == pattern.Unbounded || len(value) <= v.Most) {
					texts[v] = value
					spell(items, text)
				}
			}
			delete(texts, v)
		}
	}
	var count func(k int)
	count = func(k int) {
		if k == len(values) {
			spell(spec.Items, "")
			return
		}
		for values[k] = spec.Counters[k].Least.At(values); values[k] <= longest+1; values[k]++ {
			count(k + 1)
		}
	}
	count(0)
	if spec.NonEmpty {
		delete(ways, "")
	}
	return ways
}

var abc = []string{"a", "b", "c"}

func randomSpec(r *rand.Rand) (spec pattern.Spec) {
	sum := func(counters int) pattern.Sum {
		s := pattern.Sum{Constant: []int{0, 0, 0, 0, 1, 1, 2, -1}[r.IntN(8)]}
		for range counters {
			s.Factors = append(s.Factors, []int{0, 0, 0, 1, 1, 2}[r.IntN(6)])
		}
		return s
	}
	for k := range r.IntN(3) {
		spec.Counters = append(spec.Counters, pattern.Counter{Name: "nm"[k:][:1], Least: sum(k)})
		spec.Counters[k].Least.Constant = r.IntN(2)
	}
	spec.NonEmpty, spec.AnyOrder = r.IntN(2) == 0, r.IntN(3) == 0
	if spec.AnyOrder {
		for _, i := range r.Perm(3)[:2+r.IntN(2)] {
			spec.Items = append(spec.Items, pattern.Item{Unit: abc[i : i+1], Times: sum(len(spec.Counters))})
		}
		return spec
	}
	var variables []*pattern.Variable
	swap := &pattern.Map{Name: "h", From: abc, To: []string{"b", "c", "a"}}
	for range 1 + r.IntN(5) {
		switch k := r.IntN(5); {
		case k < len(variables):
			item := pattern.Item{Variable: variables[k], Reversed: r.IntN(2) == 0}
			if r.IntN(4) == 0 {
				item.Map = swap
			}
			spec.Items = append(spec.Items, item)
		case k == 2 && len(variables) < 2:
			lengths := [][2]int{{0, pattern.Unbounded}, {1, pattern.Unbounded}, {0, 1}, {1, 1}, {2, 2}}[r.IntN(5)]
			v := &pattern.Variable{Name: "wu"[len(variables):][:1], Symbols: abc[:2], Least: lengths[0], Most: lengths[1]}
			variables, spec.Items = append(variables, v), append(spec.Items, pattern.Item{Variable: v})
		default:
			unit := []string{abc[r.IntN(3)], abc[r.IntN(3)]}[:1+r.IntN(4)/3]
			spec.Items = append(spec.Items, pattern.Item{Unit: unit, Times: sum(len(spec.Counters))})
		}
	}
	return spec
}

func TestEveryUseAgreesWithTheDefinition(t *testing.T) {
	const longest = 6
	r, alphabet, all := rand.New(rand.NewPCG(1, 2)), word.NewAlphabet(abc...), stringsOver(abc, longest)
	for tried := 0; tried < 600; {
		spec := randomSpec(r)
		p, err := pattern.New(spec, alphabet)
		if err != nil {
			continue
		}
		tried++
		ways, total := plainMembers(spec, longest), make([]int, longest+1)
		var want []string
		for _, text := range all {
			n := ways[text]
			if spec.AnyOrder {
				n = ways[sorted(text)]
			}
			if got, _ := p.Accepts(nil, alphabet.Word(strings.Split(text, "")...)); got != (n > 0) {
				t.Fatalf("%s accepts %q: %v", p, text, got)
			}
			if n > 0 {
				want, total[len(text)] = append(want, text), total[len(text)]+n
			}
		}
		forms := []model.Language{p, read(t, p.String()), read(t, p.Statement())}
		if g := p.MCFG(); g != nil {
			forms = append(forms, g)
		}
		for i, form := range forms {
			if diff := cmp.Diff(want, members(t, form, longest)); diff != "" {
				t.Fatalf("form %d of %s has other members:\n%s", i, p, diff)
			}
		}
		counts, _ := p.LogMembers(nil, longest)
		for n, count := range counts {
			if math.Round(math.Exp2(count)) != float64(total[n]) {
				t.Fatalf("%s counts %v members of length %d, and has %d", p, math.Exp2(count), n, total[n])
			}
		}
		w, _ := p.Choose(nil, r.IntN(12), r.IntN)
		if x, err := p.Explain(nil, w, 2); err != nil || !x.Accepted || len(x.Trees) == 0 {
			t.Fatalf("%s explains its member %s as %+v, %v", p, alphabet.Format(w), x, err)
		}
	}
}

func TestTheGrammarIsTheOneThatAPersonWrites(t *testing.T) {
	for text, want := range map[string]string{
		"a^n b^n, n >= 1":                   "S → a b; S → a S b",
		"a^n b^m c^(n+m)":                   "S → A; S → a S c; A → ε; A → b A c",
		"a^n b^m, m > n >= 1":               "S → A B; A → a b; A → a A b; B → b; B → b B",
		"w c w^R, w in {a, b}*":             "S → c; S → a S a; S → b S b",
		"wxwᴿ,w∈[ab]*,x∈[ab]?,not empty":    "S → A; S → a a; S → a S a; S → b b; S → b S b; A → a; A → b",
		"a^n b^n in any order":              "S → ε; S → a S b S; S → b S a S",
		"a^n b^n c^n, n >= 1":               "S(x y) → A(x, y); A(a b, c) → ε; A(a x b, c y) → A(x, y)",
		"w w, w in {a, b}*":                 "S(x y) → A(x, y); A(ε, ε) → ε; A(a x, a y) → A(x, y); A(b x, b y) → A(x, y)",
		"a^n b^n c^n in any order":          "S → aⁿbⁿcⁿ in any order, n ≥ 0",
		"w w w w w w w w w, w in {a, b}+":   "S → wwwwwwwww, w ∈ {a, b}⁺",
		"a^n b^m in any order, n >= m >= 0": "S → A; S → A a S; A → ε; A → a A b A; A → b A a A",
	} {
		var rules []string
		read(t, text).ListRules(func(name string, _ bool) string { return name }, func(left, right string) {
			rules = append(rules, left+" → "+right)
		})
		if got := strings.Join(rules, "; "); got != want {
			t.Errorf("%s has the rules %s", text, got)
		}
	}
}

func TestARejectionGivesTheCounts(t *testing.T) {
	for _, c := range [][3]string{
		{"a^n b^n c^n, n >= 1", "aabbbcc", "It is a²b³c², which is not of the form aⁿbⁿcⁿ, n ≥ 1."},
		{"a^n b^n in any order", "babab", "It is a²b³ in any order, which is not of the form aⁿbⁿ in any order, n ≥ 0."},
		{"a^n b^n, n >= 1", "ba", "It is not of the form aⁿbⁿ, n ≥ 1."},
		{"w w, w in {a, b}+", "abz", "It is not of the form ww, w ∈ {a, b}⁺."},
	} {
		p := read(t, c[0])
		if x, err := p.Explain(nil, p.Alphabet().Read(c[1]), 1); err != nil || x.Accepted || x.Reason != c[2] {
			t.Errorf("%s explains %s as %+v, %v", c[0], c[1], x, err)
		}
	}
}

func TestLongWordsTakeLittleWork(t *testing.T) {
	a, b, c, mixed := strings.Repeat("a", 300), strings.Repeat("b", 300), strings.Repeat("c", 300), ""
	for r := rand.New(rand.NewPCG(3, 4)); len(mixed) < 400; {
		mixed += abc[r.IntN(2)]
	}
	for text, member := range map[string]string{
		"a^n b^n c^n":                            a + b + c,
		"a^n b^m c^n b^m":                        a + b + c + b,
		"a^(n+m) b^n c^m":                        a + a + b + c,
		"a^n b^m a^k b^j a^i b^p c":              a + b + a + "c",
		"a^n b^n c^n in any order":               c + b + a,
		"w w w, w in {a, b}+":                    mixed + mixed + mixed,
		"w u c u w, w, u in {a, b}+":             mixed + "ab" + "c" + "ab" + mixed,
		"w x w, w in {a, b}+, x in {a, b, c}?":   mixed + "c" + mixed,
		"a^n b^n in any order, n >= 1":           strings.Repeat("abba", 200),
		"a^n w b^n w, n >= 1, w in {a, b, c}^40": a + mixed[:40] + b + mixed[:40],
	} {
		p := read(t, text)
		for line, want := range map[string]bool{member: true, member + "cc": false} {
			w := p.Alphabet().Read(line)
			if got, err := p.Accepts(budget.New(1<<20, nil), w); got != want || err != nil {
				t.Errorf("%s gives %v, %v, and should give %v", text, got, err, want)
			}
			if x, err := p.Explain(budget.New(1<<23, nil), w, 2); x.Accepted != want || err != nil {
				t.Errorf("%s explains %v, %v, and should give %v", text, x.Accepted, err, want)
			}
		}
	}
}
