package core_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/catalog"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/export"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/link"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// answers checks that a call gives a value or an error, and does not panic.
func answers(t *testing.T, name string, call func() (hasValue bool, err error)) {
	t.Helper()
	defer func() {
		if cause := recover(); cause != nil {
			t.Errorf("%s panics: %v", name, cause)
		}
	}()
	if hasValue, err := call(); !hasValue && err == nil {
		t.Errorf("%s gives neither a value nor an error", name)
	}
}

func partialSamples() []*word.Sample {
	ab, examples := word.NewAlphabet("a", "b"), []word.Example{{Word: word.Word{0, 1}}}
	return []*word.Sample{
		nil, {}, {Alphabet: ab}, {Positive: examples}, {Alphabet: ab, Negative: examples},
		{Alphabet: ab, Positive: examples}, {Alphabet: ab, Positive: []word.Example{{}}},
		{Alphabet: ab, Outputs: ab, Positive: examples}, {Alphabet: ab, Outputs: ab},
		{Alphabet: ab, Positive: []word.Example{{Word: ab.Word("z")}}},
		must(format.ReadSample("b", "", nil)), must(format.ReadSample("xyz", "", nil)),
	}
}

func partialTasks(sample *word.Sample) []learn.Task {
	ab, none := word.NewAlphabet("a", "b"), word.NewAlphabet()
	all := teacher.Func(func(word.Word) bool { return true })
	return []learn.Task{
		{Sample: sample},
		{Sample: sample, Teacher: teacher.New(ab, all)},
		{Sample: sample, Teacher: teacher.New(none, all)},
		{Sample: sample, Teacher: teacher.Of(must(format.ReadRegex("a*b")), ab)},
		{Sample: sample, Adequate: teacher.Asking(ab, all)},
		{Sample: sample, Adequate: teacher.Asking(none, all)},
	}
}

func someModels() []model.Model {
	models := []model.Model{nil}
	for _, source := range [][2]string{
		{"re", "a*b"}, {"fsa", "start p\nfinal p\np a -> p"}, {"cfg", "S -> a S b | a b"}, {"cg", "a: S/B\nb: B"},
		{"cg", "x: S"}, {"fst", "mealy\nstart p\np a/x -> p"}, {"builtin", "mix"},
	} {
		models = append(models, must(format.Read(source[0], source[1], nil)))
	}
	return models
}

func TestLearnersTakePartialTasks(t *testing.T) {
	models := someModels()
	for _, l := range append(catalog.Learners(), learn.Learner{}) {
		for i, sample := range partialSamples() {
			for j, task := range partialTasks(sample) {
				name := fmt.Sprintf("%s, on sample %d and task %d,", l.ID, i, j)
				answers(t, name, func() (bool, error) {
					task.Budget = budget.New(1<<18, nil)
					result, err := l.Learn(task)
					return result != nil && result.Language() != nil, err
				})
				for _, task.Listen = range []step.Listener{nil, func(step.Step) {}} {
					for k, m := range models {
						task.Budget = budget.New(1<<18, nil)
						answers(t, fmt.Sprint(name, " telling model ", k), func() (bool, error) { return true, l.Tell(task, m) })
					}
				}
			}
		}
		for _, given := range []*link.Teacher{nil, {}, {Target: &link.Source{}}} {
			answers(t, "a request for "+l.ID, func() (bool, error) {
				result, err := engine.Learn(engine.Host{}, engine.LearnRequest{Learner: l.ID, Teacher: given}, nil)
				return result != nil, err
			})
		}
	}
}

func TestFormatsTakePartialArguments(t *testing.T) {
	for _, name := range append(export.Names(), "", "none") {
		answers(t, "reading "+name, func() (bool, error) {
			m, err := format.Read(name, "", nil)
			return m != nil, err
		})
		for i, m := range someModels() {
			answers(t, fmt.Sprintf("exporting model %d as %q", i, name), func() (bool, error) {
				text, err := export.Text(nil, m, name, export.Options{})
				return text != "", err
			})
			answers(t, fmt.Sprintf("writing model %d as %q", i, name), func() (bool, error) {
				text, err := format.Write(name, m)
				return text != "", err
			})
		}
	}
}

func TestAutoLearnsFromATask(t *testing.T) {
	ab, labelled := word.NewAlphabet("a", "b"), must(format.ReadSample("+ a\n+ aaa\n+ aaaaaaa\n- aa", "", nil))
	nested, odd := must(format.ReadSample("ab\naabb", "", nil)), teacher.Func(func(w word.Word) bool {
		return len(w)%2 == 1
	})
	grammar := must(format.Read("cfg", "S -> a S b | a b", nil)).(model.Language)
	for _, c := range []struct {
		task          learn.Task
		pick, in, out string
	}{
		{learn.Task{Sample: labelled}, "flat", "aaaaa", "aaaa"},
		{learn.Task{Sample: must(format.ReadSample("ab\naabb\naaabbb", "", nil))}, "flat", "aaaabbbb", "ba"},
		{learn.Task{Adequate: teacher.Asking(ab, odd)}, "lsharp", "bab", "ab"},
		{learn.Task{Teacher: teacher.New(ab, odd)}, "lsharp", "bab", "ab"},
		{learn.Task{Teacher: teacher.Of(must(format.ReadRegex("a*b")), ab)}, "lsharp", "aab", "aba"},
		{learn.Task{Sample: nested, Teacher: teacher.Of(grammar, ab)}, "congruential", "aaabbb", "abab"},
	} {
		result := must(catalog.Auto.Learn(c.task))
		if !strings.HasPrefix(result.Notes[0], "auto chose "+c.pick+". ") {
			t.Errorf("got %q, want %s", result.Notes[0], c.pick)
		}
		language := result.Language()
		accepts := func(text string) bool { return must(language.Accepts(nil, language.Alphabet().Read(text))) }
		if !accepts(c.in) || accepts(c.out) {
			t.Errorf("%s should accept %s and reject %s", c.pick, c.in, c.out)
		}
	}
}
