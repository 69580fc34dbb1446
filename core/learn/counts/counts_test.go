package counts_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/counts"
	"github.com/gramfold/gramfold/core/model/pattern"
	"github.com/gramfold/gramfold/core/step"
)

func Example() {
	sample, _ := format.ReadSample("abc\naabbcc\naaabbbccc", "", nil)
	result, _ := counts.Learner.Learn(learn.Task{Sample: sample})
	fmt.Println(result.Language())
	// Output: a^n b^n c^n, n >= 1
}

// taskOf takes lines with two spaces between them.
func taskOf(t *testing.T, examples, counter string) learn.Task {
	t.Helper()
	lines := strings.NewReplacer("  ", "\n").Replace
	sample, err := format.ReadSample(lines(examples), lines(counter), nil)
	if err != nil {
		t.Fatal(err)
	}
	return learn.Task{Sample: sample, Budget: budget.New(1<<26, nil)}
}

// statement returns what is learned, or "" if nothing is.
func statement(t *testing.T, task learn.Task) string {
	t.Helper()
	result, err := counts.Learner.Learn(task)
	if _, failed := errors.AsType[*learn.Failure](err); failed {
		return ""
	} else if err != nil {
		t.Fatal(err)
	}
	return result.Language().(*pattern.Pattern).Statement()
}

func TestItFindsWhatWasMeant(t *testing.T) {
	for examples, want := range map[string]string{
		"ε  ab  aabb":                                       "aⁿbⁿ, n ≥ 0",
		"aabb  aaabbb  aaaabbbb":                            "aⁿbⁿ, n ≥ 1",
		"aabbb  aaaabbbbbb  aaaaaabbbbbbbbb":                "a²ⁿb³ⁿ, n ≥ 1",
		"ab  aabbb  aaabbbbb":                               "aⁿb²ⁿ⁻¹, n ≥ 1",
		"abcd  aabccd  abbcdd  aabbccdd":                    "aⁿbᵐcⁿdᵐ, n, m ≥ 1",
		"1+1=11  11+1=111  1+111=1111  11+11=1111":          "1ⁿ+1ᵐ=1ⁿ⁺ᵐ, n, m ≥ 1",
		"ac  bc  abcc  aacc  bbcc  aabccc":                  "aⁿbᵐcⁿ⁺ᵐ, n, m ≥ 0, not empty",
		"aa  aba  aabbaa  abbba  aaaa  aaabaaa":             "aⁿbᵐaⁿ, n ≥ 1, m ≥ 0",
		"aab  aaabab  aaaababab":                            "aⁿ(ab)ⁿ, n ≥ 1",
		"<q>é</q>  <q><q>é</q></q>  é":                      "(<q>)ⁿé(</q>)ⁿ, n ≥ 0",
		"up down  up up down down  up up up down down down": `"up"ⁿ "down"ⁿ, n ≥ 1`,
		"abb  abbb  aabbb  aabbbbb  aaabbbb  abbbbb":        "aⁿbᵐ, m > n ≥ 1",

		"abc  cba  bca  aabbcc  abcabc  cabbac":           "aⁿbⁿcⁿ in any order, n ≥ 1",
		"aab  aba  baa  aabaab  bbaaaa  abaaba":           "a²ⁿbⁿ in any order, n ≥ 1",
		"a  aab  aba  baa  aaab  aa  ababa  baaab  bbaaa": "aⁿbᵐ in any order, n > m ≥ 0",
		"abc  acb  bca  cab":                              "abc in any order",

		"abc-abc  xy-xy  hello-hello":                  "w-w, w ∈ [a-z]⁺",
		"level  noon  racecar  madam  deed":            "wxwᴿ, w ∈ [a-z]⁺, x ∈ [a-z]?",
		"abba  otto  kayak  rotor  civic":              "wxwᴿ, w ∈ [a-z]⁺, x ∈ [a-z]?",
		"a  b  aa  aba  bab  abba  baaab":              "wxwᴿ, w ∈ {a, b}*, x ∈ {a, b}?, not empty",
		"10:10  11:11  23:23  07:07":                   "w:w, w ∈ [0-9]²",
		"12=12  7=7  305=305":                          "w=w, w ∈ [0-9]⁺",
		"c  aca  bcb  abcba  bacab  aabcbaa":           "wcwᴿ, w ∈ {a, b}*",
		"aaa  bbb  ababab  bababa  aabaabaab":          "www, w ∈ {a, b}⁺",
		"ab-AB  cat-CAT  x-X":                          "w - h(w), w ∈ [a-z]⁺, h: [a-z] → [A-Z]",
		"1+2=2+1  34+5=5+34  7+80=80+7":                "w+u=u+w, w, u ∈ [0-9]⁺",
		"<a>hi</a>  <div>text</div>  <p>x</p>":         "<w>u</w>, w, u ∈ [a-z]⁺",
		"so good so good  no no  good no good no":      `ww, w ∈ {"good", "no", "so"}⁺`,
		"ATGCAT  GAATTC  AT  GGCC  ACGT  TTCGAA  TGCA": "w h(wᴿ), w ∈ {A, C, G, T}⁺, h: {A, C, G, T} → {T, G, C, A}",

		// These have nothing beyond a loop or a format, or too little to tell.
		"*hi*  **bold**  ***wow***  *x*":     "",
		"aabb":                               "",
		"a  aa  aaa":                         "",
		"ab  abab  ababab":                   "",
		"ac  abc  abbc  abbbc":               "",
		"ab  aabbb":                          "",
		"ab  aab  abbb  aaabb":               "",
		"()  (())  ()()  (())()":             "",
		"2011-05-17  1984-12-09  2020-02-20": "",
	} {
		lines := strings.Split(examples, "  ")
		slices.Reverse(lines)
		for _, text := range []string{examples, strings.Join(lines, "  ")} {
			if got := statement(t, taskOf(t, text, "")); got != want {
				t.Errorf("%s gives %q, and not %q", text, got, want)
			}
		}
	}
}

func TestCounterExamplesOnlyRuleOut(t *testing.T) {
	for counter, want := range map[string]string{"aab  ba": "aⁿbⁿ, n ≥ 1", "ab": "aⁿbⁿ, n ≥ 2", "aaaaabbbbb": ""} {
		if got := statement(t, taskOf(t, "aabb  aaabbb  aaaabbbb", counter)); got != want {
			t.Errorf("without %s it gives %q, and not %q", counter, got, want)
		}
	}
}

func TestOptionsNarrowTheSearch(t *testing.T) {
	for _, c := range []struct {
		examples string
		settings learn.Settings
		want     string
	}{
		{"ab  ba  abba  baab  aabb", learn.Settings{"find": "totals"}, "aⁿbⁿ in any order, n ≥ 1"},
		{"ab  ba  abba  baab  aabb", learn.Settings{"find": "copies"}, "w h(w), w ∈ {a, b}⁺, h: {a, b} → {b, a}"},
		{"xyzq  xyzxyzqq  xyzxyzxyzqqq", learn.Settings{"longest-unit": "3"}, "(xyz)ⁿqⁿ, n ≥ 1"},
		{"xyzq  xyzxyzqq  xyzxyzxyzqqq", learn.Settings{"longest-unit": "2"}, ""},
	} {
		task := taskOf(t, c.examples, "")
		task.Settings = c.settings
		if got := statement(t, task); got != c.want {
			t.Errorf("%s with %v gives %q, and not %q", c.examples, c.settings, got, c.want)
		}
	}
}

func TestStepsGiveTheEvidence(t *testing.T) {
	for examples, want := range map[string]string{
		"abb  aabbbb  aaabbbbbb":   "Written as runs, the examples include ab², a²b⁴ and a³b⁶, whose",
		"ab  ba  bbaa  abab  abba": "With their symbols sorted, the examples include ab and a²b², whose",
		"4:4  58:85  103:301":      "In each example a part comes again, backwards, as “103” does in “103:301”.",
	} {
		var reasons []string
		task := taskOf(t, examples, "")
		task.Listen = func(s step.Step) { reasons = append(reasons, s.Reason) }
		got := statement(t, task)
		if !strings.HasPrefix(reasons[0], want) || !strings.Contains(reasons[len(reasons)-1], got) {
			t.Errorf("%s gives %s by the steps %q", examples, got, reasons)
		}
	}
}

// plainRuns is the literal method for runs of a, b and c: it reports whether some lengths obey every
// small linear equation that all the rows do.
func plainRuns(rows [][3]int, lengths [3]int) bool {
	const span = 4
	for code := range (2*span + 1) * (2*span + 1) * (2*span + 1) {
		value := func(row [3]int) (sum int) {
			for i, rest := 0, code; i < 3; i, rest = i+1, rest/(2*span+1) {
				sum += (rest%(2*span+1) - span) * row[i]
			}
			return sum
		}
		holds := !slices.ContainsFunc(rows, func(row [3]int) bool { return value(row) != value(rows[0]) })
		if holds && value(lengths) != value(rows[0]) {
			return false
		}
	}
	return true
}

func TestRunsAgreeWithThePlainMethod(t *testing.T) {
	spell := func(row [3]int) string {
		return strings.Repeat("a", row[0]) + strings.Repeat("b", row[1]) + strings.Repeat("c", row[2])
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		order, f, g, constant := r.Perm(3), 1+r.IntN(3), r.IntN(3), r.IntN(3)
		var rows [][3]int
		var lines []string
		for i := range 16 {
			var row [3]int
			n, m := 1+i/4, 1+i%4
			row[order[0]], row[order[1]], row[order[2]] = n, m, f*n+g*m+constant
			rows, lines = append(rows, row), append(lines, spell(row))
		}
		result, err := counts.Learner.Learn(taskOf(t, strings.Join(lines, "  "), ""))
		if err != nil {
			t.Fatal(lines, err)
		}
		l := result.Language()
		for range 100 {
			var row [3]int
			n, m := 1+r.IntN(20), 1+r.IntN(20)
			row[order[0]], row[order[1]], row[order[2]] = n, m, f*n+g*m+constant+r.IntN(3)-1
			if got, _ := l.Accepts(nil, l.Alphabet().Read(spell(row))); got != plainRuns(rows, row) {
				t.Fatalf("%v gives %v for %v", l, got, row)
			}
		}
	}
}

func TestItLearnsPatternsBackFromTheirMembers(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, text := range []string{
		"xⁿ(yz)ᵐ-xᵐyⁿ, n, m ≥ 1", "(ab)ⁿ(ba)ᵐcⁿ⁺²ᵐ, n, m ≥ 0, not empty", "aⁿbᵐcᵏdⁿ⁺ᵏ, n, m, k ≥ 1", "aⁿbᵐ, n ≥ 1, m ≥ 2n",
		"0ⁿ1ⁿ2ᵐ in any order, n, m ≥ 0, not empty",
		"wwᴿw, w ∈ {0, 1}⁺", "id:w/wᴿ., w ∈ [0-9]⁺", "w=u=w, w ∈ [a-z]⁺, u ∈ [0-9]⁺",
		"w w h(w), w ∈ {a, b}⁺, h: {a, b} → {1, 0}", "ww, w ∈ [0-9]³",
	} {
		m, err := format.Read("pattern", text, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, size := range []int{60, 5000} {
			var lines []string
			for range size {
				w, _ := m.(*pattern.Pattern).Choose(nil, 1+r.IntN(24), r.IntN)
				lines = append(lines, m.Alphabet().Format(w))
			}
			if got := statement(t, taskOf(t, strings.Join(lines, "  "), "")); got != text {
				t.Errorf("%d members of %s give %s", size, text, got)
			}
		}
	}
}

func TestLongExamplesTakeLittleWork(t *testing.T) {
	var lines []string
	for n := 1; n <= 4; n++ {
		lines = append(lines, strings.Repeat("a", n*n*n*300+n)+strings.Repeat("b", n*n*n*300+n))
	}
	if got := statement(t, taskOf(t, strings.Join(lines, "  "), "")); got != "aⁿbⁿ, n ≥ 1" {
		t.Errorf("it gives %s", got)
	}
}

func TestAWideAlphabetTakesLittleWork(t *testing.T) {
	var lines []string
	for i := range rune(2000) {
		half := string([]rune{'一' + i, '一' + 2000 + i, '一' + i*i%4000}[:2+i%2])
		lines = append(lines, half+"-"+half)
	}
	if got := statement(t, taskOf(t, strings.Join(lines, "  "), "")); got != "w-w, w ∈ [一-嶟]⁺" {
		t.Errorf("it gives %s", got)
	}
}

func TestItStopsWithItsBudget(t *testing.T) {
	task := taskOf(t, "ab  aabb  aaabbb", "")
	task.Budget = budget.New(100, nil)
	if _, err := counts.Learner.Learn(task); !errors.Is(err, budget.ErrExhausted) {
		t.Errorf("it gives %v", err)
	}
}
