package smallest

import (
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/model/regex"
)

// A node is an expression of the pool. A [regex.Symbol] has a class of letters in
// left, a bit to each.
type node struct {
	op          regex.Op
	left, right int32
	price       int32 // a cost
	// breadth is the sum of zⁿ over the derivations of each length n, for a small z.
	// It is less for a narrower expression, and for a less ambiguous one.
	breadth float32
}

// A pool holds one expression for each set of infixes that is matched: the paper's
// language cache, with its characteristic sequences.
type pool struct {
	*infixes
	nodes []node
	width int      // of a row, in blocks of 64 bits
	rows  []uint64 // by node: the infixes that it matches
	seen  hashing.Table[uint64, int32]
	open  int32 // the first node of the size that is being built

	product, spare []uint64 // scratch: the columns of a batch, and one row
}

func newPool(x *infixes) *pool {
	width := (len(x.words) + 63) / 64
	return &pool{infixes: x, width: width, product: make([]uint64, 64*width), spare: make([]uint64, width)}
}

func (p *pool) row(n int32) bitset.Set { return p.rows[int(n)*p.width : (int(n)+1)*p.width] }

// add adds an expression that matches the infixes in p.spare, if none does yet. Of
// two of one size the cheaper stays, or else the narrower. Rows are told apart by a hash of 64 bits.
func (p *pool) add(n node) {
	var hash uint64
	for _, block := range p.spare {
		hash = hashing.Mix(hash + block + hashing.Golden)
	}
	if at, found := p.seen.Put(hash); !found {
		*at = int32(len(p.nodes))
		if len(p.nodes) == cap(p.nodes) { // Doubling copies less than append would.
			p.nodes, p.rows = slices.Grow(p.nodes, len(p.nodes)), slices.Grow(p.rows, len(p.rows))
		}
		p.nodes, p.rows = append(p.nodes, n), append(p.rows, p.spare...)
	} else if *at >= p.open && n.beats(p.nodes[*at]) {
		p.nodes[*at] = n
	}
}

func (n node) beats(m node) bool {
	return n.price < m.price || n.price == m.price && n.breadth < 0.9999*m.breadth
}

// addPostfix adds x under an operator, given the infixes in p.spare.
func (p *pool) addPostfix(op regex.Op, x int32, breadth float32) {
	p.add(node{op, x, 0, p.nodes[x].price + int32(postfixBits(op, p.nodes[x].op)), breadth})
}

func (p *pool) addUnion(x, y int32) {
	copy(p.spare, p.row(x))
	bitset.Set(p.spare).Unite(p.row(y))
	m, n := p.nodes[x], p.nodes[y]
	p.add(node{regex.Union, x, y, m.price + n.price + int32(unionBits), m.breadth + n.breadth})
}

func (p *pool) addOptional(x int32) {
	copy(p.spare, p.row(x))
	p.spare[0] |= 1
	p.addPostfix(regex.Optional, x, 1+p.nodes[x].breadth)
}

// A batch holds up to 64 expressions by column, so that one instruction works on all of them.
type batch struct {
	nodes   []int32
	columns []uint64 // by infix: bit i is set if nodes[i] matches it
}

func (b batch) all() uint64 { return math.MaxUint64 >> (64 - len(b.nodes)) }

func (p *pool) batches(nodes []int32) (batches []batch) {
	for some := range slices.Chunk(nodes, 64) {
		columns := make([]uint64, 64*p.width)
		for i, n := range some {
			for j, block := range p.row(n) {
				columns[64*j+i] = block
			}
		}
		transpose(columns)
		batches = append(batches, batch{some, columns})
	}
	return batches
}

// addConcatenations adds x followed by each chosen member of b, or preceded by it.
func (p *pool) addConcatenations(x int32, b batch, chosen uint64, followed bool) (work int) {
	splits := p.before
	if followed {
		splits = p.after
	}
	clear(p.product)
	for infix := range p.row(x).All {
		for _, s := range splits[infix] {
			p.product[s.whole] |= b.columns[s.other]
		}
		work += len(splits[infix])
	}
	transpose(p.product)
	for i := range (bitset.Set{chosen}).All {
		left, right := x, b.nodes[i]
		if !followed {
			left, right = right, left
		}
		p.takeProduct(i)
		m, n := p.nodes[left], p.nodes[right]
		p.add(node{regex.Concat, left, right, m.price + n.price, m.breadth * n.breadth})
	}
	return work/2 + transposeWork*p.width
}

// addLoops adds x⁺ and x* for each x of b.
func (p *pool) addLoops(b batch) (work int) {
	copy(p.product, b.columns)
	for infix, splits := range p.after { // An infix is settled before those that it begins.
		for _, s := range splits {
			p.product[s.whole] |= p.product[infix] & b.columns[s.other]
		}
		work += len(splits)
	}
	transpose(p.product)
	for i, x := range b.nodes {
		star := 1 / max(1-p.nodes[x].breadth, 1e-3)
		p.takeProduct(i)
		if p.spare[0]&1 == 0 {
			p.addPostfix(regex.Plus, x, star-1)
		}
		p.spare[0] |= 1
		p.addPostfix(regex.Star, x, star)
	}
	return work/2 + transposeWork*p.width
}

// takeProduct copies row i of the product, once that is transposed, to p.spare.
func (p *pool) takeProduct(i int) {
	for j := range p.spare {
		p.spare[j] = p.product[64*j+i]
	}
}

// transposeWork is the work of transposing one square.
const transposeWork = 150

// transpose turns each square of 64 by 64 bits about its diagonal, by swapping
// quarters of ever smaller squares.
func transpose(squares []uint64) {
	for ; len(squares) > 0; squares = squares[64:] {
		square := (*[64]uint64)(squares)
		for size, low := uint(32), uint64(math.MaxUint32); size > 0; size, low = size/2, low^low<<(size/2) {
			for i := uint(0); i < 64; i = (i + size + 1) &^ size {
				differ := (square[i]>>(size&63) ^ square[(i+size)&63]) & low
				square[i] ^= differ << (size & 63)
				square[(i+size)&63] ^= differ
			}
		}
	}
}
