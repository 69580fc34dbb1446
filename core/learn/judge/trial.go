package judge

// A trial judges learners by what their models do with examples that they were not shown. It suits
// a log, whose lines were not chosen to show a language: rare cases keep coming, so no model is
// right, and one must weigh false alarms against faults that go unnoticed.

import (
	"cmp"
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/stochastic"
	"github.com/gramfold/gramfold/core/word"
)

// Folds is the number of parts that the lines are dealt into. Each can be held out in turn.
const Folds = 5

// A fold has up to this many corrupted lines, with about this many symbols.
const (
	corruptedLines   = 1000
	corruptedSymbols = 40_000
)

// A Fold is a part of the examples to learn from, and the rest to test on.
type Fold struct {
	// Kept holds the examples that a learner is shown.
	Kept []word.Example

	alphabet  *word.Alphabet
	held      []word.Word
	corrupted []word.Word // lines of held with one fault each, none of which is an example
}

// Symbols returns the number of symbols in the examples, with one for each end: in all, and without the repeats.
func (j *Judge) Symbols() (all, distinct int) {
	for i, w := range j.distinct {
		all, distinct = all+j.counts[i]*(len(w)+1), distinct+len(w)+1
	}
	return all, distinct
}

// Fold holds out the part with the given number, from 0. Of a sample with more than the given number
// of symbols it takes only so many, evenly. The lines are dealt in the order of their hashes, so
// their own order changes nothing, and the repeats of one are spread over the parts.
func (j *Judge) Fold(number, symbols int) *Fold {
	all, _ := j.Symbols()
	lines := int64(len(j.sample.Positive))
	taken := min(lines, max(Folds, lines*int64(symbols)/int64(all)))
	f := &Fold{alphabet: j.sample.Alphabet, Kept: make([]word.Example, 0, taken-taken/Folds)}
	passed, dealt := int64(0), int64(0)
	for _, i := range j.order {
		for passed += int64(j.counts[i]); dealt < passed*taken/lines; dealt++ {
			if int(dealt%Folds) == number {
				f.held = append(f.held, j.distinct[i])
			} else {
				f.Kept = append(f.Kept, word.Example{Word: j.distinct[i]})
			}
		}
	}
	random := dice(number)
	for tries, left := 0, corruptedSymbols; tries < corruptedLines && left > 0 && len(f.held) > 0; tries++ {
		w := corrupt(f.held[random.below(len(f.held))], f.held[random.below(len(f.held))], &random)
		left -= len(w)
		if !j.has(w) {
			f.corrupted = append(f.corrupted, w)
		}
	}
	return f
}

// has reports whether w is an example.
func (j *Judge) has(w word.Word) bool {
	_, found := slices.BinarySearchFunc(j.order, hashing.Of(w), func(i int32, hash uint32) int {
		if other := hashing.Of(j.distinct[i]); other != hash {
			return cmp.Compare(other, hash)
		}
		return word.Compare(j.distinct[i], w)
	})
	return found
}

// dice give the same numbers on every run.
type dice uint64

func (d *dice) below(n int) int {
	*d += hashing.Golden
	return int(hashing.Mix(uint64(*d)) % uint64(n))
}

// corrupt returns w with one of the faults that a case may have: two events change places, one is
// missed, one of another case intrudes, or it stops early. Faults of order are the likeliest, as
// they are the hardest to see.
func corrupt(w, other word.Word, random *dice) word.Word {
	if len(w) == 0 {
		return other[:min(len(other), 1)]
	}
	w, at := slices.Clone(w), random.below(len(w))
	switch fault := random.below(9); {
	case fault == 0:
		return w[:at]
	case fault == 1:
		return slices.Delete(w, at, at+1)
	case fault == 2 && len(other) > 0:
		return slices.Insert(w, random.below(len(w)+1), other[random.below(len(other))])
	}
	to := random.below(len(w))
	w[at], w[to] = w[to], w[at]
	return w
}

// A Record says how a learner's models did on the folds so far.
type Record struct {
	Accepted, Tried   int // held-out examples
	Caught, Corrupted int // corrupted ones
}

// Test adds what m does on the fold to a record. If the budget ends, that is what it did until then.
func (f *Fold) Test(b *budget.Budget, m model.Language, r *Record) {
	accepts := Acceptor(b, m, f.alphabet)
	accepted := false
	for i := range max(len(f.held), len(f.corrupted)) {
		if i < len(f.held) {
			if i == 0 || !slices.Equal(f.held[i], f.held[i-1]) {
				var err error
				if accepted, err = accepts(f.held[i]); err != nil {
					return
				}
			}
			r.Tried++
			if accepted {
				r.Accepted++
			}
		}
		if i < len(f.corrupted) {
			missed, err := accepts(f.corrupted[i])
			if err != nil {
				return
			}
			r.Corrupted++
			if !missed {
				r.Caught++
			}
		}
	}
}

// toleratedAlarms is the rate of false alarms that a monitor can live with: one case in 200.
const toleratedAlarms = 0.005

// Cost returns the false alarms for each fault caught, with the catch squared so that a model which
// accepts nearly anything is dear. Being a ratio, it asks for few false alarms in a regular log
// and allows more in a varied one. Less is better.
func (r Record) Cost() float64 {
	if r.Tried == 0 {
		return math.Inf(1)
	}
	accepted := (float64(r.Accepted) + 0.5) / (float64(r.Tried) + 1)
	caught := float64(r.Caught+1) / float64(r.Corrupted+2)
	return (1 - accepted + toleratedAlarms) / (accepted * accepted * caught * caught)
}

// CountedBits returns the bits that describe an automaton with counts, and then the examples that were counted.
func CountedBits(a *stochastic.Automaton) (bits float64) {
	choice := math.Log2(float64(a.Len() * (a.Alphabet().Len() + 1)))
	for q := range automaton.State(a.Len()) {
		for _, count := range append(slices.Clip(a.Weights(q)), a.End(q)) {
			if count > 0 {
				bits += choice + math.Log2(a.Total(q))/2 + count*math.Log2(a.Total(q)/count)
			}
		}
	}
	return math.Round(bits)
}
