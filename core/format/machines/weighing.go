package machines

import (
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/stochastic"
	"github.com/gramfold/gramfold/core/word"
)

// A weighing gathers a probabilistic automaton from a file in any format, and checks it.
type weighing struct {
	states, symbols []string // any that the moves have may be left out
	start           string
	moves           []weightedMove
}

// A weightedMove is a transition or, with no symbol, an end. An end with no weight takes what is left.
type weightedMove struct {
	from, symbol, to string
	weight           *word.Weight
	line             int
}

func (w *weighing) setStart(name string, line int) error {
	if w.start != "" && w.start != name {
		return word.Errorf(line, "a probabilistic automaton has one start state, and this has %s and %s", w.start, name)
	}
	w.start = name
	return nil
}

func (w *weighing) automaton() (*stochastic.Automaton, error) {
	if w.start == "" {
		return nil, word.Errorf(0, `there is no start state: add a line such as "start q0"`)
	}
	counted := !slices.ContainsFunc(w.moves, func(m weightedMove) bool { return m.weight == nil || !m.weight.Whole })
	byLabel, symbols := make(map[[2]string]weightedMove, len(w.moves)), w.symbols
	for _, m := range w.moves {
		if err := m.check(counted, byLabel); err != nil {
			return nil, err
		}
		if byLabel[[2]string{m.from, m.symbol}] = m; m.symbol != "" {
			symbols = append(symbols, m.symbol)
		}
	}
	ends, err := w.ends(counted)
	if err != nil {
		return nil, err
	}
	d := w.dfa(word.NewAlphabet(symbols...))
	a := stochastic.New(d, counted, func(q automaton.State, i int) float64 {
		return byLabel[[2]string{d.Name(q), d.Alphabet().Name(d.Arcs(q)[i].Symbol)}].weight.Value
	}, func(q automaton.State) float64 { return ends[d.Name(q)] })
	if q := a.Endless(); q != automaton.None {
		name := a.Name(q)
		at := slices.IndexFunc(w.moves, func(m weightedMove) bool { return m.from == name || m.to == name })
		return nil, word.Errorf(w.moves[at].line, `a string that gets to %[1]s can never end: `+
			`give that state, or one after it, a line such as "final %[1]s 0.1"`, pfaSyntax.quote(name))
	}
	return a, nil
}

func (m weightedMove) check(counted bool, earlier map[[2]string]weightedMove) error {
	before, repeated := earlier[[2]string{m.from, m.symbol}]
	switch {
	case repeated && m.symbol == "":
		return word.Errorf(m.line, "%s is final on line %d already", m.from, before.line)
	case repeated:
		return word.Errorf(m.line, "%s reads %s on line %d already: a probabilistic automaton is deterministic, "+
			"with one transition for each state and symbol", m.from, word.Quote(m.symbol), before.line)
	case m.weight == nil:
		return nil
	}
	return stochastic.CheckWeight(*m.weight, counted, m.line)
}

// ends returns the weight of ending in each state, and checks that probabilities add up.
func (w *weighing) ends(counted bool) (map[string]float64, error) {
	sums, ends := map[string]float64{}, map[string]float64{}
	for _, m := range w.moves {
		if m.weight != nil {
			sums[m.from] += m.weight.Value
		}
	}
	for _, m := range w.moves {
		switch rest := 1 - sums[m.from]; {
		case m.symbol != "":
		case m.weight != nil:
			ends[m.from] = m.weight.Value
		case rest < 1e-12:
			return nil, word.Errorf(m.line, "the transitions of %s add up to %.6g, which leaves nothing for ending there",
				m.from, sums[m.from])
		default:
			ends[m.from], sums[m.from] = math.Round(rest*1e15)/1e15, 1
		}
	}
	for _, m := range w.moves {
		switch sum := sums[m.from]; {
		case counted || stochastic.AddsUp(sum):
		case sum < 1 && ends[m.from] == 0:
			return nil, word.Errorf(m.line, `the probabilities of %[1]s add up to %.6[2]g, not 1: if strings end there, `+
				`add the line "final %[1]s %.6[3]g"`, pfaSyntax.quote(m.from), sum, 1-sum)
		default:
			return nil, word.Errorf(m.line, "the probabilities of %s add up to %.6g, not 1", m.from, sum)
		}
	}
	return ends, nil
}

func (w *weighing) dfa(alphabet *word.Alphabet) *automaton.DFA {
	b := automaton.NewBuilder(alphabet)
	for _, name := range w.states {
		b.State(name)
	}
	b.SetStart(b.State(w.start))
	for _, m := range w.moves {
		if from := b.State(m.from); m.symbol != "" {
			b.AddArc(from, alphabet.Symbol(m.symbol), b.State(m.to))
		}
	}
	d, _ := b.NFA().AsDFA()
	return d
}

// weighed puts the weights of an assembly on the acceptor that it gave. If that is not deterministic,
// or they are not its counts or probabilities, it gives the acceptor as it is.
func (a *Assembly) weighed(m model.Model, counted bool) model.Model {
	d, ok := m.(*automaton.DFA)
	if !ok || d.Transitions() != len(a.Arcs) || d.Alphabet().IsOpen() {
		return m
	}
	_, symbols := a.inputs.Finish()
	weights := make(map[[2]int32]float64, len(a.Arcs))
	for _, arc := range a.Arcs {
		weights[[2]int32{int32(arc.From), int32(arc.input(symbols))}] = arc.Weight
	}
	p := stochastic.New(d, counted,
		func(q automaton.State, i int) float64 { return weights[[2]int32{int32(q), int32(d.Arcs(q)[i].Symbol)}] },
		func(q automaton.State) float64 { return a.States[q].Weight })
	for q := range automaton.State(d.Len()) {
		if p.IsFinal(q) != d.IsFinal(q) {
			return m
		}
	}
	if p.Transitions() != d.Transitions() || !p.AddsUp() || p.Endless() != automaton.None {
		return m
	}
	return p
}
