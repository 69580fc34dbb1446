package ebnf

import (
	"slices"

	"github.com/gramfold/gramfold/core/model/regex"
)

// Expression returns g as a regular expression, with its classes and counts
// written out. It returns nil if a rule calls itself or the expression would be too large.
func (g *Grammar) Expression() *regex.Expression {
	w := &nodeWriter{grammar: g}
	w.write(g.Rules[0].Body, 0)
	if w.failed {
		return nil
	}
	return regex.New(g.Alphabet, w.nodes)
}

type nodeWriter struct {
	grammar *Grammar
	nodes   []regex.Node
	failed  bool
}

func (w *nodeWriter) add(n regex.Node) int32 {
	w.nodes = append(w.nodes, n)
	return int32(len(w.nodes) - 1)
}

// join writes n operands under a binary operator. With none it writes the operator's unit.
func (w *nodeWriter) join(op, unit regex.Op, n int, operand func(i int) int32) int32 {
	if n == 0 {
		return w.add(regex.Node{Op: unit})
	}
	left := operand(0)
	for i := 1; i < n && !w.failed; i++ {
		left = w.add(regex.Node{Op: op, Left: left, Right: operand(i)})
	}
	return left
}

func (w *nodeWriter) write(t *Term, depth int) int32 {
	if w.failed || depth > MaxDepth || len(w.nodes) > regex.MaxNodes {
		w.failed = true
		return 0
	}
	item := func(i int) int32 { return w.write(t.Items[i], depth+1) }
	switch t.Op {
	case ClassOp:
		return w.join(regex.Union, regex.Nothing, len(t.Symbols), func(i int) int32 {
			return w.add(regex.Node{Op: regex.Symbol, Symbol: t.Symbols[i]})
		})
	case CallOp:
		return w.write(w.grammar.Rules[t.Rule].Body, depth+1)
	case SequenceOp:
		return w.join(regex.Concat, regex.EmptyWord, len(t.Items), item)
	case ChoiceOp:
		return w.join(regex.Union, regex.Nothing, len(t.Items), item)
	case RepeatOp:
	}
	copies := t.Max
	if t.Max == Unbounded {
		copies = max(t.Min, 1)
	}
	return w.join(regex.Concat, regex.EmptyWord, copies, func(i int) int32 {
		switch body := item(0); {
		case t.Max == Unbounded && t.Min == 0:
			return w.add(regex.Node{Op: regex.Star, Left: body})
		case t.Max == Unbounded && i == copies-1:
			return w.add(regex.Node{Op: regex.Plus, Left: body})
		case i >= t.Min:
			return w.add(regex.Node{Op: regex.Optional, Left: body})
		default:
			return body
		}
	})
}

// FromExpression returns e as a grammar of one rule, or nil if it nests deeper than [MaxDepth].
func FromExpression(e *regex.Expression) *Grammar {
	nodes := e.Nodes()
	inner := make([]bool, len(nodes)) // within a chain of one binary operator, which is built at its top
	for _, n := range nodes {
		if n.Op == regex.Concat || n.Op == regex.Union {
			inner[n.Left], inner[n.Right] = nodes[n.Left].Op == n.Op, nodes[n.Right].Op == n.Op
		}
	}
	terms := make([]*Term, len(nodes))
	operands := func(top int32) (row []*Term) {
		for stack := []int32{top}; len(stack) > 0; {
			i := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if i == top || inner[i] {
				stack = append(stack, nodes[i].Left, nodes[i].Right)
			} else {
				row = append(row, terms[i])
			}
		}
		slices.Reverse(row)
		return row
	}
	for i, n := range nodes {
		if inner[i] {
			continue
		}
		switch n.Op {
		case regex.Nothing:
			terms[i] = Class()
		case regex.EmptyWord:
			terms[i] = Sequence()
		case regex.Symbol:
			terms[i] = Class(n.Symbol)
		case regex.Star:
			terms[i] = Repeat(terms[n.Left], 0, Unbounded)
		case regex.Plus:
			terms[i] = Repeat(terms[n.Left], 1, Unbounded)
		case regex.Optional:
			terms[i] = Repeat(terms[n.Left], 0, 1)
		case regex.Concat:
			terms[i] = Sequence(operands(int32(i))...)
		case regex.Union:
			terms[i] = Choice(operands(int32(i))...)
		}
		if terms[i].depth > MaxDepth {
			return nil
		}
	}
	return Of(e.Alphabet(), terms[len(terms)-1])
}
