package catalog

// The option "errors" of a named learner. A search that tolerates noise finds the lines to overrule, and the
// learner runs on the sample with those labels changed.

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/merging"
	"github.com/gramfold/gramfold/core/learn/noisy"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// doubtBits is by how much overruling must shorten the description, where nothing else shows a wrong label.
	doubtBits = 6
	// mostErrors is the share past which labels are not taken to be wrong, unless the user gives a share.
	mostErrors = 0.25
	// fewErrors is as many labels as a search can hope to fit by adding states for them.
	fewErrors = 12
	// rivalWork bounds state merging that fits every label. It needs less where it finds a small automaton.
	rivalWork = 30_000_000
)

// A review decides which labels of a sample to overrule.
type review struct {
	task  learn.Task
	quick bool
	// wanted, if not nil, says whether an automaton that overrules so many labels is worth putting to the proof.
	wanted   func(d *automaton.DFA, overruled int) bool
	majority poll
	lines    int
	// verdict is the outcome. If it follows an automaton on every string, that is dfa.
	verdict poll
	dfa     *automaton.DFA
	notes   []string
}

func newReview(task learn.Task) *review {
	p := pollOf(task.Sample)
	return &review{task: task, majority: p, verdict: p, lines: len(task.Sample.Positive) + len(task.Sample.Negative)}
}

// search runs the noisy search, and returns the labels that its automaton gives.
func (r *review) search(options noisy.Options) (noisy.Fit, poll, error) {
	options.Quick = options.Quick || r.quick
	fit, err := noisy.Search(r.task.Budget, r.task.Sample, options)
	if err != nil {
		return fit, nil, err
	}
	p, err := r.majority.following(r.task.Budget, fit.DFA, r.lines)
	return fit, p, err
}

// decide sets the verdict, within a share of the lines if one is given.
func (r *review) decide(share float64, given bool) error {
	disputed, allowed := r.majority.overruled(), noisy.Allowed(share, r.lines)
	if given && disputed > allowed {
		return &learn.Failure{Message: fmt.Sprintf("strings with both labels show that at least %d of the %d labels "+
			"must be wrong, and this share allows %d", disputed, r.lines, allowed)}
	}
	fit, p, err := r.search(noisy.Options{Share: share, Improved: r.teller()})
	if err != nil {
		return err
	}
	needed, more := p.overruled(), r.lines
	switch {
	case needed != disputed && fit.Bits >= fit.Baseline:
		more = 0
	case r.wanted != nil && !r.wanted(fit.DFA, needed):
		return nil
	case needed == disputed:
	case !given && !r.convinces(fit, needed):
		more = 0
	case given && needed > allowed:
		more = allowed - disputed
		if fit, needed, err = r.within(share, fit, needed); err != nil {
			return err
		}
	}
	if needed-disputed <= more {
		r.dfa = fit.DFA
	}
	r.verdict, err = r.majority.following(r.task.Budget, fit.DFA, more)
	return cmp.Or(err, r.task.Budget.Err())
}

// within returns an automaton that overrules no more than a share, and how many labels that is. If none is
// found it returns the given one. It notes what a larger share would give, if that is clearly better.
func (r *review) within(share float64, fit noisy.Fit, needed int) (noisy.Fit, int, error) {
	best, allowed := fit, noisy.Allowed(share, r.lines)
	note := fmt.Sprintf("%s A share of %.3g%% would allow that.", r.describe(fit.DFA, needed),
		math.Ceil(1000*float64(needed)/float64(r.lines))/10)
	if needed <= allowed+fewErrors {
		strict, p, err := r.search(noisy.Options{Share: share, Strict: true})
		if err != nil {
			return fit, 0, err
		}
		if p.overruled() <= allowed {
			fit, needed = strict, p.overruled()
		}
	}
	if needed > allowed || fit.Bits > best.Bits+doubtBits {
		r.notes = append(r.notes, note)
	}
	return fit, needed, nil
}

// convinces reports whether the labels that an automaton gets wrong look like noise, and no automaton that
// fits them all is nearly as brief.
func (r *review) convinces(fit noisy.Fit, needed int) bool {
	disputed := r.majority.overruled()
	if float64(needed) > mostErrors*float64(r.lines) || fit.Bits+doubtBits > fit.Baseline {
		return false
	}
	if disputed > 0 { // Some labels are wrong for certain.
		return true
	}
	// Labels that were wrong by chance would have split some repeated strings. If none is split, the automaton must
	// save several times its own bits.
	split := (r.lines - len(r.majority)) * needed / r.lines
	if fit.Clustered || split > 4 && fit.Baseline-fit.Bits < 3*noisy.Bits(fit.DFA) {
		return false
	}
	merged, err := merging.EDSM.Learn(learn.Task{Sample: r.task.Sample, Budget: r.task.Budget.Within(rivalWork)})
	if err == nil {
		if d, ok := merged.Language().(*automaton.DFA); ok && noisy.Bits(d) < fit.Bits+doubtBits {
			return false
		}
	}
	if needed > fewErrors {
		return true
	}
	exact, p, err := r.search(noisy.Options{Strict: true, Quick: r.lines > 10*fewErrors})
	return err == nil && (p.overruled() > 0 || exact.Bits >= fit.Bits+doubtBits)
}

func (r *review) describe(d *automaton.DFA, wrong int) string {
	states := word.Counted(d.Len(), "state")
	if wrong == 0 {
		return fmt.Sprintf("An automaton of %s fits every label.", states)
	}
	return fmt.Sprintf("An automaton of %s fits all but %d of the %d labels.", states, wrong, r.lines)
}

// teller returns what makes a step of each automaton that the search finds, or nil if no one listens.
func (r *review) teller() func(*automaton.DFA) {
	if r.task.Listen == nil {
		return nil
	}
	return func(d *automaton.DFA) {
		p, _ := r.majority.following(nil, d, r.lines) // With no budget there is no error.
		r.say(d, r.describe(d, p.overruled())+" It is the briefest so far, counting those that it gets wrong.")
	}
}

func (r *review) say(d *automaton.DFA, reason string) {
	if r.task.Listen == nil {
		return
	}
	s := step.Step{Reason: reason}
	if d != nil {
		s.Model = func() (model.Model, error) { return d, nil }
	}
	r.task.Listen(s)
}

// tolerant gives a learner of labelled strings the option [learn.Errors].
func tolerant(l learn.Learner) learn.Learner {
	wrapped := l
	wrapped.Options = append(slices.Clip(l.Options), learn.Errors)
	wrapped.Run = func(task learn.Task) (*learn.Result, error) {
		if task.Settings[learn.Errors.Name] == "" {
			return l.Run(task)
		}
		r := newReview(task)
		if len(task.Sample.Negative) > 0 {
			if task.Report != nil {
				task.Report(learn.Progress{Text: "Looking for wrong labels"})
			}
			if err := r.decide(task.Settings.Share(learn.Errors.Name)); err != nil {
				return nil, err
			}
		}
		result, err := r.learn(l)
		if err != nil {
			return nil, err
		}
		result.Notes = append(result.Notes, r.notes...)
		overrule(result, r.verdict, task.Sample)
		return result, nil
	}
	return wrapped
}

// learn runs a learner on the verdict's labels. The search's own automaton stands in for a larger one, or none.
func (r *review) learn(l learn.Learner) (*learn.Result, error) {
	task := r.task
	if n := r.verdict.overruled(); n > 0 {
		task.Sample = r.verdict.relabel(task.Sample)
		r.say(r.dfa, fmt.Sprintf("So %s starts, with %s changed.", l.ID, word.Counted(n, "label")))
	}
	if len(task.Sample.Positive) == 0 {
		return nil, &learn.Failure{Message: "every example is outvoted by counter-examples of the same string"}
	}
	most := task.Settings.Int("max-states")
	if l.Gives != learn.DFA || r.dfa == nil || most > 0 && r.dfa.Len() > most {
		return l.Run(task)
	}
	task.Budget, task.Report = task.Budget.Within(AttemptWork), nil
	result, err := l.Run(task)
	if stop := r.task.Budget.Err(); stop != nil && !errors.Is(stop, budget.ErrExhausted) {
		return nil, stop
	}
	if err == nil {
		if d, ok := result.Language().(*automaton.DFA); !ok || d.Len() <= r.dfa.Len() {
			return result, nil
		}
	}
	reason := l.ID + " finds no automaton as small as that of the search for wrong labels, which is the result."
	r.say(r.dfa, reason)
	r.notes = append(r.notes, reason)
	return learn.Found(r.dfa), nil
}

// overrule notes in a result which lines of the sample it goes against.
func overrule(result *learn.Result, verdict poll, sample *word.Sample) {
	result.Overruled = verdict.list(sample)
	n, lines := len(result.Overruled), len(sample.Positive)+len(sample.Negative)
	note := fmt.Sprintf("The result overrules %d of the %d labels.", n, lines)
	switch {
	case len(sample.Negative) == 0:
		note = "No label is overruled: without counter-examples, none can be shown wrong."
	case n == 0:
		note = "No label is overruled."
	}
	result.Notes = slices.Insert(slices.Clip(result.Notes), 0, note)
	result.Stats = append(slices.Clip(result.Stats), model.Property{Key: "overruled", Value: strconv.Itoa(n)})
}
