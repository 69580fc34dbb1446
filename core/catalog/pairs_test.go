package catalog_test

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/catalog"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/link"
	"github.com/gramfold/gramfold/core/model"
)

// paired writes the pairs of a function, as lines that two spaces separate.
func paired(f func(string) string, inputs ...string) string {
	lines := make([]string, len(inputs))
	for i, in := range inputs {
		lines[i] = in + " -> " + f(in)
	}
	return strings.Join(lines, "  ")
}

// binary returns the strings of one to n bits.
func binary(n int) (all []string) {
	for i := 2; i < 2<<n; i++ {
		all = append(all, strconv.FormatInt(int64(i), 2)[1:])
	}
	return all
}

// sums writes the sum so far, modulo m, for each digit.
func sums(m int) func(string) string {
	return func(in string) string {
		out, sum := []byte(in), 0
		for i, digit := range out {
			sum = (sum + int(digit-'0')) % m
			out[i] = byte('0' + sum)
		}
		return string(out)
	}
}

func output(t *testing.T, m model.Model, in string) string {
	t.Helper()
	out, err := model.OutputOf(nil, m.(model.Transduction), m.Alphabet().Split(in))
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func plural(noun string) string { return noun + "s" }

func TestPairsGoToTheLearnerThatSuitsThem(t *testing.T) {
	random, long := rand.New(rand.NewPCG(1, 1)), make([]string, 3000)
	for i := range long {
		long[i] = strconv.Itoa(random.IntN(1 << (1 + i%24)))
	}
	marked := func(in string) string { return in + "x" }
	for _, c := range []struct {
		name, winner string
		f            func(string) string
		inputs       []string
		unseen       string
	}{
		{"plurals", "rewrite", plural, strings.Fields("hen owl duck swan crow"), "zebu"},
		{"words", "mealy", strings.ToUpper, []string{"up", "down", "up up", "up down", "down up", "down down"}, "up down up"},
		{"a parity", "ostia", sums(2), binary(3), "1101001"},
		{"a count", "ostia", sums(3), binary(4), "11101101"},
		{"a large sample", "mealy", sums(7), long, "90817263544"},
		{"a large sample with a delay", "ostia", func(in string) string { return sums(7)(in)[1:] }, long, "90817263544"},
		{"one function", "ostia", strings.NewReplacer("0", "1", "1", "0").Replace, binary(2), "00101"},
		{"one function, and a new letter", "rewrite", marked, strings.Fields("a b c d e ab ba cd de ec"), "fed"},
	} {
		result, winner := auto(t, paired(c.f, c.inputs...), "")
		got := output(t, result.Candidates[0].Model, c.unseen)
		if winner != c.winner || got != c.f(c.unseen) || result.Doubt != nil {
			t.Errorf("%s: %s gives %s -> %s, with the doubt %v", c.name, winner, c.unseen, got, result.Doubt)
		}
	}
}

func TestAModelThatMemorisesIsDoubted(t *testing.T) {
	birds := paired(plural, strings.Fields("hen owl duck swan crow gull")...)
	const unrelated = "hen -> poule  owl -> hibou  duck -> canard  swan -> cygne  crow -> corbeau  gull -> mouette"
	for _, c := range []struct {
		learner, examples string
		memorised         bool
	}{
		{"ostia", birds, true},
		{"fst", birds, true},
		{"rewrite", birds, false},
		{"rewrite", unrelated, true},
		{"auto", unrelated, true},
		{"auto", "kick\tkicked\tV;PST  kick\tkicks\tV;3;SG  kick\tkicking\tV;PTCP", false},
		{"ostia", paired(sums(2), binary(3)...), false},
		{"fst", paired(sums(2), binary(3)...), false},
	} {
		request := engine.LearnRequest{Learner: c.learner, Examples: strings.ReplaceAll(c.examples, "  ", "\n")}
		result, err := engine.Learn(engine.Host{}, request, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := result.Doubt != nil && result.Doubt.Memorised; got != c.memorised {
			t.Errorf("%s on %s: the doubt is %v", c.learner, c.examples, result.Doubt)
		}
	}
}

func TestARunnerUpOfPairsComesWithBothOutputs(t *testing.T) {
	result, _ := auto(t, paired(sums(2), binary(2)...), "")
	if len(result.Candidates) != 2 {
		t.Fatalf("got %d candidates", len(result.Candidates))
	}
	w := result.Candidates[1].Witness
	first, second := output(t, result.Candidates[0].Model, w.Text), output(t, result.Candidates[1].Model, w.Text)
	if first != sums(2)(w.Text) || w.Instead != first || w.Output != second || first == second {
		t.Errorf("the witness is %+v, and the outputs are %s and %s", w, first, second)
	}
}

func TestOneContradictionInManyTracesIsAnError(t *testing.T) {
	spaced := strings.NewReplacer("0", " off", "1", " on").Replace
	lines := []string{"on on on on on on on -> odd even odd even odd odd odd"}
	for _, in := range binary(6) {
		lines = append(lines, spaced(in)+" ->"+strings.NewReplacer("0", " even", "1", " odd").Replace(sums(2)(in)))
	}
	_, err := engine.Learn(engine.Host{}, engine.LearnRequest{Learner: "auto", Examples: strings.Join(lines, "\n")}, nil)
	if err == nil || !strings.Contains(err.Error(), "lines 1 and 127 contradict each other at step 6") {
		t.Errorf("got %v", err)
	}
}

func TestMealyMayRepairForLongerThanAnAttempt(t *testing.T) {
	const states, inputs = 30, 8
	random := rand.New(rand.NewPCG(1, 1))
	var next, out [states][inputs]int
	for q := range states {
		for in := range inputs {
			next[q][in], out[q][in] = random.IntN(states), random.IntN(2)
		}
	}
	var lines strings.Builder
	for range 200 {
		var ins, outs string
		for q, steps := 0, 10; steps > 0; steps-- {
			in := random.IntN(inputs)
			ins, outs, q = ins+"in"+strconv.Itoa(in)+" ", outs+" out"+strconv.Itoa(out[q][in]), next[q][in]
		}
		lines.WriteString(ins + "->" + outs + "\n")
	}
	request := engine.LearnRequest{Learner: "auto", Examples: lines.String()}
	job, err := engine.Prepare(engine.Host{}, request, engine.Oracle{})
	if err != nil {
		t.Fatal(err)
	}
	var work *budget.Budget
	start := job.Selection.Start
	job.Selection.Start = func(l learn.Learner, pick *catalog.Recommendation, task learn.Task) (*learn.Result, error) {
		if l.ID == "mealy" {
			work = task.Budget
		}
		return start(l, pick, task)
	}
	if _, err := job.Run(); err != nil {
		t.Fatal(err)
	}
	if job.Pick.Learner != "mealy" || work.Err() != nil || work.Spent() <= catalog.AttemptWork {
		t.Errorf("%s won, and mealy ended after %d units: %v", job.Pick.Learner, work.Spent(), work.Err())
	}
}

func TestATransducerAsTargetIsFound(t *testing.T) {
	target := &link.Source{Format: "fst", Text: "start p\nfinal p\np a:x y -> p\np b:ε -> p"}
	job, err := engine.Prepare(engine.Host{},
		engine.LearnRequest{Learner: "auto", Teacher: &link.Teacher{Target: target}}, engine.Oracle{})
	if err != nil {
		t.Fatal(err)
	}
	result, err := job.Run()
	if err != nil {
		t.Fatal(err)
	}
	if got := output(t, result.Candidates[0].Model, "abbaba"); job.Pick.Learner != "ostia" || got != "xyxyxy" {
		t.Errorf("%s gives %s", job.Pick.Learner, got)
	}
}

func TestTransducersAreCutShortOnWords(t *testing.T) {
	random, words := rand.New(rand.NewPCG(2, 2)), make([]string, 2000)
	for i := range words {
		for range 3 {
			words[i] += string("bdfgklmnprstvz"[random.IntN(14)]) + string("aeiou"[random.IntN(5)])
		}
	}
	mutated := func(in string) string { return in[:4] + "l" + in[4:] }
	request := engine.LearnRequest{Learner: "auto", Examples: strings.ReplaceAll(paired(mutated, words...), "  ", "\n")}
	job, err := engine.Prepare(engine.Host{}, request, engine.Oracle{})
	if err != nil {
		t.Fatal(err)
	}
	var others []*budget.Budget
	start := job.Selection.Start
	job.Selection.Start = func(l learn.Learner, pick *catalog.Recommendation, task learn.Task) (*learn.Result, error) {
		if l.ID != "rewrite" {
			others = append(others, task.Budget)
		}
		return start(l, pick, task)
	}
	if _, err := job.Run(); err != nil {
		t.Fatal(err)
	}
	if job.Pick.Learner != "rewrite" || len(others) != 1 || others[0].Spent() > 400*int64(len(words)) {
		t.Errorf("%s won, after %d others, the first with %d units", job.Pick.Learner, len(others), others[0].Spent())
	}
}
