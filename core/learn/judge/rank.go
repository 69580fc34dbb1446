package judge

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/compare"
	"github.com/gramfold/gramfold/core/model/convert"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// maxRunnersUp is as many as anyone weighs.
	maxRunnersUp = 4
	// witnessWork, a millisecond or two, bounds the search for a string that tells two models apart.
	witnessWork = 1 << 18
	// scoreWork bounds the judging of one model to about a tenth of a second.
	scoreWork = 1 << 25
)

// Rank returns the models that fit the sample, best first, with one for each language and at most
// four runners-up. Each of those has the string that tells it from the first. Of equals the earlier
// stays. If the budget ends, Rank returns what it has, and an error only if that is nothing.
func (j *Judge) Rank(b *budget.Budget, models []model.Language) ([]learn.Candidate, error) {
	var scored []learn.Candidate
	for _, m := range models {
		bits, err := j.Bits(b, m)
		if err != nil && (scored == nil || !errors.Is(err, budget.ErrExhausted)) {
			return nil, err
		}
		if err == nil && !math.IsInf(bits, 1) {
			scored = append(scored, learn.Candidate{Model: m, Bits: bits})
		}
	}
	slices.SortStableFunc(scored, func(x, y learn.Candidate) int { return cmp.Compare(x.Bits, y.Bits) })
	return Distinguish(b, scored), nil
}

// Bits returns the bits of the score of m, or +Inf if it does not fit the whole sample or is too
// large to judge. The error is that of the budget.
func (j *Judge) Bits(b *budget.Budget, m model.Language) (float64, error) {
	if fits, err := j.Fits(b, m); !fits {
		return math.Inf(1), err
	}
	score, err := j.Score(b.Within(scoreWork), m)
	if err != nil {
		return math.Inf(1), b.Err()
	}
	return score.Bits(), nil
}

// Fits reports whether m rejects every counter-example and accepts every example.
func (j *Judge) Fits(b *budget.Budget, m model.Language) (bool, error) {
	if excludes, err := j.Excludes(b, m); !excludes {
		return false, err
	}
	return j.Covers(b, m)
}

// Excludes reports whether m rejects every counter-example.
func (j *Judge) Excludes(b *budget.Budget, m model.Language) (bool, error) {
	mapping := j.sample.Alphabet.Mapping(m.Alphabet())
	for _, e := range j.sample.Negative {
		if accepts, err := m.Accepts(b, e.Word.Map(mapping)); accepts || err != nil {
			return false, err
		}
	}
	return true, nil
}

// Covers reports whether m accepts every example.
func (j *Judge) Covers(b *budget.Budget, m model.Language) (bool, error) {
	accepts := mapped(b, m, j.sample.Alphabet)
	if j.scale > 1 {
		accepts = Acceptor(b, m, j.sample.Alphabet)
	}
	for _, w := range j.distinct {
		if accepted, err := accepts(w); !accepted || err != nil {
			return false, err
		}
	}
	return true, nil
}

// Acceptor returns a test of words over an alphabet. It is for many words, which a DFA reads much
// faster than other models do.
func Acceptor(b *budget.Budget, m model.Language, alphabet *word.Alphabet) func(word.Word) (bool, error) {
	if n, regular, _ := convert.Automaton(b.Within(scoreWork/8), m); regular {
		if d, ok := n.AsDFA(); ok {
			m = d
		} else if d, err := n.Minimal(b.Within(scoreWork / 8)); err == nil {
			m = d
		}
	}
	return mapped(b, m, alphabet)
}

// mapped returns the test of whether m accepts a word over another alphabet.
func mapped(b *budget.Budget, m model.Language, alphabet *word.Alphabet) func(word.Word) (bool, error) {
	mapping := alphabet.Mapping(m.Alphabet())
	var room word.Word
	return func(w word.Word) (bool, error) {
		room = w.AppendMapped(room[:0], mapping)
		return m.Accepts(b, room)
	}
}

// Distinguish returns the first candidate, and the next few that differ from it on a string of their
// own, each with that string. So a label on one of the strings leads to the first candidate that agrees with it.
func Distinguish(b *budget.Budget, ranked []learn.Candidate) []learn.Candidate {
	if len(ranked) == 0 {
		return nil
	}
	kept := []learn.Candidate{ranked[0]}
	kept[0].Witness = nil
	for _, c := range ranked[1:min(len(ranked), 4*maxRunnersUp)] {
		w, _ := difference(b, c.Model, ranked[0].Model)
		if w != nil && !slices.ContainsFunc(kept[1:], func(k learn.Candidate) bool {
			return accepts(b, k.Model, w) == w.InFirst
		}) {
			c.Witness = &learn.Witness{Text: w.Alphabet.Format(w.Word), Accepted: w.InFirst}
			kept = append(kept, c)
		}
		if len(kept) > maxRunnersUp {
			break
		}
	}
	return kept
}

// difference returns a short string on which two models differ, if a brief search finds one.
func difference(b *budget.Budget, x, y model.Model) (*automaton.Witness, error) {
	first, _ := x.(model.Language)
	second, _ := y.(model.Language)
	result, err := compare.Languages(b.Within(8*witnessWork), first, second, compare.Options{Work: witnessWork})
	return result.Witness, err
}

// Alike reports whether two models agree on all that a brief search tries. For small regular ones that is a proof.
func Alike(b *budget.Budget, x, y model.Model) bool {
	w, err := difference(b, x, y)
	return w == nil && err == nil
}

func accepts(b *budget.Budget, m model.Model, w *automaton.Witness) bool {
	language, _ := m.(model.Language)
	accepted, _ := language.Accepts(b, w.Word.Map(w.Alphabet.Mapping(m.Alphabet())))
	return accepted
}

// Judged returns the examples that a large sample is judged on, or nil if it is judged on them all.
func (j *Judge) Judged() (part []word.Example) {
	if j.scale == 1 {
		return nil
	}
	for _, w := range j.words {
		part = append(part, word.Example{Word: w})
	}
	return part
}

// Unjudged returns the number of lines whose example is not among those of [Judge.Judged].
func (j *Judge) Unjudged() (lines int) {
	for _, i := range j.order[len(j.words):] {
		lines += j.counts[i]
	}
	return lines
}

// Examples returns the distinct examples. The caller must not change them.
func (j *Judge) Examples() []word.Word { return j.distinct }
