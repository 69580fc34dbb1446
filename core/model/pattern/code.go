package pattern

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/logarithm"
	"github.com/gramfold/gramfold/core/model/ebnf"
)

// The prices, in bits, of what a pattern says beyond its outline. They are set so that it costs about
// what its grammar does: aⁿbⁿ as S → aS?b, and aⁿb²ⁿ as S → aS?bb.
const (
	reuseBits    = 1  // a counter that has counted a run before
	termBits     = 3  // each further term of a sum, and each doubling of a number
	boundBits    = 3  // a counter that is bounded by others
	nonEmptyBits = 1  // the empty word is left out
	copyBits     = 4  // a variable that has stood before
	reversalBits = 1  // a copy that is reversed
	middleBits   = 1  // one symbol between two copies, of their own class
	mapBits      = 3  // a copy that is mapped
	imageBits    = 3  // a symbol's image, or that of a whole class in its order
	newImageBits = 5  // more for an image that is a new symbol
	anyOrderBits = 10 // more than the loop that makes aⁿbⁿ into nested brackets
)

// Outline returns the expression that has a loop for each run and each variable, and the bits of the
// rest: the relations between the counts, and the copies.
func (p *Pattern) Outline() (outline *ebnf.Grammar, more float64) {
	var terms []*ebnf.Term
	var written []*Variable
	counted := make([]bool, len(p.spec.Counters))
	for i, item := range p.spec.Items {
		switch v := item.Variable; {
		case v == nil && item.Times.IsConstant():
			terms = append(terms, ebnf.Literal(slices.Repeat(p.alphabet.Word(item.Unit...), item.Times.Constant)))
		case v == nil:
			terms = append(terms, ebnf.Repeat(ebnf.Literal(p.alphabet.Word(item.Unit...)), 1, ebnf.Unbounded))
			more += item.Times.bits(counted)
		case slices.Contains(written, v):
			more += item.copyBits()
		case p.spec.isMiddle(i):
			written, more = append(written, v), more+middleBits
		default:
			most := v.Most
			if most == Unbounded {
				most = ebnf.Unbounded
			}
			written = append(written, v)
			terms = append(terms, ebnf.Repeat(ebnf.Class(p.alphabet.Word(v.Symbols...)...), v.Least, most))
		}
	}
	for _, c := range p.spec.Counters {
		if !c.Least.IsConstant() {
			c.Least.Constant = max(0, c.Least.Constant-1)
			more += boundBits + c.Least.bits(counted)
		} else if c.Least.Constant > 1 {
			more += termBits * (1 + logarithm.Of(c.Least.Constant-1))
		}
	}
	if p.spec.AnyOrder {
		more += anyOrderBits
	}
	if p.spec.NonEmpty {
		more += nonEmptyBits
	}
	return ebnf.Of(p.alphabet, ebnf.Sequence(terms...)), more
}

// isMiddle reports whether item i is the symbol in the middle of a string of odd length, as in wxwᴿ.
func (s Spec) isMiddle(i int) bool {
	if i == 0 || i == len(s.Items)-1 {
		return false
	}
	v, around := s.Items[i].Variable, s.Items[i-1].Variable
	return v.Most == 1 && around != nil && around == s.Items[i+1].Variable && slices.Equal(v.Symbols, around.Symbols)
}

// bits prices a sum, and marks its counters. A counter alone, in its first run, is free.
func (s Sum) bits(counted []bool) float64 {
	bits := -float64(termBits)
	for i, f := range s.Factors {
		if f == 0 {
			continue
		}
		bits += termBits * (1 + logarithm.Of(f))
		if counted[i] {
			bits += reuseBits
		}
		counted[i] = true
	}
	if s.Constant != 0 {
		bits += termBits * (1 + logarithm.Of(max(s.Constant, -s.Constant)))
	}
	return bits
}

func (item Item) copyBits() float64 {
	bits := float64(copyBits)
	if item.Reversed {
		bits += reversalBits
	}
	if m := item.Map; m != nil {
		bits += mapBits
		if len(m.To) > maxListed && slices.IsSorted(m.From) && slices.IsSorted(m.To) {
			return bits + imageBits
		}
		for _, name := range m.To {
			bits += imageBits
			if !slices.Contains(m.From, name) {
				bits += newImageBits
			}
		}
	}
	return bits
}

// LogMembers returns the base-2 logarithm of the number of members of each length from 0 to longest.
// A member counts once for each way in which it fits the pattern.
func (p *Pattern) LogMembers(b *budget.Budget, longest int) ([]float64, error) {
	counts := slices.Repeat([]float64{logarithm.Zero}, longest+1)
	if p.spec.AnyOrder {
		return counts, p.countOrders(b, counts)
	}
	if p.shortest > longest {
		return counts, nil
	}
	counts[p.shortest] = 0
	for _, g := range p.growths {
		if err := b.Spend(16 * len(counts)); err != nil {
			return nil, err
		}
		step := logarithm.Of(max(1, len(g.symbols)))
		for n := range counts {
			counts[n] += float64(float64(g.least) * step)
		}
		// Going up, a step can follow another; going down, it is taken at most once.
		for k := g.weight; k <= longest && g.most != g.least; k++ {
			n := k
			if g.most != Unbounded {
				n = longest + g.weight - k
			}
			counts[n] = logarithm.Add(counts[n], counts[n-g.weight]+step)
		}
	}
	if p.spec.NonEmpty {
		counts[0] = logarithm.Zero
	}
	return counts, nil
}

// countOrders adds up the multinomial coefficients of the shapes of each length.
func (p *Pattern) countOrders(b *budget.Budget, counts []float64) error {
	factorial, sizes := make([]float64, len(counts)), make([]int, len(p.spec.Items))
	for n := range counts {
		if n > 0 {
			factorial[n] = factorial[n-1] + logarithm.Of(n)
		}
		err := p.shapes(b, n, func(steps []int) bool {
			clear(sizes)
			for _, c := range p.pieces {
				sizes[c.item] += c.size(steps)
			}
			orders := factorial[n]
			for _, size := range sizes {
				orders -= factorial[size]
			}
			counts[n] = logarithm.Add(counts[n], orders)
			return b.Spend(16) == nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
