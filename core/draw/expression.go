package draw

import (
	"strconv"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model/automaton"
)

// fewWithClasses stands for [automaton.FewStates] where the edges read classes, whose labels are wide.
const fewWithClasses = 5

// drawExpression draws the minimal DFA of an expression, as a textbook would, if it has few states or
// nothing to fold. Otherwise it folds the most compact automaton, and numbers the states that are left.
func drawExpression(b *budget.Budget, compiled *automaton.NFA, options Options) (Drawing, error) {
	n, err := expressionAutomaton(b, compiled, options)
	if err != nil {
		return Drawing{}, err
	}
	whole, err := (&Machine{Title: "Minimal automaton of the expression", domain: n}).whole(b, options)
	if err != nil {
		return Drawing{}, err
	}
	folded := newFolding(n, n.Alphabet())
	long := n.Len() > automaton.FewStates || n.Len() > fewWithClasses && n.Transitions() >= minRun*n.Edges()
	if long && !options.Full {
		folded.fold()
	}
	if len(folded.shown()) == n.Len() && n.Deterministic() {
		return Drawing{Figure: whole, Automaton: n}, nil
	}
	s := newSketch("Finite automaton of the expression", n.Alphabet(), options)
	s.Folded = true
	for i, q := range folded.shown() {
		node := whole.Nodes[q]
		node.Name = strconv.Itoa(i)
		s.addNode(node)
	}
	s.addFolding(folded, stateID, nil)
	f, err := s.finish()
	return Drawing{Figure: f, Automaton: n, foldings: map[string]*folding{"": folded}}, err
}

func expressionAutomaton(b *budget.Budget, compiled *automaton.NFA, options Options) (*automaton.NFA, error) {
	if !options.Full {
		return compiled.Compact(b)
	}
	d, err := compiled.Minimal(b)
	if err != nil {
		return nil, err
	}
	return d.NFA(), nil
}
