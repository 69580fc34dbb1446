package rewrite

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/word"
)

// A matcher is the DFA that tells which of some patterns match the end of what it has read. A state
// is a set of places in the patterns, and state 0 is the start.
type matcher struct {
	bitset.Pool
	next [][]int32 // by state, and by place in the list of letters
	ends []int     // the last place of each pattern
}

// newMatcher builds the whole DFA. A pattern with an edge must match all that has been read.
func newMatcher(b *budget.Budget, patterns []Context, letters word.Word) (*matcher, error) {
	m := &matcher{}
	var items []*Item // by place; nil at the end of a pattern
	var start, anywhere bitset.Set
	enter := func(set *bitset.Set, place int) {
		set.Add(place)
		if it := items[place]; it != nil && it.Star {
			set.Add(place + 1)
		}
	}
	for _, p := range patterns {
		first := len(items)
		for i := range p.Items {
			items = append(items, &p.Items[i])
		}
		m.ends, items = append(m.ends, len(items)), append(items, nil)
		enter(&start, first)
		if !p.Edge {
			enter(&anywhere, first)
		}
	}
	m.Number(start)
	for q := 0; q < len(m.Sets); q++ { //nolint:intrange // The list grows.
		if err := b.Spend(len(letters) * (16 + 2*m.Sets[q].Len())); err != nil {
			return nil, err
		}
		row := make([]int32, len(letters))
		for k, s := range letters {
			next := slices.Clone(anywhere)
			for place := range m.Sets[q].All {
				switch it := items[place]; {
				case it == nil || !it.Has(s):
				case it.Star:
					enter(&next, place)
				default:
					enter(&next, place+1)
				}
			}
			row[k] = int32(m.Number(next))
		}
		m.next = append(m.next, row)
	}
	return m, nil
}

// lacks reports whether a pattern matches but for its last n items.
func (m *matcher) lacks(state int32, pattern, n int) bool {
	return m.Sets[state].Has(m.ends[pattern] - n)
}
