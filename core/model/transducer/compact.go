package transducer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// Compact returns a small transducer with the pairs of t, which must be a function with no empty
// moves. It is subsequential if that takes no more states. Unlike [Transducer.Reduce] it tries
// nothing state by state, so it suits a large construction.
func (t *Transducer) Compact(b *budget.Budget) (*Transducer, error) {
	t, err := t.minimiseLabels(b)
	if err != nil || t.subsequential {
		return t, err
	}
	delayed := t.determinise(b, 4*t.Len())
	if delayed == nil {
		return t, b.Err()
	}
	if delayed, err = delayed.minimiseLabels(b); err != nil || delayed.Len() <= t.Len() {
		return delayed, err
	}
	return t, nil
}

// minimiseLabels returns the minimal DFA of t, seen as an automaton whose symbols are
// its labels: each input with its output, and each ending.
func (t *Transducer) minimiseLabels(b *budget.Budget) (*Transducer, error) {
	type label struct {
		in  word.Symbol
		out string
	}
	numbers := map[label]word.Symbol{}
	var labels []Arc
	var names []string
	rows, end := make([][]automaton.Arc, t.Len()), State(t.Len())
	for q := range end {
		arcs := t.Arcs(q)
		if ending, final := t.Ending(q); final {
			arcs = append(slices.Clip(arcs), Arc{automaton.Epsilon, end, ending})
		}
		for _, arc := range arcs {
			key := label{arc.In, arc.Out.Key()}
			if _, seen := numbers[key]; !seen {
				numbers[key], labels = word.Symbol(len(labels)), append(labels, arc)
				names = append(names, fmt.Sprintf("%09d", len(names)))
			}
			rows[q] = append(rows[q], automaton.Arc{Symbol: numbers[key], To: arc.To})
		}
		if err := b.Spend(16 * len(arcs)); err != nil {
			return nil, err
		}
	}
	n := automaton.NewBuilder(word.NewAlphabet(names...))
	for range end + 1 {
		n.AddState("")
	}
	n.SetFinal(end)
	for _, q := range t.domain.Starts() {
		n.SetStart(q)
	}
	for q, row := range rows {
		for _, arc := range row {
			n.AddArc(State(q), arc.Symbol, arc.To)
		}
	}
	d, err := n.NFA().Minimal(b)
	if err != nil {
		return nil, err
	}
	return t.withLabels(d.NFA(), labels), nil
}

// withLabels returns the transducer that an automaton over labels stands for, numbered breadth first.
func (t *Transducer) withLabels(n *automaton.NFA, labels []Arc) *Transducer {
	result := NewBuilder(t.Alphabet(), t.outputs)
	states := NewNumbering[State, State](result)
	for _, q := range n.Starts() {
		result.SetStart(states.Of(q, q))
	}
	for from, q := range states.All {
		for _, arc := range n.Arcs(q) {
			if label := labels[arc.Symbol]; label.In == automaton.Epsilon {
				result.SetFinal(from, label.Out)
			} else {
				result.AddArc(from, label.In, label.Out, states.Of(arc.To, arc.To))
			}
		}
	}
	return result.Transducer()
}

// determinise returns the subsequential transducer that holds back what the runs of t do not yet
// agree on (Mohri 1997). It returns nil past limit states, or if a copy would have to be held back.
func (t *Transducer) determinise(b *budget.Budget, limit int) *Transducer {
	result := NewBuilder(t.Alphabet(), t.outputs)
	states := NewNumbering[string, []Arc](result) // Each run is its state, and what it has yet to write.
	number := func(runs []Arc) State {
		var key word.Word
		for _, run := range runs {
			key = append(append(key, word.Symbol(run.To), word.Symbol(len(run.Out))), run.Out...)
		}
		return states.Of(key.Key(), runs)
	}
	result.SetStart(number([]Arc{{To: t.domain.Starts()[0]}}))
	for from, runs := range states.All {
		if int(from) >= limit || b.Spend(32*len(runs)*t.Alphabet().Len()) != nil {
			return nil
		}
		for _, run := range runs {
			if ending, final := t.Ending(run.To); final {
				result.SetFinal(from, slices.Concat(run.Out, ending))
			}
		}
		for s := range word.Symbol(t.Alphabet().Len()) {
			agreed, next := t.advance(runs, s)
			if slices.ContainsFunc(next, func(run Arc) bool { return slices.Contains(run.Out, t.outputs.Other()) }) {
				return nil
			}
			if len(next) > 0 {
				result.AddArc(from, s, agreed, number(next))
			}
		}
	}
	return result.Transducer()
}

// advance reads a symbol in each run, and takes off the start of the output that all agree on.
func (t *Transducer) advance(runs []Arc, s word.Symbol) (agreed word.Word, next []Arc) {
	for _, run := range runs {
		for _, arc := range t.On(run.To, s) {
			out := slices.Concat(run.Out, arc.Out)
			if next == nil {
				agreed = out
			}
			n := 0
			for n < min(len(agreed), len(out)) && agreed[n] == out[n] {
				n++
			}
			agreed, next = agreed[:n], append(next, Arc{To: arc.To, Out: out})
		}
	}
	for i := range next {
		next[i].Out = next[i].Out[len(agreed):]
	}
	slices.SortFunc(next, func(x, y Arc) int { return cmp.Compare(x.To, y.To) })
	return agreed, slices.CompactFunc(next, func(x, y Arc) bool { return x.To == y.To })
}
