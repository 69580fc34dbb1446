package grammar_test

import (
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/grammar"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

func Example() {
	sample, err := format.ReadSample("[]\n[7]\n[1,[2,3]]\n[[],40,5]", "", nil)
	if err != nil {
		log.Fatal(err)
	}
	result, err := grammar.Learner.Learn(learn.Task{Sample: sample})
	if err != nil {
		log.Fatal(err)
	}
	text, err := format.Write("ebnf", result.Language())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
	// Output:
	// S ::= "[" (A ("," A)*)? "]"
	// A ::= S | [0-9]+
}

// A cutter makes the symbols of a line.
type cutter func(string) []string

func letters(line string) []string { return strings.Split(strings.TrimPrefix(line, "ε"), "") }

// items splits a list of lines at its double spaces.
func items(list string) []string {
	return slices.DeleteFunc(strings.Split(list, "  "), func(line string) bool { return line == "" })
}

func sampleOf(cut cutter, positive, negative []string) *word.Sample {
	var names []string
	for _, line := range slices.Concat(positive, negative) {
		names = append(names, cut(line)...)
	}
	sample := &word.Sample{Alphabet: word.NewAlphabet(names...)}
	for _, line := range positive {
		sample.Positive = append(sample.Positive, word.Example{Word: sample.Alphabet.Word(cut(line)...)})
	}
	for _, line := range negative {
		sample.Negative = append(sample.Negative, word.Example{Word: sample.Alphabet.Word(cut(line)...)})
	}
	return sample
}

func learned(t rapid.TB, task learn.Task) *learn.Result {
	t.Helper()
	result, err := grammar.Learner.Learn(task)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func written(m model.Model) string {
	text, _ := format.Write("ebnf", m)
	return text
}

func check(t rapid.TB, m model.Language, cut cutter, yes, no []string) {
	t.Helper()
	for i, line := range slices.Concat(yes, no) {
		if got, _ := m.Accepts(nil, m.Alphabet().Word(cut(line)...)); got != (i < len(yes)) {
			t.Errorf("%q is accepted: %v, by\n%s", line, got, written(m))
		}
	}
}

func TestLearnsWhatWasMeant(t *testing.T) {
	for _, c := range []struct {
		name, sample, yes, no string
		words                 bool
	}{
		{
			name: "sums", sample: "3  4-1  2*8  (9-5)  6/3  (1+7)*2  8-2-1  5*(4/(3+6))  ((4))",
			yes: "7/7/7  (2*3)-(4+5)  100", no: "3-  ()  (2  *1  4//2  3(4)",
		},
		{
			name: "operators of two signs", sample: "a&&b  a||b  !a  (a&&b)||c  !(x||y)  a&&b&&c  d  x||!y  !!z",
			yes: "!(p&&q)||r  ((a))", no: "a&b  a&|b  a|||b  ab  a!b",
		},
		{
			name: "data", yes: `{"q":"z","r":[true,5,{}]}  {"a":{"b":{"c":"d"}}}`,
			sample: `{}  {"id":7}  {"name":"ann"}  {"tags":["a","b"]}  {"ok":true,"n":12}  {"pos":{"x":1,"y":2}}  ` +
				`{"list":[]}  {"rows":[{"v":false},{"v":true}]}  {"m":[[1,2],[3]]}`,
			no: `{"a"}  {1:2}  {"a":1,}  {"a":[1,]}  {"a":"b":"c"}  {"a":tru}`,
		},
		{
			name: "calls", sample: "f()  f(1)  g(1,2)  f(g(3))  h(f(),4,g(5,6))  g(h(f(7)))",
			yes: "k(10)  f(f(),f())  h(1,2,3,4)", no: "f  f(,)  (1)  f(1)(2)",
		},
		{
			name: "arities", sample: "add(1,2)  neg(5)  mul(add(1,2),3)  add(neg(4),mul(2,6))  7  neg(neg(8))  mul(9,10)",
			yes: "add(add(1,1),add(2,2))  neg(mul(3,4))", no: "add(1)  neg(1,2)  neg()  sub(1,2)",
		},
		{
			name: "spaces", sample: "(+ 1 2)  (* 3 4)  (+ 1 (* 2 3))  (- (+ 4 5) 6)  (* (+ 1 2) (- 7 3))  (+ 1 2 3)",
			yes: "(- 10 2)  (* 1 2 (+ 3 (- 4 5)))", no: "(+)  (1 2)  (+ + 1)",
		},
		{
			name: "tags", sample: "[b]x[/b]  [i]x[/i]  [b][i]x[/i][/b]  [u]x[/u]  [u][b]x[/b][/u]  [i][u]x[/u][/i]",
			yes: "[b][u][i]x[/i][/u][/b]", no: "[b]x[/i]  [b]x  [b][i]x[/b][/i]",
		},
		{
			name: "statements", yes: "if(q){while(r){s=1;t=2;}}u=9;", no: "while(x)  x=1  if{x=1;}",
			sample: "x=1;  while(x){y=2;}  if(a){b=3;}  x=1;y=2;  while(a){if(b){c=4;}}  if(x){x=0;y=5;}  while(n){n=0;}z=7;",
		},
		{name: "digits apart", sample: "5  +34  *12  +6*78  *+901  ++234  *+56+78", yes: "**123  0", no: "+1  12  +123"},
		{name: "one name", sample: "o  <o;o>  <<o;o>;o>  <o;<o;o>>", yes: "<<o;o>;<o;o>>", no: "<p;o>  <o>  <o;o;o>"},
		{name: "brackets and nothing", sample: "ε  ()  (())  ()()  (()())", yes: "((()))()  ε", no: "(  )("},
		{name: "counts and nothing", sample: "ε  ab  aabb  aaabbb", yes: "aaaabbbb", no: "abab  aab"},
		{name: "mirror", sample: "c  0c0  1c1  01c10  10c01  00c00  110c011", yes: "0101c1010", no: "0c1  01c01  00"},
		{
			name: "equal counts", sample: "01  10  0011  0101  0110  1001  1100  001011  110100  011100  100011",
			yes: "000111  11001010", no: "0  00  0001  011011",
		},
		{name: "union", sample: "ab  aabb  aaabbb  cd  ccdd  cccddd", yes: "aaaabbbb  ccccdddd", no: "acdb  abcd  ad"},
		{
			name: "concatenation", sample: "abcd  aabbcd  abccdd  aabbccdd  aaabbbcd  abcccddd",
			yes: "aaaabbbbcccddd", no: "ab  aabcd  aabcdd  abbccd",
		},
		{name: "any script", sample: "αβ  ααββ  αααβββ", yes: "ααααββββ", no: "αββ  αβαβ"},
		{name: "one example", sample: "abc", yes: "abc", no: "ab  abcc  cab"},
		{name: "only nothing", sample: "ε", yes: "ε", no: "a"},
		{
			name: "word classes", words: true, yes: "a tall dog sleeps  the boy likes a dog",
			sample: "the boy sees the girl  the girl likes the boy  the tall boy runs  a girl runs  a boy sleeps  " +
				"the small girl sees a tall boy  the dog sleeps  a dog likes a small dog",
			no: "boy runs  the boy sees  the boy runs the girl",
		},
		{
			name: "agreement", words: true, yes: "while c do while c do skip", no: "while c then skip  if c do skip",
			sample: "skip  if c then skip  while c do skip  while c do if c then skip  if c then while c do skip  " +
				"if c then if c then skip",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			cut := letters
			if c.words {
				cut = strings.Fields
			}
			result := learned(t, learn.Task{Sample: sampleOf(cut, items(c.sample), nil)})
			check(t, result.Language(), cut, slices.Concat(items(c.sample), items(c.yes)), items(c.no))
		})
	}
}

func TestExamplesThatThePartMissesJoinIt(t *testing.T) {
	var lines []string
	for n := 1; n <= 7; n++ {
		for m := 1; m <= 7; m++ {
			lines = append(lines, strings.Repeat("a", n)+strings.Repeat("b", m)+strings.Repeat("c", n+m))
		}
	}
	tooLong := strings.Repeat("a", 40) + "b" + strings.Repeat("c", 41)
	lines = append(lines, strings.Repeat("d", 30), strings.Repeat("d", 31), tooLong)
	result := learned(t, learn.Task{Sample: sampleOf(letters, lines, nil)})
	check(t, result.Language(), letters, append(lines, "abbbbbbbbbcccccccccc"), items("abc  bacc  aabbccc"))
}

func TestRepeatedLinesMayBeAll(t *testing.T) {
	lines := items("x  xx  xxx")
	check(t, learned(t, learn.Task{Sample: sampleOf(letters, lines, nil)}).Language(), letters, items("xxxx"), nil)
	many := sampleOf(letters, slices.Repeat(lines, 30), nil)
	check(t, learned(t, learn.Task{Sample: many}).Language(), letters, lines, items("xxxx"))
}

func TestCounterExamples(t *testing.T) {
	lines := items("(1)  (2,3)  ((4),5)  (6,(7,8),9)")
	free := written(learned(t, learn.Task{Sample: sampleOf(letters, lines, nil)}).Language())
	rejected := learned(t, learn.Task{Sample: sampleOf(letters, lines, items("(1,)  )("))})
	if got := written(rejected.Language()); got != free {
		t.Errorf("counter-examples that were rejected anyway changed\n%s to\n%s", free, got)
	}
	for _, counter := range []string{"(((1)))", "(12)", "(3)"} {
		result := learned(t, learn.Task{Sample: sampleOf(letters, lines, items(counter))})
		check(t, result.Language(), letters, lines, items(counter))
	}
}

func TestTokensOption(t *testing.T) {
	sample := sampleOf(letters, items("(1)  ((2))  (((3)))"), nil)
	for tokens, want := range map[string]bool{"auto": true, "runs": true, "symbols": false} {
		m := learned(t, learn.Task{Sample: sample, Settings: learn.Settings{"tokens": tokens}}).Language()
		if got, _ := m.Accepts(nil, m.Alphabet().Word(letters("(47)")...)); got != want {
			t.Errorf("with tokens %s, (47) is accepted: %v", tokens, got)
		}
	}
}

func TestStepsLeadToTheResult(t *testing.T) {
	var reasons []string
	var last model.Model
	sample := sampleOf(letters, items("2  3+4  (5)  6*(7+8)  (1*2)+3+4"), nil)
	result := learned(t, learn.Task{Sample: sample, Listen: func(s step.Step) {
		reasons = append(reasons, s.Reason)
		last, _ = s.Model()
		check(t, last.(model.Language), letters, items("2  6*(7+8)"), nil)
	}})
	if len(reasons) < 3 || !strings.HasSuffix(reasons[0], "taking any number as one token.") {
		t.Errorf("the steps are %q", reasons)
	}
	if written(last) != written(result.Language()) {
		t.Errorf("the steps end in\n%s and not\n%s", written(last), written(result.Language()))
	}
}

func TestAnEndedBudgetLeavesTheLastReport(t *testing.T) {
	sample := sampleOf(letters, items("2  3+4  (5)  6*(7+8)  (1*2)+3+4"), nil)
	var best *learn.Result
	b := budget.New(budget.Unlimited, func() error {
		if best != nil {
			return budget.ErrExhausted
		}
		return nil
	})
	result := learned(t, learn.Task{Sample: sample, Budget: b, Report: func(p learn.Progress) {
		if p.Best != nil {
			best = p.Best()
		}
	}})
	check(t, result.Language(), letters, items("2  6*(7+8)"), nil)
	if result.Complete {
		t.Error("a search that was stopped is called complete")
	}
	_, err := grammar.Learner.Learn(learn.Task{Sample: sample, Budget: budget.New(10, nil)})
	if !errors.Is(err, budget.ErrExhausted) {
		t.Errorf("with no budget the error is %v", err)
	}
}

func TestLongExamplesAreRefused(t *testing.T) {
	for _, n := range []int{32, 100_000} {
		_, err := grammar.Learner.Learn(learn.Task{Sample: sampleOf(letters, []string{strings.Repeat("ab", n)}, nil)})
		if !errors.Is(err, budget.ErrExhausted) || !strings.Contains(err.Error(), "at most 63 tokens") {
			t.Errorf("with %d symbols the error is %v", 2*n, err)
		}
	}
}

func TestAnySampleIsFitWhateverItsOrder(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "b", "7", "12", "(", ")", "(x)", ",", `"`, `""`, "<b>", "</b>", " ", "É"})
	line := rapid.Map(rapid.SliceOfN(pieces, 0, 3), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfNDistinct(line, 2, 4, rapid.ID).Draw(t, "lines")
		run := func(positive []string) *learn.Result {
			return learned(t, learn.Task{Sample: sampleOf(letters, positive, lines[:1]), Listen: func(step.Step) {}})
		}
		result := run(lines[1:])
		for _, c := range result.Candidates {
			check(t, c.Model.(model.Language), letters, lines[1:], lines[:1])
		}
		slices.Reverse(lines[1:])
		if got, want := written(run(lines[1:]).Language()), written(result.Language()); got != want {
			t.Errorf("in another order\n%s became\n%s", want, got)
		}
	})
}
