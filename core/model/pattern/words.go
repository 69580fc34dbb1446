package pattern

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/priority"
	"github.com/gramfold/gramfold/core/word"
)

// shapes calls yield with the steps of the growths, for each way in which they give a length,
// until it returns false. yield must not keep them.
func (p *Pattern) shapes(b *budget.Budget, length int, yield func(steps []int) bool) error {
	steps := make([]int, len(p.growths))
	var from func(i, spare int) bool
	from = func(i, spare int) bool {
		if b.Spend(4) != nil {
			return false
		}
		if i == len(steps) {
			return spare > 0 || yield(steps)
		}
		g := p.growths[i]
		most, least := g.room(spare), g.least
		if i == len(steps)-1 {
			least = most
		}
		for steps[i] = least; steps[i] <= most; steps[i]++ {
			if !from(i+1, spare-(steps[i]-g.least)*g.weight) {
				return false
			}
		}
		return true
	}
	if length >= p.least() {
		from(0, length-p.shortest)
	}
	return b.Err()
}

// A cursor goes in order through the members that have one shape.
type cursor struct {
	*Pattern
	steps []int
	texts []word.Word // of the variables, by growth
	w     word.Word
}

// newCursor returns a cursor whose variables have the symbols that pick chooses by their index.
func (p *Pattern) newCursor(steps []int, pick func(int) int) *cursor {
	c := &cursor{Pattern: p, steps: slices.Clone(steps), texts: make([]word.Word, len(steps))}
	for i, g := range p.growths {
		for g.symbols != nil && len(c.texts[i]) < steps[i] {
			c.texts[i] = append(c.texts[i], g.symbols[pick(len(g.symbols))])
		}
	}
	c.spell()
	if p.spec.AnyOrder {
		slices.Sort(c.w)
	}
	return c
}

func (c *cursor) spell() {
	c.w = make(word.Word, 0, len(c.w))
	for _, x := range c.pieces {
		size, text := x.size(c.steps), word.Word(nil)
		if x.unit == nil {
			text = c.texts[x.growth]
		}
		for k := range size {
			c.w = append(c.w, x.symbol(text, size, k))
		}
	}
}

// next moves to the next member, if there is one. The variables count up like one number, since
// they are in the order of their first copies, and those are plain.
func (c *cursor) next() bool {
	if c.spec.AnyOrder {
		c.w = slices.Clone(c.w)
		return permute(c.w)
	}
	for i, text := range slices.Backward(c.texts) {
		symbols := c.growths[i].symbols
		for k := len(text) - 1; k >= 0; k-- {
			at, _ := slices.BinarySearch(symbols, text[k])
			text[k] = symbols[(at+1)%len(symbols)]
			if at+1 < len(symbols) {
				c.spell()
				return true
			}
		}
	}
	return false
}

// permute puts w in the next order of its symbols, if there is one.
func permute(w word.Word) bool {
	i := len(w) - 2
	for i >= 0 && w[i] >= w[i+1] {
		i--
	}
	if i < 0 {
		return false
	}
	j := len(w) - 1
	for w[j] <= w[i] {
		j--
	}
	w[i], w[j] = w[j], w[i]
	slices.Reverse(w[i+1:])
	return true
}

// Words yields the members of at most maxLength symbols, shortest first.
func (p *Pattern) Words(b *budget.Budget, maxLength int, yield func(word.Word) bool) error {
	if longest := p.longest(); longest != Unbounded {
		maxLength = min(maxLength, longest)
	}
	queue := priority.New(func(x, y *cursor) bool { return slices.Compare(x.w, y.w) < 0 })
	for length := p.shortest; length <= maxLength; length++ {
		work := 64 + 8*length
		err := p.shapes(b, length, func(steps []int) bool {
			queue.Push(p.newCursor(steps, func(int) int { return 0 }))
			return b.Spend(work) == nil
		})
		if err != nil {
			return err
		}
		for last := word.Word(nil); queue.Len() > 0; {
			c := queue.Pop()
			if (last == nil || !slices.Equal(last, c.w)) && !yield(slices.Clone(c.w)) {
				return nil
			}
			last = c.w
			if c.next() {
				queue.Push(c)
			}
			if err := b.Spend(work); err != nil {
				return err
			}
		}
	}
	return nil
}

// Choose returns a member of about n symbols, or a longest one if all are shorter. Where there is
// a choice, pick is given the number of options and returns one's index.
func (p *Pattern) Choose(b *budget.Budget, n int, pick func(int) int) (word.Word, error) {
	steps, open := make([]int, len(p.growths)), []int(nil)
	for i, g := range p.growths {
		steps[i] = g.least
		if g.least != g.most {
			open = append(open, i)
		}
	}
	// Each step makes its growth likelier, so that uneven shapes come as often as even ones.
	for length := p.shortest; length < max(n, p.least()) && len(open) > 0; {
		i := open[pick(len(open))]
		steps[i]++
		length, open = length+p.growths[i].weight, append(open, i)
		if steps[i] == p.growths[i].most {
			open = slices.DeleteFunc(open, func(j int) bool { return j == i })
		}
	}
	w := p.newCursor(steps, pick).w
	for i := 1; p.spec.AnyOrder && i < len(w); i++ {
		j := pick(i + 1)
		w[i], w[j] = w[j], w[i]
	}
	return w, b.Spend(64 + 8*len(w))
}
