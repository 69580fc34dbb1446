package catalog

import (
	"errors"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/distributional"
	"github.com/gramfold/gramfold/core/learn/merging"
	"github.com/gramfold/gramfold/core/learn/query"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/learn/unification"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/convert"
)

// TeacherOf returns the kind of teacher that a target is, from which auto makes its [Plan].
func TeacherOf(b *budget.Budget, target model.Language) Teacher {
	if _, paired := target.(model.Transduction); paired {
		if _, err := teacher.Knowing(b, target, target.Alphabet()); err != nil {
			return TransducerTarget
		}
		return Machine
	}
	if _, finite := target.(automaton.Acceptor); finite {
		return RegularTarget
	}
	return GrammarTarget
}

// byKind holds the learner for each kind of target that is beyond the context-free learners.
var byKind = map[model.Kind]learn.Learner{
	model.Mealy:   query.LStar,
	model.MCFG:    distributional.MCFG,
	model.Pattern: distributional.MCFG,
	model.CBFG:    distributional.CBFG,
	model.DLG:     distributional.Lattice,
	model.Builtin: distributional.Lattice,
}

// ForTarget returns the textbook learner that finds a target by asking it questions.
func ForTarget(b *budget.Budget, target model.Language) (learn.Learner, error) {
	learner, listed := byKind[target.Kind()]
	switch _, paired := target.(model.Transduction); {
	case paired && !listed:
		return learner, errors.New("the learners of transducers ask no questions: learn from its pairs instead")
	case isRegular(b, target):
		return query.LStar, nil
	case listed:
		return learner, nil
	}
	return distributional.Congruential, nil
}

// PassiveFor returns the learners that may find a target from examples and counter-examples, with no questions.
func PassiveFor(b *budget.Budget, target model.Language) []learn.Learner {
	if isRegular(b, target) {
		return []learn.Learner{merging.RPNI, merging.EDSM}
	}
	return []learn.Learner{distributional.Substitutable, unification.Flat, unification.Categorial}
}

func isRegular(b *budget.Budget, target model.Language) bool {
	_, regular, _ := convert.Automaton(b, target)
	return regular
}
