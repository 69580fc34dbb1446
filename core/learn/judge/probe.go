package judge

// Transductions are told apart by running them, on inputs like those of the sample. The shortest input on which two
// differ is seldom one that a person could answer, and the transducer of many rules is too large to search.

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// fewSymbols is the most in an alphabet that was made up, such as 0 and 1. Any string of those is an input.
	fewSymbols = 4
	// shortProbes is how many such strings are tried, and crossedSymbols bounds the examples that are crossed.
	shortProbes    = 256
	crossedSymbols = 120
)

// probes returns inputs to try, the most natural first: the short strings of a made-up alphabet, and then
// the start of one example with the end of another.
func (j *Judge) probes() []word.Word {
	var probes, inputs []word.Word
	if n := j.sample.Alphabet.Len(); 0 < n && n <= fewSymbols {
		probes = []word.Word{{}}
		for i := 0; len(probes) < shortProbes; i++ {
			for s := range word.Symbol(n) {
				probes = append(probes, append(slices.Clone(probes[i]), s))
			}
		}
		probes = probes[1:]
	}
	for _, e := range word.Sorted(j.sample.Positive) {
		inputs = append(inputs, e.Word)
	}
	inputs = Part(inputs, crossedSymbols)
	for _, u := range inputs {
		for _, v := range inputs {
			probes = append(probes, slices.Concat(u[:(len(u)+1)/2], v[len(v)/2:]))
		}
	}
	return probes
}

// A Contrast is how one transduction stands to another, on the inputs that were tried.
type Contrast struct {
	// Witness is the first input to which both give an output, and not the same. It is nil if there is none.
	Witness *learn.Witness
	// Narrower is set if some input before that has an output from the second alone.
	Narrower bool
}

// Contrast runs two transductions on inputs like the sample's. The error is that of the budget.
func (j *Judge) Contrast(b *budget.Budget, x, y model.Model) (c Contrast, err error) {
	var models [2]model.Transduction
	var mappings [2][]word.Symbol
	for i, m := range []model.Model{x, y} {
		models[i], _ = m.(model.Transduction)
		mappings[i] = j.sample.Alphabet.Mapping(m.Alphabet())
	}
	for _, w := range j.probes() {
		var outputs [2][]string
		var defined [2]bool
		for i, t := range models {
			found, err := t.Translate(b, w.Map(mappings[i]), 1)
			if err != nil {
				return c, err
			}
			if defined[i] = len(found) > 0; defined[i] {
				outputs[i] = t.Outputs().Spell(found[0])
			}
		}
		c.Narrower = c.Narrower || defined[1] && !defined[0]
		if defined[0] && defined[1] && !slices.Equal(outputs[0], outputs[1]) {
			written := j.sample.Outputs.Union(word.NewAlphabet(slices.Concat(outputs[0], outputs[1])...))
			c.Witness = &learn.Witness{
				Text: j.sample.Alphabet.Format(w), Accepted: true,
				Output: written.Format(written.Word(outputs[0]...)), Instead: written.Format(written.Word(outputs[1]...)),
			}
			break
		}
	}
	return c, nil
}

// Serves reports whether m may stand for the best model: it has the same language or, for pairs, the same outputs.
// Where the pairs show that symbols are copied, and are not of a made-up alphabet, it must copy new ones as well.
func (j *Judge) Serves(b *budget.Budget, m, best model.Model) bool {
	if j.sample.Outputs == nil {
		return Alike(b, m, best)
	}
	inputs, outputs := j.sample.Alphabet, j.sample.Outputs
	copying := inputs.Len() > fewSymbols && slices.ContainsFunc(inputs.Names(), outputs.Has)
	if copying && best.Alphabet().IsOpen() && !m.Alphabet().IsOpen() {
		return false
	}
	c, err := j.Contrast(b, m, best)
	return err == nil && c == Contrast{}
}

// DistinguishPairs is [Distinguish] for transductions. One that only memorises is no runner-up.
func (j *Judge) DistinguishPairs(b *budget.Budget, ranked []learn.Candidate) []learn.Candidate {
	kept := ranked[:1:1]
	for _, rival := range ranked[1:] {
		if len(kept) > maxRunnersUp || j.Memorised(b, rival.Model) != nil {
			continue
		}
		c, _ := j.Contrast(b, rival.Model, ranked[0].Model) // Out of work, it has no witness.
		asked := func(k learn.Candidate) bool { return k.Witness.Text == c.Witness.Text }
		if rival.Witness = c.Witness; c.Witness != nil && !slices.ContainsFunc(kept[1:], asked) {
			kept = append(kept, rival)
		}
	}
	return kept
}
