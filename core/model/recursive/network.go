package recursive

// A context-free grammar as a recursive transition network (Woods, 1970): each
// nonterminal has a finite automaton, whose arcs read terminals and call nonterminals.

import (
	"strconv"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/word"
)

// A Network has the language of its grammar, and the same parses but for [Helpers].
type Network struct {
	Alphabet *word.Alphabet
	// Frames holds that of the start symbol, and then the others in the grammar's order.
	Frames []Frame
	named  map[string]int
}

// A Frame is the [automaton.NFA.Compact] automaton of a nonterminal's right sides, with
// helpers written out. Past the terminals, its symbols are calls.
type Frame struct {
	Name string
	*automaton.NFA
}

// Called returns the frame that a symbol of an arc calls, or false for a terminal.
func (n *Network) Called(s word.Symbol) (int, bool) {
	return int(s) - n.Alphabet.Len(), int(s) >= n.Alphabet.Len()
}

func (n *Network) call(frame int) word.Symbol { return word.Symbol(n.Alphabet.Len() + frame) }

// NewNetwork returns the network of g. Useless nonterminals have frames like any other.
// Helpers that nest can make a frame exponentially large, which the budget stops.
func NewNetwork(b *budget.Budget, g *cfg.Grammar) (*Network, error) {
	if err := b.Spend(64 * (g.Alphabet().Len() + g.Len() + len(g.Rules()))); err != nil {
		return nil, err
	}
	n, helpers := &Network{Alphabet: g.Alphabet(), named: map[string]int{g.Name(g.Start()): 0}}, HelpersOf(g)
	order := []cfg.Symbol{g.Start()}
	for a := range cfg.Symbol(g.Len()) {
		if a != g.Start() && !helpers[g.Name(a)] {
			n.named[g.Name(a)], order = len(order), append(order, a)
		}
	}
	names := make([]string, n.call(len(order))) // Only their number matters.
	for s := range names {
		names[s] = strconv.Itoa(s)
	}
	symbols := word.NewAlphabet(names...)
	for _, a := range order {
		if err := b.Spend(len(names)); err != nil {
			return nil, err
		}
		d, err := n.frame(b, g, a, symbols)
		if err != nil {
			return nil, err
		}
		n.Frames = append(n.Frames, Frame{g.Name(a), d})
	}
	return n, nil
}

// frame spreads the rules of a between two states. So it does with those of each helper,
// up to a state of their own, on which its left recursion is a loop.
func (n *Network) frame(
	b *budget.Budget, g *cfg.Grammar, a cfg.Symbol, symbols *word.Alphabet,
) (*automaton.NFA, error) {
	type span struct {
		symbol   cfg.Symbol
		from, to automaton.State
	}
	out := automaton.NewBuilder(symbols)
	spans := []span{{a, out.AddState(""), out.AddState("")}}
	out.SetStart(spans[0].from)
	out.SetFinal(spans[0].to)
	for ; len(spans) > 0; spans = spans[1:] {
		s := spans[0]
		for _, r := range g.RulesOf(s.symbol) {
			if err := b.Spend(64 * (1 + len(r.Right))); err != nil {
				return nil, err
			}
			at, right := s.from, r.Right
			if s.symbol != a && len(right) > 0 && right[0] == s.symbol {
				at, right = s.to, right[1:]
			}
			for i, x := range right {
				frame, named := n.named[g.Name(x)]
				to := s.to
				if i+1 < len(right) || !x.IsTerminal() { // The rules of a class are parallel arcs.
					to = out.AddState("")
				}
				switch {
				case x.IsTerminal():
					out.AddArc(at, x.Letter(), to)
				case named:
					out.AddArc(at, n.call(frame), to)
				default:
					spans = append(spans, span{x, at, to})
				}
				at = to
			}
			if at != s.to {
				out.AddArc(at, automaton.Epsilon, s.to)
			}
		}
	}
	return out.NFA().Compact(b)
}

// Grammar returns a grammar with one parse for each run. Its first nonterminals are
// the frames. The rest are helpers: one for each state of each frame in turn, with
// the strings that lead to it.
func (n *Network) Grammar() (*cfg.Grammar, Helpers) {
	out, helpers := cfg.NewBuilder(n.Alphabet), Helpers{}
	for _, f := range n.Frames {
		out.Fresh(f.Name)
	}
	for i, f := range n.Frames {
		states := make([]cfg.Symbol, f.Len())
		for q := range states {
			states[q] = out.Fresh(f.Name)
		}
		out.Add(states[0])
		for q := range automaton.State(f.Len()) {
			if f.IsFinal(q) {
				out.Add(cfg.Symbol(i), states[q])
			}
			for _, arc := range f.Arcs(q) {
				x := cfg.Terminal(arc.Symbol)
				if frame, ok := n.Called(arc.Symbol); ok {
					x = cfg.Symbol(frame)
				}
				out.Add(states[arc.To], states[q], x)
			}
		}
	}
	g := out.Build(0)
	for a := len(n.Frames); a < g.Len(); a++ {
		helpers[g.Name(cfg.Symbol(a))] = true
	}
	return g, helpers
}

// Run returns a run on w that has the given parse, which must show no helper.
// The Side of a move is a frame, and so is the Call of an edge.
func (n *Network) Run(b *budget.Budget, w word.Word, tree model.Tree) ([]Move, error) {
	paths, err := n.paths(b, w, tree)
	if err != nil {
		return nil, err
	}
	moves, open := []Move{{}}, []Move{{}} // open holds the return of each call, above the start
	leave := func(parent int) {
		for open[len(open)-1].Node != parent {
			moves, open = append(moves, open[len(open)-1]), open[:len(open)-1]
		}
	}
	for i, node := range tree {
		if i == 0 || isEmptyWord(node) {
			continue
		}
		leave(node.Parent)
		path, frame := paths[node.Parent], n.named[tree[node.Parent].Label]
		paths[node.Parent] = path[1:]
		edge := Edge{From: State(path[0].State), To: State(path[1].State), Symbol: word.Unknown, Call: None}
		m := Move{Action: Read, Edge: edge, Side: frame, At: Place{frame, edge.To}, Node: i}
		if node.Leaf {
			m.Edge.Symbol = w[node.From]
		} else {
			m.Action, m.Edge.Call = Return, State(n.named[node.Label])
			open = append(open, m)
			m.Action, m.At = Call, Place{Side: int(m.Edge.Call)}
		}
		moves = append(moves, m)
	}
	leave(0)
	return moves, nil
}

// paths returns, for each node that is no leaf, the path of its daughters through its frame.
func (n *Network) paths(b *budget.Budget, w word.Word, tree model.Tree) ([][]model.Move, error) {
	daughters, paths := make([]word.Word, len(tree)), make([][]model.Move, len(tree))
	for _, node := range tree[1:] {
		if !node.Leaf {
			daughters[node.Parent] = append(daughters[node.Parent], n.call(n.named[node.Label]))
		} else if !isEmptyWord(node) {
			daughters[node.Parent] = append(daughters[node.Parent], w[node.From])
		}
	}
	for i, node := range tree {
		if node.Leaf {
			continue
		}
		e, err := n.Frames[n.named[node.Label]].Explain(b, daughters[i], 0)
		if err != nil {
			return nil, err
		}
		if !e.Accepted {
			return nil, errForeignParse
		}
		paths[i] = e.Path
	}
	return paths, nil
}
