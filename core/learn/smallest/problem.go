package smallest

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn/judge"
	"github.com/gramfold/gramfold/core/word"
)

// The limits on a sample. Both searches grow as a power of the alphabet, and weigh
// each of their candidates against all the strings.
const (
	maxLetters = 24
	maxLength  = 200 // maxLetters to this power is still a float64
	maxSymbols = 20_000
)

// drawnTimes is more often than someone who chooses examples would write one.
const drawnTimes = 6

// A problem is a sample over the symbols of its examples, which are numbered from 0 and called letters.
type problem struct {
	alphabet *word.Alphabet
	symbols  word.Word // by letter
	// examples and counters are distinct and sorted. A counter-example that has another symbol is left out.
	examples, counters []word.Word
	lengths            []int   // by length: the number of examples
	horizon            int     // members are counted up to this length
	repeats            int     // the lines in the rounds after the first, if every example came several times
	size               int     // in symbols
	drawn              bool    // the lines repeat as random draws do
	weight             float64 // of the sample's bits
	finite             bool    // a finite language may be offered
}

func newProblem(sample *word.Sample) (*problem, error) {
	p := &problem{alphabet: sample.Alphabet, weight: judge.Weight}
	letters := slices.Repeat(word.Word{word.Unknown}, sample.Alphabet.Len())
	for _, e := range sample.Positive {
		for _, s := range e.Word {
			letters[s] = 0
		}
	}
	for s := range letters {
		if letters[s] == 0 {
			letters[s], p.symbols = word.Symbol(len(p.symbols)), append(p.symbols, word.Symbol(s))
		}
	}
	if len(p.symbols) > maxLetters {
		return nil, tooLarge("the examples have %d different symbols", len(p.symbols), maxLetters)
	}
	p.examples, p.counters = spell(sample.Positive, letters), spell(sample.Negative, letters)
	for _, w := range slices.Concat(p.examples, p.counters) {
		p.size += len(w)
	}
	shortest, longest := len(p.examples[0]), len(p.examples[len(p.examples)-1])
	if longest > maxLength {
		return nil, tooLarge("an example has %d symbols", longest, maxLength)
	}
	p.horizon, p.lengths = longest+4, make([]int, longest+1)
	for _, w := range p.examples {
		p.lengths[len(w)]++
	}
	times := map[string]int{}
	for _, e := range sample.Positive {
		times[e.Word.Key()]++
	}
	counts := slices.Collect(maps.Values(times))
	p.repeats, p.drawn = (slices.Min(counts)-1)*len(p.examples), slices.Max(counts) >= drawnTimes
	// Repeats say that the sample is complete, and so may a counter-example that is longer than every example.
	p.finite = shortest == longest || len(sample.Positive) >= 2*len(p.examples) ||
		len(p.counters) > 0 && len(p.counters[len(p.counters)-1]) > longest
	return p, nil
}

// checkSize refuses a large sample, before any work is spent on it.
func checkSize(sample *word.Sample) error {
	size, seen := 0, map[string]bool{}
	for _, lines := range [][]word.Example{sample.Positive, sample.Negative} {
		for _, e := range lines {
			if key := e.Word.Key(); !seen[key] {
				seen[key], size = true, size+len(e.Word)
			}
			if size > maxSymbols {
				return tooLarge("the sample's different lines have at least %d symbols", size, maxSymbols)
			}
		}
	}
	return nil
}

func tooLarge(format string, size, limit int) error {
	return budget.Exhausted(fmt.Sprintf(format+", and the search for the smallest model takes at most %d", size, limit))
}

// spell returns the distinct words that can be spelled in letters, in order.
func spell(examples []word.Example, letters word.Word) (words []word.Word) {
	for _, e := range word.Distinct(examples) {
		if w := e.Word.Map(letters); !slices.Contains(w, word.Unknown) {
			words = append(words, w)
		}
	}
	return slices.CompactFunc(words, slices.Equal)
}
