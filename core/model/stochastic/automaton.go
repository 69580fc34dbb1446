// Package stochastic holds models that give their strings probabilities.
package stochastic

import (
	"slices"
	"strconv"
	"sync"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// MaxCount is the largest count, below which a float holds every whole number.
const MaxCount = 1 << 53

// An Automaton is a probabilistic deterministic finite automaton. Each arc and each end has
// a weight, and its probability is its share of the weights of its state. The DFA has just
// the arcs and the ends whose weight is above 0.
type Automaton struct {
	*automaton.DFA
	counted bool
	weights [][]float64 // by state, in the order of its arcs
	ends    []float64
	totals  []float64

	smoothed func() *smoothing
}

// New puts weights on d: arc(q, i) on the arc d.Arcs(q)[i], and end(q) on ending in q, whether
// or not q is final. They are counts if counted is set, and otherwise probabilities. An arc of
// weight 0 is left out, and the states keep their numbers.
func New(d *automaton.DFA, counted bool, arc func(q automaton.State, i int) float64,
	end func(q automaton.State) float64,
) *Automaton {
	n := d.Len()
	a := &Automaton{counted: counted, weights: make([][]float64, n), ends: make([]float64, n), totals: make([]float64, n)}
	support, flat := automaton.NewBuilder(d.Alphabet()), make([]float64, 0, d.Transitions())
	support.SetStart(d.Start())
	for q := range automaton.State(n) {
		support.AddState(d.Name(q))
		if a.ends[q] = end(q); a.ends[q] > 0 {
			support.SetFinal(q)
		}
		a.totals[q] = a.ends[q]
		first := len(flat)
		for i, e := range d.Arcs(q) {
			if weight := arc(q, i); weight > 0 {
				support.AddArc(q, e.Symbol, e.To)
				flat, a.totals[q] = append(flat, weight), a.totals[q]+weight
			}
		}
		a.weights[q] = slices.Clip(flat[first:])
	}
	a.DFA, _ = support.NFA().AsDFA()
	a.smoothed = sync.OnceValue(func() *smoothing { return smooth(a) })
	return a
}

// Count returns d with the number of times that the examples take each arc and end in each
// state. An example that d rejects is not counted, and an arc that none takes is left out.
func Count(b *budget.Budget, d *automaton.DFA, examples []word.Example) (*Automaton, error) {
	first := make([]int, d.Len()+1)
	for q := range automaton.State(d.Len()) {
		first[q+1] = first[q] + len(d.Arcs(q))
	}
	arcs, ends := make([]float64, d.Transitions()), make([]float64, d.Len())
	for _, e := range examples {
		if accepted, err := d.Accepts(b, e.Word); err != nil {
			return nil, err
		} else if !accepted {
			continue
		}
		q := d.Start()
		for _, s := range e.Word {
			i, _ := find(d, q, s)
			arcs[first[q]+i]++
			q = d.Arcs(q)[i].To
		}
		ends[q]++
	}
	return New(d, true, func(q automaton.State, i int) float64 { return arcs[first[q]+i] },
		func(q automaton.State) float64 { return ends[q] }), nil
}

// find returns the place among the arcs of q of the one that reads s.
func find(d *automaton.DFA, q automaton.State, s word.Symbol) (int, bool) {
	return slices.BinarySearchFunc(d.Arcs(q), s, func(arc automaton.Arc, s word.Symbol) int { return int(arc.Symbol - s) })
}

// Kind returns [model.PFA].
func (*Automaton) Kind() model.Kind { return model.PFA }

// Heading implements [automaton.Graph].
func (*Automaton) Heading() string { return "Probabilistic automaton" }

// Counted reports whether the weights are counts, and not probabilities.
func (a *Automaton) Counted() bool { return a.counted }

// Weights returns the weights of the arcs of q, in their order. The caller must not change them.
func (a *Automaton) Weights(q automaton.State) []float64 { return a.weights[q] }

// Weight returns the weight of reading s in q, which is 0 if no arc does.
func (a *Automaton) Weight(q automaton.State, s word.Symbol) float64 {
	if i, ok := find(a.DFA, q, s); ok {
		return a.weights[q][i]
	}
	return 0
}

// End returns the weight of ending in q.
func (a *Automaton) End(q automaton.State) float64 { return a.ends[q] }

// Total returns the sum of the weights of the arcs and the end of q.
func (a *Automaton) Total(q automaton.State) float64 { return a.totals[q] }

// Properties implements [model.Model].
func (a *Automaton) Properties(b *budget.Budget) []model.Property {
	properties := a.DFA.Properties(b)
	if !a.counted {
		return properties
	}
	return append(properties, model.Property{Key: "strings counted", Value: strconv.FormatFloat(a.Strings(), 'f', -1, 64)})
}

// LogProbability implements [model.Probabilistic].
func (a *Automaton) LogProbability(b *budget.Budget, w word.Word) (float64, error) {
	if err := b.Spend(4 * (1 + len(w))); err != nil {
		return 0, err
	}
	sum := 0.0
	a.smoothed().walk(w, func(bits float64) { sum -= bits })
	return sum, nil
}

// Surprisals implements [model.Probabilistic].
func (a *Automaton) Surprisals(b *budget.Budget, w word.Word) ([]float64, error) {
	if err := b.Spend(4 * (1 + len(w))); err != nil {
		return nil, err
	}
	all := make([]float64, 0, len(w)+1)
	a.smoothed().walk(w, func(bits float64) { all = append(all, bits) })
	return all, nil
}
