package pattern

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/gramfold/gramfold/core/model/mcfg"
	"github.com/gramfold/gramfold/core/word"
)

// maxRules bounds a grammar that is small enough to be of use in place of its pattern.
const maxRules = 1000

// A builder collects a grammar, whose start is nonterminal 0.
type builder struct {
	*Pattern
	nonterminals []mcfg.Nonterminal
	rules        []mcfg.Rule
}

func (p *Pattern) buildGrammar() *mcfg.Grammar {
	b := &builder{Pattern: p}
	build := b.inOrder
	if p.spec.AnyOrder {
		build = b.inAnyOrder
	}
	if !build() || p.least() > p.shortest && !b.dropEmptyWord() || len(b.rules) > maxRules {
		return nil
	}
	slices.SortStableFunc(b.rules, func(x, y mcfg.Rule) int { return int(x.Left - y.Left) })
	g, err := mcfg.New(p.alphabet, b.nonterminals, b.rules, 0)
	if err != nil {
		return nil
	}
	return g
}

// dropEmptyWord takes the empty tuple from each nonterminal, all of which have it, by giving each rule
// a version without each set of its children. It reports false if that makes too many.
func (b *builder) dropEmptyWord() bool {
	var rules []mcfg.Rule
	for _, r := range b.rules {
		if 1<<min(len(r.Children), 30) > maxRules {
			return false
		}
		for kept := range uint(1) << len(r.Children) {
			version := withChildren(r, kept)
			if items, _ := version.Size(); items > 1 || items == 1 && !slices.Contains(version.Children, r.Left) {
				rules = append(rules, version)
			}
		}
	}
	b.rules = rules
	return true
}

// withChildren returns r with only the children whose bits are set.
func withChildren(r mcfg.Rule, kept uint) mcfg.Rule {
	version := mcfg.Rule{Left: r.Left, Parts: make([][]mcfg.Item, len(r.Parts))}
	for i, child := range r.Children {
		if kept>>i&1 == 1 {
			version.Children = append(version.Children, child)
		}
	}
	for k, items := range r.Parts {
		for _, x := range items {
			if x.IsTerminal() {
				version.Parts[k] = append(version.Parts[k], x)
			} else if kept>>x.Child()&1 == 1 {
				version.Parts[k] = append(version.Parts[k], mcfg.Variable(bits.OnesCount(kept&(1<<x.Child()-1)), x.Part()))
			}
		}
	}
	return version
}

// fresh adds a nonterminal that is named like no symbol.
func (b *builder) fresh(dimension int) int32 {
	const letters = "SABCDEFGHIJK"
	for i := 0; ; i++ {
		name := letters[i%len(letters):][:1]
		if i >= len(letters) {
			name += strconv.Itoa(i / len(letters))
		}
		taken := slices.ContainsFunc(b.nonterminals, func(a mcfg.Nonterminal) bool { return a.Name == name })
		if !taken && !b.alphabet.Has(name) {
			b.nonterminals = append(b.nonterminals, mcfg.Nonterminal{Name: name, Dimension: dimension})
			return int32(len(b.nonterminals) - 1)
		}
	}
}

// A part of a growth's nonterminal is one piece, or two with all that lies between them.
type part struct{ first, last int }

// partsOf pairs the pieces of a growth where it can: they must grow towards each other, and what
// they enclose must have no piece elsewhere.
func (p *Pattern) partsOf(g growth) (parts []part) {
	pairs := func(i, j int) bool {
		escapes := func(c piece) bool {
			if c.growth == fixed {
				return false
			}
			all := p.growths[c.growth].pieces
			return all[0] < i || all[len(all)-1] > j
		}
		faces := g.symbols == nil || !p.pieces[i].reversed && p.pieces[j].reversed
		return faces && !slices.ContainsFunc(p.pieces[i+1:j], escapes)
	}
	for rest := g.pieces; len(rest) > 0; {
		last := 0
		if len(rest) > 1 && pairs(rest[0], rest[1]) {
			last = 1
		}
		parts, rest = append(parts, part{rest[0], rest[last]}), rest[last+1:]
	}
	return parts
}

// inOrder gives each growth a nonterminal, so the grammar is context-free if they nest in pairs.
func (b *builder) inOrder() bool {
	size := 0
	for _, g := range b.growths {
		size += len(g.symbols) * max(1, g.most)
		if len(b.partsOf(g)) > mcfg.MaxDimension || size > maxRules {
			return false
		}
	}
	if len(b.pieces) > 0 && b.pieces[0].growth != fixed {
		if g := b.growths[b.pieces[0].growth]; b.partsOf(g)[0].last == len(b.pieces)-1 {
			b.derive(g)
			return true
		}
	}
	start := mcfg.Rule{Left: b.fresh(1)}
	start.Parts = append(start.Parts, b.spell(0, len(b.pieces), &start.Children))
	b.rules = append(b.rules, start)
	return true
}

// spell returns the items for some pieces that hold their growths whole, and adds to a rule's children.
func (b *builder) spell(from, to int, children *[]int32) (items []mcfg.Item) {
	childOf := map[int]int{}
	for i := from; i < to; i++ {
		c := b.pieces[i]
		if c.growth == fixed {
			items = append(items, terminals(c.unit)...)
			continue
		}
		g := b.growths[c.growth]
		if g.pieces[0] == i {
			childOf[c.growth] = len(*children)
			*children = append(*children, b.derive(g))
		}
		parts := b.partsOf(g)
		k := slices.IndexFunc(parts, func(x part) bool { return x.first == i })
		items, i = append(items, mcfg.Variable(childOf[c.growth], k)), parts[k].last
	}
	return items
}

// derive adds the rules of a growth, and returns its nonterminal.
func (b *builder) derive(g growth) int32 {
	parts := b.partsOf(g)
	top := b.fresh(len(parts))
	var core mcfg.Rule // what the parts enclose
	for _, x := range parts {
		core.Parts = append(core.Parts, b.spell(x.first+1, x.last, &core.Children))
	}
	// around adds the rules that put some steps around a right side.
	around := func(left int32, steps int, inner mcfg.Rule) {
		for choice := range max(1, len(g.symbols)) {
			r := mcfg.Rule{Left: left, Children: inner.Children}
			for k, x := range parts {
				r.Parts = append(r.Parts, b.wrap(x, g.symbols[min(choice, len(g.symbols)):], steps, inner.Parts[k]))
			}
			b.rules = append(b.rules, r)
		}
	}
	call := func(a int32) mcfg.Rule {
		r := mcfg.Rule{Children: []int32{a}}
		for k := range parts {
			r.Parts = append(r.Parts, []mcfg.Item{mcfg.Variable(0, k)})
		}
		return r
	}
	switch {
	case g.most == Unbounded:
		around(top, g.least, core)
		around(top, 1, call(top))
	case g.least == 0:
		around(top, g.most, core)
		around(top, 0, core)
	default:
		left := top
		for range g.least - 1 {
			next := b.fresh(len(parts))
			around(left, 1, call(next))
			left = next
		}
		around(left, 1, core)
	}
	return top
}

// wrap puts the steps of a part's pieces around some items. A variable's step is the first of text.
func (b *builder) wrap(x part, text word.Word, steps int, inner []mcfg.Item) []mcfg.Item {
	side := func(i int) (items []mcfg.Item) {
		c := b.pieces[i]
		for k := range steps * c.width() {
			items = append(items, mcfg.Terminal(c.symbol(text, 1, k)))
		}
		return items
	}
	switch {
	case x.first != x.last:
		return slices.Concat(side(x.first), inner, side(x.last))
	case b.pieces[x.first].reversed:
		return slices.Concat(inner, side(x.first))
	}
	return slices.Concat(side(x.first), inner)
}

func terminals(w word.Word) []mcfg.Item {
	items := make([]mcfg.Item, len(w))
	for i, s := range w {
		items[i] = mcfg.Terminal(s)
	}
	return items
}
