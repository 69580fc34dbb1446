package distributional

import (
	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/word"
)

// shifts finds cells of a table of substrings and contexts that ask about the same
// word: au in (l, r) is u in (la, r), and likewise on the right. In a repetitive
// example most cells have such a neighbour, which spares spelling the word.
type shifts struct{ substrings, contexts extensions }

// extensions relates the members of a set that differ by one symbol at an edge of the hole.
type extensions struct {
	shorter [][2]extension               // by place and side
	longer  hashing.Table[uint64, int32] // by place and step
}

// An extension is a shorter member, and the step from it: twice a symbol, plus the side.
type extension struct{ from, step int32 }

// extensionBytes is what a member takes in its extensions.
const extensionBytes = 80

// add relates the next member to the two that it extends, or to -1 where it is empty.
func (e *extensions) add(shorter func(side int) (int32, word.Symbol)) {
	var own [2]extension
	for side := range own {
		from, symbol := shorter(side)
		own[side] = extension{from, 2*int32(symbol) + int32(side)}
		if from >= 0 {
			place, _ := e.longer.Put(hashing.Pair(from, own[side].step))
			*place = int32(len(e.shorter))
		}
	}
	e.shorter = append(e.shorter, own)
}

// move takes a symbol from member i of e and gives it to member j of other, if other has the result.
func (e *extensions) move(i int32, other *extensions, j int32, side int) (shorter, longer int32, ok bool) {
	x := e.shorter[i][side]
	if x.from >= 0 {
		longer, ok = other.longer.Get(hashing.Pair(j, x.step))
	}
	return x.from, longer, ok
}

// grow takes in the new members of Q and X. Each set has all that its members extend.
func (s *shifts) grow(l *learning, q *set[substring], x *set[context]) {
	l.store(extensionBytes * (len(q.items) - len(s.substrings.shorter) + len(x.items) - len(s.contexts.shorter)))
	for _, u := range q.items[len(s.substrings.shorter):] {
		s.substrings.add(func(side int) (int32, word.Symbol) {
			if u == empty {
				return -1, 0
			}
			rest, symbol := l.clip(u, side == 0)
			return q.places[rest], symbol
		})
	}
	for _, c := range x.items[len(s.contexts.shorter):] {
		s.contexts.add(func(side int) (_ int32, symbol word.Symbol) {
			parts := [2]substring{c.left, c.right}
			if parts[side] == empty {
				return -1, 0
			}
			parts[side], symbol = l.clip(parts[side], side == 1)
			return x.places[context{parts[0], parts[1]}], symbol
		})
	}
}

// recall returns a cell, if the partition knows a neighbour that asks about the same word.
func (s *shifts) recall(classes *partition, p, t int32) (passes, known bool) {
	for side := range 2 {
		if shorter, longer, ok := s.substrings.move(p, &s.contexts, t, side); ok {
			if passes, known = classes.known(shorter, longer); known {
				return passes, true
			}
		}
		if shorter, longer, ok := s.contexts.move(t, &s.substrings, p, side); ok {
			if passes, known = classes.known(longer, shorter); known {
				return passes, true
			}
		}
	}
	return false, false
}
