package query_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/query"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/compare"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

func read(t testing.TB, form, text string) model.Language {
	t.Helper()
	m, err := format.Read(form, text, nil)
	if err != nil {
		t.Fatal(err)
	}
	return m.(model.Language)
}

// A rambler gives counter-examples of hundreds of symbols, some all of one letter.
// It also counts the words that it is asked about twice.
type rambler struct {
	*automaton.DFA
	random  *rand.Rand
	asked   map[string]bool
	repeats int
}

func (r *rambler) Accepts(b *budget.Budget, w word.Word) (bool, error) {
	if r.asked[w.Key()] {
		r.repeats++
	}
	r.asked[w.Key()] = true
	return r.DFA.Accepts(b, w)
}

func (r *rambler) Refute(b *budget.Budget, h model.Language) (word.Word, bool, error) {
	for range 20 {
		w, variety := make(word.Word, r.random.IntN(400)), 1+r.random.IntN(r.Alphabet().Len())
		for i := range w {
			w[i] = word.Symbol(r.random.IntN(variety))
		}
		x, _ := h.Accepts(b, w)
		if y, _ := r.DFA.Accepts(b, w); x != y {
			return w, true, nil
		}
	}
	result, err := compare.Languages(b, h, r.DFA, compare.Options{})
	if result.Witness == nil {
		return nil, false, err
	}
	return result.Witness.Word, true, nil
}

func TestLongAndOddCounterExamples(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		target := randomDFA(random, rapid.IntRange(1, 30).Draw(t, "states"), rapid.IntRange(1, 3).Draw(t, "symbols"))
		_, minimal := run(t, query.LStar, learn.Task{Adequate: knowing(t, target)})
		for _, learner := range learners {
			source := &rambler{DFA: target, random: random, asked: map[string]bool{}}
			adequate := teacher.Asking(target.Alphabet(), source)
			_, got := run(t, learner, learn.Task{Adequate: adequate})
			mustAgree(t, got, target)
			if c := adequate.Counts(); states(got) != states(minimal) || c.Equivalences > states(got) || source.repeats > 0 ||
				c.Queries != len(source.asked) {
				t.Fatalf("%s: %d states for %d, %+v for %d words, %d repeats", learner.ID, states(got), states(minimal), c,
					len(source.asked), source.repeats)
			}
		}
	})
}

func TestLSharpAsksFewQueries(t *testing.T) {
	target := randomDFA(rand.New(rand.NewPCG(7, 7)), 1255, 2)
	adequate := knowing(t, target)
	_, got := run(t, query.LSharp, learn.Task{Adequate: adequate})
	mustAgree(t, got, target)
	if queries := adequate.Counts().Queries; queries > 6*states(got) {
		t.Errorf("%d queries for %d states", queries, states(got))
	}
}

func TestIrregularTargetEnds(t *testing.T) {
	for _, grammar := range []string{"S -> a S b | ε", "S -> a S a | b S b | ε"} {
		for _, learner := range learners {
			result, _ := run(t, learner, learn.Task{Adequate: knowing(t, read(t, "cfg", grammar))})
			if result.Complete || !strings.Contains(result.Notes[0], "may not be regular") {
				t.Errorf("%s on %s: complete %v, %q", learner.ID, grammar, result.Complete, result.Notes)
			}
		}
	}
}

func TestSampleFindsWhatTestsMiss(t *testing.T) {
	const secret = "abbabaabbaababbaabab"
	target := read(t, "re", secret)
	sample := &word.Sample{
		Alphabet: target.Alphabet(), Positive: []word.Example{{Word: target.Alphabet().Word(strings.Split(secret, "")...)}},
	}
	for _, learner := range learners {
		result, got := run(t, learner, learn.Task{Adequate: blackBox(target), Sample: sample})
		mustAgree(t, got, target)
		if !strings.Contains(result.Notes[0], "tested, not proved") {
			t.Errorf("%s: %q", learner.ID, result.Notes)
		}
	}
}

func TestStepsShowNewRowsAndColumns(t *testing.T) {
	for _, learner := range learners {
		rows, columns, last := 0, 0, ""
		run(t, learner, learn.Task{Adequate: knowing(t, read(t, "re", "(a|b)*abb")), Listen: func(s step.Step) {
			table := s.Table()
			if slices.ContainsFunc(table.Rows, func(r step.Row) bool { return r.New }) {
				rows++
			}
			columns, last = columns+table.NewColumns, s.Reason
		}})
		if rows < 4 || columns < 2 || !strings.Contains(last, "no counter-example") {
			t.Errorf("%s: %d steps add rows, %d add columns, and the last is %q", learner.ID, rows, columns, last)
		}
	}
}

// Some states of a session are alike but for one output a few steps on, among many inputs that do nothing.
func TestProgramGetsFewTests(t *testing.T) {
	text := "mealy\nstart s0\n"
	for q := range 12 {
		text += fmt.Sprintf("s%d next/%v -> s%d\ns%d reset/ok -> s0\n", q, q == 11, (q+1)%12, q)
		text += fmt.Sprintf("s%d a/no, b/no, c/no, d/no, e/no, peek/%d -> s%d\n", q, q/3, q)
	}
	target := read(t, "fst", text)
	for seed := range 10 {
		adequate, settings := blackBox(target), learn.Settings{"seed": strconv.Itoa(seed)}
		result, got := run(t, query.LSharp, learn.Task{Adequate: adequate, Settings: settings})
		mustAgree(t, got, target)
		if tests := adequate.Counts().TestQueries; tests > 5000 || !strings.Contains(result.Notes[0], "Set trials higher") {
			t.Errorf("seed %d: %d tests, and %q", seed, tests, result.Notes)
		}
	}
}

// A parallel source counts its batches.
type parallel struct {
	model.Language
	batches int
}

func (p *parallel) AcceptsEach(b *budget.Budget, words []word.Word) ([]bool, error) {
	p.batches++
	return teacher.AcceptsEach(b, p.Language, words)
}

func TestTestsComeInBatches(t *testing.T) {
	target := read(t, "re", "(a|b|c)*abc")
	source := &parallel{Language: target}
	batched, plain := teacher.Asking(target.Alphabet(), source), blackBox(target)
	run(t, query.LSharp, learn.Task{Adequate: batched})
	run(t, query.LSharp, learn.Task{Adequate: plain})
	counts := batched.Counts()
	if counts != plain.Counts() || source.batches == 0 || 8*source.batches > counts.TestQueries {
		t.Errorf("%+v in %d batches, and %+v one by one", counts, source.batches, plain.Counts())
	}
}

// A large random machine needs hundreds of hypotheses, and none may cost a pass over the tree.
func TestLSharpWorkIsNearlyLinear(t *testing.T) {
	work := func(size int) int64 {
		target, b := randomDFA(rand.New(rand.NewPCG(7, 7)), size, 2), budget.New(budget.Unlimited, nil)
		_, got := run(t, query.LSharp, learn.Task{Adequate: knowing(t, target), Budget: b})
		mustAgree(t, got, target)
		return b.Spent()
	}
	if small, large := work(2500), work(25_000); large > 50*small {
		t.Errorf("ten times the states take %d units of work, against %d", large, small)
	}
}
