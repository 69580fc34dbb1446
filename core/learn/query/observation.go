package query

import (
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/word"
)

// observations is the tree of all that L# has been told.
type observations struct {
	*teacher.Tree
	mealy bool
	// now counts traces, and touched holds for each node the last that added to its subtree.
	now     int32
	touched []int32
	pairs   [][2]teacher.Node
}

func newObservations(symbols int, mealy bool) *observations {
	return &observations{Tree: teacher.NewTree(symbols), mealy: mealy, touched: []int32{0}}
}

// add records a trace, and returns the node of w.
func (o *observations) add(w word.Word, outputs []teacher.Output) teacher.Node {
	o.now++
	n := teacher.Root
	for i := 0; ; i++ {
		if int(n) == len(o.touched) {
			o.touched = append(o.touched, 0)
		}
		o.touched[n] = o.now
		o.Set(n, outputs[i])
		if i == len(w) {
			return n
		}
		n = o.Grow(n, w[i])
	}
}

// apart looks breadth first for a suffix to which x and y gave different outputs,
// and returns where it leads from x. It skips what has not changed since a time
// when they were not apart.
func (o *observations) apart(x, y teacher.Node, since int32) (end teacher.Node, found bool) {
	if !o.mealy && o.Output(x) != o.Output(y) {
		return x, true
	}
	o.pairs = append(o.pairs[:0], [2]teacher.Node{x, y})
	for i := 0; i < len(o.pairs); i++ {
		x, y := o.pairs[i][0], o.pairs[i][1]
		if o.touched[x] <= since && o.touched[y] <= since {
			continue
		}
		for s, last := o.Span(x); s < last; s++ {
			u, v := o.Child(x, s), o.Child(y, s)
			switch {
			case u == teacher.Root || v == teacher.Root:
			case o.Output(u) != o.Output(v):
				return u, true
			default:
				o.pairs = append(o.pairs, [2]teacher.Node{u, v})
			}
		}
	}
	return teacher.Root, false
}
