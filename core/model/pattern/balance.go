package pattern

import (
	"slices"

	"github.com/gramfold/gramfold/core/model/mcfg"
	"github.com/gramfold/gramfold/core/word"
)

// maxBlock bounds the symbols of a block, since each of its orders is a rule.
const maxBlock = 6

// A balance is a pattern in any order that ties the counts of two symbols, and no others.
type balance struct {
	block    word.Word // the fewest symbols in their ratio, sorted
	nonEmpty bool      // a member has a block
	free     word.Word // symbols of any count
	surplus  word.Word // copies of one of the two, beyond its share
	open     bool      // the surplus may be larger
	symbol   word.Symbol
}

// asBalance reports false unless the pattern is a balance that has a small grammar. One with a
// surplus needs a block of two symbols, which it may lack.
func (p *Pattern) asBalance() (x balance, ok bool) {
	tied := slices.IndexFunc(p.growths, func(g growth) bool { return len(g.pieces) == 2 })
	if tied < 0 {
		return x, false
	}
	pair := p.growths[tied]
	first, second := p.pieces[pair.pieces[0]].unit, p.pieces[pair.pieces[1]].unit
	x.block, x.nonEmpty = slices.Sorted(slices.Values(slices.Concat(first, second))), pair.least == 1
	var extra word.Word
	for _, c := range p.pieces {
		inBlock := slices.Contains(x.block, c.unit[0])
		switch {
		case c.growth == tied:
		case c.growth == fixed && inBlock:
			x.surplus, extra = append(x.surplus, c.unit...), append(extra, c.unit[0])
		case c.growth == fixed, p.growths[c.growth].weight > 1:
			return x, false
		case inBlock:
			x.surplus = append(x.surplus, slices.Repeat(c.unit, p.growths[c.growth].least)...)
			x.open, extra = true, append(extra, c.unit[0])
		case p.growths[c.growth].least == 0:
			x.free = append(x.free, c.unit[0])
		default:
			return x, false
		}
	}
	if extra == nil {
		return x, pair.least <= 1 && len(x.block) <= maxBlock
	}
	x.symbol = extra[0]
	return x, pair.least == 0 && len(x.block) == 2 && len(slices.Compact(extra)) == 1
}

// inAnyOrder builds the grammar of a balance. A window of a block's length changes its counts by
// at most 1 as it slides, so a balanced string holds a block, in some order, and is balanced without
// it. A surplus is the symbols at which it first reaches 1, 2 and so on, between balanced strings.
func (b *builder) inAnyOrder() bool {
	x, ok := b.asBalance()
	if !ok {
		return false
	}
	start := b.fresh(1)
	even := start
	if x.nonEmpty || x.open || len(x.surplus) > 0 {
		even = b.fresh(1)
	}
	// add adds a rule that has the given nonterminals in turn, with the symbols before the last ones.
	add := func(left int32, symbols word.Word, children ...int32) {
		var items []mcfg.Item
		for i := range children {
			if k := i - len(children) + len(symbols); k >= 0 {
				items = append(items, mcfg.Terminal(symbols[k]))
			}
			items = append(items, mcfg.Variable(i, 0))
		}
		b.rules = append(b.rules, mcfg.Rule{Left: left, Parts: [][]mcfg.Item{items}, Children: children})
	}
	evens := func(n int) []int32 { return slices.Repeat([]int32{even}, n) }
	blocks := even
	if x.nonEmpty {
		blocks = start
		add(even, nil, start)
	}
	add(even, nil)
	for more := true; more; more = permute(x.block) {
		add(blocks, x.block, evens(len(x.block))...)
	}
	for _, s := range x.free {
		add(blocks, word.Word{s}, blocks)
		if x.nonEmpty {
			add(even, word.Word{s}, even)
		}
	}
	if x.open || len(x.surplus) > 0 {
		add(start, x.surplus, evens(len(x.surplus)+1)...)
	}
	if x.open {
		add(start, word.Word{x.symbol}, even, start)
	}
	return true
}
