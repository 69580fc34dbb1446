// Package judge says how well a model explains a sample, in bits: those that describe
// the model, and those that then describe the examples. Fewer is better (Rissanen's
// minimum description length, 1978). It takes a model of any kind, and prices the
// cheapest form that it can find, so a language costs the same whichever learner found it.
//
// Counter-examples have no price: they only rule models out. The order of the lines
// changes nothing. docs/auto.md gives the code in full.
package judge

import (
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/convert"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/model/regex"
	"github.com/gramfold/gramfold/core/word"
)

// Weight multiplies the bits of the sample. People choose examples that show the
// language, so a line says more than a random draw would.
const Weight = 1.5

// TaughtShare is the part of the sample's bits that counts once counter-examples have refuted what
// the examples alone suggest. Whoever wrote them means the simplest model that they leave, and did
// not choose the examples to show all that it accepts.
const TaughtShare = 0.6

// A Score is the length of a description.
type Score struct {
	Model  float64 // the bits of the model
	Sample float64 // those of the examples, given the model, times [Weight]; +Inf if it rejects one
}

// Bits returns the whole length. It is rounded, so that ties are the same on every machine.
func (s Score) Bits() float64 { return math.Round((s.Model+s.Sample)*1024) / 1024 }

var unfit = Score{Sample: math.Inf(1)}

func cheaper(s, t Score) Score {
	if t.Bits() < s.Bits() {
		return t
	}
	return s
}

// Coded is a language that can describe and count itself, where no grammar would do it justice.
type Coded interface {
	model.Language
	// Outline returns a grammar that shows the model's symbols and loops, and the bits of what else it says.
	Outline() (outline *ebnf.Grammar, more float64)
	// LogMembers returns the base-2 logarithm of the number of members of each length from 0 to longest.
	LogMembers(b *budget.Budget, longest int) ([]float64, error)
}

// A Judge scores models on one sample.
type Judge struct {
	sample *word.Sample
	// words holds the distinct examples that are scored, shortest first. Each stands for scale of them.
	words []word.Word
	scale float64
	// distinct holds them all, and rarest is how often the least frequent was written.
	distinct []word.Word
	rarest   int
	// counts says how often each of them was written, and order lists their places by their hashes.
	counts []int
	order  []int32
	// horizon is the greatest length that an example might have had.
	horizon int
	// share is the part of the sample's bits that counts.
	share float64
}

// A large sample is judged on a part with this many symbols, which settles any difference that matters.
const judgedSymbols = 6000

// New returns the judge of a sample's examples.
func New(sample *word.Sample) *Judge {
	j := &Judge{sample: sample, scale: 1, share: 1, rarest: len(sample.Positive)}
	if sample.Outputs != nil { // Pairs are judged whole, and as they stand.
		return j
	}
	j.distinct, j.counts = word.Tally(sample.Positive)
	for _, n := range j.counts {
		j.rarest = min(j.rarest, n)
	}
	j.order = byHash(j.distinct)
	j.words = firstOf(j.distinct, j.order, judgedSymbols)
	if len(j.words) > 0 {
		longest := len(j.words[len(j.words)-1])
		j.horizon, j.scale = longest+2+min(longest/2, 16), float64(len(j.distinct))/float64(len(j.words))
	}
	return j
}

// Taught returns a judge that counts only [TaughtShare] of the sample's bits.
func (j *Judge) Taught() *Judge {
	taught := *j
	taught.share = TaughtShare
	return &taught
}

// Part returns some of the words, shortest first: at least one, and otherwise no more than have the
// given number of symbols. They are picked by their hashes, so at random and whatever their order.
func Part(words []word.Word, symbols int) []word.Word {
	return firstOf(words, byHash(words), symbols)
}

// byHash returns the places of some words, in the order of their hashes and then of their spelling.
func byHash(words []word.Word) []int32 {
	keys := make([]uint64, len(words))
	for i, w := range words {
		keys[i] = uint64(hashing.Of(w))<<32 | uint64(i)
	}
	slices.Sort(keys)
	order, from := make([]int32, len(words)), 0
	for i, key := range keys {
		order[i] = int32(uint32(key))
		if i+1 < len(keys) && keys[i+1]>>32 == key>>32 {
			continue
		}
		if from < i {
			slices.SortFunc(order[from:i+1], func(x, y int32) int { return word.Compare(words[x], words[y]) })
		}
		from = i + 1
	}
	return order
}

func firstOf(words []word.Word, order []int32, symbols int) (part []word.Word) {
	for _, i := range order {
		symbols -= len(words[i]) + 1
		if symbols < 0 && part != nil {
			break
		}
		part = append(part, words[i])
	}
	slices.SortFunc(part, word.Compare)
	return part
}

// Score returns the score of m in its cheapest known form. It does not look at the counter-examples.
// For pairs, m is a transduction that fits them.
func (j *Judge) Score(b *budget.Budget, m model.Language) (Score, error) {
	if j.sample.Outputs != nil {
		a, err := j.audit(b, m)
		return a.Score, err
	}
	score, err := j.score(b, m)
	if err != nil || m.Alphabet().Len() <= j.sample.Alphabet.Len() {
		return score, err
	}
	form, err := formOf(b, m)
	if form == nil {
		return score, err
	}
	return j.withFavourites(b, form, score)
}

func (j *Judge) score(b *budget.Budget, m model.Language) (Score, error) {
	if c, ok := m.(Coded); ok {
		outline, more := c.Outline()
		counts, err := c.LogMembers(b, j.horizon)
		if err != nil {
			return unfit, err
		}
		return j.uniform(b, m, ModelBits(outline)+more, counts)
	}
	if n, regular, err := convert.Automaton(b, m); err != nil {
		return unfit, err
	} else if regular {
		return j.scoreRegular(b, m, n)
	}
	g, err := cfg.Of(b, m)
	if err != nil {
		return unfit, err
	}
	if g == nil {
		return j.scoreListed(b, m)
	}
	form, err := simplified(b, g)
	if err != nil {
		return unfit, err
	}
	return j.scoreRecursive(b, form)
}

// ScoreForm returns the score of a grammar as it is written, or factored.
func (j *Judge) ScoreForm(b *budget.Budget, g *ebnf.Grammar) (Score, error) {
	score, err := j.scoreForm(b, g)
	if err != nil {
		return score, err
	}
	return j.withFavourites(b, g, score)
}

func (j *Judge) scoreForm(b *budget.Budget, g *ebnf.Grammar) (Score, error) {
	n, regular, err := g.CFG().NFA(b)
	if err != nil {
		return unfit, err
	}
	if !regular {
		return j.scoreRecursive(b, g)
	}
	d, err := n.Minimal(b)
	if err != nil {
		return unfit, err
	}
	sample, err := j.automatonBits(b, d)
	return Score{Model: formBits(g) + j.boundBits(d), Sample: sample}, err
}

// formOf returns the form of an expression or a context-free grammar, and nil for other models.
func formOf(b *budget.Budget, m model.Language) (*ebnf.Grammar, error) {
	if e, ok := m.(*regex.Expression); ok {
		return ebnf.FromExpression(e), nil
	}
	g, err := cfg.Of(b, m)
	if g == nil || len(g.Rules()) > maxFormRules {
		return nil, err
	}
	return simplified(b, g)
}

// maxFormRules bounds a grammar that is rewritten in the hope of a cheaper form.
const maxFormRules = 1600

func simplified(b *budget.Budget, g *cfg.Grammar) (*ebnf.Grammar, error) {
	form, err := ebnf.FromCFG(b, g)
	if err != nil {
		return nil, err
	}
	simple, err := form.Simplified(b)
	if err != nil || formBits(form) < formBits(simple) {
		return form, err
	}
	return simple, nil
}

func formBits(g *ebnf.Grammar) float64 { return min(ModelBits(g), ModelBits(g.Factored())) }

// in returns the judged words over another alphabet.
func (j *Judge) in(alphabet *word.Alphabet) []word.Word {
	mapping, words := j.sample.Alphabet.Mapping(alphabet), make([]word.Word, len(j.words))
	for i, w := range j.words {
		words[i] = w.Map(mapping)
	}
	return words
}
