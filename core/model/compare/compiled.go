package compare

import (
	"fmt"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/transducer"
	"github.com/gramfold/gramfold/core/word"
)

// A proposer is a model that can tell, without its transducer, where it may differ from another.
type proposer interface {
	// Probes returns inputs that between them use much of the model.
	Probes() []word.Word
	// Equal reports whether the other has the very same parts.
	Equal(other model.Model) bool
}

// transductions compares two models of pairs by their transducers. If one would be too large,
// it tries the inputs that the models propose, and fails unless one of those is a witness.
func transductions(b *budget.Budget, first, second model.Transduction, options Options) (Result, error) {
	// Rules pass over a tag that they do not list, and their transducer does so only if it lists it.
	first = model.Widen(first, second.Alphabet().Listed()).(model.Transduction)
	second = model.Widen(second, first.Alphabet().Listed()).(model.Transduction)
	if p, ok := first.(proposer); ok && p.Equal(second) {
		return Result{Exact: true}, nil
	}
	var y *transducer.Transducer
	x, err := transducer.Equivalent(b, first)
	if err == nil {
		y, err = transducer.Equivalent(b, second)
	}
	switch {
	case err == nil:
		return transducers(b, x, y, options)
	case b.Err() != nil:
		return Result{}, err
	}
	result, failed := probePairs(b, first, second)
	if failed == nil && result.Witness == nil {
		failed = fmt.Errorf("no difference showed, but none is ruled out, since a model is %w", err)
	}
	return result, failed
}

// probePairs returns the shortest of the models' probes on which they differ.
func probePairs(b *budget.Budget, first, second model.Transduction) (result Result, err error) {
	pair, alphabet := [2]model.Transduction{first, second}, first.Alphabet().Union(second.Alphabet())
	for _, m := range pair {
		p, ok := m.(proposer)
		if !ok {
			continue
		}
		for _, w := range p.Probes() {
			if result.Witness != nil && len(w) >= len(result.Witness.Word) {
				continue
			}
			names := m.Alphabet().Spell(w)
			var outputs [2]string
			for i, t := range pair {
				if outputs[i], err = model.OutputOf(b, t, names); err != nil {
					return Result{}, err
				}
			}
			if outputs[0] != outputs[1] {
				witness := &automaton.Witness{Alphabet: alphabet, Word: alphabet.Word(names...), InFirst: outputs[0] != ""}
				result = Result{Witness: witness, Exact: true, Outputs: outputs}
			}
		}
	}
	return result, nil
}
