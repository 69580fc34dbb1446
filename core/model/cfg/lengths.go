package cfg

import (
	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/bitset"
)

// A lengthSet is a set of lengths, both in rising order and as bits. These count
// from the least length, so that one long length takes one bit.
type lengthSet struct {
	bits  bitset.Set
	least int32
	list  []int32
}

func (s *lengthSet) has(n int32) bool { return s.bits.Has(int(n - s.least)) }

func (s *lengthSet) greatest() int32 { return s.list[len(s.list)-1] }

// lengths holds the lengths of the words that each nonterminal derives, and
// that the rest of a rule derives from each dot. It grows a length at a time.
type lengths struct {
	*dotted
	ofSymbol, ofRest []lengthSet
	uses             [][]dot // the dots before each nonterminal
	longest          int32   // in any set
	fresh            []dot   // dots whose new length is yet to be passed on
	// awake lists the dots that the lengths so far may give the next length. The others
	// sleep until a part of theirs grows, so a long chain of rules costs little at each length.
	awake   []dot
	isAwake []bool
}

func newLengths(d *dotted) *lengths {
	n := len(d.phrasal)
	l := &lengths{
		dotted: d, ofSymbol: make([]lengthSet, n), ofRest: make([]lengthSet, len(d.next)), uses: make([][]dot, n),
		isAwake: make([]bool, len(d.next)),
	}
	for p, x := range d.next {
		if x == end {
			l.wake(dot(p))
		} else if !x.IsTerminal() {
			l.uses[x] = append(l.uses[x], dot(p))
		}
	}
	return l
}

// isPast reports whether no set has a length of n or more, when they are known
// below n. The least such length would be the sum of two smaller ones.
func (l *lengths) isPast(n int32) bool { return n > 1 && n-l.longest > l.longest }

// extend adds the length n where it belongs. All shorter ones must be known.
func (l *lengths) extend(b *budget.Budget, n int32) error {
	var splits []int32
	dots := l.awake
	l.awake = l.awake[:0]
	for _, p := range dots {
		var derives bool
		work := 1
		switch x := l.next[p]; {
		case x == end:
			derives = n == 0
		case x.IsTerminal():
			derives = l.ofRest[p+1].has(n - 1)
		default:
			splits, work = l.splits(splits[:0], p, n, 1)
			derives = len(splits) > 0
		}
		if derives {
			l.add(p, n)
		}
		if l.isAwake[p] = l.reach(p) > n; l.isAwake[p] {
			l.awake = append(l.awake, p)
		}
		if err := b.Spend(work); err != nil {
			return err
		}
	}
	for len(l.fresh) > 0 {
		l.passOn(pop(&l.fresh), n)
	}
	return b.Spend(1)
}

// reach returns the greatest length that the known lengths of its parts give the rest of a rule, or 0.
func (l *lengths) reach(p dot) int32 {
	x := l.next[p]
	if x == end || len(l.ofRest[p+1].list) == 0 {
		return 0
	}
	rest := l.ofRest[p+1].greatest()
	switch {
	case x.IsTerminal():
		return 1 + rest
	case len(l.ofSymbol[x].list) == 0:
		return 0
	}
	return l.ofSymbol[x].greatest() + rest
}

func (l *lengths) wake(p dot) {
	if !l.isAwake[p] {
		l.isAwake[p], l.awake = true, append(l.awake, p)
	}
}

func (l *lengths) add(p dot, n int32) {
	if l.ofRest[p].insert(n) {
		l.longest, l.fresh = n, append(l.fresh, p)
	}
}

func (s *lengthSet) insert(n int32) (isNew bool) {
	if s.has(n) {
		return false
	}
	if len(s.list) == 0 {
		s.least = n
	}
	s.bits.Add(int(n - s.least))
	s.list = append(s.list, n)
	return true
}

// passOn gives the length n of dot p to whatever adds only empty words to it, and
// wakes whatever may add more.
func (l *lengths) passOn(p dot, n int32) {
	if !l.isFirst(p) {
		l.wake(p - 1)
		if l.nullable(l.next[p-1]) {
			l.add(p-1, n)
		}
	} else if a := l.rules[l.rule[p]].Left; l.ofSymbol[a].insert(n) {
		for _, use := range l.uses[a] {
			l.wake(use)
			if l.ofRest[use+1].has(0) {
				l.add(use, n)
			}
		}
	}
}

// splits appends up to limit lengths that the nonterminal after p can take when
// the rest of the rule from p derives n symbols. It also returns its work.
func (l *lengths) splits(found []int32, p dot, n int32, limit int) (_ []int32, work int) {
	small, large := &l.ofSymbol[l.next[p]], &l.ofRest[p+1]
	swapped := len(small.list) > len(large.list)
	if swapped {
		small, large = large, small
	}
	for _, k := range small.list {
		work++
		if k > n || len(found) == limit {
			break
		}
		if large.has(n - k) {
			if swapped {
				k = n - k
			}
			found = append(found, k)
		}
	}
	return found, work
}
