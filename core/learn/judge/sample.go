package judge

// The code for the examples. Each costs its length, among the lengths that the model has, and then
// its place among the members of that length. So a model gains by what it leaves out, and needs no
// fitted probabilities.

import (
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/logarithm"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// lengthPrior is how many examples the prior on lengths is worth. Past that a length is likely because
// it was seen before, so that no bound on lengths pays merely because there are many examples.
const lengthPrior = 4

// listingBits is the price of a model that has the examples and nothing else, and a share of it that of one
// that has few more. Whoever gives examples means more than those.
const listingBits = 16

// ChoiceBits returns what it costs to say which of n symbols a class has read, with the [Weight] in
// it. That applies to the first two bits alone: people choose the shapes of their examples with
// care, but fill in letters and digits at random.
func ChoiceBits(n int) float64 {
	bits := logarithm.Of(n)
	return bits + (Weight-1)*min(bits, 2)
}

// sampleBits returns the weighted bits of the examples. members holds the logarithm of the model's
// derivations of each length, and own that of each judged word's share of them.
func (j *Judge) sampleBits(members, own []float64) float64 {
	prior := func(n int) float64 { return 1 / float64(n+2) }
	all := 0.0
	for n, count := range members {
		if count > logarithm.Zero {
			all += prior(n)
		}
	}
	bits, seen, alike := 0.0, logarithm.Zero, 0
	for i, w := range j.words {
		if own[i] == logarithm.Zero {
			return math.Inf(1)
		}
		if i > 0 && len(w) != len(j.words[i-1]) {
			alike = 0
		}
		length, place := prior(len(w))/all, members[len(w)]-own[i]
		bits += j.scale*place - math.Log2((lengthPrior*length+float64(alike))/float64(lengthPrior+i))
		seen, alike = logarithm.Add(seen, math.Log2(length)-place), alike+1
	}
	// If even the rarest example came several times, each further round could have shown a new
	// string and did not. That counts against a model that has many more, by up to a bit a line.
	rounds := float64((j.rarest - 1) * len(j.distinct))
	bits += rounds * min(-seen, 1)
	if !j.mayBeFinite() && slices.Max(members[len(j.words[len(j.words)-1])+1:]) == logarithm.Zero {
		bits += listingBits * math.Exp2(seen/2)
	}
	return j.share * Weight * bits
}

// uniform scores a model that makes all its members of one length equally likely.
func (j *Judge) uniform(b *budget.Budget, m model.Language, modelBits float64, members []float64) (Score, error) {
	own := make([]float64, len(j.words))
	for i, w := range j.in(m.Alphabet()) {
		if ok, err := m.Accepts(b, w); !ok || err != nil {
			return unfit, err
		}
		// As in ChoiceBits, the weight is not on what passes two bits a symbol.
		own[i] = max(0, members[len(w)]-2*float64(len(w))) * (1 - 1/Weight)
	}
	return Score{Model: modelBits, Sample: j.sampleBits(members, own)}, nil
}

// scoreListed scores a model that has no context-free form, by listing its rules and its members.
func (j *Judge) scoreListed(b *budget.Budget, m model.Language) (Score, error) {
	counts, members := make([]int, j.horizon+1), make([]float64, j.horizon+1)
	err := m.Words(b, j.horizon, func(w word.Word) bool {
		counts[len(w)]++
		return true
	})
	if err != nil {
		return unfit, err
	}
	for n, count := range counts {
		members[n] = logarithm.Of(count)
	}
	bits := firstUseBits * float64(m.Alphabet().Len())
	if rules, ok := m.(model.RuleSet); ok {
		each := itemBits + logarithm.Of(m.Alphabet().Len()+rules.NumRules())
		rules.ListRules(func(string, bool) string { return "t" }, func(left, right string) {
			bits += alternativeBits + each*float64(word.CountFields(left+" "+right)-1)
		})
	}
	return j.uniform(b, m, bits, members)
}
