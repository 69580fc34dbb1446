package mcfg

import "github.com/gramfold/gramfold/core/word"

// parities holds which symbols a sentence may have an odd number of, as sets modulo 64. Those of
// any sentence differ from the shortest's by a sum of what single rules change. This refuses most
// of a learner's queries to a target such as wcw, with no parse.
type parities struct {
	shortest uint64
	changes  []uint64 // a basis, in which each lacks the lowest bits of those before it
}

// parities returns those of a trimmed grammar.
func (g *Grammar) parities() (p parities) {
	shortest := make([]uint64, len(g.nonterminals))
	of := func(r Rule) (odd uint64) {
		for _, part := range r.Parts {
			for _, x := range part {
				if x.IsTerminal() {
					odd ^= bit(x)
				}
			}
		}
		for _, child := range r.Children {
			odd ^= shortest[child]
		}
		return odd
	}
	_, best := g.Shortest()
	for _, r := range best {
		shortest[r.Left] = of(r)
	}
	for _, r := range g.rules {
		if change := p.rest(of(r) ^ shortest[r.Left]); change != 0 {
			p.changes = append(p.changes, change)
		}
	}
	p.shortest = shortest[g.start]
	return p
}

// rest returns what the changes cannot make of a set.
func (p parities) rest(odd uint64) uint64 {
	for _, change := range p.changes {
		if odd&change&-change != 0 {
			odd ^= change
		}
	}
	return odd
}

// allow reports whether w may be a sentence.
func (p parities) allow(w word.Word) bool {
	odd := p.shortest
	for _, s := range w {
		odd ^= bit(Terminal(s))
	}
	return p.rest(odd) == 0
}
