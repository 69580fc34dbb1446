package unification

import (
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/internal/hashing"
)

// A score is a cost in 2⁻¹⁶ of a category node. Integers make it the same on
// every machine.
type score int64

const (
	perNode  score = 1 << 16
	infinite score = 1 << 61
)

const (
	// sampleWeight sets the sample's share of the compact score against the
	// grammar's. Much less, and ab, aabb, aaabbb gives a⁺b⁺; much more, and a
	// few sentences are memorised.
	sampleWeight = 3
	// extraSlot is the charge for ambiguity: for each category of a word but its first.
	extraSlot = 1
)

// slotCost is what a word's next category adds to the size of a lexicon beyond
// its nodes, when the word has used slots so far. A word with no slot already
// counts for one node, which its first category replaces.
func slotCost(used int) int64 {
	if used == 0 {
		return -1
	}
	return extraSlot
}

// A scorer scores a hypothesis. The compact score of a grammar is
//
//	size + 3 · Σ log_v N(|w|)
//
// where the sum is over the examples w, v is the size of the vocabulary, and
// N(n) counts the members of the language of at most n symbols. The sum is
// the cost of the sample: the symbols needed to encode it, given the language.
//
// Under the least preference, the score depends only on the first length at which
// the language goes beyond the sample. A longer one is better, and then fewer
// extra members.
//
// N counts the sample in, since a solution has to derive it. Then no extension
// of a hypothesis scores less than the hypothesis, and that bounds the search.
type scorer struct {
	census   census
	least    bool
	natural  bool
	limit    int                         // the most members that are listed
	examples []int                       // by length: the distinct positive examples
	upTo     []int                       // and their running total
	members  hashing.Table[uint64, bool] // by fingerprint: true for an example, false for a counter-example
	weight   float64                     // the score of one example's bit
	baseCost score                       // the cost if the language is just the sample; it is subtracted
}

// An evaluation is what a scorer found out about a hypothesis.
type evaluation struct {
	sampleCost score // infinite if it derives a counter-example
	listed     int   // the length up to which its members were listed
	covered    int   // the examples among those
}

func newScorer(p *problem) *scorer {
	s := &scorer{least: p.least, natural: p.natural}
	s.census.byStructure = !slices.ContainsFunc(p.positive, func(e *example) bool { return e.Shape == nil })
	s.census.horizon = min(maxHorizon, p.longest())
	if p.least {
		s.census.horizon = min(maxHorizon, 2*s.census.horizon+2)
	}
	s.examples, s.upTo = make([]int, s.census.horizon+1), make([]int, s.census.horizon+1)
	for i, examples := range [][]*example{p.positive, p.negative} {
		for _, e := range examples {
			if s.census.byStructure && e.Shape == nil {
				continue
			}
			// Unless its structure is free, a fingerprint does not decide an example.
			e.listable = len(e.Word) <= s.census.horizon && (s.census.byStructure || !e.Structured())
			if i == 1 && !e.listable {
				continue
			}
			positive, found := s.members.Put(s.census.fingerprint(*e.Example))
			if !found {
				*positive = i == 0
				s.examples[min(len(e.Word), s.census.horizon)] += 1 - i
			}
		}
	}
	for n := 1; n <= s.census.horizon; n++ {
		s.upTo[n] = s.upTo[n-1] + s.examples[n]
	}
	s.limit = 256 + 4*s.upTo[s.census.horizon]
	s.weight = sampleWeight / log2(float64(max(2, p.vocabulary)))
	if p.natural {
		n := float64(len(p.positive))
		s.weight *= naturalWeight / sampleWeight * min(1, math.Sqrt(fewSentences/n), mostSentences/n)
	}
	s.baseCost = s.cost(1, 0)
	return s
}

// cost returns the cost of the examples of length from and longer, if the
// language has extra members besides them, all shorter than that.
func (s *scorer) cost(from int, extra float64) (sampleCost score) {
	for n := from; n <= s.census.horizon; n++ {
		sampleCost += s.costAt(n, extra)
	}
	return sampleCost
}

func (s *scorer) costAt(n int, extra float64) score {
	if s.examples[n] == 0 {
		return 0
	}
	s.census.work += 4
	return score(float64(s.weight*float64(s.examples[n])) * float64(log2(float64(s.upTo[n])+extra)*float64(perNode)))
}

// evaluate returns the sample cost of h. Once that is known to pass ceiling, it returns
// a lower bound that does.
func (s *scorer) evaluate(h *hypothesis, ceiling score) (v evaluation) {
	s.census.prepare(h)
	var extra float64
	listedCost := -s.baseCost // the cost of the lengths listed so far
	v.listed = s.census.list(s.limit, func(n int, members []uint64) bool {
		covered := v.covered
		for _, member := range members {
			if positive, found := s.members.Get(member); found && positive {
				v.covered++
			} else if found {
				v.sampleCost = infinite
				return false
			}
		}
		s.census.work += 2 * len(members)
		if beyond := len(members) - (v.covered - covered); beyond > 0 {
			extra += float64(beyond)
			if !s.least {
				v.sampleCost = listedCost + s.cost(n, extra)
			} else if v.sampleCost == 0 {
				v.sampleCost = s.excessCost(n, beyond)
			}
		}
		listedCost += s.costAt(n, extra)
		return v.sampleCost <= ceiling
	})
	switch {
	case v.sampleCost > ceiling || v.sampleCost == infinite || v.listed == s.census.horizon:
	case !s.least:
		for n, count := range s.census.derivations()[v.listed+1:] {
			extra += max(0, count-float64(s.examples[v.listed+1+n]))
			listedCost += s.costAt(v.listed+1+n, extra)
		}
		v.sampleCost = listedCost
	case v.sampleCost == 0:
		v.sampleCost = s.excessCost(v.listed+1, s.limit)
	}
	return v
}

// excessCost is the score, under the least preference, of a language whose first
// extra members have length n. Its unit outweighs any size, which only breaks ties.
func (s *scorer) excessCost(n, extra int) score {
	return (score(s.census.horizon-n)<<16 + score(min(extra, 1<<16-1))) * perNode << 16
}

// bound returns the least score of any grammar that extends a hypothesis.
func (s *scorer) bound(size int64, sampleCost score) score {
	if s.least || sampleCost >= infinite {
		return sampleCost
	}
	return score(size)*perNode + sampleCost
}

// total returns the score of a grammar.
func (s *scorer) total(h *hypothesis, sampleCost score) score {
	if s.natural {
		sampleCost += naturalPenalty(h)
	}
	return s.bound(h.size, sampleCost)
}

// log2 is a rising approximation, good to 10⁻⁴, from operations that round the
// same way everywhere. math.Log2 does not.
func log2(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	z := (2*fraction - 1) / (2*fraction + 1)
	square := float64(z * z)
	series := 1 + float64(square*(1.0/3+float64(square*(1.0/5+float64(square*(1.0/7))))))
	return float64(exponent-1) + float64(2*math.Log2E*float64(z*series))
}
