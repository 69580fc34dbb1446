package compare

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/transducer"
	"github.com/gramfold/gramfold/core/word"
)

// transducers compares two sets of pairs: exactly if either is a function. For
// other relations that is undecidable, and inputs are tried in turn.
func transducers(b *budget.Budget, x, y *transducer.Transducer, options Options) (Result, error) {
	inputs := transducer.Inputs(x, y)
	startX, mooreX := x.StartOutput()
	startY, mooreY := y.StartOutput()
	if mooreX && mooreY && !slices.Equal(startX, startY) {
		empty := &automaton.Witness{Alphabet: inputs, Word: word.Word{}, InFirst: true}
		return Result{Witness: empty, Shortest: true, Exact: true, Outputs: [2]string{x.StartText(), y.StartText()}}, nil
	}
	x, y = x.Over(inputs), y.Over(inputs)
	outside, err := automaton.Difference(b, x.Domain(), y.Domain())
	if err != nil {
		return Result{}, err
	}
	w, found, err := transducer.Disagreement(b, x, y)
	switch {
	case err != nil:
		return Result{}, err
	case outside != nil && (!found || len(outside.Word) <= len(w)):
		return onInput(b, x, y, outside.Alphabet, outside.Word)
	case !found:
		return Result{Exact: true}, nil
	}
	result, err := onInput(b, x, y, x.Alphabet(), w)
	if err != nil || result.Witness != nil {
		return result, err
	}
	work, goal := b, options.MaxLength
	if goal <= 0 {
		work, goal = b.Within(defaultWork), defaultLength
	}
	if outside != nil {
		goal = min(goal, len(outside.Word)-1)
	}
	agreed := len(w) - 1
	var failed error
	err = x.Words(work, goal, func(w word.Word) bool {
		agreed = max(agreed, len(w)-1)
		result, failed = onInput(work, x, y, x.Alphabet(), w)
		return failed == nil && result.Witness == nil
	})
	err = cmp.Or(err, failed)
	switch {
	case err != nil && (b.Err() != nil || options.MaxLength > 0):
		return Result{}, fmt.Errorf("the models agree up to length %d, and then: %w", agreed, err)
	case result.Witness != nil:
		return result, nil
	case outside != nil:
		return onInput(b, x, y, outside.Alphabet, outside.Word)
	case err != nil:
		goal = agreed // Only the default limit of work ran out, which bounds the claim.
	}
	return Result{Evidence: Evidence{UpTo: goal}}, nil
}

// onInput compares the outputs of one input.
func onInput(b *budget.Budget, x, y *transducer.Transducer, alphabet *word.Alphabet, w word.Word) (Result, error) {
	inX, inY := w.Map(alphabet.Mapping(x.Alphabet())), w.Map(alphabet.Mapping(y.Alphabet()))
	imageX, errX := x.Image(b, inX)
	imageY, errY := y.Image(b, inY)
	if err := cmp.Or(errX, errY); err != nil {
		return Result{}, err
	}
	output, err := automaton.Difference(b, imageX, imageY)
	if output == nil || err != nil {
		return Result{}, err
	}
	witness := &automaton.Witness{Alphabet: alphabet, Word: w, InFirst: output.InFirst}
	result := Result{Witness: witness, Shortest: true, Exact: true}
	result.Outputs[0], errX = model.Output(b, x, inX)
	result.Outputs[1], errY = model.Output(b, y, inY)
	return result, cmp.Or(errX, errY)
}
