// Package catalog is the one list of learners.
package catalog

import (
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/counts"
	"github.com/gramfold/gramfold/core/learn/discrete"
	"github.com/gramfold/gramfold/core/learn/distributional"
	"github.com/gramfold/gramfold/core/learn/formats"
	"github.com/gramfold/gramfold/core/learn/grammar"
	"github.com/gramfold/gramfold/core/learn/merging"
	"github.com/gramfold/gramfold/core/learn/probing"
	"github.com/gramfold/gramfold/core/learn/query"
	"github.com/gramfold/gramfold/core/learn/rewriting"
	"github.com/gramfold/gramfold/core/learn/smallest"
	"github.com/gramfold/gramfold/core/learn/unification"
	"github.com/gramfold/gramfold/core/word"
)

// Learners returns every learner, in the order of the menus.
func Learners() []learn.Learner {
	return slices.Concat(
		group("Not sure", Auto),
		group("From strings or sentences", unification.Flat, unification.Categorial, formats.Format, counts.Learner,
			grammar.Learner, distributional.Substitutable, merging.Reversible, merging.Testable, merging.History,
			merging.Alergia),
		group("From examples and counter-examples", tolerant(smallest.Expression), tolerant(smallest.Automaton),
			tolerant(merging.RPNI), tolerant(merging.EDSM)),
		group("From structures", unification.Rigid, unification.BP, discrete.Reversible),
		group("From input and output pairs", doubting(rewriting.Learner, distributional.FST, merging.OSTIA,
			merging.Mealy)...),
		group("From strings and a teacher", probing.Learner, distributional.Regular, distributional.EvenLinear,
			distributional.Congruential, distributional.Dual, distributional.CBFG, distributional.Lattice, distributional.MCFG),
		group("From a teacher alone", query.LStar, query.LSharp),
	)
}

func group(name string, learners ...learn.Learner) []learn.Learner {
	for i := range learners {
		learners[i].Group = name
	}
	return learners
}

// Find returns the learner with the given id, in any letter case.
func Find(id string) (learn.Learner, error) {
	learners := Learners()
	if i := slices.IndexFunc(learners, func(l learn.Learner) bool { return strings.EqualFold(l.ID, id) }); i >= 0 {
		return learners[i], nil
	}
	ids := make([]string, len(learners))
	for i, l := range learners {
		ids[i] = l.ID
	}
	return learn.Learner{}, word.Errorf(0, "there is no learner %q; the learners are %s", id, strings.Join(ids, ", "))
}
