package grammar

// The estimate leans towards wide grammars, since most gaps in a few typed lines are chance. One kind is seldom chance:
// members of a class that each keep company of their own, as "if" does with "then" and "boys" with "run".

import (
	"math"
	"slices"
)

const (
	// maxAgreeing is the size of the largest class that is parted, in each of its 2ⁿ⁻¹ ways.
	maxAgreeing = 6
	// agreementBits is what a parting must save in the choices of the examples: odds of about 60 to 1.
	agreementBits = 6
	// isolationBits is the same for keeping rules from calling each other, which is one guess and not one of many.
	isolationBits = 3
)

// agreed returns c with each agreement that the examples show beyond doubt.
func (s *search) agreed(c *candidate) *candidate {
	for {
		best := c
		_, bits := s.tightened(c.draft())
		narrow, needed := c.partings, agreementBits
		if s.uniform {
			narrow, needed = c.isolations, isolationBits
		}
		bits -= float64(needed)
		narrow(func(draft *grammar, m move) {
			if g, less := s.tightened(draft); less < bits {
				best, bits = &candidate{grammar: g, parent: c, move: m, whole: c.whole}, less
			}
		})
		if best == c {
			return c
		}
		c = best
	}
}

// tightened returns what the examples need of a draft, and the bits of their choices: +Inf if it lacks one of them.
func (s *search) tightened(g *grammar) (*grammar, float64) {
	for less := g; less != nil; less = s.parser.needed(g) {
		s.spend(draftWork + itemWork*g.size())
		if g = less; s.budget.Err() != nil || !g.tidy() || !s.parser.load(g) || !s.parse(s.examples) {
			return nil, math.Inf(1)
		}
	}
	return g, rounded(s.parser.choiceBits())
}

// partings offers each way to write a rule twice, once for some members of a class and once for the others.
func (g *grammar) partings(offer func(*grammar, move)) {
	for i, r := range g.rules {
		for at, it := range r.body {
			if it.symbol > 0 || !it.plain() || len(r.body) == 1 || g.isPhrase(it.symbol) {
				continue
			}
			members := g.of(it.symbol)
			for set := 1; len(members) <= maxAgreeing && set < 1<<len(members)-1; set++ {
				var sides [2][][]item
				for k, member := range members {
					sides[set>>k&1] = append(sides[set>>k&1], member.body)
				}
				// Each parting comes twice, with its sides changed, so either side may be the one that has pairs.
				for _, pairs := range []bool{false, true} {
					if pairs && !slices.ContainsFunc(r.body, isList) || !pairs && set&1 == 0 {
						continue
					}
					d := g.draft()
					first, second := d.privateBody(g, r.body, at, sides[0], false), d.privateBody(g, r.body, at, sides[1], pairs)
					d.rules = append(slices.Delete(d.rules, i, i+1), rule{r.head, first}, rule{r.head, second})
					offer(d, move{kind: parted, span: sides[0][0], with: sides[1][0]})
				}
			}
		}
	}
}

// privateBody returns a body of the original with the given members at one item, and a copy of each other class, so
// that the examples may narrow it alone. With pairs, a list has just two parts.
func (g *grammar) privateBody(original *grammar, body []item, at int, members [][]item, pairs bool) (private []item) {
	for k, it := range body {
		if k == at {
			it.symbol = g.define(members...)
		} else if it.symbol < 0 && !original.isPhrase(it.symbol) {
			var bodies [][]item
			for _, r := range original.of(it.symbol) {
				bodies = append(bodies, r.body)
			}
			it.symbol = g.define(bodies...)
		}
		if pairs && isList(it) {
			private = append(private, it.pair()...)
		} else {
			private = append(private, it)
		}
	}
	return private
}

// isolations offers the grammar in which no two rules of the start mix, as it is and after each parting.
func (g *grammar) isolations(offer func(*grammar, move)) {
	try := func(draft *grammar, _ move) {
		if draft.tidy() {
			draft.isolate()
			offer(draft, move{kind: isolated, head: start})
		}
	}
	try(g.draft(), move{})
	g.partings(try)
}

// isolate lets each rule of the start call only itself, which makes a union of languages from a mixture.
func (g *grammar) isolate() {
	for i, r := range g.of(start) {
		own := g.define()
		g.rename(i, start, own)
		g.rules[i].head = own
		g.rules = append(g.rules, rule{r.head, sequence(own)})
	}
}
