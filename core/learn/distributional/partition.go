package distributional

import "slices"

// A partition groups primitives that pass the same tests, which is all that E
// rules say. It is a tree of the tests that have told classes apart. A primitive
// that is alone in its class is not tested until another joins it, so most of
// Q×X is never asked. Primitives and tests are places in their sets.
type partition struct {
	passes func(p, t int32) bool
	nodes  []cell
	leaves []int32 // the classes, as nodes
	class  []int32 // by primitive: its place in leaves, or -1 while it is sifted
	tests  int32   // how many tests the members of each class agree on
}

// A cell is a class, or a test that has split one.
type cell struct {
	members []int32 // nil once split
	row     []bool  // the first results of its first member
	number  int32   // its place in leaves
	parent  int32
	test    int32
	// same and other are its halves; same is on the side of result.
	result      bool
	same, other int32
}

// refine takes in the new tests and then the new primitives. It reports whether
// anything changed, and ends early once more returns false.
func (s *partition) refine(primitives, tests int, more func() bool) (changed bool) {
	before := len(s.leaves)
	for ; int(s.tests) < tests && more(); s.tests++ {
		for _, leaf := range s.leaves[:len(s.leaves):len(s.leaves)] {
			if members := s.nodes[leaf].members; len(members) > 1 {
				s.divide(leaf, s.tests)
			}
		}
	}
	for changed = len(s.leaves) > before; len(s.class) < primitives && more(); changed = true {
		s.sift(int32(len(s.class)))
	}
	return changed
}

// result says whether the first member of a class passes t.
func (s *partition) result(leaf, t int32) bool {
	c := &s.nodes[leaf]
	for int32(len(c.row)) <= t {
		c.row = append(c.row, s.passes(c.members[0], int32(len(c.row))))
	}
	return c.row[t]
}

// known says whether p passes t, if that has been found out.
func (s *partition) known(p, t int32) (passes, known bool) {
	if int(p) >= len(s.class) || s.class[p] < 0 || t >= s.tests {
		return false, false
	}
	row := s.nodes[s.leaves[s.class[p]]].row
	return int(t) < len(row) && row[t], int(t) < len(row)
}

// divide splits a class if its members differ on t.
func (s *partition) divide(leaf, t int32) {
	var others []int32
	result, members := s.result(leaf, t), s.nodes[leaf].members
	kept := slices.DeleteFunc(members[1:], func(p int32) bool {
		differs := s.passes(p, t) != result
		if differs {
			others = append(others, p)
		}
		return differs
	})
	s.nodes[leaf].members = members[:1+len(kept)]
	if others != nil {
		s.split(leaf, t, others)
	}
}

// split makes a new class of others, which first differ from the class at t.
func (s *partition) split(leaf, t int32, others []int32) {
	old, same := s.nodes[leaf], int32(len(s.nodes))
	s.nodes = append(s.nodes,
		cell{members: old.members, row: old.row, number: old.number, parent: leaf},
		cell{
			members: others, row: append(slices.Clone(old.row[:t]), !old.row[t]), number: int32(len(s.leaves)), parent: leaf,
		})
	s.nodes[leaf] = cell{parent: old.parent, test: t, result: old.row[t], same: same, other: same + 1}
	for _, p := range others {
		s.class[p] = int32(len(s.leaves))
	}
	s.leaves[old.number] = same
	s.leaves = append(s.leaves, same+1)
}

// sift finds the one class that p may belong to, and tests whether it does.
func (s *partition) sift(p int32) {
	if p == 0 {
		s.nodes, s.leaves, s.class = []cell{{members: []int32{p}, parent: -1}}, []int32{0}, []int32{0}
		return
	}
	s.class = append(s.class, -1)
	var leaf int32
	for c := &s.nodes[0]; c.members == nil; c = &s.nodes[leaf] {
		leaf = c.other
		if s.passes(p, c.test) == c.result {
			leaf = c.same
		}
	}
	for t := range s.tests {
		if s.passes(p, t) != s.result(leaf, t) {
			s.split(leaf, t, []int32{p})
			return
		}
	}
	s.nodes[leaf].members, s.class[p] = append(s.nodes[leaf].members, p), s.nodes[leaf].number
}

// first returns the oldest member of p's class.
func (s *partition) first(p int32) int32 { return s.nodes[s.leaves[s.class[p]]].members[0] }

// separator returns a test that tells apart two primitives of different classes,
// and whether p is the one that passes it.
func (s *partition) separator(p, q int32) (test int32, passes bool) {
	// A node's number is greater than its parent's.
	a, b := s.leaves[s.class[p]], s.leaves[s.class[q]]
	for s.nodes[a].parent != s.nodes[b].parent {
		if a > b {
			a = s.nodes[a].parent
		} else {
			b = s.nodes[b].parent
		}
	}
	fork := s.nodes[s.nodes[a].parent]
	return fork.test, fork.result == (a == fork.same)
}
