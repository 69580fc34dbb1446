package query

import (
	"slices"

	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/word"
)

// A signature has one bit of each output that a node gave along a fixed word, as far as the tree
// goes. Two nodes are apart unless one's signature begins the other's, which settles most pairs.
type signature struct {
	bits   uint32 // the first is lowest
	length int
}

func (s *signature) extend(output teacher.Output) {
	s.bits |= uint32(output) & 1 << s.length
	s.length++
}

func (o *observations) signature(n teacher.Node, w word.Word) (s signature) {
	if !o.mealy {
		s.extend(o.Output(n))
	}
	for _, symbol := range w[:min(len(w), 31)] {
		if n = o.Child(n, symbol); n == teacher.Root {
			break
		}
		s.extend(o.Output(n))
	}
	return s
}

// A signatureIndex is a binary trie of signatures, which are numbered in the order added.
// The zero value is empty.
type signatureIndex struct {
	nodes   []signatureNode
	earlier []int32 // by signature: the one before it in its node's list
	stack   []int32
	found   []int32
}

// A signatureNode counts signatures from 1, so that 0 ends its list.
type signatureNode struct {
	children [2]int32
	latest   int32
}

func (x *signatureIndex) add(s signature) {
	if x.nodes == nil {
		x.nodes = make([]signatureNode, 1)
	}
	at := int32(0)
	for i := range s.length {
		bit := s.bits >> i & 1
		if x.nodes[at].children[bit] == 0 {
			x.nodes[at].children[bit] = int32(len(x.nodes))
			x.nodes = append(x.nodes, signatureNode{})
		}
		at = x.nodes[at].children[bit]
	}
	x.earlier = append(x.earlier, x.nodes[at].latest)
	x.nodes[at].latest = int32(len(x.earlier))
}

// compatible returns, in order, the signatures that begin s or that s begins, and its work.
// The list is valid until the next call.
func (x *signatureIndex) compatible(s signature) (found []int32, work int) {
	found, stack := x.found[:0], x.stack[:0]
	stack = append(stack, 0)
	for depth := 0; len(stack) > 0 && x.nodes != nil; depth++ {
		n := x.nodes[stack[len(stack)-1]]
		stack, work = stack[:len(stack)-1], work+2
		for i := n.latest; i != 0; i = x.earlier[i-1] {
			found = append(found, i-1)
		}
		for bit, child := range n.children {
			if child != 0 && (depth >= s.length || uint32(bit) == s.bits>>depth&1) {
				stack = append(stack, child)
			}
		}
	}
	slices.Sort(found)
	x.found, x.stack = found, stack
	return found, work + len(found)
}
