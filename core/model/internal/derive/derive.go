// Package derive builds derivations of a grammar, for comparing models and for generating
// their members. Every model with rules or states has such a grammar.
package derive

import (
	"math/rand/v2"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/priority"
	"github.com/gramfold/gramfold/core/model/mcfg"
	"github.com/gramfold/gramfold/core/word"
)

// MaxLength bounds a word that is derived. Thirty rules can need a billion symbols.
const MaxLength = 1 << 16

// A Tree is a derivation. Finished trees are never changed, so they share their parts.
type Tree struct {
	Rule     *mcfg.Rule
	Children []*Tree
	Length   int // of its word, but at most MaxLength+1
}

// NewTree returns the tree of a rule over its children.
func NewTree(rule *mcfg.Rule, children []*Tree) *Tree {
	t := &Tree{Rule: rule, Children: children}
	t.measure()
	return t
}

func (t *Tree) measure() {
	_, t.Length = t.Rule.Size()
	for _, child := range t.Children {
		t.Length = min(t.Length+child.Length, MaxLength+1)
	}
}

// With returns t with another tree as one of its children.
func (t *Tree) With(child int, other *Tree) *Tree {
	children := slices.Clone(t.Children)
	children[child] = other
	return NewTree(t.Rule, children)
}

// Spell returns the word of a tree from the start, unless it is too long.
func (t *Tree) Spell(b *budget.Budget) (w word.Word, ok bool) {
	if t.Length > MaxLength {
		return nil, false
	}
	type frame struct {
		*Tree
		rest []mcfg.Item
	}
	w = make(word.Word, 0, t.Length)
	for stack := []frame{{t, t.Rule.Parts[0]}}; len(stack) > 0 && b.Spend(8) == nil; {
		top := &stack[len(stack)-1]
		if len(top.rest) == 0 || top.Length == 0 {
			stack = stack[:len(stack)-1]
			continue
		}
		item := top.rest[0]
		top.rest = top.rest[1:]
		if item.IsTerminal() {
			w = append(w, item.Letter())
			continue
		}
		below := top.Children[item.Child()]
		stack = append(stack, frame{below, below.Rule.Parts[item.Part()]})
	}
	return w, b.Err() == nil
}

// A Use is the place of a child in the shortest tree of a rule.
type Use struct {
	Parent *Tree // nil for no use
	Child  int
}

// A Context holds, for each nonterminal, the last step of the derivation from a root
// that reaches it with the fewest symbols around it.
type Context []Use

// A Deriver holds what it takes to build derivations of a grammar.
type Deriver struct {
	*mcfg.Grammar
	Plain []*Tree // the shortest tree of each rule, shortest first
	// These are by nonterminal.
	Choices   [][]*Tree // its plain trees
	Least     []*Tree
	Uses      [][]Use
	Grows     []bool // it can reach a cycle
	FromStart Context
	Around    []int // the symbols of that context, but at most MaxLength+1

	Widest int // the longest word that it takes to use a rule
	Size   int // no loop is longer, and no depth that the rules can count to
}

// New returns the deriver of a trim grammar that has rules.
func New(g *mcfg.Grammar) *Deriver {
	n := len(g.Nonterminals())
	d := &Deriver{Grammar: g, Choices: make([][]*Tree, n), Least: make([]*Tree, n), Uses: make([][]Use, n)}
	plain := func(r *mcfg.Rule) *Tree {
		children := make([]*Tree, len(r.Children))
		for i, child := range r.Children {
			children[i] = d.Least[child]
		}
		return NewTree(r, children)
	}
	_, best := g.Shortest()
	for i, r := range best {
		d.Least[r.Left] = plain(&best[i])
	}
	for i, r := range g.Rules() {
		t := plain(&g.Rules()[i])
		d.Plain, d.Choices[r.Left] = append(d.Plain, t), append(d.Choices[r.Left], t)
		for j, child := range r.Children {
			d.Uses[child] = append(d.Uses[child], Use{t, j})
		}
		_, terminals := r.Size()
		d.Size, d.Widest = d.Size+max(1, terminals), max(d.Widest, t.Length)
	}
	slices.SortStableFunc(d.Plain, func(s, t *Tree) int { return s.Length - t.Length })
	d.Size = max(d.Size, d.Widest)
	d.FromStart, d.Around = d.ContextOf(nil, g.Start())
	d.findGrowth()
	return d
}

// findGrowth finds the nonterminals that derive words of any length, by removing in turn
// those whose children are all bounded.
func (d *Deriver) findGrowth() {
	d.Grows = slices.Repeat([]bool{true}, len(d.Least))
	waiting := make([]int, len(d.Least))
	for _, t := range d.Plain {
		waiting[t.Rule.Left] += len(t.Children)
	}
	var bounded []int32
	for a, n := range waiting {
		if n == 0 {
			bounded = append(bounded, int32(a))
		}
	}
	for ; len(bounded) > 0; bounded = bounded[1:] {
		d.Grows[bounded[0]] = false
		for _, u := range d.Uses[bounded[0]] {
			left := u.Parent.Rule.Left
			waiting[left]--
			if waiting[left] == 0 {
				bounded = append(bounded, left)
			}
		}
	}
}

// ContextOf is Dijkstra's search from a root. It also returns the length of each
// context, and nil if the budget ends.
func (d *Deriver) ContextOf(b *budget.Budget, root int32) (Context, []int) {
	type way struct {
		Use
		to     int32
		around int
	}
	c, reached := make(Context, len(d.Least)), make([]bool, len(d.Least))
	around := make([]int, len(d.Least))
	ways := priority.New(func(x, y way) bool { return x.around < y.around })
	for ways.Push(way{to: root}); ways.Len() > 0; {
		w := ways.Pop()
		if reached[w.to] {
			continue
		}
		c[w.to], around[w.to], reached[w.to] = w.Use, w.around, true
		for _, t := range d.Choices[w.to] {
			if b.Spend(8+32*len(t.Children)) != nil {
				return nil, nil
			}
			for i, child := range t.Children {
				if !reached[child.Rule.Left] {
					ways.Push(way{Use{t, i}, child.Rule.Left, min(w.around+t.Length-child.Length, MaxLength+1)})
				}
			}
		}
	}
	return c, around
}

// Embed returns the tree from the root that has t in its shortest context.
func (c Context) Embed(b *budget.Budget, t *Tree) *Tree {
	for u := c[t.Rule.Left]; u.Parent != nil; u = c[t.Rule.Left] {
		t = u.Parent.With(u.Child, t)
		_ = b.Spend(32 + 4*len(t.Children)) // Spelling the tree fails if the budget has ended.
	}
	return t
}

// OneOf picks an item, each as likely as another.
func OneOf[T any](random *rand.Rand, all []T) T { return all[random.IntN(len(all))] }
