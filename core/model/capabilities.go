package model

import "github.com/gramfold/gramfold/core/budget"

// A RuleSet is a model that is shown as a list of rules.
type RuleSet interface {
	Model
	// Heading says what the rules are, such as "Context-free grammar".
	Heading() string
	// NumRules returns how many rules there are, without listing them.
	NumRules() int
	// ListRules calls add with the two sides of each rule, in the order to show them.
	// If there are none, the start symbol has the right side "∅".
	ListRules(terminal Speller, add func(left, right string))
}

// An Ordered set of rules applies the first that matches, so it is shown a rule to a line.
type Ordered interface {
	RuleSet
	// Main returns the n rules that cover the most examples, in their order.
	Main(n int) RuleSet
}

// A Speller returns the text that shows a terminal. clashes says that the bare name
// could be read as something else in this kind of rule.
type Speller func(name string, clashes bool) string

// A Lattice is a model that is shown as a Hasse diagram. Use [LatticeOf] to ask for one.
type Lattice interface {
	Model
	// IsLattice is false for a model that only shares its Go type with lattices.
	IsLattice() bool
	// Hasse returns the concepts, each before those below it, under a heading.
	Hasse(b *budget.Budget) (heading string, concepts []Concept, err error)
}

// LatticeOf returns m as a lattice, if it is one.
func LatticeOf(m Model) (Lattice, bool) {
	l, ok := m.(Lattice)
	return l, ok && l.IsLattice()
}

// A Concept is a node of a Hasse diagram.
type Concept struct {
	Name         string // its contexts
	Label, Under string // the two lines of its node
	Shortest     string // its shortest string, or "∅"
	Sentences    bool   // it has strings, and they are members of the language
	Below        []int  // the indexes of the concepts just below it
}
