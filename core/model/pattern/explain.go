package pattern

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// parseWork bounds the parse by a context-free pattern's grammar to some tens of milliseconds.
const parseWork = 1 << 22

// Explain says why w is or is not a member. A context-free pattern is drawn as its grammar, so it
// gives that grammar's parses, if they are quick to find. Any other gives a node to each item.
func (p *Pattern) Explain(b *budget.Budget, w word.Word, maxTrees int) (model.Explanation, error) {
	var x model.Explanation
	g, _ := p.ContextFree(b)
	err := p.match(b, p.arranged(w), func(m *matcher) bool {
		x.Accepted, x.MoreTrees = true, g == nil && len(x.Trees) == maxTrees
		if g == nil && !x.MoreTrees {
			x.Trees = append(x.Trees, m.tree(w))
		}
		return g == nil && !x.MoreTrees
	})
	if err != nil {
		return x, err
	}
	if g != nil {
		if parsed, err := g.Explain(b.Within(parseWork), w, maxTrees); err == nil {
			x = parsed
		}
	}
	if !x.Accepted {
		x.Reason = p.reason(b, w)
	}
	return x, b.Err()
}

// tree returns a root that gives the counters' values, above the items and their symbols.
func (m *matcher) tree(w word.Word) model.Tree {
	var values []string
	for i, value := range m.counts() {
		values = append(values, fmt.Sprintf("%s = %d", m.spec.Counters[i].Name, value))
	}
	tree := model.Tree{{Parent: -1, Label: "S", Rule: strings.Join(values, ", "), To: len(w)}}
	leaves := func(parent, from, to int) {
		for at := from; at < to; at++ {
			tree = append(tree, model.Node{Parent: parent, Label: m.alphabet.Name(w[at]), Leaf: true, From: at, To: at + 1})
		}
		if from == to {
			tree = append(tree, model.Node{Parent: parent, Label: word.Empty, Leaf: true, From: from, To: to})
		}
	}
	if m.spec.AnyOrder || len(m.spec.Items) == 0 {
		leaves(0, 0, len(w))
		return tree
	}
	next := 0
	for i, item := range m.spec.Items {
		from, parent := m.starts[next], 0
		for next < len(m.pieces) && m.pieces[next].item == i {
			next++
		}
		if !item.IsLiteral() {
			label := writer{m.spec, true}.item(item, "")
			parent, tree = len(tree), append(tree, model.Node{Label: label, From: from, To: m.starts[next]})
		}
		leaves(parent, from, m.starts[next])
	}
	return tree
}

// reason says why w is no member. If only its counts are wrong, it gives them.
func (p *Pattern) reason(b *budget.Budget, w word.Word) string {
	reason := "It is not of the form " + p.Statement() + "."
	loose := Spec{Items: slices.Clone(p.spec.Items), AnyOrder: p.spec.AnyOrder}
	for i, item := range loose.Items {
		if item.Variable != nil {
			return reason
		}
		if !item.IsLiteral() || loose.AnyOrder {
			loose.Items[i].Times, loose.Counters = Count(len(loose.Counters)), append(loose.Counters, Counter{})
		}
	}
	runs, err := New(loose, p.alphabet)
	if err != nil {
		return reason
	}
	_ = runs.Counts(b, w, func(values []int) bool { // The caller sees the budget's error.
		if len(w) == 0 {
			return false
		}
		counted := Spec{Items: slices.Clone(loose.Items), AnyOrder: loose.AnyOrder}
		for i, item := range counted.Items {
			counted.Items[i].Times = Sum{Constant: item.Times.At(values)}
		}
		reason = "It is " + counted.Body() + ", which is not of the form " + p.Statement() + "."
		return false
	})
	return reason
}
