// Package teacher answers a learner's queries. Whatever gives the answers, be it
// a model, a program or a person, is asked about each word once. Only a program,
// which may be flaky, is asked again, where an answer is in doubt.
package teacher

import (
	"cmp"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// A Source gives the answers. It must not keep the word. A teacher gives it a
// word again only to get a fresh answer.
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
	election election
	tallies  map[string]tally // of the words that were asked about again
}

// New returns the teacher of a source that reads words over the alphabet.
func New(alphabet *word.Alphabet, source Source) *Teacher {
	return &Teacher{alphabet: alphabet, source: source, election: election{margin: 1}, tallies: map[string]tally{}}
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
	if t.election.margin > 1 {
		return t.vote(b, w, t.election.margin)
	}
	return t.first(b, w)
}

// Confirm returns the settled answer for a word whose first answer is surprising. A program
// is asked once more, and if it contradicts itself, until one answer has a clear majority.
// From then on [Teacher.Member] gives that answer. To confirm a word again costs nothing, and
// so does confirming an answer of a model or a person. A program that is too flaky gives an error.
func (t *Teacher) Confirm(b *budget.Budget, w word.Word) (bool, error) {
	if t.Steady() {
		return t.first(b, w)
	}
	return t.vote(b, w, t.election.margin+1)
}

// Steady reports whether the source is a model or a person, whose answers need no confirming.
func (t *Teacher) Steady() bool {
	_, person := t.source.(Judge)
	return person || t.target != nil
}

// Revise reports whether [Teacher.Confirm] has cast doubt on the other answers given so far.
// If so, [Teacher.Member] asks about every word once more from now on, and the learner should start again.
func (t *Teacher) Revise() bool { return t.election.widen() }

// Votes says how much the source was asked again.
func (t *Teacher) Votes() Votes { return t.election.Votes }

// vote asks about w until one answer leads by the margin.
func (t *Teacher) vote(b *budget.Budget, w word.Word, margin int32) (bool, error) {
	leader, err := t.first(b, w)
	if err != nil {
		return false, err
	}
	key := w.Key()
	for count := cmp.Or(t.tallies[key], tally{1, 1}); !t.election.settled(count, margin); {
		member, err := t.source.Accepts(b, w)
		if err != nil {
			return false, err
		}
		t.election.Repeats++
		if !t.election.cast(&count, member == leader) {
			if why := t.election.hopeless(count, t.answers.count); why != "" {
				return false, flakyError(t.alphabet.Excerpt(w), why)
			}
		} else if member != leader {
			leader = member
			t.answers.flip(w)
		}
		t.tallies[key] = count
	}
	return leader, nil
}

// first returns the answer that is kept for w, and asks for one if there is none.
func (t *Teacher) first(b *budget.Budget, w word.Word) (bool, error) {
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
