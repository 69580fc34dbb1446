package stochastic

// Inside and prefix probabilities, by a chart that grows a column for each symbol. Empty
// rules, unit cycles and left recursion are sums of series, which are added up within each
// cell, so a grammar needs no normal form. The cost is cubic in the length of the string.

import (
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// negligible is the share of a sum below which a series is cut off.
	negligible = 1e-15
	// emptyWork bounds the iteration for the probabilities of the empty word. Only a grammar that
	// is on the edge of never ending needs more.
	emptyWork = 1 << 24
	// maxItems bounds a chart to about 130 MB.
	maxItems = 1 << 23
)

// A binary grammar has at most two symbols on a right side. They are numbered together:
// nonterminals, then terminals, then the tails of longer rules.
type binary struct {
	pairs [][]pair  // by first symbol
	empty []float64 // the probability that each symbol derives nothing
	// By symbol, the parents that derive just what it does, and those that begin with what it does.
	units, corners [][]item
}

type pair struct {
	parent, first, second int32
	p                     float64
}

// An item is a symbol with a probability.
type item struct {
	symbol int32
	p      float64
}

func (g *Grammar) binarise() *binary {
	size := int32(g.Len() + g.Alphabet().Len())
	number := func(x cfg.Symbol) int32 {
		if x.IsTerminal() {
			return int32(g.Len()) + int32(x.Letter())
		}
		return int32(x)
	}
	const nothing = -1
	var rules []pair
	for a := range cfg.Symbol(g.Len()) {
		for i, rule := range g.RulesOf(a) {
			if g.weights[a][i] == 0 {
				continue
			}
			r, right := pair{int32(a), nothing, nothing, g.weights[a][i] / g.totals[a]}, rule.Right
			for ; len(right) > 2; right, size = right[1:], size+1 {
				rules, r = append(rules, pair{r.parent, number(right[0]), size, r.p}), pair{size, nothing, nothing, 1}
			}
			if len(right) > 0 {
				r.first = number(right[0])
			}
			if len(right) > 1 {
				r.second = number(right[1])
			}
			rules = append(rules, r)
		}
	}
	return indexed(rules, size)
}

// indexed takes rules in which a missing symbol is negative.
func indexed(rules []pair, size int32) *binary {
	n := &binary{make([][]pair, size), emptiness(rules, size), make([][]item, size), make([][]item, size)}
	link := func(links [][]item, child int32, parent item) {
		if parent.p > 0 {
			links[child] = append(links[child], parent)
		}
	}
	for _, r := range rules {
		if r.first < 0 {
			continue
		}
		link(n.corners, r.first, item{r.parent, r.p})
		if r.second < 0 {
			link(n.units, r.first, item{r.parent, r.p})
			continue
		}
		n.pairs[r.first] = append(n.pairs[r.first], r)
		link(n.units, r.first, item{r.parent, r.p * n.empty[r.second]})
		link(n.units, r.second, item{r.parent, r.p * n.empty[r.first]})
		link(n.corners, r.second, item{r.parent, r.p * n.empty[r.first]})
	}
	return n
}

// emptiness returns the least solution of the equations for deriving the empty word.
func emptiness(rules []pair, size int32) []float64 {
	empty, next := make([]float64, size), make([]float64, size)
	for work := 0; work < emptyWork; work += len(rules) + len(empty) {
		clear(next)
		for _, r := range rules {
			for _, x := range [...]int32{r.first, r.second} {
				if x >= 0 {
					r.p = float64(r.p * empty[x])
				}
			}
			next[r.parent] += r.p
		}
		if empty, next = next, empty; slices.Equal(empty, next) {
			break
		}
	}
	return empty
}

// A cell holds the symbols that derive the string from some place to its column.
type cell struct {
	from  int
	items []item
}

// A sum adds up probabilities by symbol, and keeps the order in which the symbols came.
type sum struct {
	of      []float64
	symbols []int32
}

func (s *sum) add(symbol int32, p float64) {
	if s.of[symbol] == 0 && p > 0 {
		s.symbols = append(s.symbols, symbol)
	}
	s.of[symbol] += p
}

// drain appends the sums to items, and empties s.
func (s *sum) drain(items []item) []item {
	for _, symbol := range s.symbols {
		items, s.of[symbol] = append(items, item{symbol, s.of[symbol]}), 0
	}
	s.symbols = s.symbols[:0]
	return items
}

// A chart holds inside probabilities. Each column is divided by the probability of
// its symbol after those before, so that a long string does not underflow.
type chart struct {
	*binary
	b           *budget.Budget
	columns     [][]cell // columns[k] has the cells that end after k symbols
	total, wave sum
	items       int
}

// column returns the cells that end with one more symbol. By units they derive just their
// string, and by corners anything that begins with it.
func (c *chart) column(terminal int32, links [][]item) (cells []cell, err error) {
	pending := make([][]item, len(c.columns)) // by where they start
	pending[len(pending)-1] = []item{{terminal, 1}}
	for k := len(pending) - 1; k >= 0; k-- {
		if err := c.close(pending[k], links); err != nil {
			return nil, err
		}
		if pending[k] = nil; len(c.total.symbols) == 0 {
			continue
		}
		work := 0
		for _, left := range c.columns[k] {
			for _, first := range left.items {
				work += 1 + len(c.pairs[first.symbol])
				for _, r := range c.pairs[first.symbol] {
					if second := c.total.of[r.second]; second > 0 {
						c.wave.add(r.parent, float64(r.p*first.p*second))
					}
				}
			}
			pending[left.from] = c.merged(pending[left.from])
		}
		cells = append(cells, cell{k, c.total.drain(nil)})
		if err := c.b.Spend(4 * work); err != nil {
			return nil, err
		}
	}
	return cells, nil
}

// merged moves the wave into some items, which keep one place for each symbol.
func (c *chart) merged(items []item) []item {
	if len(c.wave.symbols) == 0 {
		return items
	}
	for _, it := range items {
		c.wave.add(it.symbol, it.p)
	}
	return c.wave.drain(items[:0])
}

// close adds to the total some items, and all that links lead to from them.
func (c *chart) close(items []item, links [][]item) error {
	for ; len(items) > 0; items = c.wave.drain(items[:0]) {
		work := 0
		for _, it := range items {
			if c.total.add(it.symbol, it.p); it.p < negligible*c.total.of[it.symbol] {
				continue
			}
			work += 1 + len(links[it.symbol])
			for _, parent := range links[it.symbol] {
				c.wave.add(parent.symbol, float64(parent.p*it.p))
			}
		}
		if err := c.b.Spend(4 * work); err != nil {
			return err
		}
	}
	return nil
}

// whole returns the probability of a symbol in the cell of a column that starts at the beginning.
func whole(cells []cell, symbol int32) float64 {
	if len(cells) > 0 && cells[len(cells)-1].from == 0 {
		for _, it := range cells[len(cells)-1].items {
			if it.symbol == symbol {
				return it.p
			}
		}
	}
	return 0
}

// read returns the probability of a terminal after those before it. If that is 0, the chart stays as it was.
func (c *chart) read(start, terminal int32) (float64, error) {
	prefixes, err := c.column(terminal, c.corners)
	p := whole(prefixes, start)
	if p == 0 {
		return 0, err
	}
	cells, err := c.column(terminal, c.units)
	for _, cell := range cells {
		c.items += 2 + len(cell.items)
		for i := range cell.items {
			cell.items[i].p /= p
		}
	}
	if c.columns = append(c.columns, cells); c.items > maxItems || math.IsNaN(p) || math.IsInf(p, 0) {
		return 0, budget.Exhausted("this string is too long to add up its parses")
	}
	return p, err
}

// Surprisals implements [model.Probabilistic]. A symbol that no member has after those before it
// costs what it would in an automaton with given probabilities, and is passed over.
func (g *Grammar) Surprisals(b *budget.Budget, w word.Word) ([]float64, error) {
	n, start := g.binary(), int32(g.Start())
	if err := b.Spend(len(n.empty)); err != nil {
		return nil, err
	}
	c := chart{binary: n, b: b, columns: [][]cell{nil}}
	c.total.of, c.wave.of = make([]float64, len(n.empty)), make([]float64, len(n.empty))
	each := make([]float64, 0, len(w)+1)
	pay := func(p float64) {
		if p == 0 {
			p = typedEscape / float64(g.Alphabet().Len()+2)
		}
		each = append(each, -math.Log2(p))
	}
	for _, s := range w {
		if s == word.Unknown {
			pay(0)
			continue
		}
		p, err := c.read(start, int32(g.Len())+int32(s))
		if err != nil {
			return nil, err
		}
		pay(p)
	}
	if len(c.columns) == 1 {
		pay(n.empty[start])
	} else {
		pay(whole(c.columns[len(c.columns)-1], start))
	}
	return each, nil
}
