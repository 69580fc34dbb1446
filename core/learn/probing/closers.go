package probing

import (
	"slices"

	"github.com/gramfold/gramfold/core/learn/probing/tokens"
)

// A clan is some families of keywords that have the last in common, as if, then, end and while, do, end do.
type clan [][]*spelling

func (k clan) has(s *spelling) bool {
	return slices.ContainsFunc(k, func(family []*spelling) bool { return slices.Contains(family, s) })
}

// openedBy returns the family that starts with a keyword, or nil.
func (k clan) openedBy(s *spelling) []*spelling {
	if i := slices.IndexFunc(k, func(family []*spelling) bool { return family[0] == s }); i >= 0 {
		return k[i]
	}
	return nil
}

// sharing returns the families that a keyword closes, or nil unless each of its uses closes one. Counts cannot show
// them, so it is asked about wherever the families found so far leave it over.
func (l *learning) sharing(closer *spelling, rows map[*spelling][]int) (k clan) {
	mayOpen := func(x *item) bool {
		return x.is(tokens.Name) && x.keyword && x.spelling != closer && !k.has(x.spelling) &&
			isWithin(rows[x.spelling], rows[closer])
	}
	closes := true
	for _, s := range l.seeds {
		eachGroup(s.root, func(x *item) {
			for closes {
				row := l.nestClan(x.parts, k, l.bare)
				end := slices.IndexFunc(row, func(y *item) bool { return y.spelling == closer })
				if end < 0 {
					return
				}
				before := slices.DeleteFunc(slices.Clone(row[:end]), func(y *item) bool { return !mayOpen(y) })
				family := l.closedBy(s, before[max(0, len(before)-maxFamily+1):], row[end], rows)
				k, closes = append(k, family), family != nil
			}
		})
	}
	if !closes || len(k) < 2 {
		return nil
	}
	return k
}

// closedBy returns the family of the shortest span that starts with one of some keywords, ends with another,
// and may stand within itself, after a keyword that always comes with the first. It is nil if there is none.
func (l *learning) closedBy(s *seed, keywords []*item, closer *item, rows map[*spelling][]int) []*spelling {
	for i, first := range slices.Backward(keywords) {
		for _, inner := range slices.Backward(keywords[i:]) {
			together := slices.Equal(rows[first.spelling], rows[inner.spelling])
			if together && l.nestsAfter(s, first.from, inner.from, closer.from) {
				return slices.Compact([]*spelling{first.spelling, inner.spelling, closer.spelling})
			}
		}
	}
	return nil
}

// isWithin reports whether one sorted list has each member of another as often, and more besides.
func isWithin(some, all []int) bool {
	matched := 0
	for _, n := range all {
		matched += count(matched < len(some) && some[matched] == n)
	}
	return matched == len(some) && len(some) < len(all)
}
