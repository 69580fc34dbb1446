package formats

import (
	"cmp"
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/internal/lexical"
	"github.com/gramfold/gramfold/core/learn/judge"
	"github.com/gramfold/gramfold/core/model/ebnf"
)

// keepWidths narrows a part to the widths or counts that it was seen with.
func keepWidths(at *part) { at.limits |= shortest | longest }

// freeWidths lets a run of a class have any width.
func freeWidths(at *part) {
	if at.op == slotOp && at.fit.Constants == nil && at.fit.Max > 1 {
		at.fit = at.fit.Opened()
	}
}

// freeCounts lets a list have any length.
func freeCounts(at *part) {
	if at.isList() {
		at.fit.Min, at.fit.Max = min(at.fit.Min, 1), ebnf.Unbounded
	}
}

// withRunnersUp returns the first offer, and what else a person could have meant: the other
// offers, other plans, and the same plan with other widths or without its keywords.
//
// People mean more than they show, so a pattern that only clings closer to the sample often
// has fewer bits. It is not what they meant, and is offered only if it does not displace the first.
func (r *learner) withRunnersUp(offers []offer) []learn.Candidate {
	best := offers[0]
	freeKeywords := func(at *part) {
		if len(at.fit.Constants) > 1 && best.Kinds(at.fit.Constants...) != lexical.Sign {
			at.fit.Constants = nil
		}
	}
	var ranked []learn.Candidate
	for _, o := range offers {
		ranked = append(ranked, o.Candidate)
	}
	terms := []*ebnf.Term{best.term(0, len(best.parts))}
	for _, p := range append([]*pattern{
		best.varied(freeKeywords), best.varied(freeCounts), best.varied(keepWidths), best.varied(freeWidths),
	}, best.rivals[:min(len(best.rivals), 1)]...) {
		term := p.term(0, len(p.parts))
		if slices.ContainsFunc(terms, func(t *ebnf.Term) bool { return ebnf.Equal(t, term) }) {
			continue
		}
		terms = append(terms, term)
		if c, err := r.candidate(p); err == nil && c.Bits >= best.Bits {
			ranked = append(ranked, c)
		}
	}
	ranked = slices.DeleteFunc(ranked, func(c learn.Candidate) bool { return math.IsInf(c.Bits, 1) })
	slices.SortStableFunc(ranked, func(x, y learn.Candidate) int { return cmp.Compare(x.Bits, y.Bits) })
	return judge.Distinguish(r.Budget, ranked)
}
