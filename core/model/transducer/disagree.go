package transducer

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// A delay is what one of two runs has written and the other has yet to write.
type delay struct {
	rest   word.Word
	second bool // the second run is ahead
	broken bool // neither output is a prefix of the other
}

func (d delay) equals(e delay) bool {
	return d.broken == e.broken && d.second == e.second && slices.Equal(d.rest, e.rest)
}

// after returns the delay once the runs have written u and v.
func (d delay) after(u, v word.Word) delay {
	switch {
	case d.broken:
		return d
	case d.second:
		v = slices.Concat(d.rest, v)
	case len(d.rest) > 0:
		u = slices.Concat(d.rest, u)
	}
	switch n := min(len(u), len(v)); {
	case !slices.Equal(u[:n], v[:n]):
		return delay{broken: true}
	case len(v) > n:
		return delay{rest: v[n:], second: true}
	default:
		return delay{rest: u[n:]}
	}
}

// maxRunPairs keeps a search within some 300 MB.
const maxRunPairs = 1 << 21

// A runPair is the end of two runs on one input.
type runPair struct {
	states [2]State
	delay  delay
	parent int32
	read   word.Symbol
}

// Ambiguous returns a shortest input that has two outputs, if t is no function.
func (t *Transducer) Ambiguous(b *budget.Budget) (w word.Word, found bool, err error) {
	if t.subsequential {
		return nil, false, nil
	}
	if !t.Copies() {
		return Disagreement(b, t, t)
	}
	closed := t.Over(Inputs(t, t))
	w, found, err = Disagreement(b, closed, closed)
	return w.Map(closed.Alphabet().Mapping(t.Alphabet())), found, err
}

// Disagreement returns a shortest input, over the alphabet of x, on which a run of
// x and a run of y end with different outputs. Symbols are matched by name, so
// transducers that copy must first be put over their [Inputs].
//
// It searches the product breadth first (Béal, Carton, Prieur and Sakarovitch 2003,
// "Squaring transducers"). Any continuation cancels at most one delay, so two
// delays for each pair of states are enough, and the search is polynomial.
func Disagreement(b *budget.Budget, x, y *Transducer) (w word.Word, found bool, err error) {
	outputs := x.outputs.Union(y.outputs)
	inputs, ofX, ofY := x.Alphabet().Mapping(y.Alphabet()), x.outputs.Mapping(outputs), y.outputs.Mapping(outputs)
	var runs []runPair
	kept := map[[2]State]int{} // one more than the first run to the states, or -1 after two
	work := 0
	add := func(parent int, read word.Symbol, a, c Arc) {
		r := runPair{states: [2]State{a.To, c.To}, parent: int32(parent), read: read}
		work += 16
		first := kept[r.states]
		if first < 0 {
			return
		}
		if parent >= 0 {
			r.delay = runs[parent].delay.after(a.Out.Map(ofX), c.Out.Map(ofY))
			work += 16 + len(r.delay.rest)
		}
		if first == 0 {
			runs, kept[r.states] = append(runs, r), len(runs)+1
		} else if !runs[first-1].delay.equals(r.delay) {
			runs, kept[r.states] = append(runs, r), -1
		}
	}
	spend := func() error {
		if len(runs) > maxRunPairs {
			return budget.Exhausted("the transducers are too large to compare")
		}
		spent := work
		work = 0
		return b.Spend(spent + 1)
	}
	for _, p := range x.domain.Starts() {
		for _, q := range y.domain.Starts() {
			add(-1, automaton.Epsilon, Arc{To: p}, Arc{To: q})
		}
		if err := spend(); err != nil {
			return nil, false, err
		}
	}
	// The runs from layer onwards have read equally many symbols.
	for layer := 0; layer < len(runs); {
		for i := layer; i < len(runs); i++ {
			p, q := runs[i].states[0], runs[i].states[1]
			if x.domain.IsFinal(p) && y.domain.IsFinal(q) &&
				!runs[i].delay.after(x.endings[p].Map(ofX), y.endings[q].Map(ofY)).equals(delay{}) {
				return inputOf(runs, i), true, nil
			}
			for _, a := range x.On(p, automaton.Epsilon) {
				add(i, automaton.Epsilon, a, Arc{To: q})
			}
			for _, c := range y.On(q, automaton.Epsilon) {
				add(i, automaton.Epsilon, Arc{To: p}, c)
			}
			if err := spend(); err != nil {
				return nil, false, err
			}
		}
		for end := len(runs); layer < end; layer++ {
			for _, a := range x.Arcs(runs[layer].states[0]) {
				if a.In != automaton.Epsilon {
					for _, c := range y.On(runs[layer].states[1], inputs[a.In]) {
						add(layer, a.In, a, c)
					}
				}
			}
			if err := spend(); err != nil {
				return nil, false, err
			}
		}
	}
	return nil, false, nil
}

func inputOf(runs []runPair, last int) (w word.Word) {
	for i := int32(last); i >= 0; i = runs[i].parent {
		if runs[i].read != automaton.Epsilon {
			w = append(w, runs[i].read)
		}
	}
	slices.Reverse(w)
	return w
}
