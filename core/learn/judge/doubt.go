package judge

import (
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// doubtBits is the least gain over a model that says nothing: odds of about thirty to one.
	doubtBits = 5
	// fewExamples is the most that are called few. With more, the fault is not in their number.
	fewExamples = 50
)

// Doubt says whether the first of the ranked candidates is barely better than accepting anything, or than
// listing the examples, and if so which string to ask about. It returns nil if the sample supports it.
func (j *Judge) Doubt(b *budget.Budget, ranked []learn.Candidate) *learn.Doubt {
	if j.sample.Outputs != nil {
		return j.Memorised(b, ranked[0].Model)
	}
	if j.horizon > maxRecursiveLength { // No baseline could be scored in good time.
		return nil
	}
	winner, opening := ranked[0], "The examples are too few: "
	if len(j.distinct) > fewExamples {
		opening = "No clear pattern was found: "
	}
	for _, baseline := range []struct {
		form   *ebnf.Grammar
		alike  func(model.Model) bool
		reason string
	}{
		{j.listing(), func(model.Model) bool {
			return j.hasFewMore(b, winner.Model)
		}, "this is barely more than a list of them."},
		{
			j.anything(b, winner.Model), func(all model.Model) bool { return Alike(b, winner.Model, all) },
			"accepting any string of their symbols would explain them almost as well.",
		},
	} {
		if baseline.form == nil {
			continue
		}
		score, err := j.ScoreForm(b.Within(scoreWork), baseline.form)
		score.Model = ModelBits(baseline.form) // Factoring a list would find a pattern in it.
		rival := learn.Candidate{Model: baseline.form.CFG(), Bits: score.Bits()}
		if err == nil && (winner.Bits > rival.Bits-doubtBits || baseline.alike(rival.Model)) {
			return &learn.Doubt{Reason: opening + baseline.reason, Question: j.question(b, append(slices.Clip(ranked), rival))}
		}
	}
	return nil
}

// listing returns the grammar of the examples alone, unless their repeats say that there are no others.
func (j *Judge) listing() *ebnf.Grammar {
	if j.rarest > 1 && len(j.distinct) > 1 || j.scale > 1 {
		return nil
	}
	lines := make([]*ebnf.Term, len(j.words))
	for i, w := range j.words {
		lines[i] = ebnf.Literal(w)
	}
	return ebnf.Of(j.sample.Alphabet, ebnf.Choice(lines...))
}

// hasFewMore reports whether the examples are few, and m has no longer member and less than twice as many.
func (j *Judge) hasFewMore(b *budget.Budget, m model.Model) bool {
	if len(j.words) > fewExamples {
		return false
	}
	language, _ := m.(model.Language)
	spare, longest := 2*len(j.words), len(j.words[len(j.words)-1])
	err := language.Words(b.Within(witnessWork), 2*j.horizon, func(w word.Word) bool {
		spare--
		if len(w) > longest {
			spare = 0
		}
		return spare > 0
	})
	return err == nil && spare > 0
}

// anything returns the grammar of all strings of the sample's symbols. It returns nil where
// that would say something: of one symbol, or of a named class such as the digits.
func (j *Judge) anything(b *budget.Budget, winner model.Model) *ebnf.Grammar {
	symbols := slices.Concat(j.words...)
	class, least := ebnf.Class(symbols...), min(len(j.words[0]), 1)
	named := slices.ContainsFunc(ebnf.Classes, func(c ebnf.NamedClass) bool { return c.In(winner.Alphabet()) != nil })
	form := ebnf.Of(j.sample.Alphabet, ebnf.Repeat(class, least, ebnf.Unbounded))
	if len(class.Symbols) < 2 || named {
		return nil
	}
	if len(j.sample.Negative) > 0 { // They show that not everything is meant.
		if fits, _ := j.Fits(b, form.CFG()); !fits {
			return nil
		}
	}
	return form
}

// question returns the string on which the candidates are most evenly divided, each weighing by its score.
// If they all agree, it is the first string of the sample's symbols that is not in the sample.
func (j *Judge) question(b *budget.Budget, candidates []learn.Candidate) string {
	var best *automaton.Witness
	least := math.Inf(1)
	for _, rival := range candidates[1:] {
		w, _ := difference(b, rival.Model, candidates[0].Model)
		if w == nil {
			continue
		}
		balance := 0.0
		for _, c := range candidates {
			weight := math.Exp2((candidates[0].Bits - c.Bits) / doubtBits)
			if !accepts(b, c.Model, w) {
				weight = -weight
			}
			balance += weight
		}
		if math.Abs(balance) < least-1e-6 {
			best, least = w, math.Abs(balance)
		}
	}
	if best != nil {
		return best.Alphabet.Format(best.Word)
	}
	return j.unseen(b)
}

func (j *Judge) unseen(b *budget.Budget) (text string) {
	labelled := word.NewIndex(slices.Concat(j.sample.Positive, j.sample.Negative))
	all := ebnf.Of(j.sample.Alphabet, ebnf.Repeat(ebnf.Class(slices.Concat(j.words...)...), 1, ebnf.Unbounded))
	_ = all.CFG().Words(b.Within(witnessWork), j.horizon, func(w word.Word) bool { // With none there is no question.
		for range labelled.Find(w) {
			return true
		}
		text = j.sample.Alphabet.Format(w)
		return false
	})
	return text
}
