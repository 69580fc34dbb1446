// Package teacher answers a learner's queries. Whatever gives the answers, be it
// a model, a program or a person, is asked about each word once.
package teacher

import (
	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// A Source gives the answers. It must not keep the word.
type Source interface {
	Accepts(b *budget.Budget, w word.Word) (bool, error)
}

// A Batch is a source that is quicker when it has many words at once.
type Batch interface {
	Source
	// AcceptsEach returns an answer for each word. With an error, it returns those
	// for the words before the first that has none.
	AcceptsEach(b *budget.Budget, words []word.Word) ([]bool, error)
}

// AcceptsEach is [Batch.AcceptsEach] for any source.
func AcceptsEach(b *budget.Budget, source Source, words []word.Word) ([]bool, error) {
	if batch, ok := source.(Batch); ok {
		return batch.AcceptsEach(b, words)
	}
	answers := make([]bool, 0, len(words))
	for _, w := range words {
		member, err := source.Accepts(b, w)
		if err != nil {
			return answers, err
		}
		answers = append(answers, member)
	}
	return answers, nil
}

// A Func is a source that cannot fail.
type Func func(word.Word) bool

// Accepts returns f(w).
func (f Func) Accepts(_ *budget.Budget, w word.Word) (bool, error) { return f(w), nil }

// A Teacher is a source with a cache and counters. It is not safe for concurrent use.
type Teacher struct {
	alphabet *word.Alphabet
	source   Source
	target   model.Language
	answers  cache
	symbols  int
}

// New returns the teacher of a source that reads words over the alphabet.
func New(alphabet *word.Alphabet, source Source) *Teacher {
	return &Teacher{alphabet: alphabet, source: source}
}

// Of returns the teacher of a model's language, over an alphabet that may differ
// from the model's own.
func Of(target model.Language, alphabet *word.Alphabet) *Teacher {
	t := New(alphabet, &translated{target: target, mapping: alphabet.Mapping(target.Alphabet())})
	t.target = target
	return t
}

type translated struct {
	target  model.Language
	mapping []word.Symbol
	w       word.Word
}

func (t *translated) Accepts(b *budget.Budget, w word.Word) (bool, error) {
	t.w = t.w[:0]
	for _, s := range w {
		t.w = append(t.w, t.mapping[s])
	}
	return t.target.Accepts(b, t.w)
}

// Alphabet returns the symbols of the words that may be asked about.
func (t *Teacher) Alphabet() *word.Alphabet { return t.alphabet }

// Target returns the model behind the answers, or nil. It is for judging a
// hypothesis, and never for making one.
func (t *Teacher) Target() model.Language { return t.target }

// Member reports whether w is in the language.
func (t *Teacher) Member(b *budget.Budget, w word.Word) (bool, error) {
	if err := b.Spend(8 + len(w)); err != nil {
		return false, err
	}
	if member, known := t.answers.get(w); known {
		return member, nil
	}
	member, err := t.source.Accepts(b, w)
	if err == nil {
		t.answers.put(member)
		t.symbols += len(w)
	}
	return member, err
}

// Prefetch asks about those of the words that are not yet known, each once, so that
// a [Batch] can work on them in parallel. The queries are the same for every source.
// Answers that came before an error are kept.
func (t *Teacher) Prefetch(b *budget.Budget, words []word.Word) error {
	var listed cache
	var unknown []word.Word
	for _, w := range words {
		if err := b.Spend(8 + len(w)); err != nil {
			return err
		}
		if _, known := t.answers.get(w); known {
			continue
		}
		if _, twice := listed.get(w); !twice {
			listed.put(false)
			unknown = append(unknown, w)
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	answers, err := AcceptsEach(b, t.source, unknown)
	for i, member := range answers {
		t.answers.get(unknown[i])
		t.answers.put(member)
		t.symbols += len(unknown[i])
	}
	return err
}

// Known returns the answer for w if it has been asked for.
func (t *Teacher) Known(w word.Word) (member, known bool) { return t.answers.get(w) }

// Queries returns the number of distinct words asked about, and their symbols.
func (t *Teacher) Queries() (words, symbols int) { return t.answers.count, t.symbols }

// Denial says how an answer contradicts a line of the sample, or is "" if it does not.
func Denial(example, member bool) string {
	switch {
	case example == member:
		return ""
	case member:
		return "is a counter-example, but the teacher accepts it"
	}
	return "is an example, but the teacher rejects it"
}
