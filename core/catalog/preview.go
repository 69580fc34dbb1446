package catalog

// The preview: a contest of a few milliseconds among the learners that most often win, each in haste.
// Its winner is the first answer. It is held only if someone listens, and has no effect on the result.

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn/judge"
	"github.com/gramfold/gramfold/core/model"
)

const (
	// previewHaste is about 4 ms in wasm. Most searches have their last model by then, and only fail to better it.
	previewHaste = 250_000
	// clearBits is how much better than the model on show a first answer must be. Within that the learners'
	// leads decide, and the contest often returns to the model that it had.
	clearBits = 3
)

// preview reports a first answer, if it finds one that fits. Its error is one that ends the contest.
func (c *contest) preview() error {
	if c.task.Report == nil {
		return nil
	}
	p := &contest{Selection: c.Selection, task: c.task, judge: c.judge, failed: &failures{}}
	p.Plan, p.task.Report, p.task.Haste = nil, nil, previewHaste
	for _, attempt := range c.Plan {
		if attempt.Entry == nil || !attempt.Entry.Preview {
			continue
		}
		attempt.Entry = new(*attempt.Entry)
		attempt.Entry.Work = quickWork
		p.Plan = append(p.Plan, attempt)
		if err := p.enter(len(p.Plan) - 1); err != nil {
			return err
		}
	}
	p.task = c.task
	p.reportFirst(p.ranked())
	c.reported = p.reported
	return nil
}

// hasBrackets reports whether some symbol opens a bracket or a tag.
func (in Input) hasBrackets() bool {
	return slices.ContainsFunc([]string{"(", "[", "{", "<"}, in.Sample.Alphabet.Has)
}

// Stands reports whether a model that is on show should stay there in place of the first answer: it fits
// the sample, and is not clearly worse. Where a second round or the trial may decide, it need only fit.
func (in Input) Stands(b *budget.Budget, shown, first model.Language) bool {
	j := judge.New(in.Sample)
	if fits, _ := j.Fits(b, shown); !fits || len(in.Sample.Negative) > 0 || in.holdsOut() {
		return fits
	}
	old, err := j.Score(b, shown)
	if err != nil {
		return true
	}
	fresh, err := j.Score(b, first)
	return err != nil || old.Bits() <= fresh.Bits()+clearBits
}
