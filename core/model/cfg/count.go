package cfg

import (
	"math"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/logarithm"
	"github.com/gramfold/gramfold/core/word"
)

// MaxCount is where a finite count of parses stops growing.
const MaxCount = 1e100

// Count returns the number of parses of w, without listing them: exactly up to
// 2⁵³, rounded up to [MaxCount], and +Inf if a parse can go round a cycle.
func (g *Grammar) Count(b *budget.Budget, w word.Word) (float64, error) {
	return g.sumParses(b, w, semiring{
		zero: 0, one: 1, rule: func(int32) float64 { return 1 },
		// The conversion forbids fusing, which differs by machine.
		addProduct: func(sum, x, y float64) float64 { return min(sum+float64(x*y), MaxCount) },
	})
}

// Inside returns the base-2 logarithm of the total weight of the parses of w. That of a parse
// is the product of its rules', whose logarithms are given in the order of [Grammar.Rules].
// It is -Inf if there is no parse, and +Inf if one can go round a cycle.
func (g *Grammar) Inside(b *budget.Budget, w word.Word, weights []float64) (float64, error) {
	return g.sumParses(b, w, semiring{
		zero: math.Inf(-1), one: 0, rule: func(i int32) float64 { return weights[i] },
		addProduct: func(sum, x, y float64) float64 { return logarithm.Add(sum, x+y) },
	})
}

type semiring struct {
	zero, one  float64
	rule       func(index int32) float64
	addProduct func(sum, x, y float64) float64
}

func (g *Grammar) sumParses(b *budget.Budget, w word.Word, ring semiring) (float64, error) {
	c := g.newChart(&forest{width: math.MaxInt})
	if err := c.parse(b, w, g.start); err != nil || !c.accepts(w) {
		return ring.zero, err
	}
	type total struct {
		value      float64
		open, done bool
	}
	totals, root := []total{{value: ring.one, done: true}}, c.calls[0].phrase
	of := func(e int32) *total { // Unfolding adds entries.
		if i := int(e - none); i >= len(totals) {
			totals = append(totals, make([]total, len(c.entries)-none-len(totals))...)
		}
		return &totals[e-none]
	}
	for stack := []int32{root}; len(stack) > 0; {
		e := stack[len(stack)-1]
		if of(e).done {
			pop(&stack)
			continue
		}
		if c.isPredicted(e) {
			*of(e) = total{value: ring.rule(c.rule[c.entries[e].dot]), done: true}
			continue
		}
		of(e).open = true
		sum, height := ring.zero, len(stack)
		for l := c.forest.lists[e].first; l != none; l = c.forest.links[l].next {
			if err := b.Spend(16); err != nil {
				return 0, err
			}
			parts := c.unfold(l)
			for _, part := range [...]int32{parts.item, parts.phrase} {
				switch t := of(part); {
				case t.open:
					return math.Inf(1), nil
				case !t.done:
					stack = append(stack, part)
				}
			}
			if len(stack) == height {
				sum = ring.addProduct(sum, of(parts.item).value, of(parts.phrase).value)
			}
		}
		if len(stack) == height {
			*of(e) = total{value: sum, done: true}
		}
	}
	return of(root).value, nil
}

// isPredicted reports whether e is an item that has passed no symbol.
func (c *chart) isPredicted(e int32) bool {
	p := c.entries[e].dot
	return p != none && c.isFirst(p)
}
