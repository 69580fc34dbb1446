package smallest_test

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/smallest"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// labels says of some strings over a and b whether each is a member.
type labels map[string]bool

const longest = 4

// drawLabels returns a few strings, of which the examples have both letters.
func drawLabels(r *rand.Rand, n int) labels {
	l := labels{}
	for range n {
		w := ""
		for range r.IntN(longest + 1) {
			w += string(rune('a' + r.IntN(2)))
		}
		l[w] = r.IntN(2) == 0
	}
	l[[]string{"ab", "ba", "aab", "bab"}[r.IntN(4)]] = true
	return l
}

func (l labels) sample(t *testing.T) *word.Sample {
	lines := map[bool][]string{}
	for _, w := range slices.Sorted(maps.Keys(l)) {
		lines[l[w]] = append(lines[l[w]], cmp.Or(w, word.Empty))
	}
	return read(t, strings.Join(lines[true], " "), strings.Join(lines[false], " "))
}

func (l labels) fit(accepts func(string) bool) bool {
	for w, member := range l {
		if accepts(w) != member {
			return false
		}
	}
	return true
}

// hasDFA tries every partial DFA of n states. State n is the dead one.
func hasDFA(l labels, n int) bool {
	for next := make([]int, 2*n); ; {
		for finals := range 1 << n {
			if l.fit(func(w string) bool {
				q := 0
				for i := 0; i < len(w) && q < n; i++ {
					q = next[2*q+int(w[i]-'a')]
				}
				return finals>>q&1 == 1
			}) {
				return true
			}
		}
		i := slices.IndexFunc(next, func(to int) bool { return to < n })
		if i < 0 {
			return false
		}
		clear(next[:i])
		next[i]++
	}
}

func TestNoAutomatonIsSmaller(t *testing.T) {
	r, sizes := rand.New(rand.NewPCG(1, 1)), map[int]int{}
	for range 60 {
		l := drawLabels(r, 9)
		task := learn.Task{Sample: l.sample(t), Settings: learn.Settings{"prefer": "smallest"}}
		result := learned(t, smallest.Automaton, task)
		n := nfa(result.Language()).Len()
		if !result.Complete || !fits(task.Sample, result.Language()) || n > 1 && hasDFA(l, min(n-1, 3)) {
			t.Errorf("%v gave %s", l, written(result.Language()))
		}
		sizes[n]++
	}
	if sizes[3] == 0 || sizes[4] == 0 {
		t.Errorf("the sizes were only %v", sizes)
	}
}

// A matcher is an expression, as the test of a string.
type matcher func(string) bool

func concat(x, y matcher) matcher {
	return func(w string) bool {
		for i := range len(w) + 1 {
			if x(w[:i]) && y(w[i:]) {
				return true
			}
		}
		return false
	}
}

func star(x matcher) (loop matcher) {
	loop = func(w string) bool {
		return w == "" || concat(func(u string) bool { return u != "" && x(u) }, loop)(w)
	}
	return loop
}

// everyExpression returns the expressions of each size up to most, with no two taken for alike.
func everyExpression(most int) [][]matcher {
	sizes := make([][]matcher, most+1)
	for _, class := range []string{"a", "b", "ab"} {
		sizes[1] = append(sizes[1], func(w string) bool { return len(w) == 1 && strings.Contains(class, w) })
	}
	for n := 2; n <= most; n++ {
		for _, x := range sizes[n-1] {
			sizes[n] = append(sizes[n], star(x), concat(x, star(x)), func(w string) bool { return w == "" || x(w) })
		}
		for i := 1; i < n; i++ {
			for _, x := range sizes[i] {
				for _, y := range sizes[n-i] {
					sizes[n] = append(sizes[n], concat(x, y))
				}
				for _, y := range sizes[n-1-i] {
					sizes[n] = append(sizes[n], func(w string) bool { return x(w) || y(w) })
				}
			}
		}
	}
	return sizes
}

func TestNoExpressionIsSmaller(t *testing.T) {
	const most = 5
	r, all, sizes := rand.New(rand.NewPCG(2, 2)), everyExpression(most), map[int]int{}
	for range 40 {
		l := drawLabels(r, 5)
		want := slices.IndexFunc(all, func(level []matcher) bool {
			return slices.ContainsFunc(level, func(x matcher) bool { return l.fit(x) })
		})
		if want < 0 {
			continue
		}
		task := learn.Task{Sample: l.sample(t), Settings: learn.Settings{"prefer": "smallest"}}
		result := learned(t, smallest.Expression, task)
		size := slices.IndexFunc(result.Stats, func(p model.Property) bool { return p.Key == "size" })
		if !result.Complete || !fits(task.Sample, result.Language()) || result.Stats[size].Value != strconv.Itoa(want) {
			t.Errorf("%v gave %s, %v, want size %d", l, written(result.Language()), result.Stats, want)
		}
		sizes[want]++
	}
	if sizes[most-1] == 0 || sizes[most] == 0 {
		t.Errorf("the sizes were only %v", sizes)
	}
}

func TestOnlyTheLabelsThatMatterChangeTheResult(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 6 {
		l := drawLabels(r, 6)
		for _, learner := range learners {
			sample := l.sample(t)
			result := learned(t, learner, learn.Task{Sample: sample})
			for i, c := range result.Candidates {
				if !fits(sample, c.Model) || (c.Witness == nil) != (i == 0) {
					t.Errorf("%v gave %s, with the witness %v", l, written(c.Model), c.Witness)
				}
			}
			slices.Reverse(sample.Positive)
			slices.Reverse(sample.Negative)
			want := written(result.Language())
			if got := written(learned(t, learner, learn.Task{Sample: sample}).Language()); got != want {
				t.Errorf("%v gave %s, and backwards %s", l, want, got)
			}

			sample.Negative = nil
			alone := learned(t, learner, learn.Task{Sample: sample}).Language()
			if fits(l.sample(t), alone) && written(alone) != want {
				t.Errorf("%v gave %s, and its examples alone %s", l, want, written(alone))
			}
		}
	}
}
