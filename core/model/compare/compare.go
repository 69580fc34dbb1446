// Package compare tells whether two models have the same language. One search
// serves [Languages], [Excess] and [Survey].
//
// A difference is always proved, by a word that only one of them has. Two regular
// languages are decided, or the search fails. For others, where the question is
// undecidable, a result says what was tried, and the search fails if that is next
// to nothing. Its random choices have a fixed seed, and its work is counted, so the
// same models give the same result everywhere.
package compare

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// With no length given, all words are compared until defaultWork is spent, which
// takes a fraction of a second, or up to defaultLength, which a sparse language
// such as aⁿbⁿ reaches first. The other stages together take about as much again.
const (
	defaultWork   = 50_000_000
	defaultLength = 100
)

// Options adjusts a comparison that cannot be exact.
type Options struct {
	// MaxLength is how far to compare. 0 is as far as a fixed amount of work allows.
	MaxLength int
	// Work, if not 0, is that amount.
	Work int64
}

// Evidence says what was tried where there is no proof.
type Evidence struct {
	// UpTo is the length up to which all words were tried, or -1.
	UpTo int
	// Vacant is set if neither language has a word that short.
	Vacant bool
	// Tested counts the longer words, and Longest is the length of the longest.
	Tested, Longest int
	// Untried is set if some rule of a model is used by none of the words.
	Untried bool
}

// Beyond returns sentences that qualify "up to length UpTo", or "".
func (e Evidence) Beyond() string {
	var all []string
	if e.Vacant {
		all = append(all, "Neither has a string that short.")
	}
	if e.Tested > 0 {
		longer := word.Counted(e.Tested, "longer string")
		all = append(all, fmt.Sprintf("No difference showed in %s of up to %d symbols.", longer, e.Longest))
	}
	if e.Untried {
		all = append(all, "Some rules were not tried.")
	}
	return strings.Join(all, " ")
}

// A Result says whether two languages agree.
type Result struct {
	// Witness is a word that only one of them has, or nil if they agree.
	Witness *automaton.Witness
	// Shortest is set if no witness is shorter. Otherwise it is the shortest found.
	Shortest bool
	// Exact is set if they differ, or agree on all words. Otherwise they agree
	// on the words of the Evidence.
	Exact bool
	Evidence
	// Outputs holds, for transducers, what each gives the witness: see [model.Output].
	Outputs [2]string
}

// Languages compares x with y, matching their symbols by name. Transducers are
// compared by their pairs, and their witness is an input. If it can neither find a
// witness nor claim agreement, its error matches [budget.ErrExhausted].
func Languages(b *budget.Budget, x, y model.Language, options Options) (Result, error) {
	first, _ := x.(model.Transduction)
	second, _ := y.(model.Transduction)
	switch {
	case first != nil && second != nil:
		return transductions(b, first, second, options)
	case first != nil || second != nil:
		return Result{},
			errors.New("a transducer can be compared only with another: one model has pairs, and the other strings")
	}
	s := newSearch(b, x, y, cmp.Or(options.Work, defaultWork), [2]int{1, 1})
	s.either, s.maxLength = true, max(options.MaxLength, 0)
	s.run()
	if err := s.inconclusive(); err != nil {
		return Result{}, err
	}
	return s.result(), nil
}

// Excess looks for a word that x has and y lacks. A result with no witness says
// that there is none: at all if it is exact, and otherwise in its evidence, however
// little that is.
func Excess(b *budget.Budget, x, y model.Language, work int64) (Result, error) {
	s := newSearch(b, x, y, work, [2]int{1, 0})
	s.run()
	return s.result(), b.Err()
}

// A Report says how a language stands to a target.
type Report struct {
	Alphabet *word.Alphabet // of both
	// Missing and Extra hold the first words found that only the target has, and that
	// only the other has. Words that differ just in symbols used alike may count as one.
	Missing, Extra []word.Word
	// Differ is set if the languages do, even if only on words too long to find.
	Differ bool
	// Simpler is set if the language is of a class that the target is shown not to be of.
	Simpler Class
	// Exact is set if the answer rests on all words, and otherwise it rests on the Evidence.
	Exact bool
	Evidence
	// Closeness, if they differ, is from 0 to 1: the overlap of the languages times that of
	// their complements. Unless Counted is set, it is estimated from a sample.
	Closeness float64
	Counted   bool
}

// Survey compares as [Languages] does, and gives several witnesses in each direction and
// a measure of the difference. Neither model may be a transducer.
func Survey(b *budget.Budget, target, other model.Language, work int64, witnesses int) (Report, error) {
	s := newSearch(b, target, other, work, [2]int{witnesses, witnesses})
	s.measuring = true
	s.run()
	r := Report{Alphabet: s.union, Missing: s.witnesses(0), Extra: s.witnesses(1), Evidence: s.evidence()}
	r.Simpler = s.simpler(1)
	if !s.found() && !s.apart {
		if err := s.inconclusive(); err != nil {
			return Report{}, err
		}
		r.Exact = s.proved()
		return r, nil
	}
	r.Differ, r.Closeness, r.Counted = true, s.closeness(), s.counted
	r.Exact = s.found() && s.sides[0].automaton != nil && s.sides[1].automaton != nil
	return r, b.Err()
}
