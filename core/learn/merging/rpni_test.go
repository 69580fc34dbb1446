package merging

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// publishedRPNI is the paper's algorithm: the tree of the examples, and every
// counter-example run after each merge. It also lists what became of each state.
func publishedRPNI(alphabet *word.Alphabet, labels map[string]bool) (result *automaton.NFA, decisions []string) {
	positive := maps.Clone(labels)
	maps.DeleteFunc(positive, func(_ string, label bool) bool { return !label })
	fits := func(p blocks) bool {
		a := p.nfa(alphabet)
		for w, label := range labels {
			if accepted, _ := a.Accepts(nil, alphabet.Word(strings.Split(w, "")...)); accepted != label {
				return false
			}
		}
		return true
	}
	p := newBlocks(positive)
	name := func(i int) string { return alphabet.Format(alphabet.Word(strings.Split(p.prefixes[i], "")...)) }
	for i := 1; i < len(p.prefixes); i++ {
		if p.of[i] != i {
			continue
		}
		into := ""
		for j := 0; j < i && into == ""; j++ {
			if p.of[j] == j && fits(p.merged(i, j)) {
				p, into = p.merged(i, j), name(j)
			}
		}
		decisions = append(decisions, name(i)+" → "+into)
	}
	return p.nfa(alphabet), decisions
}

func TestRPNIMakesThePapersMerges(t *testing.T) {
	for seed := range uint64(1500) {
		random := rand.New(rand.NewPCG(seed, 0))
		letters := strings.Split([]string{"a", "ab", "ab", "ab", "abc", "abcde"}[seed%6], "")
		alphabet, labels := word.NewAlphabet(letters...), map[string]bool{}
		for left := random.IntN(24); left >= 0; left-- {
			var w strings.Builder
			for range random.IntN(8) {
				w.WriteString(letters[random.IntN(len(letters))])
			}
			labels[w.String()] = left == 0 || random.IntN(2) == 0
		}
		var got []string
		d := dfaOf(t, RPNI, learn.Task{Sample: sampleOf(alphabet, labels), Listen: func(s step.Step) {
			if s.Decision != nil {
				decision := s.Decision()
				got = append(got, decision.State+" → "+decision.Into)
			}
		}})
		published, want := publishedRPNI(alphabet, labels)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("on %v (-paper +ours):\n%s", labels, diff)
		}
		if w, err := automaton.Difference(nil, d.NFA(), published); w != nil || err != nil {
			t.Fatalf("on %v the results differ on %v (%v)", labels, w, err)
		}
	}
}

func TestRPNITrees(t *testing.T) {
	sample := &word.Sample{Alphabet: abc, Positive: examples("a", "aa"), Negative: examples("", "b")}
	for tree, want := range map[string]string{
		"":          "start q0\nfinal q1\nq0 a -> q1\nq1 a -> q1\n",
		"augmented": "start q0\nfinal q1\nq0 a -> q1\nq0 b -> q0\nq1 a -> q1\n",
	} {
		d := dfaOf(t, RPNI, learn.Task{Sample: sample, Settings: learn.Settings{"tree": tree}})
		if got, _ := format.Write("fsa", d); !strings.HasSuffix(got, want) {
			t.Errorf("tree %q gives\n%swant\n%s", tree, got, want)
		}
	}
}

// A state keeps its name when a merge gives it a shorter path, so that the order can be followed.
func TestRPNIPicturesShowOnlyTheExamples(t *testing.T) {
	var got []string
	dfaOf(t, RPNI, learn.Task{
		Sample: &word.Sample{Alphabet: abc, Positive: examples("aab"), Negative: examples("c", "aa")},
		Listen: func(s step.Step) {
			m, _ := s.Model()
			d, _ := m.(*automaton.DFA)
			var names []string
			for q := range automaton.State(d.Len()) {
				names = append(names, d.Name(q))
			}
			got = append(got, fmt.Sprint(s.Reason, " ", names))
		},
	})
	want := []string{
		"The examples form a prefix tree, with a state for each prefix and no loop. [ε a aa aab]",
		"State “a” can merge into “ε”: no counter-example forbids it. [ε a aa aab]",
		"State “a” is now part of “ε”, which takes over its edges. [ε aab]",
		"State “aab” cannot merge into “ε”: the counter-example “aa” would end in the same state as the example “aab”. " +
			"[ε aab]",
		"State “aab” is kept: it can merge into none of the states kept so far. [ε aab]",
		"No merge is left to make, so this is the result. [q0 q1]",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestRPNIDoesNotRunTheCounterExamplesAgain(t *testing.T) {
	sample := randomSample(160, 2, 50_000, 18)
	work := func(tree string) int64 {
		b := budget.New(budget.Unlimited, nil)
		dfaOf(t, RPNI, learn.Task{Sample: sample, Budget: b, Settings: learn.Settings{"tree": tree}})
		return b.Spent()
	}
	if paper, augmented := work("examples"), work("augmented"); paper > 2*augmented {
		t.Errorf("the paper's tree takes %d units of work, and the augmented one %d", paper, augmented)
	}
}

func TestTheSieveSparesNearlyAllWrongFolds(t *testing.T) {
	for _, symbols := range []int{2, 5} {
		f, err := newFringe(learn.Task{Sample: randomSample(100, symbols, 3000, 14)}, true)
		if err != nil {
			t.Fatal(err)
		}
		var s sieve
		wrong, missed := 0, 0
		for len(f.fresh) > 0 {
			blue, first := f.fresh[0], int32(-1)
			f.fresh = f.fresh[1:]
			s.sift(f.rows, f.reds, blue.node)
			for red, open := range slices.Backward(s.open) {
				switch {
				case f.evidence(int32(red), blue) == refused:
					wrong, missed = wrong+1, missed+int(open)
				case open == 0:
					t.Fatalf("%d symbols: the sieve drops a merge that fits", symbols)
				default:
					first = int32(red)
				}
			}
			if got := f.firstFit(&s, blue); got != first {
				t.Fatalf("%d symbols: the first state that fits is %d, not %d", symbols, first, got)
			} else if first < 0 {
				f.promote(blue, "")
			} else {
				f.merge(first, blue, nil)
			}
		}
		if wrong < 10_000 || 20*missed > wrong {
			t.Errorf("%d symbols: the sieve leaves %d of %d wrong merges", symbols, missed, wrong)
		}
	}
}
