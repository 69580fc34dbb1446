package distributional

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

var oneContext = learn.Settings{"k": "1"}

func contextResults() []result {
	return []result{
		{"k=1/anbn", Dual, oneContext, anbn, 5, 24},
		{"k=1/Dyck", Dual, oneContext, dyck, 4, 16},
		{"k=1/equal", Dual, oneContext, equalAB, 2, 14},
		{"k=1/Lukasiewicz", Dual, oneContext, lukasiewicz, 4, 15},
		{"k=1/moreB", Dual, oneContext, moreB, 13, 16},
		{"anbn", Dual, nil, anbn, 5, 24},
		{"Dyck", Dual, nil, dyck, 4, 16},
		{"union", Dual, nil, union, 8, 36},
		{"anbn", CBFG, nil, anbn, 3, 24},
		{"Dyck", CBFG, nil, dyck, 4, 16},
		{"equal", CBFG, nil, equalAB, 9, 14},
		{"moreB", CBFG, nil, moreB, 7, 18},
		{"anbn", Lattice, nil, anbn, 5, 16},
		{"Dyck", Lattice, nil, dyck, 4, 14},
		{"union", Lattice, nil, union, 10, 24},
		{"MIX", Lattice, nil, language("builtin", "mix"), 13, 9},
	}
}

func TestContextResults(t *testing.T)      { checkResults(t, contextResults()) }
func BenchmarkContextResults(b *testing.B) { timeResults(b, contextResults()) }

func TestDualAgainstPlain(t *testing.T) {
	checkAgainstPlain(t, Dual, oneContext, plainDual(1), 4, 5)
	checkAgainstPlain(t, Dual, nil, plainDual(2), 2, 4)
}
func TestCBFGAgainstPlain(t *testing.T)    { checkAgainstPlain(t, CBFG, nil, plainCBFG, 5, 6) }
func TestLatticeAgainstPlain(t *testing.T) { checkAgainstPlain(t, Lattice, nil, plainLattice, 4, 5) }

func TestContextLearnersFit(t *testing.T) {
	for _, l := range []learn.Learner{Dual, CBFG, Lattice} {
		checkFits(t, l, 5)
	}
}

func BenchmarkContextsAgainstPlain(b *testing.B) {
	timeAgainstPlain(b, Dual, nil, plainDual(2), anbn, 5)
	timeAgainstPlain(b, CBFG, nil, plainCBFG, dyck, 60)
	timeAgainstPlain(b, Lattice, nil, plainLattice, language("builtin", "mix"), 30)
}

// A learned feature grammar reads back from both its forms, lists just what it
// accepts, and explains it.
func TestFeatureGrammarsStandAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		task, _ := drawTask(t, 4, nil)
		m := modelOf(rapid.SampledFrom([]learn.Learner{CBFG, Lattice}).Draw(t, "learner").Learn(task))
		for _, name := range []string{string(m.Kind()), "json"} {
			again := must(format.Read(name, must(format.Write(name, m)), nil))
			if want, got := must(format.Write("json", m)), must(format.Write("json", again)); got != want {
				t.Fatalf("through .%s: %s, want %s", name, got, want)
			}
		}
		var listed []string
		must(0, m.Words(nil, 6, func(w word.Word) bool {
			listed = append(listed, strings.Join(m.Alphabet().Spell(w), ""))
			if e := must(m.Explain(nil, w, 1)); !e.Accepted || len(e.Trees) != 1 {
				t.Fatalf("%v is explained as %v", w, e)
			}
			return true
		}))
		if want := slices.DeleteFunc(allStrings(6), func(w string) bool {
			return !oracle(m)(w)
		}); !slices.Equal(listed, want) {
			t.Fatalf("listed %q, want %q", listed, want)
		}
	})
}

func TestContextTraps(t *testing.T) {
	literal := learn.Settings{"literal": "true"}
	for _, c := range []struct {
		name     string
		learner  learn.Learner
		settings learn.Settings
		target   model.Language
		examples int
		word     string
		accepted bool
	}{
		{"the printed loop loses its sample", Dual, learn.Settings{"literal": "true", "k": "1"}, anbn, 3, "ab", false},
		{"the default keeps it", Dual, oneContext, anbn, 3, "ab", true},
		{"λ in X stops vacuous rules", Dual, literal, language("re", "aa"), 1, "aaa", false},
	} {
		m := modelOf(c.learner.Learn(presentation(c.target, c.examples, c.settings)))
		if oracle(m)(c.word) != c.accepted {
			t.Errorf("%s: %s is accepted: %v", c.name, c.word, !c.accepted)
		}
	}
	// No one context isolates a in {a, aa}, so with k = 1 aa needs a rule of its own.
	for k, notes := range map[string]int{"1": 1, "2": 0} {
		if r := must(Dual.Learn(presentation(language("re", "a|aa"), 2, learn.Settings{"k": k}))); len(r.Notes) != notes {
			t.Errorf("k = %s: %q", k, r.Notes)
		}
	}
	if difference(modelOf(Dual.Learn(presentation(union, 10, oneContext))), union, 24) == "" {
		t.Error("single contexts gave aⁿbⁿ ∪ aⁿb²ⁿ")
	}
}

// Building F and X from the whole sample at once never gives aⁿbⁿ.
func TestContextsMustLagSubstrings(t *testing.T) {
	for n := 2; n <= 7; n++ {
		task := presentation(anbn, n, nil)
		l := newLearning(task)
		a := newLoop[context, substring](l, &dual{galois: galois{learning: l}, k: 1})
		for _, e := range l.examples {
			a.IncreaseQ(e, a.q.add)
			a.IncreaseX(e, a.x.add)
		}
		a.Make(&a.q, &a.x)
		if difference(must(a.Hypothesis().model(nil, nil)).(model.Language), anbn, 20) == "" {
			t.Errorf("right from %d examples", n)
		}
	}
}

func TestDualGivesSmallGrammars(t *testing.T) {
	for _, r := range contextResults()[:8] {
		if g := modelOf(Dual.Learn(presentation(r.target, r.examples, r.settings))).(*cfg.Grammar); len(g.Rules()) > 30 {
			t.Errorf("%s has %d rules", r.name, len(g.Rules()))
		}
	}
}

func TestRefutedContextRulesNameTheirTest(t *testing.T) {
	for _, l := range []learn.Learner{Dual, CBFG, Lattice} {
		task, refuted := presentation(anbn, 5, learn.Settings{"literal": "true"}), 0
		task.Listen = func(s step.Step) {
			before, _ := task.Teacher.Queries()
			for _, r := range s.Rules().Shown {
				if r.Status == step.Refuted {
					refuted++
				}
				if (r.Status == step.Refuted) != (r.Test != "") {
					t.Errorf("%s: %+v", l.ID, r)
				}
			}
			s.Table()
			if after, _ := task.Teacher.Queries(); after != before {
				t.Errorf("%s asked the teacher in order to show its rules", l.ID)
			}
		}
		must(l.Learn(task))
		if refuted == 0 {
			t.Errorf("%s refuted nothing", l.ID)
		}
	}
}

// The plain versions. A frame is a context, and frames is a set of them.
type (
	frame  struct{ l, r string }
	frames map[frame]bool
)

func framesOf(w string) (all []frame) {
	for i := range len(w) + 1 {
		for j := i; j <= len(w); j++ {
			all = append(all, frame{w[:i], w[j:]})
		}
	}
	return all
}

func middlesOf(w string) (all []string) {
	for _, c := range framesOf(w) {
		all = append(all, w[len(c.l):len(w)-len(c.r)])
	}
	return all
}

func (s frames) within(t frames) bool {
	for c := range s {
		if !t[c] {
			return false
		}
	}
	return true
}

// accepting returns the contexts that accept all the strings.
func (s frames) accepting(o func(string) bool, all ...string) frames {
	kept := maps.Clone(s)
	maps.DeleteFunc(kept, func(c frame, _ bool) bool {
		return slices.ContainsFunc(all, func(w string) bool { return !o(c.l + w + c.r) })
	})
	return kept
}

func (s frames) extent(x map[string]bool, o func(string) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(x)), func(u string) bool { return len(s.accepting(o, u)) < len(s) })
}

func concatenations(left, right []string) (all []string) {
	for _, u := range left {
		for _, v := range right {
			all = append(all, u+v)
		}
	}
	return all
}

// remembering asks about each string once.
func remembering[V any](f func(string) V) func(string) V {
	known := map[string]V{}
	return func(w string) V {
		v, found := known[w]
		if !found {
			v = f(w)
			known[w] = v
		}
		return v
	}
}

func plainDual(k int) plain[frame, string] {
	return plain[frame, string]{[]frame{
		{},
	}, []string{
		"",
	}, framesOf, middlesOf, func(f map[frame]bool, x map[string]bool, o func(string) bool) func(string) bool {
		o = remembering(o)
		symbols := []frames{{{}: true}}
		for c := range f {
			symbols = append(symbols, frames{c: true})
			for d := range f {
				if k == 2 && c.l+" "+c.r < d.l+" "+d.r {
					symbols = append(symbols, frames{c: true, d: true})
				}
			}
		}
		var extents [][]string
		for _, p := range symbols {
			extents = append(extents, p.extent(x, o))
		}
		products, shared := map[[2]int]frames{}, map[string]frames{}
		for q := range symbols {
			for r := range symbols {
				key := fmt.Sprintf("%q%q", extents[q], extents[r])
				if shared[key] == nil {
					shared[key] = frames(f).accepting(o, concatenations(extents[q], extents[r])...)
				}
				products[[2]int{q, r}] = shared[key]
			}
		}
		derived := map[string]map[int]bool{}
		var derive func(string) map[int]bool
		derive = func(w string) map[int]bool {
			if derived[w] != nil {
				return derived[w]
			}
			heads := map[int]bool{}
			add := func(contexts frames) {
				for p := range symbols {
					if !heads[p] && symbols[p].within(contexts) {
						heads[p] = true
					}
				}
			}
			derived[w] = heads
			if len(w) <= 1 {
				add(frames(f).accepting(o, w))
			}
			for size := -1; size < len(heads); {
				size = len(heads)
				for i := range len(w) + 1 {
					for q := range derive(w[:i]) {
						for r := range derive(w[i:]) {
							add(products[[2]int{q, r}])
						}
					}
				}
			}
			return heads
		}
		return func(w string) bool { return derive(w)[0] }
	}}
}

var plainCBFG = plain[string, frame]{[]string{
	"a", "b",
}, []frame{{}}, middlesOf, framesOf, func(q map[string]bool, x map[frame]bool, o func(string) bool) func(string) bool {
	rows := map[string]frames{}
	for u := range q {
		rows[u] = frames(x).accepting(o, u)
	}
	var value func(string) frames
	value = remembering(func(w string) frames {
		if len(w) == 1 {
			return rows[w]
		}
		union := frames{}
		for i := 1; i < len(w); i++ {
			left, right := value(w[:i]), value(w[i:])
			for u, row := range rows {
				for j := 1; j < len(u); j++ {
					if rows[u[:j]].within(left) && rows[u[j:]].within(right) {
						maps.Copy(union, row)
					}
				}
			}
		}
		return union
	})
	return func(w string) bool { return w == "" && o("") || value(w)[frame{}] }
}}

var plainLattice = plain[frame, string]{[]frame{
	{},
}, []string{
	"", "a", "b",
}, framesOf, middlesOf, func(contexts map[frame]bool, x map[string]bool, o func(string) bool) func(string) bool {
	f, x, o := frames(maps.Clone(contexts)), maps.Clone(x), remembering(o)
	var value func(string) frames
	value = remembering(func(w string) frames {
		union := frames{}
		if len(w) <= 1 {
			union = f.accepting(o, w)
		}
		for i := 1; i < len(w); i++ {
			maps.Copy(union, f.accepting(o, concatenations(value(w[:i]).extent(x, o), value(w[i:]).extent(x, o))...))
		}
		return f.accepting(o, union.extent(x, o)...)
	})
	return func(w string) bool { return value(w)[frame{}] }
}}
