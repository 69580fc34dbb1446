package smallest

// The searches' own estimate of a model's worth, which decides what the judge is shown.
//
// Among millions of models some always fit a few strings by chance, so the prices say
// what people write. They were fitted to textbook exercises:
// coincidences come with options, alternatives, missing arcs and scattered final
// states far more often than meant languages do.

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gramfold/gramfold/core/model/regex"
)

// A cost is a number of bits in fixed point, so that ties fall alike on every machine.
type cost int64

const bit cost = 1 << 10

// The prices of the parts of an expression.
const (
	letterBits   = 2 * bit // before saying which
	anyBits      = 9 * bit / 2
	starBits     = 3 * bit
	plusBits     = 4 * bit
	optionalBits = 9 * bit
	groupBits    = 2 * bit
	unionBits    = 13 * bit / 2
)

// The prices of the parts of a DFA.
const (
	stateBits   = 4 * bit
	entryBits   = 4 * bit / 3 // a letter that leads into a state, from however many; before saying which
	partialBits = 3 * bit     // a state that lacks an arc
	returnBits  = 9 * bit / 2 // a letter that leads back to the start, and does not loop there
	finalBits   = 5 * bit     // each final state or each other one, unless there is one or all are
)

// overriding is the price of a unit of size when only the smallest model is wanted. No sample costs as much.
const overriding = 1 << 24 * bit

var logarithms = func() (table [256]cost) {
	for i := range table {
		table[i] = cost(math.Round(float64(bit) * math.Log2(1+float64(i)/256)))
	}
	return table
}()

// log2 returns the logarithm of x > 0, to within a hundredth of a bit.
func log2(x float64) cost {
	parts := math.Float64bits(x)
	return (cost(parts>>52)-1023)*bit + logarithms[parts>>44&255]
}

func (p *problem) weighted(c cost) cost { return cost(float64(c) * p.weight) }

// lengthBits is the cost of the examples' lengths, among those that a language has
// or must come to have. The empty word is free, since it is settled last.
func (p *problem) lengthBits(members []float64) (c cost) {
	var total float64
	for n, count := range members {
		if n < len(p.lengths) && p.lengths[n] > 0 {
			c += cost(p.lengths[n]) * log2(float64(n+2))
		} else if count == 0 || n == 0 {
			continue
		}
		total += 1 / float64(n+2)
	}
	return c + cost(len(p.examples))*log2(total)
}

// choiceBits is the cost of an example of length n among the members of that length.
func (p *problem) choiceBits(members []float64, n int) cost {
	return log2(max(members[n], float64(p.lengths[n]), 1))
}

// sampleBits estimates the judge's term for the sample, from the number of members of each length.
// It is a lower bound for any language that has those members and the examples.
func (p *problem) sampleBits(members []float64) cost {
	c, all := p.lengthBits(members), 0.0
	for n, weight := range p.lengths {
		c += cost(weight) * p.choiceBits(members, n)
	}
	for _, count := range members {
		all += count
	}
	unseen := log2(min(max(all/float64(len(p.examples)), 1), 2))
	return p.weighted(c + cost(p.repeats)*unseen)
}

// classBits is the price of a class of letters, a bit to each.
func (p *problem) classBits(class int32) cost {
	n := bits.OnesCount32(uint32(class))
	if n > 1 && n == len(p.symbols) {
		return anyBits
	}
	return cost(n) * (letterBits + log2(float64(len(p.symbols)+1)))
}

func postfixBits(op, operand regex.Op) cost {
	c := [...]cost{regex.Star: starBits, regex.Plus: plusBits, regex.Optional: optionalBits}[op]
	if operand != regex.Symbol {
		c += groupBits
	}
	return c
}

// tableBits returns the price of a DFA, and the part of it that no further arc can lower.
func (p *problem) tableBits(t *table) (price, least cost) {
	var entered [maxLetters]uint64 // by letter: the states
	finals, states := 0, len(t.final)
	for q, final := range t.final {
		arcs := t.next[q*t.letters : (q+1)*t.letters]
		for letter, to := range arcs {
			if to != dead {
				entered[letter] |= 1 << to
			}
		}
		if slices.Contains(arcs, dead) {
			price += partialBits
		}
		if final {
			finals++
		}
	}
	least = cost(states-1) * stateBits
	for letter, targets := range entered[:t.letters] {
		least += cost(bits.OnesCount64(targets)) * (entryBits + log2(float64(t.letters)))
		if targets&1 != 0 && t.next[letter] != 0 {
			price += returnBits
		}
	}
	if finals > 1 {
		price += cost(min(finals, states-finals)) * finalBits
	}
	return price + least, least
}
