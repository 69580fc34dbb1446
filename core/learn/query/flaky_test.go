package query_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/transducer"
	"github.com/gramfold/gramfold/core/word"
)

// A flaky program runs a model, and errs at the askings that errs picks by their number.
type flaky struct {
	target       model.Language
	errs         func(asking int) bool
	asked, wrong int
}

func steady(target model.Language) *flaky {
	return &flaky{target: target, errs: func(int) bool { return false }}
}

func atRate(target model.Language, rate float64, seed int) *flaky {
	random := rand.New(rand.NewPCG(uint64(seed), 3))
	return &flaky{target: target, errs: func(int) bool { return random.Float64() < rate }}
}

func (f *flaky) slips() bool {
	f.asked++
	if !f.errs(f.asked) {
		return false
	}
	f.wrong++
	return true
}

func (f *flaky) Accepts(b *budget.Budget, w word.Word) (bool, error) {
	member, err := f.target.Accepts(b, w)
	return member != f.slips(), err
}

// Write errs by turns in one output, and in all from some step on.
func (f *flaky) Write(b *budget.Budget, w word.Word) ([]string, error) {
	names, err := writer{f.target.(*transducer.Transducer)}.Write(b, w)
	if f.slips() && err == nil {
		from := f.asked % len(names)
		for i := from; i == from || i < len(names) && f.wrong%2 == 0; i++ {
			names[i] = "timeout"
		}
	}
	return names, err
}

func (f *flaky) task() learn.Task {
	if _, mealy := f.target.(*transducer.Transducer); mealy {
		return learn.Task{Adequate: teacher.Running(f.target.Alphabet(), f)}
	}
	return learn.Task{Adequate: teacher.Asking(f.target.Alphabet(), f)}
}

const (
	light = "mealy\nstart off\noff press/on -> on\noff look/dark -> off\non press/off -> off\non look/lit -> on"
	login = "mealy\nstart new\nnew hello/hi -> met\nnew key/no, get/no -> shut\nmet key/ok -> in\n" +
		"met hello/no, get/no -> shut\nin get/data, key/ok -> in\nin hello/no -> shut\n" +
		"shut hello/no, key/no, get/no -> shut"
)

func smallTargets(t *testing.T) map[string]model.Language {
	return map[string]model.Language{
		"even": read(t, "re", "b*(ab*ab*)*"), "sparse": read(t, "re", "ab(c|ab)*"), "finite": read(t, "re", "b|ab|abc"),
		"light": read(t, "fst", light), "login": read(t, "fst", login),
	}
}

func TestFlakyProgramIsOutvoted(t *testing.T) {
	targets := smallTargets(t)
	targets["random"] = randomDFA(rand.New(rand.NewPCG(5, 5)), 40, 4)
	for name, target := range targets {
		for _, learner := range learners {
			t.Run(name+"/"+learner.ID, func(t *testing.T) {
				clean := steady(target)
				task := clean.task()
				_, want := run(t, learner, task)
				if votes := task.Adequate.Votes(); votes.Overruled > 0 || votes.Repeats > 4*states(want) {
					t.Errorf("a steady program of %d states gave %+v", states(want), votes)
				}
				for seed := range 12 {
					program := atRate(target, []float64{0.001, 0.01, 0.05}[seed%3], seed)
					task := program.task()
					result, got := run(t, learner, task)
					mustAgree(t, got, target)
					if states(got) != states(want) || !result.Complete || program.asked > []int{2, 3, 8}[seed%3]*clean.asked {
						t.Errorf("seed %d: %d states after %d askings; a steady program gives %d after %d",
							seed, states(got), program.asked, states(want), clean.asked)
					}
					overruled := task.Adequate.Votes().Overruled
					said := strings.Contains(strings.Join(result.Notes, " "), fmt.Sprintf("overruled %d answer", overruled))
					if said != (overruled > 0) || overruled > program.wrong || 2*overruled+1 < program.wrong {
						t.Errorf("seed %d: %d wrong answers, and the notes are %q", seed, program.wrong, result.Notes)
					}
				}
			})
		}
	}
}

// With only one wrong answer, no later one can give the program away.
func TestAnyOneWrongAnswer(t *testing.T) {
	for name, target := range smallTargets(t) {
		for _, learner := range learners {
			t.Run(name+"/"+learner.ID, func(t *testing.T) {
				_, want := run(t, learner, steady(target).task())
				for wrong := range 60 {
					program := &flaky{target: target, errs: func(asking int) bool { return asking == wrong }}
					_, got := run(t, learner, program.task())
					mustAgree(t, got, target)
					if states(got) != states(want) {
						t.Errorf("wrong answer %d gives %d states for %d", wrong, states(got), states(want))
					}
				}
			})
		}
	}
}

func TestHopelessProgramFailsSoon(t *testing.T) {
	for name, target := range smallTargets(t) {
		for _, learner := range learners {
			for seed := range 5 {
				program := atRate(target, 0.5, seed)
				_, err := learner.Learn(program.task())
				if err == nil || !strings.Contains(err.Error(), "the teacher is flaky") || program.asked > 1000 {
					t.Errorf("%s on %s, seed %d: after %d askings, %v", learner.ID, name, seed, program.asked, err)
				}
			}
		}
	}
}

func TestProgramThatBreaksFailsSoon(t *testing.T) {
	for _, learner := range learners {
		program := &flaky{target: read(t, "fst", light), errs: func(asking int) bool { return asking > 100 }}
		if _, err := learner.Learn(program.task()); err == nil || !strings.Contains(err.Error(), "“timeout”") ||
			program.asked > 200 {
			t.Errorf("%s: after %d askings, %v", learner.ID, program.asked, err)
		}
	}
}

func TestDeniedLineIsAskedAgain(t *testing.T) {
	dfa, mealy := read(t, "re", "ab*"), read(t, "fst", light)
	outputs := mealy.(*transducer.Transducer).Outputs()
	strings := &word.Sample{Alphabet: dfa.Alphabet(), Positive: []word.Example{{Word: word.Word{0, 1}, Line: 1}}}
	traces := &word.Sample{Alphabet: mealy.Alphabet(), Outputs: outputs, Positive: []word.Example{
		{Word: mealy.Alphabet().Word("press", "look"), Output: outputs.Word("on", "lit"), Line: 1},
	}}
	for target, sample := range map[model.Language]*word.Sample{dfa: strings, mealy: traces} {
		for _, learner := range learners {
			task := (&flaky{target: target, errs: func(asking int) bool { return asking == 1 }}).task()
			task.Sample = sample
			_, got := run(t, learner, task)
			mustAgree(t, got, target)
		}
	}
}

// A journal answers as a cache file does: the nth asking of a word gets its nth recorded answer.
type journal struct {
	*flaky
	answers map[string][]bool
	read    map[string]int
	limit   int // of the program's askings
}

func (j *journal) Accepts(b *budget.Budget, w word.Word) (bool, error) {
	key := w.Key()
	if j.read[key] == len(j.answers[key]) {
		if j.asked == j.limit {
			return false, errKilled
		}
		member, _ := j.flaky.Accepts(b, w)
		j.answers[key] = append(j.answers[key], member)
	}
	j.read[key]++
	return j.answers[key][j.read[key]-1], nil
}

var errKilled = errors.New("killed")

func TestResumedRunReplaysItsVotes(t *testing.T) {
	target := read(t, "re", "ab(c|ab)*")
	for _, learner := range learners {
		whole := atRate(target, 0.02, 1)
		want, _ := run(t, learner, whole.task())
		j := &journal{flaky: atRate(target, 0.02, 1), answers: map[string][]bool{}}
		var got *learn.Result
		for err := errKilled; errors.Is(err, errKilled); {
			j.limit, j.read = j.limit+whole.asked/5, map[string]int{}
			got, err = learner.Learn(learn.Task{Adequate: teacher.Asking(target.Alphabet(), j)})
		}
		if got == nil || j.asked != whole.asked || !slices.Equal(got.Stats, want.Stats) {
			t.Errorf("%s: %d askings in parts and %d in one run, with %+v", learner.ID, j.asked, whole.asked, got)
		}
	}
}

func TestStoppedRunKeepsItsLastHypothesis(t *testing.T) {
	target := randomDFA(rand.New(rand.NewPCG(5, 5)), 300, 4)
	for _, learner := range learners {
		var offered *learn.Result
		task := steady(target).task()
		task.Report = func(p learn.Progress) {
			if strings.Contains(p.Text, "queries") {
				t.Fatalf("the command, which counts a program's queries, would show them twice: %q", p.Text)
			}
			if p.Best != nil {
				offered = p.Best()
			}
		}
		task.Budget = budget.New(2_000_000, nil)
		result, _ := run(t, learner, task)
		if result.Complete || offered == nil || offered.Complete || !strings.Contains(result.Notes[0], "stopped early") {
			t.Errorf("%s gave %+v after offering %+v", learner.ID, result, offered)
		}
	}
}
