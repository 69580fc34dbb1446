package draw

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/recursive"
	"github.com/gramfold/gramfold/core/word"
)

// The largest grammar that is drawn in frames, once they are folded. Its layout is
// still quick, but past it a list of rules is easier to read.
const (
	maxFrames      = 30
	maxFramedEdges = 170
	maxFrameHeight = 600     // in points: some 24 edges abreast
	networkWork    = 1 << 22 // some 20,000 rules
)

// drawGrammar draws a model that has no automaton of its own: in frames if it is
// context-free and they can be read, and otherwise as its rules.
func drawGrammar(b *budget.Budget, m model.Model, options Options) (Drawing, error) {
	g, err := cfg.Of(b, m)
	if err != nil {
		return Drawing{}, err
	}
	if _, weighted := m.(model.Probabilistic); g != nil && !weighted { // Frames have no place for weights.
		if d, err := drawFrames(b, g, options); !errors.Is(err, budget.ErrExhausted) || b.Err() != nil {
			return d, err
		}
	}
	if rules, ok := m.(model.RuleSet); ok {
		return plain(Rules(rules))
	}
	if g != nil {
		return plain(Rules(g))
	}
	return Drawing{}, fmt.Errorf("a model of kind %s has no picture", m.Kind())
}

func frameID(frame int) string { return "f" + strconv.Itoa(frame) }

func framedID(frame int, q automaton.State) string { return fmt.Sprintf("%s-s%d", frameID(frame), q) }

func drawFrames(b *budget.Budget, g *cfg.Grammar, options Options) (Drawing, error) {
	n, err := recursive.NewNetwork(b.Within(networkWork), g)
	if err != nil {
		return Drawing{}, err
	}
	if len(n.Frames) > maxFrames {
		return Drawing{}, budget.ErrExhausted
	}
	s := newSketch("Recursive automaton", n.Alphabet, options)
	s.Frames, s.Stacked = true, options.Stacked
	s.symbolText = func(name string) string {
		if slices.ContainsFunc(n.Frames, func(f recursive.Frame) bool { return f.Name == name }) {
			return quoted(name)
		}
		return symbolText(name)
	}
	allowance := 1
	if options.Full { // One who asks for every state expects a larger figure.
		allowance = 3
	}
	prefixes, _ := n.Grammar()
	first, foldings := cfg.Symbol(len(n.Frames)), map[string]*folding{}
	for i, frame := range n.Frames {
		if frame.Len() > MaxNodes {
			return Drawing{}, budget.ErrExhausted
		}
		d := newFolding(frame.NFA, n.Alphabet)
		if !options.Full {
			d.fold()
		}
		s.addFrame(n, i, d, prefixes.From(first))
		if len(s.Edges) > allowance*maxFramedEdges {
			return Drawing{}, budget.ErrExhausted
		}
		first, foldings[frameID(i)] = first+cfg.Symbol(frame.Len()), d
	}
	if len(n.Frames) == 1 {
		s.titleIfFinite()
	}
	f, err := s.finish()
	tall := func(o outline) bool { return o.height > allowance*maxFrameHeight }
	if err != nil || slices.ContainsFunc(f.outlines(), tall) {
		return Drawing{}, budget.ErrExhausted
	}
	return Drawing{Figure: f, Network: n, foldings: foldings}, nil
}

// addFrame names the first state after the frame, and numbers the others through the whole
// figure. In prefixes, the strings that lead to each state are those of the start symbol and on.
func (s *sketch) addFrame(n *recursive.Network, i int, d *folding, prefixes *cfg.Grammar) {
	s.Groups = append(s.Groups, Group{frameID(i), n.Frames[i].Name})
	for _, q := range d.shown() {
		node := Node{
			ID: framedID(i, q), Group: frameID(i), State: int(q), Name: strconv.Itoa(len(s.Nodes) - i), Final: d.IsFinal(q),
			Shortest: s.spellShortest(prefixes.Shortest(budget.New(spellingWork, nil), prefixes.Start()+cfg.Symbol(q))),
		}
		if q != 0 {
			s.addNode(node)
			continue
		}
		node.Name, node.Label, node.Start = n.Frames[i].Name, n.Frames[i].Name, i == 0
		s.Nodes = append(s.Nodes, node)
	}
	s.addFolding(d, func(q automaton.State) string { return framedID(i, q) }, func(symbol word.Symbol) Edge {
		called, _ := n.Called(symbol)
		return Edge{Kind: Call, Label: n.Frames[called].Name, Calls: framedID(called, 0)}
	})
}
