package probing_test

import (
	"errors"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/probing"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/generate"
	"github.com/gramfold/gramfold/core/word"
)

// testingT is what [testing.T] and rapid's T have in common.
type testingT interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A problem is a parser and a sample of its inputs.
type problem struct {
	valid          func(string) bool
	seeds, counter []string
	// more holds the characters that may be asked about besides those of the sample.
	more string
}

// ascii is what a program may be asked about.
var ascii = func() string {
	text := "\t\n"
	for r := ' '; r <= '~'; r++ {
		text += string(r)
	}
	return text
}()

func spelled(a *word.Alphabet, text string) word.Word {
	return a.Word(slices.Collect(word.Graphemes(text))...)
}

func sampleOf(a *word.Alphabet, seeds, counter []string) *word.Sample {
	examples := func(texts []string) (list []word.Example) {
		for _, text := range texts {
			list = append(list, word.Example{Word: spelled(a, text)})
		}
		return list
	}
	return &word.Sample{Alphabet: a, Positive: examples(seeds), Negative: examples(counter)}
}

// task returns the problem with a teacher that has not been asked yet.
func (p problem) task() learn.Task {
	var names []string
	for _, text := range slices.Concat(p.seeds, p.counter, []string{p.more}) {
		names = slices.AppendSeq(names, word.Graphemes(text))
	}
	a := word.NewAlphabet(names...)
	return learn.Task{
		Sample:  sampleOf(a, p.seeds, p.counter),
		Teacher: teacher.New(a, teacher.Func(func(w word.Word) bool { return p.valid(a.Plain(w)) })),
	}
}

// An outcome is a run that gave a grammar.
type outcome struct {
	*learn.Result
	grammar model.Language
	ebnf    string
	queries int
	work    int64
}

// ample is far more work than any test needs, so that a run that would never end fails its test.
const ample = 1 << 31

// stopAt runs the learner with a limit of work, and requires that the grammar derives every seed.
// There may be no grammar only if the run was stopped while the teacher confirmed the sample.
func stopAt(t testingT, task learn.Task, limit int64) outcome {
	t.Helper()
	task.Budget = budget.New(limit, nil)
	result, err := probing.Learner.Learn(task)
	queries, _ := task.Teacher.Queries()
	if errors.Is(err, budget.ErrExhausted) && queries <= len(task.Sample.Positive)+len(task.Sample.Negative) {
		return outcome{Result: &learn.Result{}}
	}
	if err != nil {
		t.Fatalf("with a budget of %d: %v", limit, err)
	}
	o := outcome{Result: result, grammar: result.Language(), queries: queries, work: task.Budget.Spent()}
	if o.ebnf, err = format.Write("ebnf", o.grammar); err != nil {
		t.Fatalf("the grammar cannot be written: %v", err)
	}
	for _, e := range task.Sample.Positive {
		if !accepts(o.grammar, e.Word) {
			t.Fatalf("with a budget of %d, the seed %.200q is not derived by\n%.2000s",
				limit, task.Sample.Alphabet.Plain(e.Word), o.ebnf)
		}
	}
	return o
}

// run also requires that the learner ends by itself.
func run(t testingT, task learn.Task) outcome {
	t.Helper()
	o := stopAt(t, task, ample)
	if !o.Complete {
		t.Fatalf("no end after %d queries", o.queries)
	}
	return o
}

func accepts(l model.Language, w word.Word) bool {
	yes, _ := l.Accepts(nil, w) // Without a budget it cannot fail.
	return yes
}

func (o outcome) derives(text string) bool {
	return accepts(o.grammar, spelled(o.grammar.Alphabet(), text))
}

// members returns up to n distinct random members of a language.
func members(t testingT, l model.Language, n int, options generate.Options) (texts []string) {
	t.Helper()
	report, err := generate.Members(nil, l, n, options, func(m generate.Member) bool {
		texts = append(texts, m.Text())
		return true
	})
	if err != nil {
		t.Fatalf("no members: %v", err)
	}
	return texts[:len(texts)-report.Repeats]
}

// checkPrecision requires that the parser takes 97% of the grammar's distinct random members.
func (o outcome) checkPrecision(t testingT, valid func(string) bool) {
	t.Helper()
	texts := members(t, o.grammar, 200, generate.Options{Seed: "1"})
	if wrong := slices.DeleteFunc(slices.Clone(texts), valid); 100*len(wrong) > 3*len(texts) {
		t.Fatalf("%d of %d members are refused, such as %q, of\n%s", len(wrong), len(texts), wrong[0], o.ebnf)
	}
}

// checkRecall requires that the grammar derives some inputs of the parser.
func (o outcome) checkRecall(t testingT, valid func(string) bool, texts []string) {
	t.Helper()
	for _, text := range texts {
		if !valid(text) {
			t.Fatalf("%q is no member of the target", text)
		}
	}
	if missed := slices.DeleteFunc(slices.Clone(texts), o.derives); len(missed) > 0 {
		t.Fatalf("%q are not derived by\n%s", missed, o.ebnf)
	}
}

// typed returns the language of a grammar of text.
func typed(rules string) model.Language {
	m, err := format.Read("ebnf", "/* symbols: text */\n"+rules, nil)
	if err != nil {
		panic(err)
	}
	return m.(model.Language)
}

func parserOf(l model.Language) func(string) bool {
	return func(text string) bool { return accepts(l, spelled(l.Alphabet(), text)) }
}
