package catalog

// Wrong labels under auto. A small automaton that overrules some labels is set against the winner of the
// contest, which fits them all and may be no automaton. Without the option "errors" it is only offered.

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/judge"
	"github.com/gramfold/gramfold/core/learn/merging"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// Allowing returns the input with a value of [learn.Errors], which may be "". A string with both labels then
// has the commoner in its sample, and in a tie it is left for the model to decide.
func (in Input) Allowing(errors string) (Input, error) {
	if errors == "" {
		return in, nil
	}
	if err := tolerant(merging.EDSM).Check(learn.Settings{learn.Errors.Name: errors}); err != nil {
		return in, err
	}
	if other := in.notLabelledStrings(); other != "" {
		return in, word.Errorf(0, "only the labels of plain strings can be overruled, so errors is of no use with %s", other)
	}
	in.errors, in.written = errors, in.Sample
	if p := pollOf(in.Sample); p.overruled() > 0 {
		p = slices.DeleteFunc(p, func(v vote) bool { return len(v.positive) == len(v.negative) })
		if settled := p.relabel(in.Sample); len(settled.Positive) > 0 {
			in.Sample = settled
		}
	}
	return in, nil
}

// notLabelledStrings names what the input has besides strings, or returns "".
func (in Input) notLabelledStrings() string {
	switch {
	case in.Teacher != NoTeacher:
		return "a teacher"
	case in.pairs():
		return "pairs"
	case in.Sample.HasStructures():
		return "structures"
	case strings.TrimSpace(in.Lexicon) != "":
		return "known categories"
	}
	return ""
}

// overruling is the first attempt of a plan that allows wrong labels.
func (in Input) overruling() Attempt {
	return Attempt{
		Learner: tolerant(merging.EDSM), Settings: learn.Settings{learn.Errors.Name: in.errors},
		Why: "A small DFA explains nearly all the labels.",
	}
}

// chooseDespiteErrors is [Selection.choose], but for wrong labels.
func (s Selection) chooseDespiteErrors(task learn.Task, failed *failures) (Outcome, *learn.Result, error) {
	if s.errors == "" {
		outcome, result, err := s.choose(task, failed)
		if err == nil && len(s.Sample.Negative) > 0 && s.notLabelledStrings() == "" {
			result.Offer = s.offer(result.Language())
		}
		return outcome, result, err
	}
	first, majority := Outcome{Pick: s.Recommend(s.Plan[0])}, pollOf(s.written)
	var small *learn.Result
	if len(s.written.Negative) > 0 {
		var err error
		small, _, err = s.try(s.Plan[0], first.Pick, task, budget.Unlimited)
		unsettled := s.Sample == s.written && majority.overruled() > 0
		if err != nil || unsettled || isNoise(small.Overruled, majority.overruled()) {
			return first, small, err
		}
	}
	if small != nil && len(small.Overruled) > majority.overruled() {
		task.Report = s.leadingWith(task.Report, first.Pick, small)
	}
	rest := s
	rest.Plan = s.Plan[1:]
	outcome, result, err := rest.choose(task, failed)
	if small != nil && (err != nil && !s.fatal(err) ||
		err == nil && s.briefer(small.Language(), len(small.Overruled)-majority.overruled(), result.Language())) {
		return first, small, nil
	}
	if err != nil {
		return outcome, nil, err
	}
	outcome.Attempt++
	verdict, err := majority.following(s.Budget(budget.Unlimited), result.Language(), 0)
	if err != nil {
		return outcome, nil, err
	}
	overrule(result, verdict, s.written)
	return outcome, result, nil
}

// leadingWith reports a result as the first answer, and returns a report that passes on no later one.
func (s Selection) leadingWith(
	report func(learn.Progress), pick *Recommendation, result *learn.Result,
) func(learn.Progress) {
	if report == nil {
		return nil
	}
	report(learn.Progress{Text: "Looking for a model that fits every label", Best: func() *learn.Result {
		s.picked(pick)
		return result
	}})
	return func(p learn.Progress) { report(learn.Progress{Text: p.Text, Done: p.Done}) }
}

// isNoise reports whether so many labels of each kind are overruled that no contest is needed. An automaton
// that stands in for a language of another class errs on one side.
func isNoise(overruled []learn.Overruled, disputed int) bool {
	positive := 0
	for _, line := range overruled {
		if line.Positive {
			positive++
		}
	}
	return len(overruled) >= disputed+8 && min(positive, len(overruled)-positive) >= 2
}

// modelBits returns the judge's price of a model that may reject some examples.
func (s Selection) modelBits(m model.Language) float64 {
	b := s.Budget(judgeWork)
	sample := &word.Sample{Alphabet: s.Sample.Alphabet}
	for _, e := range s.Sample.Positive[:min(len(s.Sample.Positive), pricedExamples)] {
		if accepted, _ := m.Accepts(b, e.Word); accepted {
			sample.Positive = append(sample.Positive, e)
		}
	}
	score, err := judge.New(sample).Score(b, m)
	if err != nil || math.IsInf(score.Sample, 1) {
		return math.MaxFloat32
	}
	return score.Model
}

// pricedExamples is enough for the judge to choose the form in which it prices a model.
const pricedExamples = 100

// briefer reports whether a model, with the further lines that it overrules, is briefer than one that fits them.
func (s Selection) briefer(small model.Language, overruled int, exact model.Language) bool {
	if overruled == 0 {
		return false
	}
	lines := len(s.Sample.Positive) + len(s.Sample.Negative)
	each := math.Log2(math.E * float64(lines) / float64(overruled))
	if share, given := (learn.Settings{learn.Errors.Name: s.errors}).Share(learn.Errors.Name); given {
		each = min(each, -math.Log2(share))
	}
	return s.modelBits(small)+float64(overruled)*each <= s.modelBits(exact)
}

// offer returns a sentence on a far smaller automaton than the result that overrules a few labels, or "".
func (s Selection) offer(result model.Language) string {
	r := newReview(learn.Task{Sample: s.Sample, Budget: s.Budget(AttemptWork)})
	r.quick = true
	r.wanted = func(small *automaton.DFA, overruled int) bool {
		d, ok := result.(*automaton.DFA)
		return (!ok || 2*d.Len() >= 3*small.Len()) && s.briefer(small, overruled, result)
	}
	if cmp.Or(s.Poll(), r.decide(0, false)) != nil || r.dfa == nil {
		return ""
	}
	return r.describe(r.dfa, r.verdict.overruled())
}
