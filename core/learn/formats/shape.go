package formats

import (
	"slices"

	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/learn/internal/lexical"
	"github.com/gramfold/gramfold/core/word"
)

// A level says how a string is cut into tokens. A sign is always a token by itself.
type level uint8

const (
	fields level = iota // what lies between signs
	runs                // digits, small letters and capitals apart
)

// tokenEnd returns the end of the token that begins at w[from].
func (s *search) tokenEnd(w word.Word, from int, at level) int {
	kinds := s.Kind(w[from])
	switch {
	case kinds == lexical.Sign:
		return from + 1
	case at == fields:
		kinds = lexical.Digit | lexical.Letter
	}
	return from + s.leading(w[from:], kinds)
}

// leading returns how many symbols of the given kinds w begins with.
func (s *search) leading(w word.Word, kinds lexical.Kind) (n int) {
	for n < len(w) && s.Kind(w[n])&kinds != 0 {
		n++
	}
	return n
}

// trailing is leading for the end of w.
func (s *search) trailing(w word.Word, kinds lexical.Kind) (n int) {
	for n < len(w) && s.Kind(w[len(w)-1-n])&kinds != 0 {
		n++
	}
	return n
}

// shape returns a hash of the signs of w and of the kinds of its other tokens, and the number of tokens.
func (s *search) shape(w word.Word, at level) (hash uint64, tokens int) {
	for i := 0; i < len(w); i = s.tokenEnd(w, i, at) {
		hash, tokens = hashing.Extend(hash, s.token(w[i], at)), tokens+1
	}
	return hash, tokens
}

// token returns a number that is the same for the first symbols of tokens that are alike.
func (s *search) token(first word.Symbol, at level) uint64 {
	switch kind := s.Kind(first); {
	case kind == lexical.Sign:
		return uint64(first+1) << 8
	case at == runs:
		return uint64(kind)
	}
	return 1
}

// byShape groups strings by their shape.
func (s *search) byShape(strings []word.Word, at level) [][]word.Word {
	return groupBy(strings, func(w word.Word) uint64 {
		hash, _ := s.shape(w, at)
		return hash
	})
}

// groupBy returns the groups of strings that have one key, in the order met.
func groupBy[K comparable](strings []word.Word, key func(word.Word) K) (groups [][]word.Word) {
	var keys []K
	for _, w := range strings {
		k := key(w)
		i := slices.Index(keys, k)
		if i < 0 {
			i, keys, groups = len(keys), append(keys, k), append(groups, nil)
		}
		groups[i] = append(groups[i], w)
	}
	return groups
}

// align cuts strings of one shape into their tokens, and returns a column for each. Signs in a row stay together.
func (s *search) align(strings []word.Word, at level) (columns [][]word.Word) {
	for _, w := range strings {
		for k, from := 0, 0; from < len(w); k++ {
			to := max(s.tokenEnd(w, from, at), from+s.leading(w[from:], lexical.Sign))
			if k == len(columns) {
				columns = append(columns, make([]word.Word, 0, len(strings)))
			}
			columns[k], from = append(columns[k], w[from:to]), to
		}
	}
	return columns
}

// slotOf returns the cut that takes some strings, none empty, as one slot.
func (s *search) slotOf(strings, peers []word.Word) *cut {
	fit := s.Fit(lexical.Slot{Fillers: strings, Peers: peers})
	data, kinds := fit.Data, s.Kinds(strings...)
	if fit.Constants == nil && peers == nil && kinds&(kinds-1) != 0 && !s.Jumbled(strings) {
		data += lexical.Cost(len(strings)) * disorderCost
	}
	cost := fit.Model + s.weigh(data)
	keywords := fit.Constants != nil && kinds&^lexical.Letter == 0
	return &cut{op: slotOp, peers: peers, keywords: keywords, cost: cost, guess: cost}
}

// assess prices a column with no empty string as one slot, and guesses its cost: the
// lesser of that, and of a choice among the shapes of its strings.
func (s *search) assess(c *column) {
	groups := s.byShape(c.strings, runs)
	var model, data lexical.Cost
	for _, group := range groups {
		for _, tokens := range s.align(group, runs) {
			m, d := s.guessRun(tokens)
			model, data = model+m, data+d
		}
	}
	c.guess = model + s.weigh(data) + lexical.Cost(len(groups)-1)*branchCost + s.choiceCost(sizes(groups)...)
	whole, first := s.slotOf(c.strings, nil), c.strings[0]
	switch {
	case whole.keywords:
		c.whole, c.guess, c.cuts = whole, whole.cost, []*cut{}
	case len(groups) > 1:
		c.whole, c.guess = whole, min(c.guess, whole.cost)
	case s.leading(first, s.Kind(first[0])) == len(first) || s.Jumbled(c.strings):
		c.whole, c.guess = whole, whole.cost
	} // Several runs in one order are never one slot.
}

// guessRun estimates the costs of a slot whose fillers are of one kind, without fitting it.
func (s *search) guessRun(tokens []word.Word) (model, data lexical.Cost) {
	same, even, total := true, true, 0
	for _, w := range tokens {
		same, even, total = same && slices.Equal(w, tokens[0]), even && len(w) == len(tokens[0]), total+len(w)
	}
	kind := s.Kind(tokens[0][0])
	if kind == lexical.Sign || same && len(tokens) > 1 && kind != lexical.Digit {
		return lexical.SymbolCost * lexical.Cost(len(tokens[0])), 0
	}
	class, model := s.Widen(tokens[0][:1])
	data = lexical.Cost(total) * lexical.Log(len(class))
	if !even {
		data += lexical.Cost(len(tokens)) * 2 * lexical.Bit
	}
	return model + 2*lexical.Bit, data
}

func sizes(groups [][]word.Word) []int {
	counts := make([]int, len(groups))
	for i, group := range groups {
		counts[i] = len(group)
	}
	return counts
}
