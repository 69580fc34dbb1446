package distributional

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// graceWork, a tenth of a second or two, is what a result so far may take to
	// parse the sample, and again to be tidied. The run's own budget may be over by then.
	graceWork = 1 << 25
	// firstOffer is the work before a result so far is reported. A run that ends sooner feels instant.
	firstOffer = 1 << 26
	// keptHypotheses is how many a stopped run may fall back on.
	keptHypotheses = 3
)

// stops holds what a run needs to give a result at any time: the hypotheses after some of its examples.
type stops struct {
	examples, wrong []example
	literal         bool
	report          func(learn.Progress)
	// kept is the latest hypothesis, last, and earlier ones that each cost at most half of the next.
	kept      []checkpoint
	offered   bool  // the latest has been reported
	nextOffer int64 // the work at which another may be
	// cause is the error of the caller's budget or of the teacher, as against the learner's own limits.
	cause error
}

// A checkpoint is the hypothesis after so many examples and so much work.
type checkpoint struct {
	hypothesis
	read int
	work int64
}

func newStops(task learn.Task) *stops {
	return &stops{literal: task.Settings.Bool("literal"), report: task.Report, nextOffer: firstOffer}
}

func (s *stops) keep(h hypothesis, read int, work int64) {
	if n := len(s.kept); n > 1 && s.kept[n-1].work < 2*s.kept[n-2].work {
		s.kept = s.kept[:n-1]
	} else if n == keptHypotheses {
		s.kept = slices.Delete(s.kept, 0, 1)
	}
	s.kept, s.offered = append(s.kept, checkpoint{h, read, work}), false
}

// offer reports the result so far, if it is new. Building one takes time, so the offers thin out as the run goes on.
func (s *stops) offer(work int64) {
	if s.report == nil || s.offered || len(s.kept) == 0 || work < s.nextOffer {
		return
	}
	s.offered, s.nextOffer = true, work+max(work/2, firstOffer)
	if best := s.best("early"); best != nil {
		progress := progressAt(s.kept[len(s.kept)-1].read, len(s.examples))
		progress.Best, progress.Partial = func() *learn.Result { return best }, true
		s.report(progress)
	}
}

// conclude ends a run that has an error, with its result so far if it was stopped from outside.
func (s *stops) conclude(err error) (*learn.Result, error) {
	if errors.Is(s.cause, budget.ErrExhausted) {
		if best := s.best("early (" + s.cause.Error() + ")"); best != nil {
			return best, nil
		}
	}
	return nil, err
}

// best returns the latest kept hypothesis that can be made to fit the sample, or nil.
func (s *stops) best(when string) *learn.Result {
	for _, c := range slices.Backward(s.kept) {
		m, extra := s.fitted(c.hypothesis)
		if m == nil {
			continue
		}
		note := fmt.Sprintf("Learning stopped %s, and the result is its hypothesis after %d of %s.", when, c.read,
			word.Counted(len(s.examples), "example"))
		if s.literal {
			note += " It may contradict its sample."
		} else if extra > 0 {
			note += fmt.Sprintf(" Each example that it was not seen to derive, %d of the %d, has a rule of its own.",
				extra, len(s.examples))
		}
		if tidied, err := c.tidy(budget.New(graceWork, nil), m); err == nil {
			m = tidied
		} else {
			note += " There was no time to tidy it."
		}
		return &learn.Result{Candidates: []learn.Candidate{{Model: m}}, Notes: []string{note}}
	}
	return nil
}

// fitted returns h with a rule for each example that it is not seen to derive, and their
// number. It returns nil unless h is seen to reject every counter-example.
func (s *stops) fitted(h hypothesis) (_ model.Model, extra int) {
	m, err := h.build(nil)
	if err != nil {
		return nil, 0
	}
	if s.literal {
		return m, 0
	}
	b, language := budget.New(graceWork, nil), m.(model.Language)
	for _, e := range s.wrong {
		if accepted, err := language.Accepts(b, e.Word); accepted || err != nil {
			return nil, 0
		}
	}
	var missed []example
	for _, e := range s.examples {
		if b.Err() == nil {
			if accepted, err := language.Accepts(b, e.Word); accepted && err == nil {
				continue
			}
		}
		missed = append(missed, e)
	}
	if missed != nil {
		if m, err = h.build(missed); err != nil {
			return nil, 0
		}
	}
	return m, len(missed)
}
