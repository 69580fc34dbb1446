package distributional

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// taught has a target for each learner with a teacher.
var taught = []result{
	{"even", Regular, nil, language("re", "b*(ab*ab*)*"), 40, 10},
	{"palindromes", EvenLinear, nil, palindromes, 40, 9},
	{"dyck", Congruential, nil, dyck, 10, 10},
	{"dyck", Dual, nil, dyck, 5, 10},
	{"dyck", CBFG, nil, dyck, 8, 10},
	{"anbn", Lattice, nil, anbn, 6, 10},
	{"anbn", MCFG, nil, anbn, 5, 10},
}

// A program runs a target. It errs at the askings that errs picks by their number, and is stopped at the last.
type program struct {
	target      model.Language
	errs        func(asking int) bool
	asked, last int
}

func (p *program) Accepts(_ *budget.Budget, w word.Word) (bool, error) {
	p.asked++
	if p.asked == p.last {
		return false, budget.Exhausted("stopped")
	}
	member, err := p.target.Accepts(nil, w)
	return member != (p.errs != nil && p.errs(p.asked)), err
}

func (p *program) task(examples int) learn.Task {
	task := presentation(p.target, examples, nil)
	task.Teacher = teacher.New(p.target.Alphabet(), p)
	return task
}

func checkPartial(t *testing.T, result *learn.Result, sample *word.Sample) {
	t.Helper()
	if result.Complete {
		t.Errorf("a stopped run is complete: %q", result.Notes)
	}
	for _, e := range sample.Positive {
		if !must(result.Language().Accepts(nil, e.Word)) {
			t.Errorf("%s is rejected: %q", sample.Format(e), result.Notes)
		}
	}
	for _, e := range sample.Negative {
		if must(result.Language().Accepts(nil, e.Word)) {
			t.Errorf("%s is accepted: %q", sample.Format(e), result.Notes)
		}
	}
}

func TestStoppedRunGivesItsLastHypothesis(t *testing.T) {
	for _, r := range taught {
		t.Run(r.learner.ID, func(t *testing.T) {
			whole := &program{target: r.target}
			task := whole.task(r.examples)
			task.Settings = learn.Settings{"literal": "true"}
			var hypotheses []model.Language
			var asked []int
			task.Listen = func(s step.Step) {
				hypotheses, asked = append(hypotheses, must(s.Model()).(model.Language)), append(asked, whole.asked)
			}
			must(r.learner.Learn(task))
			for read := range len(asked) - 1 {
				if asked[read+1] == asked[read] {
					continue
				}
				task := (&program{target: r.target, last: asked[read+1]}).task(r.examples)
				result, err := r.learner.Learn(task)
				if read == 0 {
					if !errors.Is(err, budget.ErrExhausted) {
						t.Errorf("before any example, the error is %v", err)
					}
					continue
				}
				checkPartial(t, must(result, err), task.Sample)
				said := fmt.Sprintf("(stopped), and the result is its hypothesis after %d of", read)
				if !strings.Contains(result.Notes[0], said) {
					t.Errorf("after %d examples, the notes are %q", read, result.Notes)
				}
				got, want := oracle(result.Language()), oracle(hypotheses[read])
				examples := addAll(map[string]bool{}, stringsOf(task.Sample))
				for _, w := range allStrings(6) {
					if got(w) != (want(w) || examples[w]) {
						t.Fatalf("after %d examples, %q is accepted: %v", read, w, got(w))
					}
				}
			}
		})
	}
}

func TestStoppedRunAcceptsNoCounterExample(t *testing.T) {
	for _, r := range taught {
		results := 0
		for last := 1; ; last += 1 + last/4 {
			p := &program{target: r.target, last: last}
			task := p.task(r.examples)
			for _, w := range allStrings(4) {
				if !oracle(r.target)(w) {
					task.Sample.Negative = append(task.Sample.Negative,
						word.Example{Word: task.Sample.Alphabet.Word(strings.Split(w, "")...)})
				}
			}
			result, err := r.learner.Learn(task)
			if p.asked < last {
				break
			}
			if err == nil {
				results++
				checkPartial(t, result, task.Sample)
			} else if !errors.Is(err, budget.ErrExhausted) {
				t.Errorf("%s: %v", r.learner.ID, err)
			}
		}
		if results == 0 {
			t.Errorf("%s never gave a result", r.learner.ID)
		}
	}
}

func TestLongRunOffersItsBestAndKeepsItAtATimeOut(t *testing.T) {
	task := presentation(palindromes, 400, nil)
	var offered *learn.Result
	task.Report = func(p learn.Progress) {
		if p.Best != nil && p.Partial {
			offered = p.Best()
		}
	}
	task.Budget = budget.New(firstOffer+1<<20, nil)
	checkPartial(t, must(Congruential.Learn(task)), task.Sample)
	if offered == nil {
		t.Fatal("nothing was offered")
	}
	checkPartial(t, offered, task.Sample)
}

func TestFlakyProgramIsOutvoted(t *testing.T) {
	for _, r := range taught {
		t.Run(r.learner.ID, func(t *testing.T) {
			steady := &program{target: r.target}
			task := steady.task(r.examples)
			w := difference(modelOf(r.learner.Learn(task)), r.target, r.length)
			if w != "" || task.Teacher.Votes().Repeats > 0 {
				t.Fatalf("a steady program gives %+v, and a difference on %q", task.Teacher.Votes(), w)
			}
			for seed := range 10 {
				random, rate := rand.New(rand.NewPCG(uint64(seed), 1)), []float64{0.001, 0.01}[seed%2]
				flaky := &program{target: r.target, errs: func(int) bool { return random.Float64() < rate }}
				if w := difference(modelOf(r.learner.Learn(flaky.task(r.examples))), r.target, r.length); w != "" {
					t.Errorf("seed %d: wrong on %s after %d askings, for %d", seed, w, flaky.asked, steady.asked)
				}
			}
		})
	}
}

// A wrong answer that costs the hypothesis an example would bring every substring of the sample into Q.
func TestWrongAnswerBringsNoFlood(t *testing.T) {
	for _, learner := range []learn.Learner{Congruential, Dual, CBFG} {
		steady := &program{target: dyck}
		must(learner.Learn(steady.task(20)))
		for wrong := 1; wrong < steady.asked; wrong += 1 + wrong/4 {
			flaky := &program{target: dyck, errs: func(asking int) bool { return asking == wrong }}
			w := difference(modelOf(learner.Learn(flaky.task(20))), dyck, 10)
			if w != "" || flaky.asked > 3*steady.asked+firstReview {
				t.Errorf("%s, wrong answer %d: %d askings for %d, and a difference on %q", learner.ID, wrong, flaky.asked,
					steady.asked, w)
			}
		}
	}
}

// With only one wrong answer, no later one can give the program away.
func TestAnyOneWrongAnswer(t *testing.T) {
	for _, r := range taught {
		for wrong := range 25 {
			flaky := &program{target: r.target, errs: func(asking int) bool { return asking == r.examples+wrong }}
			if w := difference(modelOf(r.learner.Learn(flaky.task(r.examples))), r.target, 5); w != "" {
				t.Errorf("%s: wrong answer %d gives a difference on %q", r.learner.ID, r.examples+wrong, w)
			}
		}
	}
}

func TestDeniedExampleIsAskedAgain(t *testing.T) {
	task := (&program{target: dyck, errs: func(asking int) bool { return asking == 2 }}).task(5)
	w := difference(modelOf(Congruential.Learn(task)), dyck, 10)
	if w != "" || task.Teacher.Votes().Overruled != 1 {
		t.Errorf("%+v, and a difference on %q", task.Teacher.Votes(), w)
	}
}

func TestHopelessProgramIsReported(t *testing.T) {
	for _, r := range taught {
		random := rand.New(rand.NewPCG(1, 1))
		coin := &program{target: dyck, errs: func(asking int) bool { return asking > 4 && random.IntN(2) == 0 }}
		_, err := r.learner.Learn(coin.task(4))
		if err == nil || !strings.Contains(err.Error(), "the teacher is flaky") {
			t.Errorf("%s: after %d askings, %v", r.learner.ID, coin.asked, err)
		}
	}
}
