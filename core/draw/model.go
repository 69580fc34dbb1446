package draw

import (
	"fmt"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/categorial"
	"github.com/gramfold/gramfold/core/model/recursive"
	"github.com/gramfold/gramfold/core/model/transducer"
)

// The largest figures. At these sizes a layout takes a second or two and no label
// can be read without zooming; at 2,000 states Graphviz can overflow its stack.
const (
	MaxNodes = 1000
	MaxEdges = 4000
	MaxRules = 1000
)

// within refuses a figure that would have more than limit of something.
func within(what string, n, limit int) error {
	if n <= limit {
		return nil
	}
	return budget.Exhausted(fmt.Sprintf("too large to draw: %d %s, and a picture holds at most %d", n, what, limit))
}

// Form returns the form in which a categorial grammar's automaton is drawn.
func (o Options) Form() recursive.Form {
	if o.Full {
		return recursive.Full
	}
	return recursive.Simplified
}

// Model returns the figure of m, by the first capability that it has. An acceptor with no graph
// of its own is drawn as its minimal DFA or a folded automaton, a lexicon as its recursive automaton
// or its pair, and a context-free grammar in frames, or as its rules if those would be too large.
// Rewrite rules are drawn as their transducer, if it is small.
// A model past the limits gives an error that matches [budget.ErrExhausted].
func Model(b *budget.Budget, m model.Model, options Options) (*Figure, error) {
	d, err := Draw(b, m, options)
	return d.Figure, err
}

// A Drawing is a figure with what it takes to follow a run on it.
type Drawing struct {
	*Figure
	// Automaton is that of an expression, and Network that of a grammar, whose frames are
	// the groups in order. They are nil for other models.
	Automaton *automaton.NFA
	Network   *recursive.Network
	foldings  map[string]*folding // by group
}

// Draw is [Model] for one who will follow a run.
func Draw(b *budget.Budget, m model.Model, options Options) (Drawing, error) {
	if machine, ok := AsMachine(m); ok {
		return plain(machine.whole(b, options))
	}
	if lattice, ok := model.LatticeOf(m); ok {
		return plain(hasseFigure(b, lattice))
	}
	if t := Compiled(b, m); t != nil {
		return Draw(b, t, options)
	}
	switch m := m.(type) {
	case model.Ordered:
		return plain(mainRules(m))
	case automaton.Acceptor:
		return drawExpression(b, m.NFA(), options)
	case recursive.Source:
		a := m.Recursive()
		return plain(recursiveFigure(b, a, withLoneStates(a), options))
	case categorial.Source:
		a := recursive.FromGrammar(m.Lexicon(), options.Form())
		return plain(recursiveFigure(b, a, a.Sides(), options))
	}
	return drawGrammar(b, m, options)
}

// Rewrite rules say more than a transducer that is larger than this, or takes longer than a few
// milliseconds to build.
const (
	maxCompiledStates, maxCompiledEdges = 14, 60
	compileWork                         = 1 << 23
)

// Compiled returns the transducer that a [transducer.Compiler] is drawn as, or nil if it is drawn as its rules.
func Compiled(b *budget.Budget, m model.Model) *transducer.Transducer {
	c, ok := m.(transducer.Compiler)
	if !ok {
		return nil
	}
	t, err := c.Compile(b.Within(compileWork))
	if err != nil || t.Len() > maxCompiledStates || t.Domain().Edges() > maxCompiledEdges {
		return nil
	}
	return t
}

func plain(f *Figure, err error) (Drawing, error) { return Drawing{Figure: f}, err }
