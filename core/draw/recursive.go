package draw

import (
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model/recursive"
	"github.com/gramfold/gramfold/core/word"
)

// A recursiveSketch draws each side with its own copy of the states they share.
type recursiveSketch struct {
	*sketch
	sides  []recursive.Side
	labels []string // by state
	// defines[i][q] says that side i gives q some strings by edges of its own.
	defines [2][]bool
}

// withLoneStates gives a single automaton the states that no edge touches, as
// one that is being drawn has. Those of a pair belong to neither side.
func withLoneStates(a *recursive.Automaton) []recursive.Side {
	sides := slices.Clone(a.Sides())
	if len(sides) == 1 {
		sides[0].States = make([]recursive.State, a.Len())
		for q := range sides[0].States {
			sides[0].States[q] = recursive.State(q)
		}
	}
	return sides
}

func recursiveFigure(
	b *budget.Budget, a *recursive.Automaton, sides []recursive.Side, options Options,
) (*Figure, error) {
	s := recursiveSketch{
		sketch: newSketch("Recursive automaton", a.Alphabet(), options), sides: sides, labels: make([]string, a.Len()),
	}
	nodes := 0
	for _, side := range s.sides {
		nodes += len(side.States)
	}
	if err := within("states", nodes, MaxNodes); err != nil {
		return nil, err
	}
	if len(s.sides) > 1 {
		s.Title, s.Stacked = "Mutually recursive automata", options.Stacked
		s.Groups = []Group{{"fa", "FA: forward application"}, {"ba", "BA: backward application"}}
	}
	for i := range s.sides {
		if err := s.addStates(b, a, i); err != nil {
			return nil, err
		}
	}
	for i := range s.sides {
		s.addEdges(i)
	}
	s.dropIdleAxiom()
	s.titleIfFinite()
	return s.finish()
}

// dropIdleAxiom takes the axiom off a side that builds no sentence, where it
// would stand alone, and puts the side that does first.
func (s *recursiveSketch) dropIdleAxiom() {
	if s.Groups == nil {
		return
	}
	var axioms []string
	for i, side := range s.sides {
		axiom := side.Start
		if side.Rule == word.BA {
			axiom = side.Final
		}
		axioms = append(axioms, s.id(i, axiom))
	}
	idle := func(id string) bool {
		return !slices.ContainsFunc(s.Edges, func(e Edge) bool { return e.From == id || e.To == id || e.Calls == id })
	}
	for i, id := range axioms {
		if idle(id) && !idle(axioms[1-i]) && s.sides[i].Start != s.sides[i].Final { // Such a side has the empty word.
			s.Nodes = slices.DeleteFunc(s.Nodes, func(n Node) bool { return n.ID == id })
			if i == 0 {
				slices.Reverse(s.Groups)
			}
		}
	}
}

func (s *recursiveSketch) id(side int, q recursive.State) string {
	if s.Groups == nil {
		return fmt.Sprintf("s%d", q)
	}
	return fmt.Sprintf("%s-s%d", s.Groups[side].ID, q)
}

func (s *recursiveSketch) addStates(b *budget.Budget, a *recursive.Automaton, i int) error {
	side := s.sides[i]
	for _, q := range side.States {
		n := Node{
			ID: s.id(i, q), State: int(q), Name: a.Name(q), Start: q == side.Start, Final: q == side.Final,
			Shortest: s.spellShortest(a.Shortest(budget.New(spellingWork, nil), q)),
		}
		if s.Groups != nil {
			n.Group = s.Groups[i].ID
		}
		s.addNode(n)
		s.labels[q] = s.Nodes[len(s.Nodes)-1].Label
	}
	s.defines[i] = make([]bool, a.Len())
	for _, e := range side.Edges {
		owner := e.From
		if side.Rule == word.BA {
			owner = e.To
		}
		s.defines[i][owner] = s.defines[i][owner] || !side.IsHandOver(e)
	}
	return b.Spend(len(side.Edges))
}

func (s *recursiveSketch) addEdges(i int) {
	side, other := s.sides[i], len(s.sides)-1-i
	for _, e := range side.Edges {
		from, to := s.id(i, e.From), s.id(i, e.To)
		switch {
		case !e.IsCall():
			s.addWord(from, e.Symbol, to)
		case other != i && side.IsHandOver(e) && s.sides[other].Has(e.Call):
			label := fmt.Sprintf("[%s] in %s", s.labels[e.Call], s.sides[other].Rule)
			s.addEdge(Edge{Kind: Handover, From: from, To: to, Label: label, Calls: s.id(other, e.Call)})
		default:
			// Point at the copy of the state where its strings can be read off.
			home := i
			if !side.Has(e.Call) || !s.defines[i][e.Call] && s.defines[other][e.Call] {
				home = other
			}
			label := "[" + s.labels[e.Call] + "]"
			if home != i {
				label += " in " + s.sides[home].Rule.String()
			}
			s.addEdge(Edge{Kind: Call, From: from, To: to, Label: label, Calls: s.id(home, e.Call)})
		}
	}
}
