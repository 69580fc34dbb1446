package noisy

import (
	"math"

	"github.com/gramfold/gramfold/core/model/automaton"
)

// A cost is a length of description. It is a whole number, so that sums do not depend on the machine.
type cost = int64

const bit cost = 256

func inBits(x float64) cost { return cost(math.Round(x * float64(bit))) }

func toBits(c cost) float64 { return float64(c) / float64(bit) }

func log2(x int) cost { return inBits(math.Log2(float64(x))) }

// stateBits is the price of a state beyond its arcs: its label, and a margin. Without the margin, a search
// of many automata finds one whose extra state fits three wrong labels by chance.
const stateBits = 4 * bit

// size prices an automaton with so many states and arcs. An arc names its target, but for one into each state.
func size(states, arcs int) cost {
	return cost(states)*stateBits + cost(arcs-states+1)*log2(states)
}

// Bits returns the price of an automaton that gets no label wrong, to set against that of a [Fit].
func Bits(d *automaton.DFA) float64 {
	states := d.Len()
	if !d.IsComplete() {
		states++
	}
	return toBits(size(states, states*max(d.Alphabet().Len(), 1)))
}

// entropy is the cost of the labels of a tally, given how many there are of each.
func (d *data) entropy(t tally) cost { return d.xLogX[t.sum()] - d.xLogX[t[0]] - d.xLogX[t[1]] }

// exceptions is the cost of saying which labels are wrong. The expected share of them counts as if
// priorLabels more had been seen, so that a few lines are not explained away as half wrong.
func (s *search) exceptions(wrong int32) cost {
	expected := int32(math.Round(priorLabels * s.options.Share))
	prior := tally{expected, priorLabels - expected}
	c := s.entropy(tally{prior[0] + wrong, prior[1] + s.total.sum() - wrong}) - s.entropy(prior)
	if s.options.Strict {
		c += excessBits * cost(max(0, wrong-max(s.total.share(s.options.Share), s.disputed)))
	}
	return c
}

const (
	priorLabels = 60
	// excessBits is the price of each wrong label past a strict share: more than the states that would fit it.
	excessBits = 64 * bit
)

// A measure prices the labels, given the state in which each string ends.
type measure uint8

const (
	// byErrors gives each state its commoner label, and pays for the others. It is the measure of a result.
	byErrors measure = iota
	// byEntropy gives each state its own odds. It rewards a step that changes no state's commoner label, as
	// most do while the automaton is far from the target, or if one label is rare.
	byEntropy
)

func (s *search) misfit(by measure, ends []tally) (c cost) {
	if by == byErrors {
		return s.exceptions(errorsOf(ends))
	}
	for _, t := range ends {
		c += s.entropy(t)
	}
	return c
}

// clustered reports whether wrong labels are far commoner in some states than in others of the same label.
// Chance makes that worth under a bit a state.
func (s *search) clustered(ends []tally) bool {
	var rejecting, accepting tally
	for _, t := range ends {
		if t.accepts() {
			accepting.add(t)
		} else {
			rejecting.add(t)
		}
	}
	even := s.entropy(rejecting) + s.entropy(accepting)
	return even-s.misfit(byEntropy, ends) > even/20+cost(len(ends)+10)*bit
}

func errorsOf(ends []tally) (wrong int32) {
	for _, t := range ends {
		wrong += t.minority()
	}
	return wrong
}

// worth is what a measure gains, roughly, by one more string with a label that ends among t.
func worth(by measure, t tally, label int) cost {
	switch {
	case by == byEntropy:
		return log2(2*int(t[label])+1) - log2(2*int(t.sum())+2)
	case t[label] >= t[1-label]:
		return bit
	}
	return 0
}
