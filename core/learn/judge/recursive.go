package judge

import (
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/ebnf"
)

// maxRecursiveLength bounds the examples on which a grammar is judged, since counting is quadratic in it.
const maxRecursiveLength = 2000

var errTooLong = budget.Exhausted("the examples are too long to judge a grammar on")

// scoreRecursive scores a grammar under which all derivations of a length are equally likely. A class
// is one step of a derivation, and then each of its symbols is. An ambiguous example has each of its parses.
func (j *Judge) scoreRecursive(b *budget.Budget, form *ebnf.Grammar) (Score, error) {
	if j.horizon > maxRecursiveLength {
		return unfit, errTooLong
	}
	sample, finite, err := j.derivationBits(b, form.CFG())
	if err == nil && !finite { // Some word has endless parses, which it has not in normal form.
		var normal *cfg.Grammar
		if normal, err = form.CFG().Chomsky(b); err == nil {
			sample, _, err = j.derivationBits(b, normal)
		}
	}
	if err != nil {
		return unfit, err
	}
	return Score{Model: formBits(form), Sample: sample}, nil
}

func (j *Judge) derivationBits(b *budget.Budget, g *cfg.Grammar) (bits float64, finite bool, err error) {
	isSymbol := func(r cfg.Rule) bool { return len(r.Right) == 1 && r.Right[0].IsTerminal() }
	var weights []float64
	var shapes []cfg.Rule // with one rule for each class
	for a := range cfg.Symbol(g.Len()) {
		rules := g.RulesOf(a)
		others := slices.DeleteFunc(slices.Clone(rules), isSymbol)
		shapes = append(shapes, others...)
		if i := slices.IndexFunc(rules, isSymbol); i >= 0 {
			shapes = append(shapes, rules[i])
		}
		for _, r := range rules {
			weights = append(weights, 0)
			if isSymbol(r) {
				weights[len(weights)-1] = -ChoiceBits(len(rules)-len(others)) / Weight
			}
		}
	}
	members, err := countDerivations(b, g, shapes, j.horizon)
	if members == nil {
		return math.Inf(1), false, err
	}
	own := make([]float64, len(j.words))
	for i, w := range j.in(g.Alphabet()) {
		if own[i], err = g.Inside(b, w, weights); err != nil || math.IsInf(own[i], 0) {
			return math.Inf(1), own[i] < 0, err
		}
	}
	return j.sampleBits(members, own), true, nil
}

// countDerivations returns the logarithm of the number of derivations by the rules, for each length up
// to longest. It returns nil if they are endless.
func countDerivations(b *budget.Budget, g *cfg.Grammar, rules []cfg.Rule, longest int) ([]float64, error) {
	// Counts are held divided by shrink to the power of their length, to stay within a float.
	shrink := 1.0
	for {
		counts, overflow, err := countShrunk(b, g, rules, longest, shrink)
		if overflow == 0 {
			for n := range counts {
				counts[n] = math.Log2(counts[n]) + float64(n)*math.Log2(shrink)
			}
			return counts, err
		}
		shrink *= math.Pow(largestCount, 1/float64(overflow))
	}
}

const largestCount = 1e150

// countShrunk returns the counts, or the length at which one passed largestCount.
func countShrunk(
	b *budget.Budget, g *cfg.Grammar, rules []cfg.Rule, longest int, shrink float64,
) (_ []float64, overflow int, _ error) {
	table := func() []float64 { return make([]float64, longest+1) }
	totals, unit := make([][]float64, g.Len()), table()
	for a := range totals {
		totals[a] = table()
	}
	unit[0] = 1
	prefixes := make([][][]float64, len(rules)) // the counts of each prefix of each rule
	for i, r := range rules {
		prefixes[i] = [][]float64{unit}
		for range r.Right {
			prefixes[i] = append(prefixes[i], table())
		}
	}
	sums := make([]float64, g.Len())
	for n := 0; n <= longest; n++ {
		// Empty and unit rules make counts of one length depend on each other. With no cycle they settle.
		for round, changed := 0, true; changed; round++ {
			if round > g.Len()+1 {
				return nil, 0, nil
			}
			changed = false
			clear(sums)
			for i := len(rules) - 1; i >= 0; i-- {
				r := rules[i]
				if err := b.Spend(4 + len(r.Right)*(1+n/4)); err != nil {
					return nil, 0, err
				}
				for k, x := range r.Right {
					before, sum := prefixes[i][k], 0.0
					switch {
					case x.IsTerminal() && n > 0:
						sum = before[n-1] / shrink
					case x.IsTerminal():
					case k == 0:
						sum = totals[x][n]
					default:
						for m, count := range totals[x][:n+1] {
							sum += float64(before[n-m] * count)
						}
					}
					prefixes[i][k+1][n] = sum
				}
				sums[r.Left] += prefixes[i][len(r.Right)][n]
				if i == 0 || rules[i-1].Left != r.Left {
					changed, totals[r.Left][n] = changed || totals[r.Left][n] != sums[r.Left], sums[r.Left]
				}
			}
		}
		if n > 0 && slices.Max(sums) > largestCount {
			return nil, n, nil
		}
	}
	return totals[g.Start()], 0, nil
}
