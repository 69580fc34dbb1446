package automaton

import (
	"errors"
	"slices"
	"strconv"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// minClass is how many parallel arcs are worth keeping together.
	minClass = 4
	// FewStates is as many as are taken in at a glance.
	FewStates = 8
	// compactWork bounds the search for a minimal DFA where another automaton is at hand.
	compactWork = 1 << 21
)

// Compact returns an automaton of the same language to look at. It has no empty move, and
// state 0 is its start. It is the minimal DFA, unless that breaks classes up, as it must to tell
// the keyword from the name in (www\.)?[a-z]+, and so has a third more edges than one that does not.
func (n *NFA) Compact(b *budget.Budget) (*NFA, error) {
	whole, err := n.minimalByClasses(b)
	if err != nil {
		return nil, err
	}
	part := b
	if whole != nil {
		part = b.Within(compactWork)
	}
	d, err := n.Minimal(part)
	switch {
	case whole != nil && errors.Is(err, budget.ErrExhausted):
		return whole, b.Err()
	case err != nil:
		return nil, err
	case whole != nil && d.Len() > FewStates && 4*whole.Edges() <= 3*d.Edges():
		return whole, nil
	}
	return d.NFA(), nil
}

// Edges returns the number of pairs of states that an arc joins.
func (g *graph) Edges() (count int) {
	lastFrom := make([]State, g.Len())
	for q := range State(g.Len()) {
		for _, arc := range g.Arcs(q) {
			if lastFrom[arc.To] != q+1 {
				lastFrom[arc.To], count = q+1, count+1
			}
		}
	}
	return count
}

// minimalByClasses returns the automaton that is minimal and deterministic if each set
// of parallel arcs is one symbol, or nil if no such set is a class.
func (n *NFA) minimalByClasses(b *budget.Budget) (*NFA, error) {
	if err := b.Spend(16 * (n.Len() + n.Transitions())); err != nil {
		return nil, err
	}
	var classes []word.Word
	var names []string // Only their number matters.
	number, out := map[string]word.Symbol{}, NewBuilder(nil)
	for q := range State(n.Len()) {
		out.AddState("")
		for _, arc := range n.On(q, Epsilon) {
			out.AddArc(q, Epsilon, arc.To)
		}
		arcs := slices.Clone(n.reading(q))
		slices.SortStableFunc(arcs, func(x, y Arc) int { return int(x.To - y.To) })
		var class word.Word
		for i, arc := range arcs {
			class = append(class, arc.Symbol)
			if i+1 < len(arcs) && arcs[i+1].To == arc.To {
				continue
			}
			if _, known := number[class.Key()]; !known {
				number[class.Key()] = word.Symbol(len(classes))
				classes, names = append(classes, class), append(names, strconv.Itoa(len(names)))
			}
			out.AddArc(q, number[class.Key()], arc.To)
			class = nil
		}
	}
	if !slices.ContainsFunc(classes, func(class word.Word) bool { return len(class) >= minClass }) {
		return nil, nil
	}
	out.alphabet, out.starts, out.final = word.NewAlphabet(names...), slices.Clone(n.starts), n.final
	d, err := out.NFA().Minimal(b)
	if err != nil {
		return nil, err
	}
	out = NewBuilder(n.alphabet)
	out.starts, out.final = d.starts, d.final
	for q := range State(d.Len()) {
		for _, arc := range d.Arcs(q) {
			if err := b.Spend(8 * len(classes[arc.Symbol])); err != nil {
				return nil, err
			}
			for _, s := range classes[arc.Symbol] {
				out.AddArc(q, s, arc.To)
			}
		}
	}
	return out.NFA(), nil
}
