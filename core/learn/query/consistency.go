package query

import (
	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/learn/teacher"
)

// A consistency checks a machine against a tree while both grow. It remembers the
// transition that reads each node, so that a check visits only the new nodes and those
// below a redirected transition. A whole pass for each hypothesis would be quadratic.
type consistency struct {
	tree    *teacher.Tree
	machine teacher.Machine
	via     []int32          // by node: the transition that reads its last symbol, or unread
	read    [][]teacher.Node // by transition: the nodes that it has read, of which some may have left it
	stale   bitset.Set       // the nodes to be read again
}

const unread = -1

func newConsistency(tree *teacher.Tree, symbols int) *consistency {
	return &consistency{tree: tree, machine: teacher.Machine{Symbols: symbols}, via: []int32{unread}}
}

// add gives the machine its next transition.
func (c *consistency) add(output teacher.Output) {
	c.machine.Next, c.machine.Out, c.read = append(c.machine.Next, 0), append(c.machine.Out, output), append(c.read, nil)
}

// direct makes transition i lead to state q.
func (c *consistency) direct(i int, q int32) {
	if c.machine.Next[i] == q {
		return
	}
	c.machine.Next[i] = q
	for _, n := range c.read[i] {
		if int(c.via[n]) == i {
			c.via[n] = unread
			c.stale.Add(int(n))
		}
	}
	c.read[i] = c.read[i][:0]
}

// conflict returns the oldest node whose output the machine gets wrong, or the root, and its work.
// A node is older than its children, so they are read after it.
func (c *consistency) conflict() (wrong teacher.Node, work int) {
	for n := len(c.via); n < c.tree.Len(); n++ {
		c.via = append(c.via, unread)
		c.stale.Add(n)
	}
	work = len(c.stale) / 4
	for at := c.stale.From(0); at >= 0; at = c.stale.From(at) {
		n, q := teacher.Node(at), int32(0)
		parent, s := c.tree.Parent(n)
		if parent != teacher.Root {
			q = c.machine.Next[c.via[parent]]
		}
		work += 8
		if i := q*int32(c.machine.Symbols) + int32(s); i != c.via[n] {
			if output := c.tree.Output(n); output != c.machine.Out[i] && output != teacher.Unasked {
				return n, work
			}
			c.via[n], c.read[i] = i, append(c.read[i], n)
			c.staleBelow(n)
		}
		c.stale.Remove(at)
	}
	return teacher.Root, work
}

func (c *consistency) staleBelow(n teacher.Node) {
	for s, last := c.tree.Span(n); s < last; s++ {
		if child := c.tree.Child(n, s); child != teacher.Root {
			c.stale.Add(int(child))
		}
	}
}
