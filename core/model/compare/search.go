package compare

import (
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/internal/derive"
	"github.com/gramfold/gramfold/core/word"
)

// leastEvidence is how many members must have been compared to speak of agreement,
// unless they are all that there are up to defaultLength.
const leastEvidence = 16

// A search looks for the words that tell two languages apart. Each stage has a share
// of the work, and the next takes over if that runs out.
type search struct {
	b         *budget.Budget
	work      int64
	maxLength int  // of a witness, or 0
	either    bool // one witness in either direction is enough
	measuring bool // it tallies the words that it tries

	union    *word.Alphabet
	alphabet *word.Alphabet // a symbol of the union for each class
	sizes    []float64      // of each class
	foreign  []bool         // by class: the first model cannot read it
	sides    [2]*side

	only  [2]excess // only[i] is of the words that side i has and the other lacks
	apart bool      // the languages are proved to differ, with or without a witness

	listed, members int   // all words up to this length were compared, and so many are members
	tested          []int // the lengths of the other words that were
	untried         bool
	tallies         []tally
	counted         bool // the tallies are of all words
}

// An excess is what is known of the words that one side has and the other lacks.
type excess struct {
	wanted int
	words  []word.Word // the first found, in order
	upTo   int         // the first word, if there is one, is known or is longer than this
	none   bool        // there is proved to be none
}

func (e *excess) open() bool { return e.wanted > 0 && !e.none && len(e.words) == 0 }

func newSearch(b *budget.Budget, x, y model.Language, work int64, wanted [2]int) *search {
	s := &search{b: b, work: work, union: x.Alphabet().Union(y.Alphabet()), listed: -1}
	s.alphabet, s.sizes = s.union, slices.Repeat([]float64{1}, s.union.Len())
	for _, symbol := range s.union.Mapping(x.Alphabet()) {
		s.foreign = append(s.foreign, symbol == word.Unknown)
	}
	for i, m := range []model.Language{x, y} {
		s.sides[i], s.only[i] = newSide(b, m, s.union, work), excess{wanted: wanted[i], upTo: -1}
	}
	return s
}

// share returns a budget of the nth part of the work.
func (s *search) share(n int64) *budget.Budget { return s.b.Within(s.work / n) }

func (s *search) run() {
	if s.decide() || s.narrow() != nil {
		return
	}
	s.listFirst()
	if s.settled() && !s.measuring || s.maxLength > 0 && s.listed >= s.maxLength || s.b.Err() != nil {
		return
	}
	if s.recognise() && s.decide() {
		return
	}
	s.intersect()
	s.probe()
	s.listMore()
	if !s.found() && s.maxLength == 0 {
		s.prove()
	}
}

func (s *search) found() bool { return len(s.only[0].words)+len(s.only[1].words) > 0 }

// settled reports whether the search has all the witnesses wanted, or has proved that
// there are none.
func (s *search) settled() bool {
	return s.either && s.found() || !s.only[0].open() && !s.only[1].open()
}

// proved reports whether there is no witness of the kind wanted.
func (s *search) proved() bool {
	return !slices.ContainsFunc(s.only[:], func(e excess) bool { return e.wanted > 0 && !e.none })
}

// note keeps a word that only side i has, if it is among the first.
func (s *search) note(i int, w word.Word) {
	e := &s.only[i]
	if at, known := slices.BinarySearchFunc(e.words, w, word.Compare); !known && at < e.wanted {
		e.words = slices.Insert(e.words, at, w)
		e.words = e.words[:min(len(e.words), e.wanted)]
	}
}

// noteShortest keeps w as note does, and records that side i has no shorter witness.
func (s *search) noteShortest(i int, w word.Word) {
	s.note(i, w)
	s.only[i].upTo = max(s.only[i].upTo, len(w)-1)
}

// witnesses returns the words that only side i has, over the union.
func (s *search) witnesses(i int) (words []word.Word) {
	mapping := s.alphabet.Mapping(s.union)
	for _, w := range s.only[i].words {
		words = append(words, w.Map(mapping))
	}
	return words
}

// first returns the first witness found, or nil.
func (s *search) first() (first *automaton.Witness) {
	for i := range s.only {
		if words := s.witnesses(i); words != nil && (first == nil || word.Compare(words[0], first.Word) < 0) {
			first = &automaton.Witness{Alphabet: s.union, Word: words[0], InFirst: i == 0}
		}
	}
	return first
}

// reach returns the length up to which no witness can have been missed.
func (s *search) reach() int {
	reach, known := s.listed, false
	for _, e := range s.only {
		if upTo := max(e.upTo, s.listed); e.wanted > 0 && !e.none && (!known || upTo < reach) {
			reach, known = upTo, true
		}
	}
	return reach
}

func (s *search) evidence() Evidence {
	e := Evidence{UpTo: s.reach(), Untried: s.untried}
	e.Vacant = s.members == 0 && e.UpTo >= 0 && e.UpTo == s.listed
	for _, length := range s.tested {
		if length > e.UpTo {
			e.Tested, e.Longest = e.Tested+1, max(e.Longest, length)
		}
	}
	return e
}

func (s *search) result() Result {
	if w := s.first(); w != nil {
		return Result{Witness: w, Shortest: s.reach() >= len(w.Word)-1, Exact: true}
	}
	if s.proved() {
		return Result{Exact: true}
	}
	return Result{Evidence: s.evidence()}
}

// scantEvidence reports whether too few words were compared to claim agreement.
func (s *search) scantEvidence() bool {
	members := s.members + len(s.tested)
	tooWide := func(d *side) bool { return d.deriver != nil && d.deriver.Widest > derive.MaxLength }
	return s.listed < 0 || members == 0 || members < leastEvidence && s.listed < defaultLength ||
		slices.ContainsFunc(s.sides[:], tooWide)
}

// inconclusive returns the error of a search that found no witness but cannot claim
// that the languages agree, and otherwise nil.
func (s *search) inconclusive() error {
	var err error
	switch {
	case s.found() || s.proved() || s.maxLength > 0 && s.listed >= s.maxLength:
		return nil
	case s.b.Err() != nil:
		err = s.b.Err()
	case s.maxLength > 0:
		err = budget.Exhausted("longer strings are too many to list")
	case s.apart:
		return budget.Exhausted("the models differ, but only on strings too long to find")
	case s.sides[0].regular && s.sides[1].regular:
		return budget.Exhausted("both languages are regular, but their automata are too large to compare")
	case s.scantEvidence():
		return budget.Exhausted("the models’ strings are too long or too costly to test, so nothing can be said")
	default:
		return nil
	}
	if s.members > 0 {
		err = fmt.Errorf("the models agree up to length %d, and then: %w", s.listed, err)
	}
	return err
}
