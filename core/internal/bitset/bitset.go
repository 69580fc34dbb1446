// Package bitset holds sets of small numbers, a bit to each.
package bitset

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A Set holds i at bit i%64 of block i/64. Sets of different lengths mix freely,
// and nil is the empty set.
type Set []uint64

// New returns an empty set with room for the numbers below n.
func New(n int) Set { return make(Set, (n+63)/64) }

// Of returns the set of the given numbers.
func Of(members ...int) (s Set) {
	for _, i := range members {
		s.Add(i)
	}
	return s
}

// Below returns the numbers from 0 to n-1.
func Below(n int) Set {
	return append(slices.Repeat(Set{1<<64 - 1}, n/64), 1<<(n%64)-1)
}

func (s Set) block(i int) uint64 {
	if i < len(s) {
		return s[i]
	}
	return 0
}

// Has reports whether i is a member.
func (s Set) Has(i int) bool { return uint(i>>6) < uint(len(s)) && s[i>>6]&(1<<(i&63)) != 0 }

// Add makes i a member.
func (s *Set) Add(i int) {
	for i>>6 >= len(*s) {
		*s = append(*s, 0)
	}
	(*s)[i>>6] |= 1 << (i & 63)
}

// Remove makes i no member.
func (s Set) Remove(i int) {
	if s.Has(i) {
		s[i>>6] &^= 1 << (i & 63)
	}
}

// Unite adds the members of t, which must be no longer than s.
func (s Set) Unite(t Set) {
	for i, block := range t {
		s[i] |= block
	}
}

// Keep removes the members that t lacks.
func (s Set) Keep(t Set) {
	for i := range s {
		s[i] &= t.block(i)
	}
}

// Drop removes the members of t.
func (s Set) Drop(t Set) {
	for i := range min(len(s), len(t)) {
		s[i] &^= t[i]
	}
}

// And returns the intersection.
func (s Set) And(t Set) Set {
	s = slices.Clone(s)
	s.Keep(t)
	return s
}

// Or returns the union.
func (s Set) Or(t Set) Set {
	union := make(Set, max(len(s), len(t)))
	copy(union, s)
	union.Unite(t)
	return union
}

// Within reports whether s is a subset of t.
func (s Set) Within(t Set) bool {
	for i, block := range s {
		if block&^t.block(i) != 0 {
			return false
		}
	}
	return true
}

// Len returns the number of members.
func (s Set) Len() (n int) {
	for _, block := range s {
		n += bits.OnesCount64(block)
	}
	return n
}

// From returns the least member that is i or more, or -1.
func (s Set) From(i int) int {
	if rest := s.block(i>>6) >> (i & 63); rest != 0 {
		return i + bits.TrailingZeros64(rest)
	}
	for at := i>>6 + 1; at < len(s); at++ {
		if s[at] != 0 {
			return 64*at + bits.TrailingZeros64(s[at])
		}
	}
	return -1
}

// All yields the members in order.
func (s Set) All(yield func(int) bool) {
	for i, block := range s {
		for ; block != 0; block &= block - 1 {
			if !yield(64*i + bits.TrailingZeros64(block)) {
				return
			}
		}
	}
}

// Key returns a string that is equal for equal sets.
func (s Set) Key() string {
	key := make([]byte, 0, 64)
	for _, block := range s {
		key = binary.LittleEndian.AppendUint64(key, block)
	}
	for len(key) > 0 && key[len(key)-1] == 0 {
		key = key[:len(key)-1]
	}
	return string(key)
}
